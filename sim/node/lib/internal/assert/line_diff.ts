// The body of a failed comparison: `+` before the actual value's lines, `-` before the expected one's.
import { diffArrays } from 'diff/lib/diff/array.js';
import { profile } from '../profile';
import { refuse } from '../refuse';

/** Stands for unchanged lines that are left out. */
export const gap = '...';

const marked = (mark: string, lines: string[]): string[] => lines.map((line) => `${mark} ${line}`);

const equalButForComma = (left: string, right: string): boolean =>
  left === right || left === `${right},` || right === `${left},`;

/** Keeps the start and the end of a long run of unchanged lines. */
function abridge(lines: string[], head: number, tail: number, longestWhole: number): string[] {
  const context = marked(' ', lines);
  return context.length <= longestWhole ? context : [...context.slice(0, head), gap, ...context.slice(-tail)];
}

/** Node 22 and later find the fewest changes. */
export function shortestDiff(actual: string[], expected: string[], ignoresCommas: boolean): string[] {
  const changes = diffArrays(actual, expected, ignoresCommas ? { comparator: equalButForComma } : {});
  const lines: string[][] = [];
  let actualIndex = 0;
  for (const change of changes) {
    if (change.added || change.removed) {
      lines.push(marked(change.removed ? '+' : '-', change.value));
    } else {
      const shared = change.value.map((line, index) =>
        actual[actualIndex + index].endsWith(',') ? actual[actualIndex + index] : line,
      );
      lines.push(change === changes[changes.length - 1] ? marked(' ', shared.slice(0, 5)) : abridge(shared, 5, 1, 7));
    }
    if (!change.added) actualIndex += change.count;
  }
  return ([] as string[]).concat(...lines);
}

const layout = profile.assertSpeaksOfInputs
  ? { marks: '-+', context: 1, longest: 20, agree: Object.is }
  : { marks: '+-', context: 2, longest: 50, agree: equalButForComma };

/** Earlier releases set a common ending aside, and compare the rest by line number. */
export function positionalDiff(actual: string[], expected: string[]): string[] {
  const { marks, context, longest, agree } = layout;
  const ending: string[] = [];
  const [left, right] = [[...actual], [...expected]];
  while (left.length > 0 && left[left.length - 1] === right[right.length - 1]) {
    ending.unshift(...left.splice(-1));
    right.pop();
  }

  const length = Math.max(left.length, right.length);
  const agreeAt = (index: number) => index in left && index in right && agree(left[index], right[index]);
  const lines: string[] = [];
  for (let start = 0, end = 0; start < length; start = end) {
    while (end < length && agreeAt(end) === agreeAt(start)) end++;
    const [ours, theirs] = [left.slice(start, end), right.slice(start, end)];
    if (agreeAt(start)) {
      const shared = ours.map((line, index) => (line.length > theirs[index].length ? line : theirs[index]));
      lines.push(
        ...(end === length
          ? marked(' ', shared.slice(0, context))
          : abridge(shared, context, context, 2 * context + 1)),
      );
    } else {
      lines.push(...marked(marks[0], ours), ...marked(marks[1], theirs));
    }
  }
  if (lines.length > longest) refuse(`an assertion's diff of more than ${longest} lines before Node 22`);
  return [...lines, ...abridge(ending, 1, context + 1, context + 2)];
}
