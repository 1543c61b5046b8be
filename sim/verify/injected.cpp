#include "sim/verify/injected.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <utility>

#include "sim/scenario/names.h"

namespace loopsim::verify::injected {
namespace {

// Gives a function to call whenever something is scheduled. That gives in turn what must follow the callback, if any.
constexpr std::string_view shaker = R"((stalls, isAt, now) => {
  const hold = (ms) => { for (const end = now() + ms; now() < end; ); };
  const callers = () => {
    const { prepareStackTrace, stackTraceLimit } = Error;
    Object.assign(Error, { prepareStackTrace: (error, frames) => frames, stackTraceLimit: 40 });
    const { stack } = new Error();
    Object.assign(Error, { prepareStackTrace, stackTraceLimit });
    return stack.filter((frame) => frame.getFileName() && !(frame.isAsync && frame.isAsync()));
  };
  callers();
  return (kind) => {
    const waiting = stalls.filter((stall) => stall.kind === kind && stall.call > 0);
    const frames = waiting.length > 0 ? callers() : [];
    let afterwards;
    for (const stall of waiting) {
      if (!frames.some((frame) => isAt(frame, stall)) || --stall.call > 0) continue;
      if (stall.when === 'after call') Promise.resolve().then(() => hold(stall.ms));
      else if (stall.when === 'after callback') afterwards = () => hold(stall.ms);
      // Node's timers count whole milliseconds, so one is latest if it is set as a millisecond begins.
      else hold(stall.ms + 1 - ((now() + stall.ms) % 1));
    }
    return afterwards;
  };
})";

constexpr std::string_view node_hooks = R"((shaker, stalls, stepsOffset) => {
  const self = process.argv[1];
  const isAt = (frame, { script, lines }) => {
    const name = require('querystring').unescape(frame.getFileName());
    const isIn = script.startsWith('[stdin]') ? /\[eval1?\]$/.test(name) : name.endsWith(script || self);
    return isIn && lines.includes(frame.getLineNumber() - (script ? 0 : stepsOffset));
  };
  const note = shaker(stalls, isAt, () => { const [s, ns] = process.hrtime(); return s * 1e3 + ns / 1e6; });
  const kinds = { Timeout: 'timer', Immediate: 'immediate', TickObject: '', Microtask: '', PROMISE: '' };
  const afterwards = new Map();
  // Opening stdout is itself a stall, and would hide the short ones.
  process.stdout.write('');
  require('async_hooks').createHook({
    init(id, type) { if (kinds[type] !== '') afterwards.set(id, note(kinds[type] || 'other')); },
    after(id) { if (afterwards.get(id)) afterwards.get(id)(); afterwards.delete(id); },
  }).enable();
})";

// It wraps no callback, unless a stall must follow it, and schedules nothing until it is asked.
constexpr std::string_view page_hooks = R"((shaker, stalls, stepsOffset, mainScript, startNotice) => {
  const now = performance.now.bind(performance);
  const { requestAnimationFrame, requestIdleCallback, scheduler, Promise } = self;
  const postTask = scheduler.postTask.bind(scheduler);
  const isAt = (frame, { script, lines }) => {
    const name = decodeURI(frame.getFileName());
    const isIn = script && script !== mainScript ? name.endsWith(script) : name === 'http://localhost/';
    return isIn && lines.includes(frame.getLineNumber() - (script ? 0 : stepsOffset));
  };
  const note = stalls.length > 0 ? shaker(stalls, isAt, now) : () => {};

  let calls = 0;
  const dueTimes = new Map();
  const wanted = new Set();
  const watch = (owner, name, kind, record) => {
    if (!owner?.[name]) return;
    owner[name] = new Proxy(owner[name], {
      apply(native, receiver, args) {
        const [callback, afterwards] = [args[0], kind && note(kind)];
        if (afterwards && typeof callback === 'function') {
          args[0] = function (...given) { try { return callback.apply(this, given); } finally { afterwards(); } };
        }
        const result = Reflect.apply(native, receiver, args);
        calls++;
        record(args, result);
        return result;
      },
    });
  };
  const after = (ms) => now() + (Object(ms) === ms ? 0 : Math.max(ms | 0, 4));
  watch(self, 'setTimeout', 'timer', ([, ms], id) => dueTimes.set(id, after(ms)));
  watch(self, 'setInterval', 'timer', (args, id) => dueTimes.set(id, Infinity));
  for (const name of ['clearTimeout', 'clearInterval']) watch(self, name, '', ([id]) => dueTimes.delete(id));
  watch(AbortSignal, 'timeout', 'timer', ([ms], signal) => dueTimes.set(signal, after(ms)));
  watch(Scheduler.prototype, 'postTask', 'other', ([, options], task) => dueTimes.set(task, after(options?.delay)));
  watch(self, 'requestAnimationFrame', 'other', () => wanted.add(requestAnimationFrame));
  watch(self, 'requestIdleCallback', 'other', () => wanted.add(requestIdleCallback));
  for (const owner of [self, MessagePort.prototype, BroadcastChannel.prototype, self.Worker?.prototype]) {
    watch(owner, 'postMessage', 'other', () => {});
  }

  const key = Symbol.for('loopsim.idle');
  const askIfIdle = async () => {
    let [busyMs, total] = [0, 0];
    for (const due of dueTimes.values()) busyMs = Math.max(busyMs, Math.min(due - now(), 200));
    if (busyMs > 0) return [busyMs, calls];
    // Each of these queues behind whatever the page has in the same line.
    for (const request of wanted) if (wanted.delete(request)) await new Promise((ok) => request(ok));
    await postTask(() => {}, { priority: 'background' });
    for (let index = 0; self.document && index < self.length; index++) {
      const [itsMs, itsCalls] = (await self[index][key]?.()) ?? [0, 0];
      [busyMs, total] = [Math.max(busyMs, itsMs), total + itsCalls];
    }
    return [busyMs, calls + total];
  };
  Object.defineProperty(self, key, { value: askIfIdle });
  if (self.top === self) console.debug(startNotice);
})";

std::string as_array(const Stalls& stalls) {
  constexpr std::array whens{"before call", "after call", "after callback"};
  std::string text;
  for (const Stall& stall : stalls) {
    const TaskKind kind = stall.call.kind;
    const char* const other = kind == TaskKind::immediate ? "immediate" : "other";
    text += fmt::format("{{ when: '{}', kind: '{}', call: {}, script: {}, lines: {}, ms: {} }},",
                        whens.at(std::to_underlying(stall.when)), kind == TaskKind::timer ? "timer" : other,
                        stall.call.number, scenario::string_literal(stall.script), stall.lines, to_ms(stall.length));
  }
  return '[' + text + ']';
}

}  // namespace

std::string shake_node(const Stalls& stalls, int steps_offset) {
  return fmt::format("({})({}, {}, {});\n", node_hooks, shaker, as_array(stalls), steps_offset);
}

std::string watch_page(const Stalls& stalls, std::string_view main_script, int steps_offset) {
  return fmt::format("({})({}, {}, {}, {}, '{}');", page_hooks, shaker, as_array(stalls), steps_offset,
                     scenario::string_literal(main_script), page_start);
}

std::string centre_of(std::string_view selector) {
  constexpr std::string_view function = R"((element) => {
    element?.scrollIntoViewIfNeeded();
    const box = element?.getBoundingClientRect();
    return box ? [box.x + box.width / 2, box.y + box.height / 2] : null;
  })";
  return fmt::format("({})(document.querySelector({}))", function, scenario::string_literal(selector));
}

}  // namespace loopsim::verify::injected
