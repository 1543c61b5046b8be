import { Draft, languageAndTimers } from './draft.mjs';

/** @param {Draft} draft */
function messages({ say, callback, oneOf }) {
  const posts = () => oneOf('port2.postMessage(0);', 'port2.postMessage(0); port2.postMessage(1);');
  return [
    () => `addEventListener('message', ${callback()}, { once: true }); postMessage(0);`,
    () => `{ const { port1, port2 } = channel(); port1.onmessage = ${callback()}; port2.postMessage(0); }`,
    () => `{ const { port1, port2 } = channel(); ${posts()} port1.onmessage = () => { ${say()} }; }`,
    () => `addEventListener('unhandledrejection', ${callback()}, { once: true }); Promise.reject(0);`,
    () => `addEventListener('error', ${callback()}, { once: true }); setTimeout(() => { throw 0; });`,
  ];
}

/** @param {Draft} draft */
function scheduling({ say, block, callback, oneOf }) {
  const priority = () => oneOf("'user-blocking'", "'user-visible'", "'background'");
  return [
    () => `scheduler.postTask(${callback()}, { priority: ${priority()} });`,
    () => `scheduler.postTask(${callback()}, { priority: ${priority()}, delay: ${oneOf(1, 10)} });`,
    () =>
      `scheduler.postTask(async () => { ${say()} await scheduler.yield(); ${block()} }, { priority: ${priority()} });`,
    () => `scheduler.postTask(${callback()}, { signal: controller.signal });`,
    () => `controller.setPriority(${priority()});`,
    () => `scheduler.yield().then(${callback()});`,
    () => `{ const signal = AbortSignal.timeout(${oneOf(0, 3)}); kept.push(signal); signal.onabort = ${callback()}; }`,
  ];
}

/** @param {Draft} draft */
function frames({ callback }) {
  return [
    () => `frame = requestAnimationFrame(${callback()});`,
    () => `requestAnimationFrame(${callback()});`,
    () => `requestIdleCallback(${callback()});`,
    () => 'cancelAnimationFrame(frame);',
  ];
}

/** @param {Draft} draft */
function dom({ block, callback, oneOf }) {
  const node = () => oneOf('outer', 'inner');
  const observer = () => `new MutationObserver((records, self) => { self.disconnect(); ${block('records.length')} })`;
  const change = () => oneOf("inner.append('a');", `${node()}.toggleAttribute('title');`, "inner.textContent = 'b';");
  return [
    () => `${observer()}.observe(${node()}, { attributes: true, childList: true, subtree: true }); ${change()}`,
    change,
    () => `${node()}.addEventListener('click', ${callback()}, { once: true, capture: ${oneOf(true, false)} });`,
    () => `${node()}.addEventListener('click', ${callback()}, { once: true }); inner.click();`,
    () => "inner.dispatchEvent(new Event('click', { bubbles: true }));",
    () => `addEventListener('${oneOf('DOMContentLoaded', 'load')}', ${callback()});`,
  ];
}

/** The only script of a page. @param {number} seed */
export function pageProgram(seed) {
  const draft = new Draft(seed);
  const promise = () =>
    draft.oneOf('Promise.resolve()', 'Promise.resolve({ then(ok) { ok(); } })', 'new Promise((ok) => setTimeout(ok))');
  draft.add(languageAndTimers(draft, promise), 1);
  draft.drawOn([messages, scheduling, frames, dom].map((area) => area(draft)));
  const source = draft.finish(
    "const outer = document.body.appendChild(document.createElement('div'));",
    "const inner = outer.appendChild(document.createElement('span'));",
    'const [controller, kept] = [new TaskController(), []];',
    'const channel = () => kept[kept.push(new MessageChannel()) - 1];',
    'let last, frame;',
  );
  return { extension: '.js', source };
}
