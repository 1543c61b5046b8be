console.log('esm runs'); export let count = 0; export const bump = () => ++count; export default 'default';
