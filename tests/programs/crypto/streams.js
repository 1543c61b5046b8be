const crypto = require('crypto');

const hash = crypto.createHash('sha1');
for (const event of ['finish', 'end', 'close']) hash.on(event, () => console.log(event));
hash.on('readable', () => console.log('readable', hash.read()));
hash.write('6162', 'hex');
hash.end('c', () => console.log(hash.digest('hex')));
process.nextTick(() => console.log('tick'));

const { Readable, Transform } = require('stream');
console.log(hash instanceof Transform);

const [key, iv] = [Buffer.alloc(16, 1), Buffer.alloc(16, 2)];
const cipher = crypto.createCipheriv('aes-128-cbc', key, iv);
const secret = cipher.update('a text of more than one block: 你好', 'utf8', 'base64') + cipher.final('base64');
console.log(secret);
setImmediate(() => {
  Readable.from([Buffer.from(secret, 'base64')])
    .pipe(crypto.createDecipheriv('aes-128-cbc', key, iv))
    .on('data', (piece) => console.log(piece))
    .pipe(crypto.createHmac('md5', 'key').setEncoding('hex'))
    .on('data', console.log);
});
