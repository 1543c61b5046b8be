#include "sim/js/tracing/microtask_watch.h"

#include <bit>

#include "sim/js/realm.h"
#include "sim/js/tracing/tracer.h"

namespace loopsim::js {
namespace {

using Kind = TraceEvent::Kind;

constexpr std::string_view adoption = "adopt a promise";

}  // namespace

MicrotaskWatch::MicrotaskWatch(Tracer& tracer, v8::Isolate* isolate)
    : tracer_(tracer), isolate_(isolate), id_key_(isolate, v8::Private::New(isolate)) {
  isolate->SetPromiseHook([](v8::PromiseHookType type, v8::Local<v8::Promise> promise, v8::Local<v8::Value> parent) {
    running().on_hook(type, promise, parent);
  });
}

MicrotaskWatch::~MicrotaskWatch() { isolate_->SetPromiseHook(nullptr); }

MicrotaskWatch& MicrotaskWatch::running() { return Realm::running()->tracer()->microtasks(); }

void MicrotaskWatch::on_hook(v8::PromiseHookType type, v8::Local<v8::Promise> promise, v8::Local<v8::Value> parent) {
  using enum v8::PromiseHookType;
  const v8::HandleScope scope(isolate_);
  // The promise in which `await` wraps a plain value has a parent too, but it is resolved at once.
  if (type == kResolve && unread_ && unread_->parent != 0 && unread_->promise == promise) unread_.reset();
  catch_up();
  if (type == kBefore) return begin(id_of(promise));
  if (type == kAfter) return tracer_.report({.kind = Kind::finished, .time = tracer_.now(), .task = running_});
  if (type == kInit && !parent->IsPromise()) return;
  Sighting sighting{.promise{isolate_, promise}, .id = id_of(promise), .site = tracer_.site(), .time = tracer_.now()};
  if (type == kInit) {
    sighting.parent = id_of(parent.As<v8::Promise>());
    sighting.parent_has_settled = parent.As<v8::Promise>()->State() != v8::Promise::kPending;
  }
  unread_ = std::move(sighting);
}

void MicrotaskWatch::catch_up() {
  const v8::HandleScope scope(isolate_);
  if (adopting_ && !is_pending(*adopting_)) {
    if (const auto job = queued_.extract(adopting_->id)) {
      tracer_.report({.kind = Kind::cancelled, .time = tracer_.now(), .task = job.mapped()});
      adopting_->time = tracer_.now();
      release_reactions(*adopting_);
    }
    adopting_.reset();
  }
  if (auto sighting = std::exchange(unread_, std::nullopt)) {
    sighting->parent != 0 ? note_reaction(*sighting) : note_resolution(std::move(*sighting));
  }
}

void MicrotaskWatch::note_reaction(const Sighting& made) {
  // V8 marks the promise that it makes for an `await` as handled.
  Job job{made.id, describe_reaction(made.site, made.promise.Get(isolate_)->HasHandler())};
  if (made.parent_has_settled) return queue(std::move(job), made.site, made.time);
  reactions_[made.parent].push_back(std::move(job));
}

void MicrotaskWatch::note_resolution(Sighting resolved) {
  if (!is_pending(resolved)) return release_reactions(resolved);
  queue({resolved.id, describe_step(resolved.site, std::string(adoption))}, resolved.site, resolved.time);
  adopting_ = std::move(resolved);
}

void MicrotaskWatch::release_reactions(const Sighting& settled) {
  auto waiting = reactions_.extract(settled.id);
  if (!waiting) return;
  for (Job& job : waiting.mapped()) queue(std::move(job), settled.site, settled.time);
}

void MicrotaskWatch::queue(Job job, const CallSite& site, Instant time, bool jumps_queue) {
  const TaskTag tag = queued_[job.promise] = next_tag();
  tracer_.schedule(
      {.kind = Kind::scheduled, .time = time, .task = tag, .queue = Queue::microtasks, .jumps_queue = jumps_queue},
      site, std::move(job.provenance));
}

void MicrotaskWatch::begin(PromiseId promise) {
  if (!queued_.contains(promise)) {
    const auto waiting = reactions_.find(promise);
    Provenance unseen = waiting == reactions_.end() ? Provenance{} : waiting->second.front().provenance;
    unseen.details.label = "promise job";
    unseen.details.callback = {};
    queue({promise, std::move(unseen)}, {}, tracer_.now(), true);
  }
  running_ = queued_.extract(promise).mapped();
  tracer_.report({.kind = Kind::started, .time = tracer_.now(), .task = running_});
  tracer_.count_promise_job();
}

// Two microtasks of our own stand around it, and change no order.
void MicrotaskWatch::enqueue(v8::MicrotaskQueue& queue, v8::Local<v8::Function> job, const CallSite& site,
                             Provenance provenance) {
  const TaskTag tag = next_tag();
  tracer_.schedule({.kind = Kind::scheduled, .time = tracer_.now(), .task = tag, .queue = Queue::microtasks}, site,
                   std::move(provenance));
  static constexpr auto mark = [](Kind kind, void* id) {
    MicrotaskWatch& watch = running();
    watch.catch_up();
    watch.tracer_.report(
        {.kind = kind, .time = watch.tracer_.now(), .task = {std::bit_cast<TaskId>(id), TaskKind::microtask}});
  };
  queue.EnqueueMicrotask(isolate_, [](void* id) { mark(Kind::started, id); }, std::bit_cast<void*>(tag.id));
  queue.EnqueueMicrotask(isolate_, job);
  queue.EnqueueMicrotask(isolate_, [](void* id) { mark(Kind::finished, id); }, std::bit_cast<void*>(tag.id));
}

Provenance MicrotaskWatch::describe_reaction(const CallSite& site, bool is_await) const {
  if (site.is_in_library || site.stack.empty()) {
    const bool passes_on = tracer_.current().details.label == adoption;
    return describe_step(site, passes_on ? "pass its result on" : "promise job");
  }
  const StackFrame& caller = site.stack.front();
  if (is_await) return {{"await", caller, caller.place}, {}};
  if (site.callee.starts_with("Promise.") && !site.callee.contains("prototype")) {
    return {{site.callee, {}, caller.place}, {}};
  }
  const std::string method = site.callee.substr(site.callee.rfind('.') + 1);
  const bool is_named = method == "then" || method == "catch" || method == "finally";
  return {{is_named ? method : "then", {is_named ? site.first_argument : "", caller.place}, caller.place}, {}};
}

// A job that runs none of the program's code: the language's own, or the library's.
Provenance MicrotaskWatch::describe_step(const CallSite& site, std::string label) const {
  Provenance step = tracer_.trace_back(site);
  step.details.is_internal = site.is_in_library || (site.stack.empty() && tracer_.current().details.is_internal);
  step.details.label = step.details.is_internal ? inside("promise job", step.api) : std::move(label);
  return step;
}

MicrotaskWatch::PromiseId MicrotaskWatch::id_of(v8::Local<v8::Promise> promise) {
  const v8::Local<v8::Context> context = promise->GetCreationContextChecked(isolate_);
  const v8::Local<v8::Private> key = id_key_.Get(isolate_);
  if (Value id; promise->GetPrivate(context, key).ToLocal(&id) && id->IsNumber()) {
    return static_cast<PromiseId>(id.As<v8::Number>()->Value());
  }
  std::ignore = promise->SetPrivate(context, key, v8::Number::New(isolate_, static_cast<double>(++promises_)));
  return promises_;
}

bool MicrotaskWatch::is_pending(const Sighting& sighting) const {
  return sighting.promise.Get(isolate_)->State() == v8::Promise::kPending;
}

TaskTag MicrotaskWatch::next_tag() { return {TaskId{first_microtask + microtasks_++}, TaskKind::microtask}; }

}  // namespace loopsim::js
