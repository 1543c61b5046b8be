// Headers, Request, Response, Blob and FormData, without a network.
const { attempt, describe } = require('../http/_helpers');

(async () => {
  const headers = new Headers([['B', ' 1 '], ['a', '2'], ['b', '3'], ['Set-Cookie', 'x'], ['set-cookie', 'y']]);
  console.log(headers, [...headers], headers.get('B'), headers.getSetCookie(), `${headers.keys()}`);
  const url = 'http://example.test/a?b#c';
  const request = new Request(url, { method: 'post', body: new URLSearchParams({ q: 'é' }), redirect: 'manual' });
  console.log(request, await request.clone().text(), [...(await new Request(request).formData())], request.bodyUsed);

  const response = Response.json({ a: 1 }, { status: 201, headers: { 'X-A': '1' } });
  console.log(response, await response.clone().json(), await response.clone().bytes(), await response.blob());
  console.log(await response.text().catch(describe), Response.error().type, Response.redirect(url).headers);
  console.log(await new Response('\ufeff中文').text(), await new Response().arrayBuffer(), await new Response('{').json().catch((e) => e.name));

  const blob = new Blob(['ab', new Uint16Array([0x6463]), new Blob(['é'])], { type: 'Text/X' });
  console.log(blob, await blob.slice(1, -2).text(), await new Response(blob.stream()).text(), new File([blob], 'a.txt', { lastModified: 1 }));

  const form = new FormData();
  form.append('a', 1);
  form.append('f', blob, 'b"c.txt');
  form.set('a', 'two\nlines');
  console.log(JSON.stringify((await new Response(form).text()).replace(/\d{12}/g, 'N')));

  for (const action of [
    () => new Headers({ 'a b': 1 }),
    () => headers.set('a', 'x\ny'),
    () => headers.set('a', '中'),
    () => new Headers([['a']]),
    () => Response.error().headers.set('a', '1'),
    () => new Request('/relative'),
    () => new Request(url, { body: 'x' }),
    () => new Request(url, { method: 'TRACE' }),
    () => new Request(url, { method: 'POST', body: blob.stream() }),
    () => new Response('', { status: 99 }),
    () => new Response('', { status: 204 }),
    () => response.clone(),
    () => Response.json(undefined),
  ]) {
    console.log(attempt(action));
  }
})();
