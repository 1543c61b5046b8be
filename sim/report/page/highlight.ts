import { element, type Child } from './dom';

const keywords =
  'async|await|break|case|catch|class|const|continue|else|export|finally|for|function|if|import|let|new|of|return|' +
  'switch|throw|try|var|while|yield';
const token = new RegExp(
  String.raw`(?<comment>(?<!\S)\/\/.*)|(?<string>(?<quote>["'\x60])(?:\\.|[^\\])*?\k<quote>)|(?<![.\w])(?<keyword>${keywords})\b`,
  'g',
);
const longestLine = 1000;

/** Colours one line by its look alone, which is enough to read by. */
export function highlighted(line: string): Child[] {
  if (line.length > longestLine) return [`${line.slice(0, longestLine)}…`];
  const parts: Child[] = [];
  let end = 0;
  for (const match of line.matchAll(token)) {
    const kind = match.groups?.comment ? 'comment' : match.groups?.string ? 'string' : 'keyword';
    parts.push(line.slice(end, match.index), element('span', kind, match[0]));
    end = match.index + match[0].length;
  }
  return [...parts, line.slice(end)];
}
