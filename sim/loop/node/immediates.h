#pragma once

#include <deque>

#include "sim/core/slab.h"
#include "sim/loop/node/loop_state.h"

namespace loopsim {

struct Immediate {
  Task task;
  bool ref = true;
};

using ImmediateId = Slab<Immediate>::Handle;

/// setImmediate. The id of one that has begun to run or was cleared is harmless.
class Immediates {
 public:
  explicit Immediates(LoopState& loop) : loop_(loop) {}

  ImmediateId add(Callback callback);
  void clear(ImmediateId immediate);
  void set_ref(ImmediateId immediate, bool ref);

  [[nodiscard]] std::size_t ref_count() const { return ref_count_; }

  [[nodiscard]] bool empty() const { return immediates_.empty(); }

  /// The check phase.
  void run_phase();

 private:
  Completion run_batch();
  bool batch_has_more();
  Task release(ImmediateId immediate);

  LoopState& loop_;
  Slab<Immediate> immediates_;
  // Both may hold cleared ids.
  std::deque<ImmediateId> queue_;
  std::deque<ImmediateId> batch_;
  std::size_t ref_count_ = 0;
};

}  // namespace loopsim
