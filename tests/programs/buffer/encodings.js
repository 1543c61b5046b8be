const { isUtf8, isAscii } = require('buffer');
const { below, oneOf, listOf, textOf, attempt, attemptEach } = require('../_generate');

const encodings = ['utf8', 'UTF-8', 'ucs2', 'latin1', 'ascii', 'hex', 'base64', 'base64url'];
const pieces = ['a', 'F', '0', '9c', 'QUJD', 'z', '=', '+', '/', '-', '_', ' ', '\n', 'é', '€', '😀', '\ud800', '\u0141'];
const edgeBytes = [0, 0x41, 0x7f, 0x80, 0x9f, 0xa0, 0xbf, 0xc0, 0xc3, 0xe0, 0xed, 0xef, 0xf0, 0xf4, 0xff];

for (let round = 0; round < 1500; round++) {
  const [text, encoding] = [textOf(6, pieces), oneOf(encodings)];
  attempt(JSON.stringify([text, encoding]), () => {
    const room = Buffer.alloc(below(8));
    return [Buffer.from(text, encoding), Buffer.byteLength(text, encoding), room.write(text, encoding), room];
  });
  const bytes = Buffer.from(listOf(7, () => oneOf(edgeBytes)));
  attempt(bytes, () => JSON.stringify([encoding, bytes.toString(encoding), isUtf8(bytes), isAscii(bytes)]));
}

for (let round = 0; round < 200; round++) {
  const text = textOf(5, pieces.slice(0, 15));
  attempt(`btoa ${JSON.stringify(text)}`, () => btoa(text));
  attempt(`atob ${JSON.stringify(text)}`, () => JSON.stringify(atob(text)));
}

const large = 'plain ünïcödé 😀 '.repeat(20000);
for (const encoding of ['utf8', 'utf16le']) console.log(Buffer.from(large, encoding).toString(encoding) === large);
for (const encoding of ['hex', 'base64']) {
  console.log(Buffer.from(Buffer.from(large).toString(encoding), encoding).toString() === large);
}

attemptEach(() => Buffer.from('a', 'nope'), () => Buffer.from('a').toString(null), () => atob(), () => isUtf8('a'));
