// What popular packages ask of Node as they load.
const flags = process.allowedNodeEnvironmentFlags;
console.log(['--use-env-proxy', '--no_warnings', 'trace-warnings', '--stack-trace-limit=5', '-r', 'r', '--nope', 1].map((flag) => flags.has(flag)));

const { HTTP2_HEADER_PATH, NGHTTP2_CANCEL } = require('http2').constants;
console.log(HTTP2_HEADER_PATH, NGHTTP2_CANCEL);

console.log(console.createTask('name').run(() => 'ran'));

(function outer() {
  const [{ functionName, scriptName, lineNumber, columnNumber }, ...rest] = require('util').getCallSites(2);
  console.log(functionName, scriptName === __filename, lineNumber, columnNumber, rest.length, new Error().stack.length > 0);
})();

(async function caller() {
  await (async function callee() {
    await null;
    const own = require('util').getCallSites().filter((site) => site.scriptName === __filename);
    console.log(own.map((site) => [site.functionName, Object.getPrototypeOf(site)]));
  })();
})();

console.log(flags instanceof Set);
for (const misuse of [() => console.createTask(), () => console.createTask('name').run()]) {
  try {
    misuse();
  } catch (error) {
    console.log(`${error}`);
  }
}

let reads = 0;
Object.defineProperty(Object.prototype, 1, { get: () => reads++, configurable: true });
Object.keys('a'.repeat(1));
delete Object.prototype[1];
console.log(reads);
