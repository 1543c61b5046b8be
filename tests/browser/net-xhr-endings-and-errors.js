// The events of each way in which a request can end, and what misuse throws.
const types = ['readystatechange', 'loadstart', 'progress', 'load', 'error', 'abort', 'timeout', 'loadend'];
const events = (url, { body, prepare } = {}) =>
  new Promise((resolve) => {
    const seen = [];
    const xhr = new XMLHttpRequest();
    for (const type of types) {
      xhr.addEventListener(type, () => seen.push(type + xhr.readyState));
      if (body) xhr.upload.addEventListener(type, (event) => seen.push(`upload-${type}-${event.loaded}`));
    }
    xhr.open(body ? 'POST' : 'GET', url);
    xhr.onloadend = () => resolve(console.log(url, seen.join(' '), xhr.status, JSON.stringify(xhr.response)));
    prepare?.(xhr);
    xhr.send(body);
  });
function attempt(isAsync, use) {
  const xhr = new XMLHttpRequest();
  if (isAsync !== undefined) xhr.open('GET', '/a', isAsync);
  try {
    console.log(use(xhr));
  } catch (error) {
    console.log(`${error.name}: ${error.message}`);
  }
}
(async () => {
  await events('/a', { prepare: (xhr) => (xhr.responseType = 'json') });
  await events('/a', { body: 'hello' });
  await events('/empty');
  await events('/missing');
  await events('/slow', { prepare: (xhr) => (xhr.timeout = 5) });
  await events('/a', { prepare: (xhr) => (xhr.onprogress = () => xhr.abort()) });
  await events('foo:bar');
  await events('data:,a');
  await events('data:;base64,Yg==');
  attempt(undefined, (xhr) => xhr.send());
  attempt(true, (xhr) => xhr.setRequestHeader('a b', 'c'));
  attempt(true, (xhr) => xhr.open('TRACE', '/'));
  attempt(false, (xhr) => (xhr.timeout = 1));
  attempt(true, (xhr) => ((xhr.responseType = 'json'), xhr.responseText));
  attempt(true, (xhr) => (xhr.open('GET', 'foo:bar', false), xhr.send()));
  attempt(false, (xhr) => (xhr.send(), xhr.getResponseHeader('Content-Type')));
})();
