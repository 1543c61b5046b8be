// Each call is tried with a little more stack until it succeeds. What the failed tries left behind must not show.
function fromTheEdge(call) {
  try {
    return fromTheEdge(call);
  } catch {
    return call();
  }
}

const headers = new Headers({ b: '1', a: '2', 'set-cookie': 'c' });
const url = new URL('http://example.com/?a=1&b=2');
url.searchParams.append('c', '3');
const { inspect } = require('util');
for (const call of [
  () => [...headers].join(),
  () => url.href,
  () => [...new URL('http://example.org/?d=4').searchParams].join(),
  () => inspect(new Map([[1, { a: [2] }]])),
  () => require('module').builtinModules.includes('zlib'),
  () => require('crypto').createHash('md5').update('a').digest('hex'),
  () => Object.keys(require('querystring').parse('a=1&b=2')).join(),
  () => new TextDecoder().decode(Buffer.from('4142', 'hex')),
]) {
  console.log(fromTheEdge(call), call());
}
