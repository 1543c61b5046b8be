console.log('imported'); export const name = 'import';
