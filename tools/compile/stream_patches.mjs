// Where `readable-stream` differs from Node's releases. Version 4 is close to Node 18, and version 3 is Node 10.
// `host` is sim/node/lib/internal/stream/host.ts, and `release` the table in release.ts beside it.

/** @typedef {[text: string, replacement: string][]} Edits */

/** @type {Edits} */
const chunkTypes = [
  ['Stream._isUint8Array(chunk)', 'host.isBytes(chunk)'],
  ["['string', 'Buffer', 'Uint8Array']", 'release.chunkTypes'],
];

/** @type {Edits} */
const webAdapters = [['webStreamsAdapters = {}', 'webStreamsAdapters = host.webAdapters()']];

/** @type {Edits} */
const readable = [
  ...chunkTypes,
  ...webAdapters,
  ['this._readableState = new ReadableState(', "host.reserveEvents(this, isDuplex ? 'duplex' : 'readable'); $&"],
  ["(options && options.defaultEncoding) || 'utf8'", 'host.defaultEncodingOf(options)'],
  ['return this[kPaused] !== false', 'return this[kPaused] ?? !release.statesAreBits'],
  [
    'return this._readableState && this._readableState.buffer',
    'if (release.statesAreBits && this._readableState) return [...this._readableState.buffer]; $&',
  ],

  // Two flags are only ever raised where they used to be assigned.
  ['needReadable = state.length <=', 'needReadable = (release.statesAreBits && state.needReadable) || state.length <='],
  ['needReadable = !state.flowing', 'needReadable = (release.statesAreBits && state.needReadable) || !state.flowing'],
  [
    "state.readableListening = this.listenerCount('readable') > 0",
    'state.dataListening = true; if (!release.statesAreBits || !state.readableListening) $&',
  ],
  // A flag, which `removeAllListeners` and `prependListener` leave alone, says whether anything listens for data.
  ["stream.listenerCount('data') > 0", 'host.listensForData(stream)'],
  ["src.listenerCount('data')", 'host.listensForData(src)'],
  ["self.listenerCount('data') > 0", 'host.listensForData(self)'],
  [
    'const res = Stream.prototype.removeListener.call(this, ev, fn)',
    "$&; if (ev === 'data' && this.listenerCount(ev) === 0) this._readableState.dataListening = false",
  ],

  ['if (!state.readingMore && ', '$&(release.readsMoreWhileReading || !state.reading) && '],
  [
    'Readable.prototype.resume = function () {',
    '$& if (release.destroyedIgnoresFlow && this._readableState.destroyed) return this;',
  ],
  [
    'Readable.prototype.pause = function () {',
    '$& if (release.destroyedIgnoresFlow && this._readableState.destroyed) return this;',
  ],

  [
    "src.on('data', ondata)\n  function ondata(chunk) {",
    `$&
      if (!release.pipeCatchesWrites) return forward(chunk);
      try { forward(chunk) } catch (error) { dest.destroy(error) }
    }
    function forward(chunk) {`,
  ],
  ['if (dest.writableNeedDrain === true) {', '$& if (state.flowing || release.pipeAwaitsFullTarget)'],
  ['(!dest._writableState || ', '$&release.unpipeAlwaysResumes || '],
  ['let j = 1;', 'let j = release.wrapSkipsFirstKey ? 1 : 0;'],

  [
    'if (state.flowing && state.length)',
    'if ((state.flowing || (release.readsOneChunk && !state.decoder)) && state.length)',
  ],
  [
    'buffer.clear()\n  if (content',
    'if (release.setEncodingFlushes && this._readableState.ended) content += decoder.end(); $&',
  ],
  // An end that nothing waits for is announced only when a listener comes.
  [
    'if (state.sync) {',
    `if (state.sync && release.endsLazily && !state.flowing && !state.needReadable && !stream.listenerCount('readable')) {
      state.owesReadable = true
    } else $&`,
  ],
  ['if (n !== 0) state.state', 'if (n !== 0) state.owesReadable = false; $&'],
  [
    '} else if (!state.reading) {\n        process.nextTick(nReadingNextTick, this)',
    `} else {
      if (state.owesReadable) emitReadable(this);
      state.owesReadable = false;
      if (!state.reading) process.nextTick(nReadingNextTick, this)`,
  ],
  [
    'if (!state.endEmitted) {',
    'if (!state.endEmitted && !state.endScheduled) { state.endScheduled = release.endsLazily;',
  ],
  ['function endReadableNT(state, stream) {', '$& state.endScheduled = false;'],

  [
    'const iter = createAsyncIterator(stream, options)',
    'const iter = (release.iteratesDirectly ? host.iterateDirectly : createAsyncIterator)(stream, options)',
  ],
];

