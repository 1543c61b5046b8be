// The outputs are Writable streams. As with any pipe, nothing gets through once a pipeline has ended one.
const { Duplex, Readable, pipeline } = require('stream');
const { writeSync } = require('fs');

const { stdout, stderr } = process;
console.log(stdout instanceof Duplex, stdout.fd, stdout.isTTY, stdout.writable, stdout.readable, stdout.writableHighWaterMark);
stdout.cork();
stdout.write('636f726b', 'hex', () => console.log('written'));
stdout.write(Buffer.from('ed\n'));
writeSync(1, `held ${stdout.writableLength}\n`);
stdout.uncork();
process.nextTick(() => console.log('tick'));

Readable.from(['piped\n'])
  .on('close', () => {
    console.log('still open', stdout.writableEnded, stdout.bytesWritten);
    for (const event of ['finish', 'close']) stderr.on(event, () => console.log(event));
    pipeline(Readable.from(['to stderr\n']), stderr, (error) => {
      console.log('pipeline', error);
      setImmediate(() => stderr.write('lost', (failure) => console.log(failure.code)));
    });
    setImmediate(() => console.log('immediate'));
  })
  .pipe(stdout);
