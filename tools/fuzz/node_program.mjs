import { Draft, languageAndTimers } from './draft.mjs';

/** @param {Draft} draft */
function eventsAndProcess({ say, block, callback, oneOf }) {
  return [
    () => `bus.${oneOf('once', 'prependOnceListener')}('go', ${callback()});`,
    () => `events.once(bus, 'go').then(${callback()});`,
    () => `(async () => { for await (const _ of events.on(bus, 'go')) { ${block()} break; } })();`,
    () => "bus.emit('go');",
    () => "setImmediate(() => bus.emit('go'));",
    () => `process.once('beforeExit', ${callback()});`,
    () => `process.once('unhandledRejection', ${callback()}); Promise.reject(new Error('x'));`,
    () => `process.stdout.write('', ${callback()});`,
    () => `process.on('exit', () => { ${say()} });`,
    () => oneOf('last?.unref();', 'last?.ref();'),
  ];
}

/** @param {Draft} draft */
function files({ say, callback, oneOf }) {
  const path = () => oneOf('here', 'here', "'missing'");
  const done = () => callback('error', 'error?.code');
  return [
    () => `fs.${oneOf('stat', 'access', 'readFile', 'lstat')}(${path()}, ${done()});`,
    () => `fs.${oneOf('writeFile', 'appendFile')}('out', 'text', ${done()});`,
    () => `fs.mkdir('folder', { recursive: true }, ${done()});`,
    () => `fs.promises.${oneOf('stat', 'readFile', 'access')}(${path()}).then(${callback()}, ${done()});`,
    () => `fs.promises.open(here).then((file) => { ${say()} return file.close(); }).then(${callback()});`,
    () => `fs.createReadStream(${path()}).on('error', ${done()}).on('close', ${callback()}).resume();`,
    () => `fs.createWriteStream('log').on('close', ${callback()}).end('text', ${callback()});`,
  ];
}

/** @param {Draft} draft */
function poolJobs({ callback, oneOf }) {
  return [
    () => `require('crypto').pbkdf2('a', 'b', ${oneOf(1, 100, 5000)}, 32, 'sha256', ${callback()});`,
    () => `require('crypto').${oneOf('randomBytes(16', 'randomFill(Buffer.alloc(8)', 'randomInt(9')}, ${callback()});`,
    () => `require('crypto').webcrypto.subtle.digest('SHA-256', Buffer.from('a')).then(${callback()});`,
    () => `require('zlib').${oneOf('gzip', 'deflate', 'deflateRaw')}('text', ${callback()});`,
    () => `require('zlib').gunzip(Buffer.from('bad data'), ${callback('error', 'error.code')});`,
    () => `require('zlib').createGzip().on('end', ${callback()}).resume().end('text', ${callback()});`,
  ];
}

/** @param {Draft} draft */
function streams({ say, block, callback, oneOf }) {
  const later = () => oneOf('done();', 'process.nextTick(done);', 'setImmediate(done);', 'queueMicrotask(done);');
  const source = () => oneOf("stream.Readable.from(['a', 'b'])", "new stream.PassThrough().end('a')");
  const sink = () => `new stream.Writable({ highWaterMark: 1, write(chunk, _, done) { ${say()} ${later()} } })`;
  return [
    () => `${source()}.on('data', () => { ${say()} }).on('${oneOf('end', 'close')}', ${callback()});`,
    () => `${source()}.pipe(${sink()}).on('${oneOf('finish', 'close')}', ${callback()});`,
    () => `stream.pipeline(${source()}, new stream.PassThrough(), ${sink()}, ${callback()});`,
    () => `stream.promises.finished(${source()}.resume()).then(${callback()});`,
    () => `${sink()}.once('drain', ${callback()}).write('ab', ${callback()});`,
    () => `${source()}.on('error', ${callback()}).on('close', ${callback()}).destroy(new Error('x'));`,
    () => `(async () => { for await (const _ of ${source()}) { ${say()} } ${block()} })();`,
  ];
}

/** @param {Draft} draft */
function sockets({ say, block, callback, oneOf }) {
  const net = "require('net')";
  const reply = () => oneOf("socket.end('a');", 'socket.end();', 'socket.destroy();');
  const client = () =>
    `${net}.connect(server.address().port, '127.0.0.1', ${callback()})` +
    `.on('${oneOf('end', 'close', 'data')}', ${callback()}).resume();`;
  const server = () => `${net}.createServer((socket) => { server.close(${callback()}); ${reply()} ${say()} })`;
  return [
    () => `{ const server = ${server()}.listen(0, '127.0.0.1', () => { ${say()} ${client()} }); }`,
    () =>
      `{ const server = ${net}.createServer().listen(0, '127.0.0.1', () => { server.close(${callback()}); ${block()} }); }`,
    () => `require('dns').lookup('${oneOf('localhost', '127.0.0.1')}', 4, ${callback()});`,
  ];
}

/** A program for Node 18 or later. @param {number} seed */
export function nodeProgram(seed) {
  const draft = new Draft(seed);
  const { callback, oneOf } = draft;
  const promise = () =>
    oneOf(
      'Promise.resolve()',
      'Promise.resolve({ then(ok) { ok(); } })',
      'new Promise((ok) => process.nextTick(ok))',
      'timers.setImmediate()',
      'timers.setTimeout(1)',
    );
  draft.add(languageAndTimers(draft, promise), 1);
  draft.add([() => `process.nextTick(${callback()});`, () => `setImmediate(${callback()});`], 0.5);
  draft.drawOn([eventsAndProcess, files, poolJobs, streams, sockets].map((area) => area(draft)));
  const isModule = draft.chance(0.2);
  const source = draft.finish(
    isModule ? "import { createRequire } from 'module';\nconst require = createRequire(import.meta.url);" : '',
    "const [fs, events, stream, timers] = ['fs', 'events', 'stream', 'timers/promises'].map((id) => require(id));",
    'const [here, bus] = [process.argv[1], new events().setMaxListeners(0)];',
    'let last;',
  );
  return { extension: isModule ? '.mjs' : '.js', source };
}