/** @type {Edits} */
const writable = [
  ...chunkTypes,
  ...webAdapters,
  ['this._writableState = new WritableState(', "host.reserveEvents(this, 'writable'); $&"],
  ["(options && options.defaultEncoding) || 'utf8'", 'host.defaultEncodingOf(options)'],
  [
    "if (typeof encoding === 'function') {\n    cb = encoding\n    encoding = state",
    `if (state.objectMode && release.objectsHaveNoEncoding) {
      if (typeof encoding === 'function') [cb, encoding] = [encoding, null];
      if (typeof cb !== 'function') cb = nop
    } else $&`,
  ],
  [
    'if (state.decodeStrings !== false) {',
    "if (encoding === 'buffer' && release.stringsNeedAnEncoding) throw new ERR_UNKNOWN_ENCODING(encoding); $&",
  ],

  // A write that is answered at once leaves room, however large it was.
  [
    'const ret = state.length < state.highWaterMark',
    'let ret = release.judgesRoomAfterWriting || state.length < state.highWaterMark',
  ],
  [
    'return ret && !state.errored',
    `if (release.judgesRoomAfterWriting && state.length >= state.highWaterMark && state.length > 0) {
      ret = false;
      state.needDrain = true
    }
    $&`,
  ],
  // Without a callback it takes a tick only for 'drain' or in object mode, and only if none is on its way.
  [
    'if (state.afterWriteTickInfo !== null && ',
    `if (release.skipsIdleWriteTicks && cb === nop) {
      if (!state.tickIsComing && (state.objectMode || (state.needDrain && state.length === 0))) {
        state.tickIsComing = true;
        process.nextTick(afterWrite, stream, state, 1, cb)
      } else {
        state.pendingcb--;
        finishMaybe(stream, state, true)
      }
    } else $&`,
  ],
  ['process.nextTick(afterWriteTick, ', 'state.tickIsComing = true; $&'],
  ['function afterWrite(stream, state, count, cb) {', '$& state.tickIsComing = false;'],
  ['    cb()\n', 'cb(...release.success)\n'],
  ['  finishMaybe(stream, state)\n', 'finishMaybe(stream, state, release.finishesOnATick)\n'],
  ['onfinishCallbacks[i]()', 'onfinishCallbacks[i](...release.success)'],
  ['if (err || state.finished) {', 'if (release.endReportsEarlierError) err ||= state.errored; $&'],
  ['if (called) {', 'if (release.statesAreBits ? state.prefinished : called) {'],
];

/** @type {Edits} */
const endOfStream = [
  ['callback = once(callback)', 'callback = once(host.inCallersContext(callback))'],
  [
    '(writableFinished || isWritable(stream) === false)',
    '$& && !(release.finishedAwaitsCallbacks && wState?.pendingcb)',
  ],
  // Of a stream that is over already, the newest release takes the verdict at once and listens no further.
  [
    'if (closed) {\n    process.nextTick(onclose)',
    `let verdict;
    const answer = (judge) => (release.finishedJudgesAtOnce ? (verdict = judge) : process.nextTick(judge));
    if (closed) { answer(onclose)`,
  ],
  ['if (!willEmitClose) {\n      process.nextTick(', 'if (!willEmitClose) { answer('],
  ['process.nextTick(onclosed)\n  } else if (\n', 'answer(onclosed) } else if ('],
  ['process.nextTick(onclosed)\n  } else if (rState', 'answer(onclosed) } else if (rState'],
  ['process.nextTick(onclosed)', 'answer(onclosed)'],
  [
    'if (options.signal && !closed) {',
    `if (verdict || (release.finishedJudgesAtOnce && options.signal?.aborted)) {
      let deliver = callback;
      callback = (...result) => process.nextTick(() => deliver.apply(stream, result));
      if (verdict) verdict();
      else callback(new AbortError(undefined, { cause: options.signal.reason }));
      cleanup();
      if (verdict && options.error !== false) stream.on('error', nop);
      return () => void stream.removeListener('error', (deliver = nop))
    }
    $&`,
  ],
];

