#include "sim/node/node_realm.h"

#include <fmt/format.h>

#include "sim/figures/figures.h"
#include "sim/io/outside/outside.h"
#include "sim/node/workers.h"
#include "sim/threads/group.h"
#include "sim/workers/worker.h"

namespace loopsim::node {
namespace {

// Towards the limit, so that a program which does little else still reaches it in seconds.
constexpr std::uint64_t report_steps = 3000;

struct SyntaxRule {
  std::string_view name;
  int since;
  bool is_timed_differently = false;  ///< Otherwise, earlier releases do not have it.
};

SyntaxRule rule_for(js::SyntaxForm form) {
  using enum js::SyntaxForm;
  switch (form) {
    case await: return {"await", 12, true};
    case async_generator: return {"an async generator", 12, true};
    case async_delegation: return {"yield* in an async generator", 20, true};
    case optional_chain: return {"optional chaining", 14};
    case nullish_or_logical_assignment: return {"?? or a logical assignment", 15};
    case class_field: return {"a class field", 12};
    case dynamic_import: return {"import()", 13};
    case import_attribute: return {"an import attribute", 20};
    case using_declaration: return {"a using declaration", 24};
  }
  std::unreachable();
}

}  // namespace

NodeRealm::NodeRealm(js::Engine& engine, Clock& clock, const RunRequest& request, const Limits& limits)
    : Realm(engine, clock, request, limits),
      profile(*std::get<const NodeProfile*>(request.profile.loop)),
      figures(request.figures),
      files(workers::files_of(*this)),
      backend(thread.open_backend()),
      loop({profile, request.world, limits, clock, *backend, *this, trace_sink()}),
      hints_(request.output) {
  loop.timers().keep_by(*this);
}

NodeRealm::~NodeRealm() { thread.close_backend(); }

void NodeRealm::run() {
  if (thread.number() != 0) run_as_child();
  if (figures == nullptr) run_to_end();
  loop.report_to(*figures);
  backend->report_pool_to(figures->add_pool(world().until));
  try {
    run_to_end();
  } catch (const Halt&) {
    // The pool and the clients have worked on since the loop last looked.
    try {
      backend->catch_up();
    } catch (const Halt&) {  // NOLINT(bugprone-empty-catch): the first halt says how the run ended.
    }
    if (!world().clients.empty()) backend->outside().client_figures().add_to(*figures);
    throw;
  }
}

void NodeRealm::run_as_child() {
  if (figures != nullptr) {
    const auto lock = thread.group().lock();
    loop.report_to(*figures);
  }
  try {
    run_to_end();
  } catch (const Halt& halt) {
    loop.callbacks().idle();
    if (halt.ending == Ending::exited && network) close_sockets(*this);
    throw;
  }
}

void NodeRealm::run_to_end() {
  boot();
  try {
    loop.run_process({.main = [this] { return call(js::Hook::runMain); },
                      .before_exit = [this] { return call(js::Hook::emitBeforeExit); },
                      .exit = [this] { return call(js::Hook::emitExit); }});
  } catch (Halt& halt) {
    add_place(halt);
    throw;
  }
  js::Value code;
  throw Halt::exit(enter(js::Hook::exitCode).ToLocal(&code) ? js::from_js<int>(isolate(), code) : 1);
}

LoopHost::Rejections NodeRealm::report_rejection_news() {
  meter().count(report_steps);
  const v8::HandleScope scope(isolate());
  js::Value reported;
  if (!enter(js::Hook::reportRejections).ToLocal(&reported)) return Rejections::listener_threw;
  has_rejection_news = reported->IsTrue();
  return has_rejection_news ? Rejections::reported : Rejections::none;
}

void NodeRealm::handle_uncaught() {
  meter().count(report_steps);
  const v8::HandleScope scope(isolate());
  std::array thrown = take_exception();
  if (call(js::Hook::handleUncaught, thrown) == Completion::returned) return;
  // The program has broken a built-in that the full report needs.
  if (v8::Local<v8::String> text; thrown[0]->ToDetailString(context()).ToLocal(&text)) {
    print(Stream::err, fmt::format("Uncaught {}\n", js::from_js<std::string>(isolate(), text)));
  }
  throw Halt::exit(1);
}

Completion NodeRealm::run_timers(TimerKey first) {
  const v8::HandleScope scope(isolate());
  js::Value slot = v8::Integer::New(isolate(), first);
  // A tick that throws between two timers ends the pass, and the handler of that must see its context.
  return enter_keeping_context(js::Hook::runTimers, {&slot, 1}).IsEmpty() ? Completion::threw : Completion::returned;
}

void NodeRealm::fetch_timers(std::span<const TimerKey> slots) {
  const v8::HandleScope scope(isolate());
  std::vector<js::Value> arguments;
  arguments.reserve(slots.size());
  for (const TimerKey slot : slots) arguments.push_back(js::to_js(isolate(), slot));
  js::Value callbacks;
  if (!enter(js::Hook::fetchTimers, arguments).ToLocal(&callbacks)) return;
  const auto fetch = [](std::uint32_t, js::Value callback, void*) {
    const char* object = js::address_hint(callback);
    constexpr int end_of_a_function = 48;
    __builtin_prefetch(object);
    __builtin_prefetch(object + end_of_a_function);
    return v8::Array::CallbackResult::kContinue;
  };
  std::ignore = callbacks.As<v8::Array>()->Iterate(context(), fetch, nullptr);
}

void NodeRealm::print_pooled_output() {
  if (!pooled_output.is_expected()) return;
  backend->catch_up();
  for (const auto& [stream, bytes] : pooled_output.take()) print(stream, bytes);
}

void NodeRealm::admit(js::SyntaxForm form, const std::string& place) const {
  const SyntaxRule rule = rule_for(form);
  if (profile.major >= rule.since) return;
  const std::string_view reason = rule.is_timed_differently
                                      ? "takes more microtask turns there than loopsim's V8 can mimic"
                                      : "is syntax that this release does not have";
  throw Halt::refusal(fmt::format("{}: {} is not modelled for {}: it {}", place, rule.name, profile.name, reason));
}

}  // namespace loopsim::node
