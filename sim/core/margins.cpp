#include "sim/core/margins.h"

#include <algorithm>

namespace loopsim {
namespace {

constexpr std::size_t most_noted = 256;

}  // namespace

bool Margins::note_due(Instant due) {
  dues_.insert(std::ranges::upper_bound(dues_, due), due);
  return dues_.size() < most_noted;
}

bool Margins::note_sleep(Instant from, Instant to) {
  sleeps_.push_back({from, to});
  return sleeps_.size() < most_noted;
}

bool Margins::are_over(Duration margin, Instant end) const {
  const auto follows_rest = [&](Instant due) {
    const auto sleep = std::ranges::lower_bound(sleeps_, due, {}, &Sleep::to);
    return due - (sleep == sleeps_.end() ? end : sleep->from) > margin;
  };
  const auto are_close = [&](Instant one, Instant next) { return next - one <= margin; };
  return std::ranges::all_of(dues_, follows_rest) && std::ranges::adjacent_find(dues_, are_close) == dues_.end();
}

}  // namespace loopsim
