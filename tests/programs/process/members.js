const attempt = (action) => { try { console.log(action()); } catch (error) { console.log(error.name, error.code, error.message); } };
console.log(String(process), process.constructor.name, process instanceof require('events'), require('process') === process);
console.log(process.platform, process.version, process.argv.length, process.argv[1] === __filename, process.release.name);
console.log(global === globalThis, String(global), typeof window, typeof document, typeof requestAnimationFrame, typeof self);
for (const code of [2, '3', 'x', 1.5, null, {}, undefined]) attempt(() => ((process.exitCode = code), process.exitCode));
attempt(() => process.exit('x'));
attempt(() => process.hrtime(1));
attempt(() => process.hrtime([1]));
attempt(() => process.hrtime(process.hrtime())[0]);
for (const args of [[1], ['a', 1], ['a', 'b', 1]]) attempt(() => process.emitWarning(...args));
process.env.NUMBER = 5;
console.log(process.env, process.env.MISSING);

process.on('warning', (warning) => console.log(warning.name, warning.message, warning.code, warning.detail));
process.emitWarning('plain');
process.emitWarning('full', { type: 'Own', code: 'C1', detail: 'more' });
process.emitWarning(new RangeError('given'));

attempt(() => process.setUncaughtExceptionCaptureCallback(1));
process.on('uncaughtException', (error) => console.log('listener', error));
process.on('uncaughtExceptionMonitor', (error, origin) => console.log('monitor', error, origin));
process.setUncaughtExceptionCaptureCallback((error) => {
  console.log('captured', error, process.hasUncaughtExceptionCaptureCallback());
  process.setUncaughtExceptionCaptureCallback(null);
  setImmediate(() => { throw 'second'; });
});
attempt(() => process.setUncaughtExceptionCaptureCallback(() => {}));

const written = (error) => console.log('written', error);
console.log(process.stdout.write('one\n', written), process.stdout.isTTY, process.stdout.fd);
process.stdout.write(Buffer.from('two\n'), written);
process.stdout.write('74687265650a', 'hex');
attempt(() => process.stdout.write(3));
const { write } = process.stdout;
process.stdout.write = (text) => write.call(process.stdout, `> ${text}`);
console.log('replaced');
delete process.stdout.write;

setTimeout(() => {}, 1e6).unref();
require('fs').stat('.', () => { console.log(process.getActiveResourcesInfo().filter((name) => name.startsWith('FS'))); throw 'first'; });
