// What an AssertionError says about two values.
import { inspect } from '../inspect';
import { profile } from '../profile';
import { gap, positionalDiff, shortestDiff } from './line_diff';

/** One property to a line and in a fixed order, so that lines can be compared. */
const show = (value: unknown): string =>
  inspect(value, {
    compact: false,
    sorted: true,
    getters: true,
    customInspect: false,
    depth: 1000,
    maxArrayLength: Infinity,
  });

const isObject = (value: unknown): boolean => typeof value === 'object' && value !== null;
const shorten = (text: string, most: number): string => (text.length > most ? `${text.slice(0, most - 3)}...` : text);
const firstLines = (lines: string[]): string[] => (lines.length > 50 ? [...lines.slice(0, 46), gap] : lines);

const diffHeadlines = new Map([
  ['strictEqual', 'Expected values to be strictly equal:'],
  ['deepStrictEqual', 'Expected values to be strictly deep-equal:'],
  ['partialDeepStrictEqual', 'Expected values to be partially and strictly deep-equal:'],
]);

function describeLookalikes(lines: string[], custom: string): string {
  const headline = 'Values have same structure but are not reference-equal:';
  if (!profile.assertFindsShortestDiff) return `${headline}\n\n${firstLines(lines).join('\n')}\n`;
  const body = lines.length > 50 ? ['... Skipped lines', ...lines.slice(0, 50), '...}'] : ['', ...lines];
  return `${custom || headline}\n${lines.length > 50 ? '\n' : ''}${body.join('\n')}\n`;
}

/** A line that points at the first difference, where that helps. */
function pointer(actual: string, expected: string): string[] {
  let column = 0;
  while (column < actual.length && actual[column] === expected[column]) column++;
  const fits = profile.assertFindsShortestDiff
    ? actual.length + expected.length <= 80 && column < actual.length
    : actual.length + expected.length < 80;
  return fits && column >= 3 ? [`${' '.repeat(column + 2)}^`] : [];
}

function fitOnOneLine(values: unknown[], texts: string[]): boolean {
  if (values[0] === 0 && values[1] === 0) return false;
  const length = texts.join('').length;
  if (!profile.assertFindsShortestDiff) return length <= 12 && !values.some(isObject);
  const quotes = 2 * values.filter((value) => typeof value === 'string').length;
  return length - quotes <= 12;
}

function describeDifference(actual: unknown, expected: unknown, operator: string, custom: string): string {
  const values = [actual, expected];
  const texts = values.map(show);
  const [actualLines, expectedLines] = texts.map((text) => text.split('\n'));
  const byReference =
    operator === 'strictEqual' && (values.every(isObject) || values.every((value) => typeof value === 'function'));
  const headline =
    custom || (byReference ? 'Expected "actual" to be reference-equal to "expected":' : diffHeadlines.get(operator));
  const isModern = profile.assertFindsShortestDiff;
  const isFlat =
    actualLines.length + expectedLines.length === 2 && (isModern ? !values.every(isObject) : texts[0] !== texts[1]);

  if (isFlat && fitOnOneLine(values, texts)) return `${headline}\n\n${texts.join(' !== ')}\n`;
  if (!isFlat && texts[0] === texts[1]) return describeLookalikes(actualLines, custom);

  let lines: string[];
  if (isFlat) {
    const points = isModern || (!byReference && texts.join('').length > 12);
    lines = [`+ ${texts[0]}`, `- ${texts[1]}`, ...(points ? pointer(texts[0], texts[1]) : [])];
  } else {
    lines = isModern
      ? shortestDiff(actualLines, expectedLines, isObject(actual))
      : positionalDiff(actualLines, expectedLines);
  }
  const notice = !lines.includes(gap) ? '' : isModern ? '\n... Skipped lines' : ' ... Lines skipped';
  return `${headline}\n+ actual - expected${notice}\n\n${lines.join('\n')}${isModern ? '\n' : ''}`;
}

function describeUnwantedMatch(value: unknown, operator: string): string {
  const isReference = Object(value) === value;
  const relation =
    operator === 'notDeepStrictEqual'
      ? 'not to be strictly deep-equal to'
      : isReference
        ? 'not to be reference-equal to "expected"'
        : 'to be strictly unequal to';
  const lines = firstLines(show(value).split('\n'));
  const body = lines.length > 1 ? `\n\n${lines.join('\n')}\n` : `${lines[0].length > 5 ? '\n\n' : ' '}${lines[0]}`;
  return `Expected "actual" ${relation}:${body}`;
}

function describeLooseComparison(actual: unknown, expected: unknown, operator: string): string {
  const texts = [show(actual), show(expected)];
  if (operator === 'notDeepEqual' && texts[0] === texts[1]) {
    return shorten(`Expected "actual" not to be loosely deep-equal to:\n\n${texts[0]}`, 1024);
  }
  const [left, right] = texts.map((text) => shorten(text, 512));
  if (operator !== 'deepEqual' && operator !== 'notDeepEqual') return `${left} ${operator} ${right}`;
  const not = operator === 'deepEqual' ? '' : 'not ';
  return `Expected values ${not}to be loosely deep-equal:\n\n${left}\n\nshould ${not}loosely deep-equal\n\n${right}`;
}

/** Node 10's wording. */
function describeInputs(actual: unknown, expected: unknown, operator: string): string {
  if (!/trictEqual$/.test(operator))
    return [actual, expected].map((value) => shorten(inspect(value), 128)).join(` ${operator} `);
  const [left, right] = [show(actual), show(expected)];
  if (operator.startsWith('not')) {
    return `Identical input passed to ${operator}:${left.includes('\n') ? `\n\n${left}\n` : ` ${left}`}`;
  }
  const isDeep = operator !== 'strictEqual';
  if (left === right)
    return `Input objects ${isDeep ? 'not identical' : 'identical but not reference equal'}:\n\n${left}\n`;
  const lines = positionalDiff(left.split('\n'), right.split('\n'));
  const legend = `+ expected - actual${lines.includes(gap) ? ' ... Lines skipped' : ''}`;
  return `Input A expected to strictly ${isDeep ? 'deep-' : ''}equal input B:\n${legend}\n\n${lines.join('\n')}`;
}

/** @param custom the program's own message, which takes the place of a diff's headline */
export function describeComparison(actual: unknown, expected: unknown, operator: string, custom = ''): string {
  if (profile.assertSpeaksOfInputs) return describeInputs(actual, expected, operator);
  if (diffHeadlines.has(operator)) return describeDifference(actual, expected, operator, custom);
  if (operator === 'notStrictEqual' || operator === 'notDeepStrictEqual')
    return describeUnwantedMatch(actual, operator);
  return describeLooseComparison(actual, expected, operator);
}
