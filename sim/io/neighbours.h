#pragma once

#include <functional>
#include <vector>

#include "sim/io/backend.h"

namespace loopsim {

/// The other loops of a run and the letters that they send, as a backend sees them. Whatever hands over to another loop
/// may throw Halt.
class Neighbours {
 public:
  using Plans = std::function<std::vector<Event>()>;

  virtual ~Neighbours() = default;

  /// Returns once no other loop can do anything before that moment, which the loop has reached.
  virtual void sync_to(Moment now) = 0;
  /// Returns once no other loop can do anything before the first of those events, which they may change meanwhile.
  virtual void await_first(const Plans& plans) = 0;
  /// Lets loops that have fallen behind run on. It comes before every poll.
  virtual void begin_turn() = 0;
  /// Whether another loop could do something by then. It decides nothing.
  [[nodiscard]] virtual bool may_act_by(Moment moment) const = 0;

  /// What a letter makes ready. Unset while no port listens.
  [[nodiscard]] virtual std::optional<SourceId> letter_source() const = 0;
  /// The arrival of the next letter at each port that listens.
  [[nodiscard]] virtual std::vector<Event> next_letters() const = 0;
};

}  // namespace loopsim
