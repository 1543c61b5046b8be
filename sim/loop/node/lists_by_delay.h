#pragma once

#include <ankerl/unordered_dense.h>

#include <chrono>
#include <cstdint>
#include <vector>

#include "sim/core/slab.h"

namespace loopsim {

struct TimerList;

/// Milliseconds with a fraction, as a program states them.
using Delay = std::chrono::duration<double, std::milli>;

/// The list for each delay, or `nowhere`. Whole delays of up to about a minute, which most are, need no hashing.
class ListsByDelay {
 public:
  using Index = Slab<TimerList>::Index;

  [[nodiscard]] Index find(Delay delay) const {
    if (!is_usual(delay)) return find_unusual(delay);
    return whole(delay) < usual_.size() ? usual_[whole(delay)] : nowhere;
  }

  /// `nowhere` takes the entry out.
  void set(Delay delay, Index list) {
    if (!is_usual(delay)) return set_unusual(delay, list);
    if (whole(delay) >= usual_.size()) usual_.resize(whole(delay) + 1, nowhere);
    usual_[whole(delay)] = list;
  }

 private:
  static constexpr Index nowhere = Slab<TimerList>::nowhere;

  static std::uint32_t whole(Delay delay) { return static_cast<std::uint32_t>(delay.count()); }
  static bool is_usual(Delay delay) {
    return delay.count() >= 0 && delay.count() <= UINT16_MAX && whole(delay) == delay.count();
  }

  [[nodiscard, gnu::noinline]] Index find_unusual(Delay delay) const {
    const auto found = unusual_.find(delay.count());
    return found == unusual_.end() ? nowhere : found->second;
  }

  [[gnu::noinline]] void set_unusual(Delay delay, Index list) {
    if (list == nowhere) {
      unusual_.erase(delay.count());
    } else {
      unusual_[delay.count()] = list;
    }
  }

  std::vector<Index> usual_;
  ankerl::unordered_dense::map<double, Index> unusual_;
};

}  // namespace loopsim
