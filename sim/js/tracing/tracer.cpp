#include "sim/js/tracing/tracer.h"

#include <fmt/format.h>

#include "sim/js/realm.h"
#include "sim/threads/group.h"

namespace loopsim::js {
namespace {

bool is_handle(TaskId id) { return (std::to_underlying(id) & first_handle) != 0; }

bool goes_back_to_a_call(TaskKind kind) {
  using enum TaskKind;
  return kind != main && kind != before_exit && kind != TaskKind::exit && kind != input;
}

}  // namespace

Tracer::Tracer(Realm& realm, TraceSink& sink, std::uint64_t longest_chain)
    : realm_(realm),
      sink_(sink),
      loop_(realm.clock().loop()),
      sites_(realm),
      microtasks_(*this, realm.isolate()),
      longest_chain_(longest_chain) {}

Instant Tracer::now() const {
  return realm_.clock().now() + (realm_.clock().is_real() ? Duration{} : realm_.meter().unsettled());
}

void Tracer::record(const TraceEvent& event) {
  using enum TraceEvent::Kind;
  microtasks_.catch_up();
  phase_ = event.phase;
  turn_ = event.turn;
  if (event.kind == phase) chain_ = 0;
  TraceEvent told = event;
  told.loop = loop_;
  // The loop does not know of microtasks, but only it knows of handles.
  if (!is_handle(event.cause) || !waiting_.contains(event.cause)) told.cause = TaskId::none;
  const bool prints = event.kind == output || event.kind == error_output;
  if (event.kind != scheduled && event.kind != cancelled && !prints) return report(told);
  const CallSite here = site();
  if (event.kind == scheduled) return schedule(told, here, describe(told, here));
  if (prints && !running_.empty()) told.task = running_.back().tag;
  told.stack = here.stack;
  report(told);
}

void Tracer::enqueue_microtask(v8::MicrotaskQueue& queue, v8::Local<v8::Function> job) {
  microtasks_.catch_up();
  const CallSite here = site();
  microtasks_.enqueue(queue, job, here,
                      describe({.kind = TraceEvent::Kind::scheduled, .task{.kind = TaskKind::microtask}}, here));
}

void Tracer::describe_next(v8::Local<v8::Value> note_or_callback) {
  if (note_or_callback->IsFunction()) next_callback_ = sites_.describe(note_or_callback.As<v8::Function>());
  if (note_or_callback->IsString()) next_note_ = from_js<std::string>(realm_.isolate(), note_or_callback);
}

void Tracer::evaluate_module(const std::function<void()>& evaluate) {
  using enum TraceEvent::Kind;
  microtasks_.catch_up();
  if (!site().stack.empty()) return evaluate();  // As with `require`.
  const TaskTag task{microtasks_.next_tag().id, TaskKind::main};
  schedule({.kind = scheduled, .time = now(), .task = task}, {}, {{"ES module", {}, current().details.origin}, {}});
  report({.kind = started, .time = now(), .task = task});
  evaluate();
  microtasks_.catch_up();
  if (!realm_.isolate()->IsExecutionTerminating()) report({.kind = finished, .time = now(), .task = task});
}

Provenance Tracer::trace_back(const CallSite& site) const {
  if (!site.stack.empty()) return {{.label{}, .callback{}, .origin = site.stack.front().place}, site.callee};
  return {{.label{}, .callback{}, .origin = current().details.origin, .is_internal = true}, current().api};
}

Provenance Tracer::describe(const TraceEvent& scheduled, const CallSite& site) {
  const std::string library_note = std::exchange(next_note_, {});
  StackFrame callback = std::exchange(next_callback_, {});
  std::string note = library_note.empty() ? std::string(scheduled.note) : library_note;

  Provenance task;
  const auto earlier = waiting_.find(scheduled.task.id);
  const Active& outermost = running_.empty() ? last_ : running_.front();
  if (earlier != waiting_.end() || (scheduled.task.id != TaskId::none && scheduled.task.id == outermost.tag.id)) {
    task = earlier != waiting_.end() ? earlier->second : outermost.provenance;  // A timer that is armed again.
    callback = task.details.callback;
  } else if (scheduled.cause != TaskId::none) {
    task = site.stack.empty() ? waiting_.at(scheduled.cause) : trace_back(site);
    task.details.is_internal = site.stack.empty();
  } else if (goes_back_to_a_call(scheduled.task.kind)) {
    task = trace_back(site);
  }
  // The steps of one file operation all lead to its callback.
  const bool continues =
      task.details.is_internal && scheduled.queue == Queue::pool && active().tag.kind == TaskKind::io;
  if (continues) callback = current().details.callback;
  task.details.callback = std::move(callback);
  task.details.label = label_for(scheduled, task.api, note, task.details.is_internal);
  task.details.is_internal |= task.details.callback.place.line == 0 && is_housekeeping(scheduled, task.api, note);
  return task;
}

void Tracer::schedule(TraceEvent event, const CallSite& site, Provenance provenance) {
  event.stack = site.stack;
  event.details = &waiting_.insert_or_assign(event.task.id, std::move(provenance)).first->second.details;
  report(event);
  // A page's input is queued before its script runs.
  if (last_.tag.id == TaskId::none && running_.empty()) last_.tag = event.task;
}

void Tracer::report(TraceEvent event) {
  using enum TraceEvent::Kind;
  if (event.cause == TaskId::none) event.cause = active().tag.id;
  if (event.kind == started) {
    auto waited = waiting_.extract(event.task.id);
    running_.push_back({event.task, waited ? std::move(waited.mapped()) : Provenance{}});
  } else if (event.kind == finished && !running_.empty()) {
    last_ = std::move(running_.back());
    running_.pop_back();
    next_note_.clear();
    next_callback_ = {};
  } else if (event.kind == cancelled) {
    waiting_.erase(event.task.id);
  }
  if (event.kind != job_started && event.kind != job_finished && event.kind != frame) {
    event.time = latest_ = std::max(latest_, event.time);
  }
  event.loop = loop_;
  event.phase = phase_;
  event.turn = turn_;
  event.task.id = run_wide(event.task.id);
  event.cause = run_wide(event.cause);
  const auto lock = realm_.thread.group().lock();
  sink_.record(event);
}

void Tracer::count_promise_job() {
  if (++chain_ <= longest_chain_) return;
  realm_.guard([this] {
    throw Halt::limit(
        fmt::format("promise jobs were still coming after {} in a row, where a traced run stops; end the run with "
                    "--until, or raise --max-callbacks",
                    fmt::group_digits(longest_chain_)));
  });
}

TaskId Tracer::run_wide(TaskId id) const {
  // A task's id has its loop's number already, which for a message is the sender's.
  if ((std::to_underlying(id) & (first_handle | first_microtask)) == 0) return id;
  return TaskId{std::to_underlying(id) | std::uint64_t{loop_} << loop_id_shift};
}

}  // namespace loopsim::js
