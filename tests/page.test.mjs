// Pages as people save them, and what the DOM refuses. The recorded pages are in browser.test.mjs.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { explore, lines, loopsim, order, runSource, scratch } from './support.mjs';

const runPage = (t, markup) => runSource(t, markup, [], 'page.html');

function runInWorld(t, world, markup) {
  const scenario = JSON.stringify({ runtime: 'chrome', script: 'page.html', world });
  return loopsim(['run', 's.json'], { cwd: scratch(t, { 'page.html': markup, 's.json': scenario }) });
}

test('a BOM, CRLF, missing tags and odd paths change nothing', async (t) => {
  const markup = `<meta charset=utf-8><title>页面</title>
<P ID=note>你好
<script src="my files/脚本.js"></script>
<SCRIPT>
  onerror = (message, file, line, column) => console.log(line, column);
  console.log(document.title, note.firstChild.data.length);
  throw new Error();
</SCRIPT >`;
  for (const save of [(text) => text, (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`]) {
    const cwd = scratch(t, { 'my page.html': save(markup), 'my files/脚本.js': save('console.log("外部");\n') });
    assert.deepEqual(lines((await loopsim(['run', 'my page.html'], { cwd })).stdout), ['外部', '页面 3', '7 9']);
  }
});

test('a page is decoded as it declares, and its scripts likewise', async (t) => {
  const page = (label, text) => `<meta ${label}><script>console.log("${text}", document.characterSet)</script>`;
  const utf16 = Buffer.from(`\uFEFF${page('', '你好')}`, 'utf16le');
  const latin = (text) => Buffer.from(text, 'latin1');
  for (const [bytes, printed] of [
    [latin(page('charset="iso-8859-1"', '\xe9\x80')), 'é€ windows-1252'],
    [latin(page('http-equiv=Content-Type content="text/html; charset=gb2312"', '\xc4\xe3\xba\xc3')), '你好 GBK'],
    [latin(page('charset=Shift_JIS', '\x95\x5c')), '表 Shift_JIS'],
    [latin('<meta charset=big5><script src=big5.js></script>'), '你'],
    [`\uFEFF${page('charset=gbk', '你好')}`, '你好 UTF-8'],
    [utf16, '你好 UTF-16LE'],
    [Buffer.from(utf16).swap16(), '你好 UTF-16BE'],
  ]) {
    const cwd = scratch(t, { 'page.html': bytes, 'big5.js': latin('console.log("\xa7\x41")') });
    const { stdout, stderr } = await loopsim(['run', 'page.html'], { cwd });
    assert.equal(stdout, `${printed}\n`, stderr);
  }
});

test('a path with a broken escape is only a missing file', async (t) => {
  const { stdout } = await runPage(t, '<script src="%zz%e4.js" onerror="console.log(event.type)"></script>');
  assert.equal(stdout, 'error\n');
});

test('scripts come from world.files and world.network', async (t) => {
  const world = {
    files: { 'a.js': 'console.log("file")' },
    network: [{ url: 'https://cdn.example/b.js', latencyMs: 80, body: 'console.log(performance.now() > 80)' }],
  };
  const { stdout } = await runInWorld(
    t,
    world,
    '<script src=a.js></script><script src=https://cdn.example/b.js></script>',
  );
  assert.deepEqual(lines(stdout), ['file', 'true']);
});

test('what needs layout or navigation is refused by name, even inside try', async (t) => {
  const attempt = (code) => `<form id=f><p id=p>a<div></div></form><script>try { ${code} } catch {}</script>`;
  for (const [markup, message] of [
    [attempt('p.getBoundingClientRect()'), /page\.html:1.*Element\.getBoundingClientRect is not modelled/],
    [attempt('p.offsetHeight + 1'), /HTMLElement\.offsetHeight/],
    [attempt('if (!p.offsetWidth) console.log(0)'), /HTMLElement\.offsetWidth/],
    [attempt('console.log(p.offsetWidth === 200)'), /HTMLElement\.offsetWidth/],
    [attempt('const state = {}; state.scrollTop = p.scrollHeight'), /Element\.scrollHeight/],
    [attempt('console.log(p.scrollTop = p.scrollHeight)'), /Element\.scrollHeight/],
    [attempt('console.log((0, p.offsetWidth))'), /HTMLElement\.offsetWidth/],
    [attempt('console.log(eval("p.offsetWidth;"))'), /HTMLElement\.offsetWidth/],
    [attempt('console.log(matchMedia("(width < 9in)").matches)'), /depends on matchMedia/],
    [attempt('if (matchMedia("(hover)").matches && matchMedia("(color)").matches) console.log(0)'), /matchMedia/],
    [
      attempt('const [a, b] = ["(hover)", "(color)"].map((q) => matchMedia(q).matches); a && b && console.log(0)'),
      /matchMedia/,
    ],
    [attempt('f.innerHTML = "<button style=display:inline>"; getComputedStyle(f[0]).display'), /Style's display/],
    [attempt('p.setAttribute("style", "all: unset"); getComputedStyle(p).display'), /Style's display/],
    [attempt('p.setAttribute("popover", ""); getComputedStyle(p).display'), /Style's display/],
    [attempt('p.setAttribute("style", "visibility: none"); getComputedStyle(p).visibility'), /Style's visibility/],
    [`<link rel=stylesheet href=//cdn.test/a.css>${attempt('getComputedStyle(p).display')}`, /Style's display/],
    [attempt('"roundRect" in document.createElement("canvas").getContext("2d")'), /roundRect/],
    [attempt('document.createElement("canvas").getContext("2d").fill("odd")'), /fill with these arguments/],
    [attempt('f.innerHTML = "<input type=time>"; f[0].value = "10:00:30"; f.checkValidity()'), /the step of a time/],
    [attempt('getComputedStyle(p).width'), /getComputedStyle's width/],
    [attempt('document.createElement("canvas").getContext("2d").getImageData'), /getImageData/],
    [`<style>@media (width < 9in) { p { display: none } }</style>${attempt('f.innerText')}`, /depends on @media/],
    [attempt('p.style.color = "hsl(0 9% 9%)"; p.style.color'), /reading back color/],
    [attempt('p.style.margin = "0"; p.style.length'), /the shorthand margin/],
    [attempt('p.style.display = "blok"; p.style.cssText'), /reading back display/],
    [attempt('onscroll = () => {}; p.scrollIntoView()'), /the scroll event/],
    [attempt('p.addEventListener("DOMActivate", () => {})'), /DOMActivate/],
    [attempt('history.back()'), /history\.back/],
    [attempt('p.matches(":hover")'), /the selector :hover/],
    [attempt('f.requestSubmit()'), /submitting a form/],
    [attempt('location.href = "/next"'), /navigating to/],
    [attempt('p.style.transition = "opacity 1s"; p.ontransitionend = () => {}'), /transitionend/],
    ['<script src="https://cdn.example/x.js"></script>', /world\.network does not have/],
    ['<img src="https://cdn.example/x.png" onload="">', /world\.network does not have/],
    ['<svg><script>1</script></svg>', /script inside <svg>/],
    ['<iframe src=page.html></iframe>', /holds its own page/],
    ['<div>'.repeat(600), /levels deep/],
    ['<iframe src="https://other.example/"></iframe>', /another origin/],
  ]) {
    const { stderr, status } = await runPage(t, markup);
    assert.equal(status, 125, markup);
    assert.match(stderr, message);
  }
});

test('a click needs a target, and has no position', async (t) => {
  const markup =
    '<p id=p onclick="const { clientX } = event; console.log(`copied`); clientX + 1"><p id=h class=off><style>.off{display:none}</style>';
  for (const [click, stdout, message] of [
    ['#none', '', /matches nothing/],
    ['p >', '', /not a valid selector/],
    ['#h', '', /is hidden/],
    ['#p', 'copied\n', /position/],
  ]) {
    const result = await runInWorld(t, { input: [{ atMs: 10, click }] }, markup);
    assert.deepEqual([result.stdout, result.status], [stdout, 125]);
    assert.match(result.stderr, message);
  }
});

test('a click is refused only if the output hangs on which element is under it', async (t) => {
  const world = { input: [{ atMs: 50, click: '#row' }] };
  const click = (script, style = '') =>
    runInWorld(t, world, `<p id=row style="${style}">Milk <button id=drop>x</button></p><script>${script}</script>`);
  assert.equal((await click("row.onclick = (event) => console.log(event.target.closest('p').id)")).stdout, 'row\n');
  for (const script of ['onclick = (event) => console.log(event.target.id)', 'drop.onclick = () => console.log(1)']) {
    const { status, stderr } = await click(script);
    assert.equal(status, 125);
    assert.match(stderr, /which element is under the middle of "#row"/);
  }
  assert.match((await click('', 'pointer-events: none')).stderr, /has pointer-events: none/);
});

test('a click passes through an overlay just where it does in Chromium', async (t) => {
  const read = (extension) => fs.readFileSync(path.join(import.meta.dirname, `browser/_overlays${extension}`), 'utf8');
  const [markup] = read('.html').split('<script>');
  for (const line of JSON.parse(read('.recorded')).chrome.orders[0].stdout) {
    const [rules, arrives] = JSON.parse(line);
    const page = `${markup}<style>${rules}</style><script>go.onclick = () => console.log('go')</script>`;
    const { stdout, stderr } = await runInWorld(t, { input: [{ atMs: 50, click: '#go' }] }, page);
    assert.deepEqual([stdout, /covers the page/.test(stderr)], [arrives ? 'go\n' : '', !arrives], rules);
  }
});

test('an element that may lie over the clicked one is doubted, or named', async (t) => {
  const corner = 'position: absolute; top: 0; left: 0; width: 200px; height: 60px';
  const [doubted, named] = [/the output depends on whether div#over lies over "#go"/, /div#over .* taken not to/];
  for (const [rules, status, message] of [
    ['main { position: relative } div { position: absolute; inset: 0 }', 125, doubted],
    [`div { ${corner} }`, 125, doubted],
    [`div { ${corner}; top: 300px } #go { position: absolute; top: 310px }`, 125, doubted],
    [`div { ${corner} } body { padding-top: 60px }`, 0, /^$/],
    [`div { ${corner}; pointer-events: none }`, 0, /^$/],
    [`div { ${corner}; display: none }`, 0, /^$/],
    ['div { position: fixed; right: 0; bottom: 0 }', 0, named],
  ]) {
    const page = `<style>${rules}</style><main><button id=go onclick="console.log('go')">go</button><div id=over>x</div>`;
    const result = await runInWorld(t, { input: [{ atMs: 50, click: '#go' }] }, page);
    assert.deepEqual([result.stdout, result.status], ['go\n', status], rules);
    assert.match(result.stderr, message, rules);
  }
});

test('a click on a long list runs unless the page tells its items apart', async (t) => {
  const click = (script, items = 3000) =>
    runInWorld(
      t,
      { input: [{ atMs: 50, click: 'ul' }] },
      `<ul id=list>${'<li><b>Item</b>'.repeat(items)}<li id=last>End</ul><script>${script}</script>`,
    );
  assert.deepEqual(order(await click("list.onclick = () => console.log('list')")), { stdout: ['list'], exit: 0 });
  const delegated = await click("onclick = ({ target }) => console.log(target.closest('ul').id)", 55);
  assert.deepEqual(order(delegated), { stdout: ['list'], exit: 0 });
  for (const script of [
    'onclick = ({ target }) => console.log(target.tagName)',
    'list.onclick = ({ eventPhase }) => console.log(eventPhase)',
    'last.onmouseup = () => console.log(1)',
    'list.onmousedown = () => (last.onclick = () => console.log(1))',
    "list.addEventListener('mouseenter', () => console.log(1), true)",
    'last.tabIndex = 0; onclick = () => console.log(document.activeElement.id)',
    'list.onmousedown = () => last.remove()',
  ]) {
    assert.match((await click(script, 200)).stderr, /which element is under the middle of "ul"/, script);
  }
});

test('a guess that matters only in another order leaves a search incomplete', async (t) => {
  const search = (shown) => {
    const page = `<p id=row>Milk <b>x</b></p><script>let isLate; setTimeout(() => (isLate = true), 53);
      onclick = ({ target }) => console.log(isLate ? ${shown} : 'early')</script>`;
    const scenario = JSON.stringify({ script: 'p.html', world: { input: [{ atMs: 50, click: '#row' }] } });
    return explore(['s.json'], scratch(t, { 'p.html': page, 's.json': scenario }));
  };
  assert.match((await search('target.tagName')).shortfall, /in another order.* under the middle of "#row"/);
  const { complete, orders } = await search("target.closest('p').id");
  assert.deepEqual([complete, orders.map(({ stdout }) => stdout)], [true, [['early'], ['row']]]);
});

test("a click lands on a button's label under styles that leave it in the middle", async (t) => {
  const click = (rules) =>
    runInWorld(
      t,
      { input: [{ atMs: 50, click: 'button' }] },
      `<style>${rules}</style><button onclick="console.log(event.target.tagName)"><span>Save</span></button>`,
    );
  const even = '* { margin: 0; box-sizing: border-box } button { padding: 8px 16px; border: 0; font-size: 14px }';
  assert.deepEqual(order(await click(even)), { stdout: ['SPAN'], exit: 0 });
  assert.equal((await click('button { padding: 0 0 0 200px }')).status, 125);
});

test('a style sheet that cannot be read is refused only if the output hangs on what it hides', async (t) => {
  const url = 'https://cdn.test/site.css';
  const link = `<link rel=stylesheet href="${url}">`;
  const page = (head, script) => `${head}<h1 class=title id=title>Hello</h1>
    <p id=note>Saved<span class=d-none>!</span></p><input id=field class=wide><script>${script}</script>`;
  const harmless = await runPage(t, page(link, 'field.focus(); console.log(title.innerText)'));
  assert.deepEqual([harmless.stdout, harmless.status], ['Hello\n', 0]);

  const readsNote = 'console.log(note.innerText)';
  for (const markup of [
    page(link, readsNote),
    page(link, "field.onfocus = () => console.log('focus'); field.focus()"),
    page(`<style>@import url("${url}");</style>`, readsNote),
  ]) {
    const cwd = scratch(t, { 'page.html': markup });
    for (const command of ['run', 'explore']) {
      const { status, stderr } = await loopsim([command, 'page.html'], { cwd });
      assert.equal(status, 125);
      assert.match(stderr, /what is hidden by the style sheet https:\/\/cdn.test\/site.css/);
    }
  }
  const network = [{ url, body: '.d-none { display: none }' }];
  assert.equal((await runInWorld(t, { network }, page(link, readsNote))).stdout, 'Saved\n');
  const fonts = '<link rel=stylesheet href="https://fonts.googleapis.com/css2?family=Inter">';
  assert.equal((await runPage(t, page(fonts, readsNote))).status, 0);
});
