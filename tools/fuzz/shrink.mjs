import ts from 'typescript';

/** @typedef {{ start: number, end: number }} Span */

/** The statements that can go, outermost first. What declares or ends something stays. @param {string} source */
function removable(source) {
  /** @type {Span[]} */
  const spans = [];
  /** @param {ts.Node} node */
  const visit = (node) => {
    const isListed = ts.isStatement(node) && (ts.isBlock(node.parent) || ts.isSourceFile(node.parent));
    const isNeeded = isListed && /^(const|let|import|if \(--|server\.close|self\.|done)/.test(node.getText());
    if (isListed && !isNeeded) spans.push({ start: node.getStart(), end: node.end });
    ts.forEachChild(node, visit);
  };
  ts.forEachChild(ts.createSourceFile('program.js', source, ts.ScriptTarget.Latest, true), visit);
  return spans;
}

/** @param {string} source @param {Span[]} spans in order, perhaps nested */
function without(source, spans) {
  let [text, from] = ['', 0];
  for (const { start, end } of spans) {
    if (start >= from) [text, from] = [text + source.slice(from, start), end];
  }
  return (text + source.slice(from)).replace(/ +/g, ' ').replace(/\n\s+/g, '\n');
}

/**
 * Removes statements for as long as the program still fails. Candidates go in batches, since a browser is slow to start.
 * @param {string} source
 * @param {(sources: string[]) => Promise<boolean[]>} whichFail
 */
export async function shrink(source, whichFail) {
  for (;;) {
    const spans = removable(source);
    const failsWithout = spans.length > 0 ? await whichFail(spans.map((span) => without(source, [span]))) : [];
    const spare = spans.filter((_, index) => failsWithout[index]);
    if (spare.length === 0) return source;
    // Each can go alone. Try all at once, then half, and so on.
    const candidates = [];
    for (let count = spare.length; count >= 1; count >>= 1) candidates.push(without(source, spare.slice(0, count)));
    source = candidates.at((await whichFail(candidates)).indexOf(true)) ?? source;
  }
}
