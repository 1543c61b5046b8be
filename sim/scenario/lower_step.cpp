// What each step becomes. The JavaScript keeps to what Node 10 can parse, and adds no tick or promise turn.
#include <fmt/ranges.h>

#include "sim/scenario/lower_io_step.h"
#include "sim/scenario/lower_page_step.h"
#include "sim/scenario/lower_worker_step.h"
#include "sim/scenario/lowerer.h"

namespace loopsim::scenario {

std::string number(const Step& step, std::string_view key, std::string_view if_absent) {
  const Json* number = step.place->find(key);
  return number == nullptr ? std::string(if_absent) : fmt::to_string(number->number);
}

std::string after_comma(const std::string& argument) { return argument.empty() ? "" : ", " + argument; }

std::string parameter(const Step& step) {
  const Json* as = step.place->find("as");
  return as == nullptr ? "" : placeholder_variable(as->string);
}

std::optional<Placeholder> value_placeholder(Lowerer& to, const Step& step) {
  if (!step.has("as")) return std::nullopt;
  to.out.need(Support::show);
  return Placeholder{step.place->find("as")->string, fmt::format("show({})", parameter(step))};
}

namespace {

std::string_view callee(const Step& step) { return step.kind.callee.empty() ? step.kind.name : step.kind.callee; }

std::optional<Placeholder> number_placeholder(const Step& step) {
  if (!step.has("as")) return std::nullopt;
  return Placeholder{step.place->find("as")->string, parameter(step)};
}

/// `before() => { do }after);`
void call_back(Lowerer& to, const Step& step, std::string_view before, std::string_view after = "") {
  to.line("{}({}) => {{", before, parameter(step));
  to.body(step.place.find("do"), Body::callback, value_placeholder(to, step));
  to.line("}}{});", after);
}

void listen(Lowerer& to, const Step& step, std::string_view emitter) {
  const Json* once = step.place->find("once");
  const std::string_view method = once != nullptr && once->boolean ? "once" : "on";
  call_back(to, step, fmt::format("{}.{}({}, ", emitter, method, to.text(step, "event")));
}

/// A function that may count its rounds. `at_limit` is the statement that enforces `times`.
void counting_function(Lowerer& to, const Step& step, std::string_view before, std::string_view at_limit,
                       std::string_view after) {
  const bool counts = step.has("times") || step.has("as");
  if (counts) {
    to.line("{{");
    to.line("let rounds = 0;");
  }
  to.line("{}() => {{", before);
  if (step.has("as")) to.line("const {} = rounds;", parameter(step));
  if (counts) to.line("rounds += 1;");
  if (step.has("times")) to.line("{}", at_limit);
  to.body(step.place.find("do"), Body::callback, number_placeholder(step));
  to.line("}}{};", after);
  if (counts) to.line("}}");
}

void interval(Lowerer& to, const Step& step) {
  // Cleared before the steps, so that neither a throw nor a return can skip it.
  counting_function(to, step,
                    fmt::format("{}{}setInterval(", step.has("times") ? "const interval = " : "", to.assignment(step)),
                    fmt::format("if (rounds === {}) clearInterval(interval);", number(step, "times")),
                    fmt::format(", {})", number(step, "ms", "0")));
}

void repeat(Lowerer& to, const Step& step) {
  const Placeholder round = number_placeholder(step).value_or(Placeholder{"i", "i"});
  to.line("for (let {0} = 0; {0} < {1}; {0}++) {{", round.expression, number(step, "times"));
  to.block(step.place.find("do"), round);
  to.line("}}");
}

void clock(Lowerer& to, const Step& step) {
  to.out.need(Support::started);
  to.line("{{");
  to.line("const {} = Date.now() - started;", parameter(step));
  to.block(step.place.find("do"), number_placeholder(step));
  to.line("}}");
}

void try_block(Lowerer& to, const Step& step) {
  to.line("try {{");
  to.block(step.place.find("do"));
  if (step.has("catch")) {
    to.line("}} catch ({}) {{", step.has("as") ? parameter(step) : "error");
    to.block(step.place.find("catch"), value_placeholder(to, step));
  }
  if (step.has("finally") || !step.has("catch")) {
    to.line("}} finally {{");
    to.block(step.place.find("finally"));
  }
  to.line("}}");
}

std::string sleep_expression(Lowerer& to, const Step& step) {
  return fmt::format("new Promise((ok) => setTimeout(ok, {}{}))", number(step, "ms"),
                     after_comma(to.text(step, "value")));
}

std::string settlers(const Step& step) { return id_property("settlers", step.place->find("id")->string); }

/// Ends the promise expression on the last line with the step's then, catch and finally.
void handlers(Lowerer& to, const Step& step) {
  const auto handler = [&](std::string_view method, const Place& steps) {
    const bool has_argument = method != "finally";
    to.out.append(fmt::format(".{}(({}) => {{", method, has_argument ? parameter(step) : ""));
    to.body(steps, Body::callback, has_argument ? value_placeholder(to, step) : std::nullopt);
    to.line("}})");
  };
  if (const auto links = step.place.find("then")) links->for_each([&](const Place& link) { handler("then", link); });
  for (const std::string_view method : {"catch", "finally"}) {
    if (const auto steps = step.place.find(method)) handler(method, *steps);
  }
  to.out.append(";");
}

void promise_from(Lowerer& to, const Step& step, std::string_view expression) {
  to.line("{}{}", to.assignment(step), expression);
  handlers(to, step);
}

void new_promise(Lowerer& to, const Step& step) {
  to.line("{}new Promise((ok) => {{", to.assignment(step));
  to.body(step.place.find("do"), Body::promise_executor);
  to.line("ok();");
  to.line("}})");
  handlers(to, step);
}

void async_function(Lowerer& to, const Step& step) {
  to.line("{}(async () => {{", to.assignment(step));
  to.body(step.place.find("do"), Body::async_function);
  to.line("}})()");
  handlers(to, step);
}

void post_task(Lowerer& to, const Step& step) {
  to.line("{}scheduler.postTask(async () => {{", to.assignment(step));
  to.body(step.place.find("do"), Body::async_function);
  to.line("}}, {{ priority: {}, delay: {} }})", step.has("priority") ? to.text(step, "priority") : "'user-visible'",
          number(step, "ms", "0"));
  handlers(to, step);
}

void fetch(Lowerer& to, const Step& step) {
  std::vector<std::string> options;
  if (step.has("method")) options.push_back("method: " + to.text(step, "method"));
  if (step.has("text")) options.push_back("body: " + to.text(step, "text"));
  if (step.has("ms")) options.push_back(fmt::format("signal: AbortSignal.timeout({})", number(step, "ms")));
  promise_from(to, step,
               fmt::format("fetch({}{}).then((reply) => reply.text())", to.text(step, "url"),
                           options.empty() ? "" : fmt::format(", {{ {} }}", fmt::join(options, ", "))));
}

void deferred(Lowerer& to, const Step& step) {
  to.out.need(Support::settlers);
  promise_from(to, step, fmt::format("new Promise((resolve, reject) => ({} = {{ resolve, reject }}))", settlers(step)));
}

void combinator(Lowerer& to, const Step& step) {
  std::vector<std::string> promises;
  step.place.at("of").for_each([&](const Place& id) { promises.push_back(to.promise(step, id)); });
  promise_from(to, step, fmt::format("Promise.{}([{}])", step.kind.name, fmt::join(promises, ", ")));
}

void settle(Lowerer& to, const Step& step) {
  to.variable(step, step.place.at("id"));
  if (step.has("error")) return to.line("{}.reject(new Error({}));", settlers(step), to.text(step, "error"));
  to.line("{}.resolve({});", settlers(step), to.text(step, "value"));
}

void require_async(const Lowerer& to, const Step& step) {
  if (to.current_body() == Body::async_function || to.current_body() == Body::module) return;
  step.place.fail(
      fmt::format("{} must be inside an async step, {}", step.kind.name,
                  to.current_body() == Body::script ? R"(or "module" be true)" : "with no callback in between"));
}

void await(Lowerer& to, const Step& step) {
  require_async(to, step);
  if (step.has("id")) return to.line("await {};", to.promise(step, step.place.at("id")));
  to.line("await {};", step.has("ms") ? sleep_expression(to, step) : "undefined");
}

void return_value(Lowerer& to, const Step& step) {
  if (to.current_body() != Body::callback && to.current_body() != Body::async_function) {
    step.place.fail("return must be inside a callback, a handler, a function or an async step");
  }
  const std::string value = step.has("id") ? to.promise(step, step.place.at("id")) : to.text(step, "value");
  to.line("return{}{};", value.empty() ? "" : " ", value);
}

}  // namespace

void lower_step(Lowerer& to, const Step& step) {
  const auto other = [&] { return to.variable(step, step.place.at("id")); };
  switch (step.kind.form) {
    case Form::call_with_text: return to.line("{}({});", callee(step), to.text(step, step.kind.keys[0].name));
    case Form::call_with_callback: return call_back(to, step, fmt::format("{}{}(", to.assignment(step), callee(step)));
    case Form::call_with_id: return to.line("{}({});", callee(step), other());
    case Form::method_of_id: return to.line("{}.{}();", other(), callee(step));
    case Form::call_id: return to.line("{}();", other());
    case Form::timeout: return call_back(to, step, to.assignment(step) + "setTimeout(", ", " + number(step, "ms", "0"));
    case Form::interval: return interval(to, step);
    case Form::promise: return new_promise(to, step);
    case Form::async: return async_function(to, step);
    case Form::resolve: return promise_from(to, step, fmt::format("Promise.resolve({})", to.text(step, "value")));
    case Form::reject:
      return promise_from(to, step, fmt::format("Promise.reject(new Error({}))", to.text(step, "message")));
    case Form::sleep: return promise_from(to, step, sleep_expression(to, step));
    case Form::deferred: return deferred(to, step);
    case Form::combinator: return combinator(to, step);
    case Form::chain: return promise_from(to, step, to.promise(step, step.place.at("from")));
    case Form::settle: return settle(to, step);
    case Form::await: return await(to, step);
    case Form::return_value: return return_value(to, step);
    case Form::throw_error: return to.line("throw new Error({});", to.text(step, "message"));
    case Form::try_block: return try_block(to, step);
    case Form::process_listener: return listen(to, step, "process");
    case Form::emitter_listener: to.out.need(Support::emitter); return listen(to, step, "emitter");
    case Form::emit:
      to.out.need(Support::emitter);
      return to.line("emitter.emit({}{});", to.text(step, "event"), after_comma(to.text(step, "value")));
    case Form::exit: return to.line("process.exit({});", number(step, "code"));
    case Form::exit_code: return to.line("process.exitCode = {};", number(step, "code"));
    case Form::block: to.out.need(Support::block); return to.line("block({});", number(step, "ms"));
    case Form::pool:
      to.out.need(Support::pool);
      return call_back(to, step, fmt::format("pool({}, ", number(step, "ms")));
    case Form::io_call: return io_steps::call(to, step);
    case Form::read_file: return io_steps::read_file(to, step);
    case Form::stat: return io_steps::stat(to, step);
    case Form::hash: return io_steps::hash(to, step);
    case Form::compress: return io_steps::compress(to, step);
    case Form::listen: return io_steps::listen(to, step);
    case Form::respond: return io_steps::respond(to, step);
    case Form::request: return io_steps::request(to, step);
    case Form::connect: return io_steps::connect(to, step);
    case Form::close: return io_steps::close(to, step);
    case Form::worker: return worker_steps::start(to, step);
    case Form::send: return worker_steps::send(to, step);
    case Form::receive: return worker_steps::receive(to, step);
    case Form::terminate: return worker_steps::terminate(to, step);
    case Form::disconnect: return worker_steps::disconnect(to, step);
    case Form::idle_callback:
      return call_back(to, step, to.assignment(step) + "requestIdleCallback(",
                       step.has("ms") ? fmt::format(", {{ timeout: {} }}", number(step, "ms")) : "");
    case Form::post_task: return post_task(to, step);
    case Form::yield: require_async(to, step); return to.line("await scheduler.yield();");
    case Form::post_message: return page_steps::post_message(to, step);
    case Form::html: return page_steps::html(to, step);
    case Form::event_listener: return page_steps::add_event_listener(to, step);
    case Form::click: return page_steps::click(to, step);
    case Form::mutate: return page_steps::mutate(to, step);
    case Form::observe: return page_steps::observe(to, step);
    case Form::fetch: return fetch(to, step);
    case Form::xhr: return page_steps::xhr(to, step);
    case Form::repeat: return repeat(to, step);
    case Form::function:
      return counting_function(to, step, to.assignment(step),
                               fmt::format("if (rounds > {}) return;", number(step, "times")), "");
    case Form::clock: return clock(to, step);
  }
}

}  // namespace loopsim::scenario
