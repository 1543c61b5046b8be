#include "sim/figures/spread.h"

#include <algorithm>
#include <bit>

namespace loopsim {
namespace {

// Each doubling has 2^7 buckets.
constexpr int precision_bits = 7;

std::size_t bucket_of(std::uint64_t nanoseconds) {
  const std::size_t dropped_bits = std::max(std::bit_width(nanoseconds) - precision_bits - 1, 0);
  return (dropped_bits << precision_bits) + (nanoseconds >> dropped_bits);
}

}  // namespace

void Spread::add(Duration duration) {
  const std::size_t index = bucket_of(std::max(duration, {}).count());
  if (index >= buckets_.size()) buckets_.resize(index + 1);
  ++buckets_[index].count;
  buckets_[index].longest = std::max(buckets_[index].longest, duration);
  ++count_;
}

Duration Spread::percentile(int percent) const {
  const std::uint64_t rank = (count_ * percent + 99) / 100;
  std::uint64_t seen = 0;
  for (const Bucket& bucket : buckets_) {
    seen += bucket.count;
    if (seen >= rank) return bucket.longest;
  }
  return {};
}

}  // namespace loopsim
