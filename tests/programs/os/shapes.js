const os = require('os');
const punycode = require('punycode');

for (const name of 'arch freemem getPriority homedir hostname machine release totalmem uptime version'.split(' ')) console.log(name, typeof os[name]());
console.log(os.loadavg().length, os.tmpdir(), os.constants.signals.SIGTERM, os.constants.errno.ENOENT);
process.env.TMPDIR = '/var/scratch/';
process.env.HOME = '/home/other';
console.log(os.tmpdir(), os.homedir());
console.log(punycode.toASCII('例子.example'), punycode.decode('maana-pta'), punycode.ucs2.decode('😀'), punycode.version);
