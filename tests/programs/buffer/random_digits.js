// Seeded hex and base64, well formed and not, into room that may be too small.
let state = 1;
const below = (count) => (state = (state * 48271) % 2147483647) % count;
const digits = [...'0123456789abcdefABCDEF0123456789abcdefXYz+/-_ \n!éŁ'];

for (let round = 0; round < 300; round++) {
  const bytes = Buffer.from(Array.from({ length: below(12) }, () => below(256)));
  const text = Array.from({ length: below(16) }, () => digits[below(digits.length)]).join('') + '='.repeat(below(3));
  for (const encoding of ['hex', 'base64', 'base64url']) {
    const room = Buffer.alloc(1 + below(10));
    const written = room.write(bytes.toString(encoding), 1, encoding);
    console.log(bytes.toString(encoding, below(3)), Buffer.from(text, encoding), written, room);
  }
}
