#include <algorithm>
#include <ranges>

#include "sim/scenario/shapes.h"
#include "sim/scenario/vocabulary.h"

namespace loopsim::scenario {
namespace {

using namespace shapes;

constexpr double max_times = 1e12;
constexpr double max_chain = 1000;  // V8 compiles a chain of calls by recursion.
constexpr unsigned any_handle = timer_id | immediate_id | server_id | socket_id | worker_id;
constexpr unsigned any_promise = promise_id | deferred_id;

Key with(Need need, Key key) {
  key.need = need;
  return key;
}

Key required(Key key) { return with(Need::required, std::move(key)); }
Key exclusive(Key key) { return with(Need::exclusive, std::move(key)); }

Key body() { return {"do", steps(), "The steps inside."}; }
Key ms() { return {"ms", milliseconds(), "Milliseconds."}; }
Key own_id() { return {"id", text(), "A name by which other steps refer to this one."}; }
Key other_id() { return {"id", text(), "The id of another step."}; }
Key value() { return {"value", text(), "The value, as text."}; }
Key message() { return {"message", text(), "The message.", Need::required}; }
Key as() { return {"as", {Shape::Kind::word}, "With as: \"x\", {x} in text inside this step is filled in."}; }
Key on_error() { return {"catch", steps(), "The steps that handle an error."}; }
Key at_the_end() { return {"finally", steps(), "The steps that run either way."}; }
Key times(double least) { return {"times", integer(least, max_times), "How many rounds."}; }
Key once() { return {"once", flag(), "Listen to the first event only."}; }

/// A step that makes a promise, which it can name and hang handlers on.
StepKind promising(StepKind kind, Need id_need = Need::optional) {
  const Key then{"then", list(steps(), 0, max_chain), "A list of steps for each link of the chain."};
  kind.keys.insert(kind.keys.end(), {with(id_need, own_id()), then, on_error(), at_the_end(), as()});
  if (kind.gives == 0) kind.gives = promise_id;
  return kind;
}

StepKind combining(std::string_view name, std::string_view meaning) {
  const Key of{"of", list(text()), "The ids of promises.", Need::required};
  return promising({name, Form::combinator, meaning, {of}, {}, 0, any_promise});
}

StepKind on_id(std::string_view name, Form form, std::string_view meaning, unsigned takes) {
  return {name, form, meaning, {required(other_id())}, {}, 0, takes};
}

/// A call of Node's with an error-first callback.
StepKind calling(std::string_view name, Form form, std::string_view callee, std::string_view meaning,
                 std::vector<Key> keys) {
  keys.insert(keys.end(), {body(), on_error(), as()});
  return {name, form, meaning, std::move(keys), callee};
}

std::vector<StepKind> make_step_kinds() {
  using enum Form;
  const Key line{"text", text(), "The line to print.", Need::required};
  const Key event{"event", text(), "The event's name.", Need::required};
  const Key process_event{
      "event", choice({"beforeExit", "exit", "uncaughtException", "unhandledRejection", "rejectionHandled", "warning"}),
      "The event's name.", Need::required};
  const Key code{"code", shapes::exit_code(), "The exit code."};
  const Key path{"path", text(), "In world.files, or on disk, relative to the scenario.", Need::required};
  const Key new_path{"to", text(), "The new path.", Need::required};
  const Key content{"text", text(), "The content."};
  const Key rounds{"rounds", integer(1, 0x7fff'ffff), "Iterations; 100,000 take tens of milliseconds.", Need::required};
  const Key copies{"times", integer(0, 1e9), "How many copies of the text."};
  const Key host{"host", text(), "A host name.", Need::required};
  const Key own_port{"port", integer(0, 65535), "The port. Default: any free one."};
  const Key port{"port", integer(1, 65535), "A port on this machine.", Need::alternative};
  const Key ready{"ready", steps(), "The steps that run once it is listening."};
  const Key status{"status", integer(200, 599), "The status. Default: 200."};
  const Key url{"url", text(), "A URL, such as one in world.network.", Need::alternative};
  const Key server{"to", text(), "The id of a listen step.", Need::alternative};
  const Key url_path{"path", text(), "The path and query to ask that server for. Default: /."};
  const Key method{"method", text(), "The method. Default: GET."};
  const Key from{"from", text(), "The id of a promise.", Need::required};
  const Key error{"error", text(), "The message of an error to reject with.", Need::exclusive};
  const Key own_steps{"do", steps(), "The steps that it runs, on a loop of its own and with ids of its own.",
                      Need::required};
  const Key on_message{"onMessage", steps(), "The steps that the parent runs for each message from it."};
  const Key on_exit{"onExit", steps(), "The steps that the parent runs when it has ended."};
  const Key child{"to", text(), "The id of a worker or fork step. Default: the parent."};
  const Key selector{"selector", text(), "A CSS selector; the first element that matches is meant."};
  const Key capture{"capture", flag(), "Listen on the event's way down."};
  const Key blocking{"blocking", flag(), "Make the request synchronous."};
  const Key priority{"priority", choice({"user-blocking", "user-visible", "background"}), "Default: user-visible."};
  const Key via{"via", choice({"window", "port", "broadcast"}),
                "The window, one MessageChannel or one BroadcastChannel. Default: window."};

  // clang-format off
  return {
      {"log", call_with_text, "`console.log(text)`", {line}, "console.log"},
      {"block", block, "Keeps the main thread busy for `ms`", {required(ms())}},
      {"repeat", repeat, "A loop; `{i}` is the round, from 0", {required(times(0)), required(body()), as()}},
      {"function", function, "Defines a function; calls beyond `times` do nothing",
       {required(own_id()), required(body()), times(0), as()}, {}, function_id},
      on_id("call", call_id, "Calls a function, which may be the one it is in", function_id),
      {"clock", clock, "Reads the milliseconds since the steps began", {required(as()), required(body())}},

      {"setTimeout", timeout, "`setTimeout(() => { do }, ms)`", {ms(), body(), own_id()}, {}, timer_id},
      {"setInterval", interval, "`setInterval(() => { do }, ms)`, cleared as round `times` starts",
       {ms(), body(), own_id(), times(1), as()}, {}, timer_id},
      {"setImmediate", call_with_callback, "`setImmediate(() => { do })`", {body(), own_id()}, {}, immediate_id},
      {"nextTick", call_with_callback, "`process.nextTick(() => { do })`", {body()}, "process.nextTick"},
      {"queueMicrotask", call_with_callback, "`queueMicrotask(() => { do })`", {body()}},
      on_id("clearTimeout", call_with_id, "`clearTimeout(id)`", timer_id),
      on_id("clearInterval", call_with_id, "`clearInterval(id)`", timer_id),
      on_id("clearImmediate", call_with_id, "`clearImmediate(id)`", immediate_id),
      on_id("ref", method_of_id, "`id.ref()`", any_handle),
      on_id("unref", method_of_id, "`id.unref()`", any_handle),
      on_id("refresh", method_of_id, "`id.refresh()`", timer_id),

      promising({"promise", promise, "`new Promise((ok) => { do; ok(); })`", {body()}}),
      promising({"async", async, "`(async () => { do })()`", {body()}}),
      promising({"resolve", resolve, "`Promise.resolve(value)`", {value()}}),
      promising({"reject", reject, "`Promise.reject(new Error(message))`", {message()}}),
      promising({"sleep", sleep, "`new Promise((ok) => setTimeout(ok, ms, value))`", {required(ms()), value()}}),
      promising({"deferred", deferred, "A promise that waits for `settle`", {}, {}, deferred_id}, Need::required),
      promising({"chain", chain, "Adds handlers to the promise `from`", {from}, {}, 0, any_promise}),
      combining("all", "`Promise.all(of)`"),
      combining("allSettled", "`Promise.allSettled(of)`"),
      combining("race", "`Promise.race(of)`"),
      combining("any", "`Promise.any(of)`"),
      {"settle", settle, "Resolves a `deferred` with `value`, or rejects it with `error`",
       {required(other_id()), exclusive(value()), error}, {}, 0, deferred_id},
      {"await", await, "Awaits a sleep of `ms`, the promise `id`, or `undefined`",
       {exclusive(ms()), exclusive(other_id())}, {}, 0, any_promise},
      {"return", return_value, "Returns `value`, the promise `id`, or nothing",
       {exclusive(value()), exclusive(other_id())}, {}, 0, any_promise},

      {"throw", throw_error, "`throw new Error(message)`", {message()}},
      {"try", try_block, "`try { do } catch { catch } finally { finally }`",
       {required(body()), on_error(), at_the_end(), as()}},

      {"on", process_listener, "`process.on(event, () => { do })`", {process_event, body(), once(), as()}},
      {"exit", exit, "`process.exit(code)`", {code}},
      {"exitCode", Form::exit_code, "`process.exitCode = code`", {required(code)}},
      {"emitWarning", call_with_text, "`process.emitWarning(message)`", {message()}, "process.emitWarning"},
      {"addListener", emitter_listener, "Listens on the scenario's one `EventEmitter`", {event, body(), once(), as()}},
      {"emit", emit, "Emits `event` on it, with `value`", {event, value()}},

      {"pool", pool, "A job that holds a pool thread for `ms`, then `do`", {required(ms()), body()}},
      calling("hash", hash, "crypto.pbkdf2", "`crypto.pbkdf2` of `text`, with SHA-256", {rounds, content}),
      calling("compress", compress, "zlib.gzip", "`zlib.gzip` of `text`, repeated `times`", {required(content), copies}),
      calling("lookup", io_call, "dns.lookup", "`dns.lookup`", {host}),
      calling("readFile", read_file, "fs.readFile", "`fs.readFile`, then `do`; a failure runs `catch`, or is thrown", {path}),
      calling("writeFile", io_call, "fs.writeFile", "`fs.writeFile`", {path, required(content)}),
      calling("appendFile", io_call, "fs.appendFile", "`fs.appendFile`", {path, required(content)}),
      calling("stat", stat, "fs.stat", "`fs.stat`", {path}),
      calling("readdir", io_call, "fs.readdir", "`fs.readdir`", {path}),
      calling("mkdir", io_call, "fs.mkdir", "`fs.mkdir`", {path}),
      calling("rename", io_call, "fs.rename", "`fs.rename`", {path, new_path}),
      calling("unlink", io_call, "fs.unlink", "`fs.unlink`", {path}),

      {"listen", listen, "An HTTP server on 127.0.0.1, which runs `do` for each request",
       {own_port, body(), ready, own_id(), on_error(), as()}, {}, server_id},
      {"respond", respond, "Answers the request of the `listen` that it is inside", {status, content}},
      {"request", request, "`http.request` to `url` or the server `to`; `do` runs at the end of the answer",
       {url, server, url_path, method, content, body(), on_error(), as()}, {}, 0, server_id},
      {"connect", connect, "`net.connect` to `port` or the server `to`; `do` runs once connected",
       {port, server, body(), own_id(), on_error(), as()}, {}, socket_id, server_id},
      {"close", close, "Closes a server or destroys a socket; `do` runs once it has closed",
       {required(other_id()), body()}, {}, 0, server_id | socket_id},

      {"worker", worker, "`new Worker`, a thread that runs `do`", {own_steps, own_id(), on_message, on_exit, on_error(), as()},
       {}, worker_id},
      {"fork", worker, "`cluster.fork()`, a process that runs `do`; its `listen` shares the port with the others'",
       {own_steps, own_id(), on_message, on_exit, as()}, {}, fork_id},
      {"send", send, "Sends `text` to the worker `to`, or from a worker to its parent", {required(content), child}, {}, 0,
       worker_id | fork_id},
      {"receive", receive, "In a worker, runs `do` for each message from the parent", {body(), once(), as()}},
      on_id("terminate", terminate, "`id.terminate()`, or SIGTERM for a process", worker_id | fork_id),
      {"disconnect", disconnect, "Disconnects the process `id`; without one, all of them, or in a process itself",
       {other_id()}, {}, 0, fork_id},

      {"requestAnimationFrame", call_with_callback, "`requestAnimationFrame(() => { do })`", {body(), own_id()}, {}, frame_id},
      {"requestIdleCallback", idle_callback, "`requestIdleCallback(() => { do }, { timeout: ms })`",
       {ms(), body(), own_id()}, {}, idle_id},
      on_id("cancelAnimationFrame", call_with_id, "`cancelAnimationFrame(id)`", frame_id),
      on_id("cancelIdleCallback", call_with_id, "`cancelIdleCallback(id)`", idle_id),
      promising({"postTask", post_task, "`scheduler.postTask(async () => { do }, { priority, delay: ms })`",
                 {priority, ms(), body()}}),
      {"yield", Form::yield, "`await scheduler.yield()`", {}},
      {"postMessage", post_message, "Posts a message to this page; `do` runs when it arrives", {via, body()}},
      {"html", html, "Adds the markup `text` at the end of the body", {required(content)}},
      {"addEventListener", event_listener, "Listens on the element `selector`, or on the window",
       {selector, event, body(), capture, once()}},
      {"click", click, "`element.click()`; a user's click is in `world.input`", {required(selector)}},
      {"mutate", mutate, "Sets the element's `text`, or else toggles an attribute", {required(selector), content}},
      {"observe", observe, "A `MutationObserver` on the element and all inside it", {required(selector), body()}},
      promising({"fetch", fetch, "`fetch(url)`, for the text of the answer; it is aborted after `ms`",
                 {required(url), method, content, ms()}}),
      {"xhr", xhr, "An `XMLHttpRequest`; `do` runs on `load`, with the text of the answer",
       {required(url), method, content, blocking, body(), on_error(), as()}},
  };
  // clang-format on
}

}  // namespace

std::span<const StepKind> step_kinds() {
  static const std::vector<StepKind> kinds = make_step_kinds();
  return kinds;
}

std::vector<std::string_view> step_names() {
  return step_kinds() | std::views::transform(&StepKind::name) | std::ranges::to<std::vector>();
}

const StepKind* find_step_kind(std::string_view name) {
  const auto kinds = step_kinds();
  const auto found = std::ranges::find(kinds, name, &StepKind::name);
  return found == kinds.end() ? nullptr : &*found;
}

}  // namespace loopsim::scenario
