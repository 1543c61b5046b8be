#pragma once

#include <semaphore>
#include <vector>

#include "sim/io/neighbours.h"

namespace loopsim::threads {

/// Lets exactly one loop of a virtual run go at a time. A loop runs ahead freely until it must look at something that
/// others can change. It then waits until none can act sooner, and only if two wait for each other is there a choice.
class Turns {
 public:
  /// A loop's place at the table.
  struct Seat {
    const Clock& clock;
    /// Set while it waits to look: the first of these is when it does. With none, only another loop can wake it.
    const Neighbours::Plans* plans = nullptr;
    /// If set and true, no other loop can change its plans, so it need not wait for them.
    std::function<bool()> is_settled{};
    bool is_leaving = false;  ///< It has only to unwind, and goes before any other.
    bool is_computing = false;
    std::binary_semaphore may_go{0};
  };

  explicit Turns(const Timeline& timeline) : timeline_(timeline) {}

  void add(Seat& seat) { seats_.push_back(&seat); }
  void remove(Seat& seat) { std::erase(seats_, &seat); }
  [[nodiscard]] std::size_t size() const { return seats_.size(); }
  [[nodiscard]] std::size_t computing() const;

  /// Decides who goes next; null if all wait for ever. May throw Halt.
  Seat* choose();
  [[nodiscard]] bool may_act_by(const Seat& asker, Moment moment) const;

 private:
  struct Plan {
    Seat* seat;
    Event event;
  };

  [[nodiscard]] std::vector<Plan> plans() const;
  Seat* decide(const std::vector<Plan>& all, const Plan& first);

  const Timeline& timeline_;
  std::vector<Seat*> seats_;  // In order of creation, which settles ties.
};

}  // namespace loopsim::threads
