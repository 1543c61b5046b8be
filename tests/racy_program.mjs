// Small random programs in which timers, immediates and file calls race.
import { seededRandom } from './support.mjs';

const prelude = `const fs = require('fs');
const spin = (ms) => { const end = Date.now() + ms; while (Date.now() < end); };
const timers = [];
console.log('start');
`;

/** At most `size` callbacks, each of which prints its number. */
export function racyProgram(seed, size) {
  const random = seededRandom(seed);
  const pick = (options) => options[Math.floor(random() * options.length)];
  let made = 0;
  let hasRead = false;

  const calls = [
    (body) => `timers.push(setTimeout(() => { ${body} }, ${pick([0, 1, 1, 2, 3, 20])}));`,
    (body) => `timers.push(setTimeout(() => { ${body} }, 1));`,
    (body) => `setImmediate(() => { ${body} });`,
    (body) => `fs.stat('.', () => { ${body} });`,
    (body) => `${pick(['process.nextTick', 'queueMicrotask'])}(() => { ${body} });`,
    (body) => {
      const call = hasRead ? `fs.access('.'` : 'fs.readFile(__filename';
      hasRead = true;
      return `${call}, () => { ${body} });`;
    },
  ];
  const extras = ['spin(2);', 'clearTimeout(timers[0]);', 'timers.at(-1)?.unref();'];

  function statements(count) {
    let code = '';
    for (; count > 0 && made < size; count--) {
      const name = made++;
      code += `${pick(calls)(`console.log(${name}); ${statements(pick([0, 0, 1, 2]))}`)}\n`;
      if (random() < 0.15) code += pick(extras);
    }
    return code;
  }
  return prelude + statements(size);
}
