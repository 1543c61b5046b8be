// Random bytes in random pieces, in every encoding.
const { StringDecoder } = require('string_decoder');

let state = 1;
const below = (limit) => ((state = (Math.imul(state, 1103515245) + 12345) | 0) >>> 8) % limit;
const sample = Buffer.concat([Buffer.from('aé你😀'), Buffer.from('😀a', 'utf16le')]);

for (const encoding of ['utf-8', 'UCS2', 'base64', 'base64url', 'hex', 'binary', 'ascii']) {
  const decoder = new StringDecoder(encoding);
  for (let round = 0; round < 40; round++) {
    const pieces = [];
    for (let at = round % 2 ? 0 : below(sample.length); at < sample.length; ) {
      const piece = sample.subarray(at, (at += 1 + below(5)));
      pieces.push(decoder.write(piece));
    }
    console.log(decoder.encoding, JSON.stringify([...pieces, decoder.end(sample.subarray(6, 6 + below(4)))]));
  }
}
for (const misuse of [() => new StringDecoder('utf9'), () => new StringDecoder().write(1)]) {
  try {
    misuse();
  } catch (error) {
    console.log(error.code, error.message);
  }
}