/** @type {Edits} */
const pipeline = [
  [
    'finishImpl(new AbortError())',
    'finishImpl(new AbortError(undefined, release.pipelineAbortHasCause ? { cause: outerSignal?.reason } : undefined))',
  ],
  [
    '(!error || error.code',
    "(!error || (release.pipelineLooksPastAborts && error.name === 'AbortError') || error.code",
  ],
  // A failure used to count as one of the parts being done, so the callback could come before they all were.
  [
    'function finish(err) {',
    'finish.report = release.pipelineAwaitsEveryPart ? (err) => finishImpl(err, false) : finish; $&',
  ],
  ["'ERR_STREAM_PREMATURE_CLOSE') {\n          finish(err)", "'ERR_STREAM_PREMATURE_CLOSE') { finish.report(err)"],
  ['finish(new ERR_STREAM_PREMATURE_CLOSE())', 'finish.report(new ERR_STREAM_PREMATURE_CLOSE())'],
  [
    'if (isNodeStream(stream)) {\n      if (end) {',
    'if (isNodeStream(stream)) host.checkPipeTarget(streams[i + 1]); $&',
  ],
  ['writable.end()\n      await wait()\n    }', '$& else if (release.pipelineAwaitsOpenTarget) await wait();'],
  [
    'if (isReadableFinished(src))',
    "if (release.pipelineEndsBeforeFlushing ? require('./utils').isReadableEnded(src) : isReadableFinished(src))",
  ],
];

/** @type {Edits} */
const from = [
  ['const res = value && typeof', 'const res = (!isAsync || release.fromAwaitsAsyncValues) && value && typeof'],
  [
    'readable._destroy = function (error, cb) {',
    `const ownDestroy = readable._destroy;
    $&
      if (release.fromCallsOwnDestroy) ownDestroy.call(this, error, (failure) => closeIterator(failure || error, cb));
      else closeIterator(error, cb)
    };
    function closeIterator(error, cb) {`,
  ],
  [
    'cb, e || error',
    "cb, release.fromCallsOwnDestroy ? require('../../ours/errors').aggregateTwoErrors(error, e) : e || error",
  ],
];

/** @type {Edits} */
const compose = [
  ['tail.readableObjectMode', "tail[release.composeCopiesWritableMode ? 'writableObjectMode' : 'readableObjectMode']"],
  [
    'if (readable) {\n    if (isNodeStream(tail)) {',
    `if (readable && isNodeStream(tail) && release.composeFlows) {
      d._read = () => void tail.resume();
      tail.on('data', (chunk) => void (d.push(chunk) || tail.pause())).on('end', () => void d.push(null))
    } else $&`,
  ],
  ['if (onclose === null) {', 'if (release.composeDestroysTailFirst && isNodeStream(tail)) destroyer(tail, err); $&'],
  ['onclose = callback\n      if (', '$&!release.composeDestroysTailFirst && '],
];

