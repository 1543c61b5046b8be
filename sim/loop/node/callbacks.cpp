#include "sim/loop/node/callbacks.h"

namespace loopsim {

// processTicksAndRejections in Node's lib/internal/process/task_queues.js.
Completion Callbacks::drain() {
  for (;;) {
    while (!ticks_.empty()) {
      Task tick = std::move(ticks_.front());
      ticks_.pop_front();
      if (run(tick) == Completion::threw) return Completion::threw;
    }
    host_.run_microtasks();
    if (!ticks_.empty()) continue;
    switch (host_.report_rejections()) {
      case LoopHost::Rejections::none: return Completion::returned;
      case LoopHost::Rejections::listener_threw: return Completion::threw;
      case LoopHost::Rejections::reported: break;
    }
  }
}

void Callbacks::checkpoint() {
  if (drain() == Completion::threw) handle_uncaught();
}

Completion Callbacks::run_with_checkpoint(Task task) {
  for (;;) {
    const Completion completion = run(task);
    if (completion == Completion::threw) {
      handle_uncaught();
    } else {
      checkpoint();
    }
    if (!rest_) return completion;
    task = std::move(*rest_);
    rest_.reset();
  }
}

}  // namespace loopsim
