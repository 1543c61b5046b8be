/** As tools/compile/patches.mjs leaves it. */
declare module 'undici/lib/llhttp/llhttp-wasm.js' {
  const base64: string;
  export default base64;
}
