import types from '../../util/types';
import { invalidArgType } from '../errors';
import { getStringWidth, inspect } from '../inspect';
import { profile } from '../profile';

/** The heading comes first. A missing cell is drawn empty. */
type Column = (string | undefined)[];
type Show = (value: unknown) => string;

function pad(cell: string, width: number): string {
  const spare = width - getStringWidth(cell);
  const left = profile.consoleTableAlignsLeft ? 0 : Math.floor(spare / 2);
  return ' '.repeat(left) + cell + ' '.repeat(spare - left);
}

function draw(columns: Column[]): string {
  const widths = columns.map((column) => column.reduce((most, cell) => Math.max(most, getStringWidth(cell ?? '')), 0));
  const rule = (left: string, joint: string, right: string) =>
    left + widths.map((width) => '─'.repeat(width + 2)).join(joint) + right;
  const [heading, ...rows] = columns[0].map(
    (_, row) => `│ ${columns.map((column, i) => pad(column[row] ?? '', widths[i])).join(' │ ')} │`,
  );
  return [rule('┌', '┬', '┐'), heading, rule('├', '┼', '┤'), ...rows, rule('└', '┴', '┘')].join('\n');
}

/** The items of a Map, a Set or one of their iterators, which is not advanced. If paired, keys and values alternate. */
function itemsOf(data: object): [items: unknown[], paired: boolean] | undefined {
  const { previewEntries } = binding('inspect');
  if (types.isMap(data)) return [([] as unknown[]).concat(...(data as Map<unknown, unknown>)), true];
  if (types.isSet(data)) return [[...(data as Set<unknown>)], false];
  if (types.isSetIterator(data)) return [previewEntries(data)[0], false];
  return types.isMapIterator(data) ? previewEntries(data) : undefined;
}

function collectionColumns(items: unknown[], paired: boolean, show: Show): Column[] {
  const cells = items.map(show);
  const values = paired ? cells.filter((_, i) => i % 2 === 1) : cells;
  return [
    ['(iteration index)', ...values.map((_, i) => show(i))],
    ...(paired ? [['Key', ...cells.filter((_, i) => i % 2 === 0)]] : []),
    ['Values', ...values],
  ];
}

function recordColumns(data: Record<string, unknown>, wanted: string[] | undefined, show: Show): Column[] {
  const indices = Object.keys(data);
  // An object, not a Map: columns with integer names come first.
  const named: Record<string, Column> = Object.create(null);
  const primitives: Column = ['Values'];
  indices.forEach((index, i) => {
    const record = data[index] as Record<string, unknown>;
    const isPrimitive = Object(record) !== record;
    if (isPrimitive && !wanted) primitives[i + 1] = show(record);
    for (const key of wanted ?? (isPrimitive ? [] : Object.keys(record))) {
      const isPresent = !isPrimitive && Object.prototype.hasOwnProperty.call(record, key);
      (named[key] ??= [`${key}`])[i + 1] = isPresent ? show(record[key]) : '';
    }
  });
  return [['(index)', ...indices], ...Object.values(named), ...(primitives.length > 1 ? [primitives] : [])];
}

/** The text of `console.table`, or nothing if the data has no rows to draw. */
export function tabulate(data: unknown, wanted: unknown, inspectOptions: object): string | undefined {
  if (wanted !== undefined && !Array.isArray(wanted))
    throw invalidArgType('properties', 'an instance of Array', wanted);
  if (typeof data !== 'object' || data === null) return undefined;

  function show(value: unknown): string {
    const isRecord = typeof value === 'object' && value !== null && !Array.isArray(value) && !types.isTypedArray(value);
    const depth = isRecord && Object.keys(value).length > 2 ? -1 : 0;
    return inspect(value, { depth, maxArrayLength: 3, breakLength: Infinity, ...inspectOptions });
  }

  const items = itemsOf(data);
  return draw(items ? collectionColumns(...items, show) : recordColumns(data as Record<string, unknown>, wanted, show));
}