/** @type {Edits} */
const duplexify = [
  ['const Blob = globalThis.Blob || bufferModule.Blob', 'const Blob = undefined'],
  ['if (isBlob(body))', 'if (host.isBlob(body))'],
  ['= fromAsyncGen(body)', '$&; if (release.functionsMayGiveDuplexes && isDuplexNodeStream(value)) return value;'],
  [
    "throw new ERR_INVALID_RETURN_VALUE('nully', 'body', val)\n          }",
    '$& if (release.duplexEndsWithItsFunction && !d._writableState.finalCalled) destroyer(d);',
  ],
  [
    'ac.abort()',
    `if (!release.duplexPassesDestroyOn) $&;
    else {
      ac.abort(err);
      resolve?.({ done: true, cb() {} });
      resolve = null
    }`,
  ],
  [
    'readable = false\n      if (err) {\n        destroyer(r',
    'readable = false; if (err) { destroyer(release.duplexPassesDestroyOn ? w : r',
  ],
];

/** Node 18's `map` counts only the length of its queue, and leaves plain values unwrapped. @type {Edits} */
const operators = [
  ["require('../../ours/util').AbortSignalAny(", 'host.anySignal('],
  ['val = PromiseResolve(val)', 'if (release.mapCountsRunning) $&'],
  ['cnt += 1\n', '$& if (!release.mapCountsRunning) val?.catch?.(() => void (done = true)); else '],
  [
    '(queue.length >= highWaterMark || cnt >= concurrency)',
    '(release.mapCountsRunning ? $& : queue.length >= concurrency)',
  ],
  ['!done && cnt < concurrency && queue.length < highWaterMark', '(!release.mapCountsRunning || ($&))'],
  [
    'val = PromiseReject(err)\n        PromisePrototypeThen(val, afterItemProcessed, onCatch)',
    'val = PromiseReject(err); PromisePrototypeThen(val, undefined, release.mapCountsRunning ? onCatch : () => {})',
  ],
  ['done = true\n      if (resume) {', 'if (!release.mapCountsRunning) host.abort(signal); $&'],
  [
    'const values = map.call(this, fn, options)',
    "if (release.delegationTakesExtraTurn) host.refuse('readable.flatMap on Node 18'); $&",
  ],
  ['if (number <= 0) {', 'if (number <= (release.takeReadsOneMore ? -1 : 0)) {'],
];

/** @type {Record<string, Edits>} */
const current = {
  readable,
  writable,
  'end-of-stream': endOfStream,
  pipeline,
  from,
  compose,
  duplexify,
  operators,
  duplex: webAdapters,
  state: [['16 * 1024', 'release.highWaterMark']],
  destroy: [
    ['process.nextTick(emitConstructNT, stream)', 'release.constructTakesSecondTick ? $& : emitConstructNT(stream)'],
  ],
  transform: [
    [
      'if (\n      wState.ended',
      'if (release.endedTransformWaitsATick && rState.ended) process.nextTick(callback); else $&',
    ],
  ],
};

/** @type {Record<string, Edits>} */
export const streamPatches = {
  ...Object.fromEntries(
    Object.entries(current).map(([file, edits]) => [`readable-stream/lib/internal/streams/${file}`, edits]),
  ),
  // A program may have replaced these methods.
  'readable-stream/lib/ours/primordials': [
    ['self.then(thenFn, catchFn)', 'host.then(self, thenFn, catchFn)'],
    ['Promise.reject(err)', 'host.rejected(err)'],
    ['Promise.resolve(val)', 'host.resolved(val)'],
  ],
  // Version 3 is compiled down to ES5, which costs it the prototype of async iterators and the turns of a real `await`.
  'readable-stream-3/lib/internal/streams/async_iterator': [
    ['Object.getPrototypeOf(function () {})', 'host.asyncIteratorPrototype'],
  ],
  'readable-stream-3/lib/_stream_writable': [
    ['object._writableState instanceof WritableState', "'_writableState' in Object(object)"],
    [
      'this.finish = function () {\n    onCorkedFinish(_this, state)',
      'this.finish = function (error) { onCorkedFinish(_this, state, error)',
    ],
  ],
  'readable-stream-3/lib/internal/streams/from': [
    ['Promise.resolve(value).then(', 'new Promise((settle) => settle(value)).then('],
  ],
};
