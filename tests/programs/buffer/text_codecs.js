const { below, oneOf, listOf, attempt, attemptEach } = require('../_generate');

const pieces = {
  'utf-8': [[0x41], [0xc3, 0xa9], [0xe2, 0x82, 0xac], [0xf0, 0x9f, 0x98, 0x80], [0xe2], [0x80], [0xed, 0xa0]],
  'utf-16le': [[0x41, 0], [0xff, 0xfe], [0x3d, 0xd8, 0, 0xde], [0x3d, 0xd8], [0, 0xde], [0x42]],
};
const byteOrderMarks = { 'utf-8': [0xef, 0xbb, 0xbf], 'utf-16le': [0xff, 0xfe] };

for (let round = 0; round < 600; round++) {
  const encoding = oneOf(Object.keys(pieces));
  const bytes = Uint8Array.from([].concat(oneOf([[], byteOrderMarks[encoding]]), ...listOf(4, () => oneOf(pieces[encoding]))));
  const options = { fatal: below(4) === 0, ignoreBOM: below(4) === 0 };
  const cut = below(bytes.length + 1);
  attempt(JSON.stringify([encoding, [...bytes], cut, options]), () => {
    const decoder = new TextDecoder(encoding, options);
    const chunks = [decoder.decode(bytes.subarray(0, cut), { stream: true }), decoder.decode(bytes.subarray(cut))];
    return escape([...chunks, decoder.decode(bytes)].join('|'));
  });
}

attemptEach(
  () => [new TextEncoder(), new TextDecoder(' UTF8 '), String(new TextEncoder())],
  () => [new TextEncoder().encode('é\ud800'), new TextEncoder().encode(), new TextEncoder().encode(1)],
  () => [0, 1, 4, 5, 9].map((size) => new TextEncoder().encodeInto('a😀é', new Uint8Array(size))),
  () => new TextEncoder().encodeInto('a', []),
  () => [new TextDecoder().decode(), new TextDecoder().decode(new DataView(Uint8Array.of(65, 66).buffer, 1))],
  () => new TextDecoder().decode('text'),
  () => new TextDecoder('utf-8', 1),
);
