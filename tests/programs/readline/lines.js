const readline = require('readline');
const { PassThrough, Readable } = require('stream');
const { promisify } = require('util');

const { log } = console;
const watch = (lines) => {
  for (const event of ['line', 'pause', 'resume', 'close']) lines.on(event, (...args) => log(event, args));
  return lines;
};
const settle = () => new Promise(setImmediate);
async function turns(count) {
  for (let turn = 0; turn < count; turn++) await log('turn', turn);
}

(async () => {
  const you = Buffer.from('你\n');
  watch(readline.createInterface({ input: Readable.from(['a\r', '\nb\rc\n\n', you.subarray(0, 1), you.subarray(1), 'x\u2028last']) }));
  await settle();

  const lines = readline.createInterface({ input: Readable.from(['one\ntwo\n', 'three\nfour']), crlfDelay: Infinity });
  lines.once('line', () => turns(8));
  for await (const line of lines) log('got', line);

  const left = watch(readline.createInterface(Readable.from(['one\ntwo\n', 'three\n'])));
  for await (const line of left) if (line) break;
  await settle();

  const broken = new PassThrough();
  setImmediate(() => broken.destroy(new Error('broken')));
  try {
    for await (const line of readline.Interface(broken)) log(line);
  } catch (error) {
    log(error.message);
  }

  const input = new PassThrough();
  const asker = watch(readline.createInterface({ input, output: process.stdout, prompt: '$ ' }));
  asker.question('name? ', (answer) => log('answer', answer, asker.getPrompt()));
  input.write('Ada\nmore\n');
  await settle();
  asker.pause().prompt();
  const asked = promisify(asker.question).call(asker, 'again? ');
  asker.write('yes\n');
  log(await asked);
  asker.close();
  asker.close();
  for (const late of [() => asker.question('?', log), () => asker.resume()]) {
    try {
      late();
    } catch (error) {
      log(error.code);
    }
  }

  const promising = readline.promises.createInterface({ input, output: process.stdout });
  const controller = new AbortController();
  setImmediate(() => controller.abort());
  await promising.question('never? ', controller).catch((error) => log(error.name));
  setImmediate(() => input.end('42\n'));
  log(await promising.question('number? '));

  readline.cursorTo(process.stdout, 1, 2);
  readline.moveCursor(process.stdout, -1, 2);
  readline.clearLine(process.stdout, 1, () => log('cleared'));
  readline.clearScreenDown(null, log);
})();
