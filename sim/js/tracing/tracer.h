#pragma once

#include <functional>
#include <unordered_map>

#include "sim/js/tracing/labels.h"
#include "sim/js/tracing/microtask_watch.h"

namespace loopsim::js {

/// Stands between a realm's loop and the run's sink. It gives the loop's events the program's names, lines and stacks,
/// and adds the microtasks. Only a traced run has one.
class Tracer final : public TraceSink {
 public:
  /// Tracing makes a promise job dear, so an endless chain is stopped after `longest_chain` of them.
  Tracer(Realm& realm, TraceSink& sink, std::uint64_t longest_chain);

  void record(const TraceEvent& event) override;
  void enqueue_microtask(v8::MicrotaskQueue& queue, v8::Local<v8::Function> job);
  /// What only the library knows of the next task: a note for its label, or the program's callback.
  void describe_next(v8::Local<v8::Value> note_or_callback);
  [[nodiscard]] TaskId current_task() const { return run_wide(active().tag.id); }
  /// Shows a module's evaluation as a task of its own, inside whatever the loader runs it from.
  void evaluate_module(const std::function<void()>& evaluate);

  // The rest is for the MicrotaskWatch.

  MicrotaskWatch& microtasks() { return microtasks_; }
  CallSite site() { return sites_.current(); }
  [[nodiscard]] Instant now() const;
  /// Of what is running, or ran last.
  [[nodiscard]] const Provenance& current() const { return active().provenance; }
  /// The call in the program that is at this site or, if none is, that led to it.
  [[nodiscard]] Provenance trace_back(const CallSite& site) const;
  void schedule(TraceEvent event, const CallSite& site, Provenance provenance);
  void report(TraceEvent event);
  void count_promise_job();

 private:
  struct Active {
    TaskTag tag;
    Provenance provenance;
  };

  [[nodiscard]] const Active& active() const { return running_.empty() ? last_ : running_.back(); }
  Provenance describe(const TraceEvent& scheduled, const CallSite& site);
  [[nodiscard]] TaskId run_wide(TaskId id) const;

  Realm& realm_;
  TraceSink& sink_;
  std::uint32_t loop_;
  CallSites sites_;
  MicrotaskWatch microtasks_;
  std::unordered_map<TaskId, Provenance> waiting_;
  std::vector<Active> running_;
  Active last_;
  Phase phase_ = Phase::outside;
  std::uint64_t turn_ = 0;
  Instant latest_{};
  std::uint64_t longest_chain_;
  std::uint64_t chain_ = 0;
  std::string next_note_;
  StackFrame next_callback_;
};

}  // namespace loopsim::js
