// https://html.spec.whatwg.org/multipage/scripting.html#script-processing-model
import { host } from '../dom/host';
import type { ElementSteps } from '../dom/steps';
import { attributeOf, hasAttribute, rootOf, textOf, type TreeNode } from '../dom/tree';
import type { ModuleScript } from '../internal/modules';
import type { ScriptSource } from '../internal/scripts';
import { Awaited, type Page, pageOf, type PendingScript } from './page';

const fireAt = (element: TreeNode, type: string) =>
  require<typeof import('../dom/wrappers')>('../dom/wrappers').fireAt(element, type);

/** Undefined if it is only data. */
export function kindOf(element: TreeNode): 'classic' | 'module' | 'importmap' | undefined {
  const type = (attributeOf(element, 'type') ?? '').trim().toLowerCase();
  if (type === 'module' || type === 'importmap') return type;
  const isJavaScript =
    /^$|^(?:text|application)\/(?:x-)?(?:java|ecma)script$|^text\/(?:javascript1\.[0-5]|jscript|livescript)$/;
  return isJavaScript.test(type) && !hasAttribute(element, 'nomodule') ? 'classic' : undefined;
}

/** https://html.spec.whatwg.org/multipage/scripting.html#execute-the-script-element. With no `run`, the file is missing. */
function execute(page: Page, element: TreeNode, run: (() => void) | undefined | null, isClassic: boolean): void {
  const { document } = page;
  if (element.document !== document || page.isGone) return;
  if (!run) return void fireAt(element, 'error');
  const outer = document.currentScript;
  document.currentScript = isClassic && !rootOf(element).host ? element : null;
  run();
  document.currentScript = outer;
  if (hasAttribute(element, 'src')) fireAt(element, 'load');
}

function inlineClassic(page: Page, element: TreeNode, script: ScriptSource): PendingScript {
  const source = new Awaited();
  source.markReady();
  return { source, run: () => execute(page, element, () => page.frame.scripts.runClassicScript(script), true) };
}

function externalClassic(page: Page, element: TreeNode, url: string): PendingScript {
  const { isServed } = require<typeof import('../internal/resources')>('../internal/resources');
  if (!isServed(url)) host.refuse(`loading ${url}, which world.network does not have,`);
  const source = require<typeof import('./downloads')>('./downloads').download(page, url);
  const run = () => {
    const { resource } = source;
    if (!resource) binding('page').print(2, `Failed to load resource: ${url} was not found\n`);
    execute(page, element, resource && (() => page.frame.scripts.runClassicScript(resource)), true);
  };
  return { source, run };
}

function moduleScript(page: Page, element: TreeNode, from: string | ScriptSource): PendingScript {
  const { modules } = page.frame;
  const source = new Awaited();
  let graph: ModuleScript | null;
  const done = (script: ModuleScript | null) => {
    graph = script;
    source.markReady();
  };
  // Chrome looks at an inline module's imports in a task, even if it has none.
  if (typeof from === 'string') modules.fetchModuleScript(from, done);
  else page.queueTask(() => modules.fetchInlineModuleScript(from, done));
  return {
    source,
    run: () => execute(page, element, graph && (() => modules.runModuleScript(graph as ModuleScript)), false),
  };
}

/** Runs it in a task of its own once it has come, and once those ahead of it in `queue` have. */
function runWhenReady(page: Page, script: PendingScript, queue: PendingScript[]): void {
  const endDelay = page.delayLoad();
  const run = () => {
    script.run();
    endDelay();
  };
  queue.push({ source: script.source, run });
  script.source.whenReady(() => {
    while (queue[0]?.source.isReady) page.queueTask((queue.shift() as PendingScript).run);
  });
}

/**
 * https://html.spec.whatwg.org/multipage/scripting.html#prepare-the-script-element
 * The parser gives the script's place, and is given the script if it has to stop for it.
 */
export function prepareScript(element: TreeNode, place?: { line: number; column: number }): PendingScript | undefined {
  const page = pageOf(element);
  const [src, text, kind] = [attributeOf(element, 'src'), textOf(element), kindOf(element)];
  if (element.isSpent || !element.isConnected || !page || (src === null && !text) || !kind) return undefined;
  element.isSpent = true;
  if (kind === 'importmap') return void host.call(() => page.frame.importMap.addImportMap(text));
  const url = src && require<typeof import('../dom/reflection')>('../dom/reflection').resolveIn(element, src);
  if (src !== null && !url) return void page.queueTask(() => fireAt(element, 'error'), 'domManipulation');
  const inline = { text, name: place ? page.file : '', ...place };
  if (kind === 'classic' && !url) {
    const script = inlineClassic(page, element, inline);
    return place ? script : void script.run();
  }
  const script =
    kind === 'module' ? moduleScript(page, element, url || inline) : externalClassic(page, element, url as string);
  if (hasAttribute(element, 'async') || (!place && element.isAsyncByDefault)) runWhenReady(page, script, []);
  else if (!place) runWhenReady(page, script, page.inOrder);
  else if (kind === 'module' || hasAttribute(element, 'defer')) page.deferred.push(script);
  else return script;
}

function prepareInserted(element: TreeNode): void {
  if (!element.isBeingParsed) prepareScript(element);
}

export const scriptSteps: ElementSteps = {
  connected: prepareInserted,
  childrenChanged: prepareInserted,
  attributeChanged: (element, name, old) => void (name === 'src' && old === null && prepareInserted(element)),
};
