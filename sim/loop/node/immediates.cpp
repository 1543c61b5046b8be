#include "sim/loop/node/immediates.h"

namespace loopsim {

ImmediateId Immediates::add(Callback callback) {
  queue_.push_back(immediates_.add({loop_.callbacks.schedule(TaskKind::immediate, std::move(callback))}));
  ++ref_count_;
  return queue_.back();
}

void Immediates::clear(ImmediateId immediate) {
  if (immediates_.has(immediate)) loop_.callbacks.trace(TraceEvent::Kind::cancelled, release(immediate).tag);
}

void Immediates::set_ref(ImmediateId immediate, bool ref) {
  if (!immediates_.has(immediate) || std::exchange(immediates_[immediate].ref, ref) == ref) return;
  loop_.callbacks.trace_ref(immediates_[immediate].task.tag, ref);
  ref ? ++ref_count_ : --ref_count_;
}

// Environment::CheckImmediate in Node's src/env.cc.
void Immediates::run_phase() {
  loop_.callbacks.enter(Phase::check);
  if (loop_.profile.checkpoint_before_immediates) loop_.callbacks.checkpoint();
  if (immediates_.empty()) {
    queue_.clear();
    return;
  }
  // A handled throw resumes the batch with no checkpoint or, if it was the last of its batch, begins the next. Node 10
  // does the latter only if it has resumed before.
  bool goes_on = loop_.profile.checkpoint_between_callbacks;
  for (batch_.swap(queue_); run_batch() == Completion::threw;) {
    const bool was_last = !batch_has_more();
    goes_on |= !was_last;
    loop_.callbacks.handle_uncaught();
    if (!goes_on) return;
    if (was_last) batch_.swap(queue_);
  }
  loop_.callbacks.checkpoint();
}

// processImmediate in Node's lib/internal/timers.js.
Completion Immediates::run_batch() {
  for (bool first = true; batch_has_more(); first = false) {
    if (!first && loop_.profile.checkpoint_between_callbacks) {
      if (loop_.callbacks.drain() == Completion::threw) return Completion::threw;
      if (!batch_has_more()) break;
    }
    Task task = release(batch_.front());
    if (loop_.callbacks.run(task) == Completion::threw) return Completion::threw;
  }
  return Completion::returned;
}

bool Immediates::batch_has_more() {
  while (!batch_.empty() && !immediates_.has(batch_.front())) batch_.pop_front();
  return !batch_.empty();
}

Task Immediates::release(ImmediateId immediate) {
  if (immediates_[immediate].ref) --ref_count_;
  return immediates_.take(immediate).task;
}

}  // namespace loopsim
