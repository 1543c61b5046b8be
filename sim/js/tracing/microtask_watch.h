#pragma once

#include <v8.h>

#include <optional>
#include <unordered_map>

#include "sim/js/tracing/call_sites.h"

namespace loopsim::js {

class Tracer;

/// What is remembered of a task, since all that the runtime schedules on its behalf goes back to the same call.
struct Provenance {
  TaskDetails details;
  std::string api;
};

/// Works out V8's microtask queue, which cannot be listed, from its promise hooks.
///
/// A hook fires before V8 acts, so what it meant is read at the next hook or event: whether a promise that was resolved
/// has settled or waits for a thenable, and whether a new one belongs to a `then` or an `await`.
class MicrotaskWatch {
 public:
  MicrotaskWatch(Tracer& tracer, v8::Isolate* isolate);
  MicrotaskWatch(const MicrotaskWatch&) = delete;
  MicrotaskWatch& operator=(const MicrotaskWatch&) = delete;
  ~MicrotaskWatch();

  /// Reports what the last hook led to. It comes before any other event.
  void catch_up();
  /// For a microtask that no promise is behind.
  void enqueue(v8::MicrotaskQueue& queue, v8::Local<v8::Function> job, const CallSite& site, Provenance provenance);
  TaskTag next_tag();

 private:
  using PromiseId = std::uint64_t;

  /// A promise has at most one job on its way: the reaction that will resolve it, or the call of a thenable's `then`.
  struct Job {
    PromiseId promise = 0;
    Provenance provenance;
  };
  struct Sighting {
    v8::Global<v8::Promise> promise;
    PromiseId id = 0;
    PromiseId parent = 0;  ///< Unset if the promise was resolved, not made.
    bool parent_has_settled = false;
    CallSite site;
    Instant time{};
  };

  static MicrotaskWatch& running();
  void on_hook(v8::PromiseHookType type, v8::Local<v8::Promise> promise, v8::Local<v8::Value> parent);
  void note_reaction(const Sighting& made);
  void note_resolution(Sighting resolved);
  void release_reactions(const Sighting& settled);
  void queue(Job job, const CallSite& site, Instant time, bool jumps_queue = false);
  void begin(PromiseId promise);
  [[nodiscard]] Provenance describe_reaction(const CallSite& site, bool is_await) const;
  [[nodiscard]] Provenance describe_step(const CallSite& site, std::string label) const;
  PromiseId id_of(v8::Local<v8::Promise> promise);
  [[nodiscard]] bool is_pending(const Sighting& sighting) const;

  Tracer& tracer_;
  v8::Isolate* isolate_;
  v8::Global<v8::Private> id_key_;
  PromiseId promises_ = 0;
  std::uint64_t microtasks_ = 0;
  std::optional<Sighting> unread_;
  /// The last promise that seemed to wait for a thenable. It may only have been running the getter of `then`.
  std::optional<Sighting> adopting_;
  std::unordered_map<PromiseId, std::vector<Job>> reactions_;  // By the promise that they wait for.
  std::unordered_map<PromiseId, TaskTag> queued_;
  TaskTag running_;
};

}  // namespace loopsim::js
