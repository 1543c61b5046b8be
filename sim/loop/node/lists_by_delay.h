#pragma once

#include <ankerl/unordered_dense.h>

#include <chrono>
#include <cstdint>
#include <vector>

#include "sim/core/slab.h"

namespace loopsim {

struct TimerList;
using ListSlab = Slab<TimerList, Contiguous>;

/// Milliseconds with a fraction, as a program states them.
using Delay = std::chrono::duration<double, std::milli>;

inline std::chrono::milliseconds whole(Delay delay) {
  return std::chrono::duration_cast<std::chrono::milliseconds>(delay);
}

/// The list for each delay, or `nowhere`. Whole delays of up to about a minute, which most are, need no hashing.
class ListsByDelay {
 public:
  using Index = ListSlab::Index;

  [[nodiscard]] Index find(std::chrono::milliseconds delay) const {
    const auto ms = static_cast<std::size_t>(delay.count());
    if (ms < usual_.size()) return usual_[ms];
    return ms <= longest_usual ? nowhere : find_unusual(delay);
  }
  [[nodiscard]] Index find(Delay delay) const {
    return whole(delay) == delay ? find(whole(delay)) : find_unusual(delay);
  }

  /// `nowhere` takes the entry out.
  void set(Delay delay, Index list) {
    const auto ms = static_cast<std::size_t>(whole(delay).count());
    if (ms > longest_usual || whole(delay) != delay) return set_unusual(delay, list);
    if (ms >= usual_.size()) usual_.resize(ms + 1, nowhere);
    usual_[ms] = list;
  }

 private:
  static constexpr Index nowhere = ListSlab::nowhere;
  static constexpr std::size_t longest_usual = UINT16_MAX;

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
