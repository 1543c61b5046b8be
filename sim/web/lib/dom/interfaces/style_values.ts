// A style's value as Chrome writes it back, where that is certain. The table lists the samples that each property keeps.
import css from '../surface/css.json';
import { words } from '../tree';

const kept = new Map<string, string[]>();
for (const [samples, names] of Object.entries(css.kept))
  for (const name of words(names)) kept.set(name, words(samples));

export const colours =
  words(`red green blue yellow orange purple pink black white gray grey brown cyan magenta lime navy teal
  gold silver crimson tomato coral salmon violet indigo skyblue lightblue lightgreen lightgray darkgray transparent`);

const number = /[-+]?(?:\d*\.\d+|\d+)(?:e[-+]?\d+)?/g;
const channel = String.raw`(?:1?\d?\d|2[0-4]\d|25[0-5])`;
const rgb = new RegExp(String.raw`^rgb(?:\(${channel}|a\(${channel}(?=.*\.))(?:, ${channel}){2}(?:, 0\.\d\d?)?\)$`);
const transforms =
  /^(?: ?(?:translate(?:[XY]?\(N(?:px|%)|\(N(?:px|%), N(?:px|%))|rotate\(Ndeg|scale(?:[XY]?\(N|\(N, N))\))+$/;

/** The sample that stands for it in the table. */
function sampleFor(value: string): string {
  if (colours.includes(value) || rgb.test(value)) return 'red';
  if (transforms.test(value.replace(number, 'N'))) return 'rotate(7deg)';
  const [, sign, fraction, unit] = /^(-?)\d{1,6}(\.\d+)?(px|r?em|v[wh]|%|m?s|)$/.exec(value) ?? [];
  if (unit === undefined) return value;
  return unit === '' ? `${sign}7${fraction ? '.5' : ''}` : `${sign}7${/%|s/.exec(unit)?.[0] ?? 'px'}`;
}

/** Undefined if Chrome might reject the value, or write it in some other way. */
export function knownForm(property: string, given: string): string | undefined {
  const value = given
    .toLowerCase()
    .replace(/(?<=translate|scale)[xy]/g, (axis) => axis.toUpperCase())
    .replace(/\s*,\s*/g, ', ')
    .replace(number, (digits) => `${Number(Number(digits).toPrecision(6))}`);
  return kept.get(property)?.includes(sampleFor(value)) ? value : undefined;
}
