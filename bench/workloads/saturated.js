// More hashes than threads, with a stat and a read behind them. Prints when each finished, as JSON.
const crypto = require('crypto');
const fs = require('fs');

const [hashes, rounds] = process.argv.slice(2).map(Number);
const finished = {};
const start = performance.now();
const note = (name) => (finished[name] = performance.now() - start);

let hashed = 0;
for (let i = 0; i < hashes; i++) crypto.pbkdf2('', 'salt', rounds, 32, 'sha256', () => note(`hash ${++hashed}`));
fs.stat(__filename, () => note('stat'));
fs.readFile(__filename, () => note('readFile'));
process.on('exit', () => console.log(JSON.stringify(finished)));
