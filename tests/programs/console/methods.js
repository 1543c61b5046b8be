// Groups, counters, timers, tables, and consoles on other streams.
const EventEmitter = require('events');
process.on('warning', (w) => console.log(w.message));
console.group('outer', 1);
console.info('two\nlines');
console.groupCollapsed();
console.debug({ a: 1 });
console.dir({ a: { b: { c: 1 } } }, { depth: 0 });
console.dir('quoted');
console.table([1]);
console.groupEnd();
console.count();
console.groupEnd();
console.groupEnd();
console.count();
console.count(1);
console.countReset();
console.count();
console.countReset('none');
console.timeEnd('none');
console.clear();

console.table([{ a: 1, b: 'x' }, { b: { deep: { er: 1 } }, 2: [1, 2, 3, 4] }, 'bare']);
console.table({ row: { a: 1, b: 2 }, 名前: { a: { x: 1, y: 2, z: 3 } }, none: null }, ['a', 'missing']);
console.table([[1, 2], [3]]);
console.table(new Map([['k', [1]]]));
console.table(new Set(['v']));
console.table(new Map([[1, 2]]).entries());
console.table(new Map([[1, 2]]).keys());
console.table(['✅ done', '🚀', '⚠️', '👍🏽', '🇳🇿', '👩‍💻', 'e\u0301', 'हिन्दी', '→\xad']);
console.table([]);
console.table('no rows');

const { log, warn, error } = console;
['detached'].forEach(log);
console.log = console.warn = console.error = (...args) => log('seen', require('util').format(...args).replace(/[\d.]+ms/, 'T').split('\n')[0]);
console.time('t');
console.time('t');
console.timeLog('t', 'extra');
console.timeEnd('t');
console.assert(true, 'quiet');
console.assert(false);
console.assert(0, 'with %s', 'text');
console.trace('here %d', 1);
console.count('replaced');
Object.assign(console, { log, warn, error });

const stream = (name) => Object.assign(new EventEmitter(), { write: (text) => log(name, JSON.stringify(text)) });
const own = new console.Console({ stdout: stream('out'), stderr: stream('err'), groupIndentation: 4, inspectOptions: { depth: 0 } });
own.group('title');
own.error({ a: {} });
class Prefixed extends console.Console { log(...args) { super.log('>', ...args); } }
new Prefixed(stream('sub')).count();
console.Console(stream('one')).warn('%s', 'shared');
try { new console.Console({}); } catch (e) { log(e.code, e.message); }
log(own instanceof console.Console, console instanceof console.Console, require('console') === console, log.name, `${console}`);
