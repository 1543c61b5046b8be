const os = require('os');

console.log(JSON.stringify(os.EOL), os.platform(), os.type(), os.endianness(), os.devNull);
console.log(os.cpus().length >= 1, os.availableParallelism() >= 1);
