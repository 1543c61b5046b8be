#pragma once

#include <cstdint>
#include <vector>

#include "sim/core/time.h"

namespace loopsim {

/// Any number of durations, in bounded memory.
class Spread {
 public:
  void add(Duration duration);

  /// The duration that this many in a hundred do not exceed, or one that was seen and is less than 1% longer. So 100
  /// gives the longest exactly. Zero if there is none.
  [[nodiscard]] Duration percentile(int percent) const;

 private:
  struct Bucket {
    std::uint64_t count = 0;
    Duration longest{};
  };

  std::vector<Bucket> buckets_;
  std::uint64_t count_ = 0;
};

}  // namespace loopsim
