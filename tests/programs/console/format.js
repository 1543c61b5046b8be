// Placeholders, and the primitives that are logged without inspect.
const { format } = require('util');
console.log();
console.log('');
console.log('a', 1, true, null, undefined, 1.5e21, NaN);
console.log(1, 'after a number');
console.log(-0);
console.log('zero', -0, BigInt(2), Symbol('s'), function named() {});
console.log('100%');
console.log('100%%');
console.log('100%', 'sure');
console.log('%s|%d|%i|%f|%j|%O|%%|%c|%x', 'a', '2', 3.9, '4.5', { a: [1] }, { b: 2 }, 'color: red', 'rest');
console.log('%s %s', 'only one');
console.log('%s %s %s %s', { a: { b: 1 } }, [1, [2]], { toString: () => 'own' }, Buffer.from('bytes'));
console.log('%s %s %s %s %d %d', null, BigInt(1), Symbol('s'), new Map([[1, 2]]), {}, BigInt(3));
console.log('%o', [1, { a: 2 }]);
console.log({ a: 1 }, '%s', ['nested']);
console.log(JSON.stringify([format(), format('%s'), format(1, 2), format('a', 'b')]));
