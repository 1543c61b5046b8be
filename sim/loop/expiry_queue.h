#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <ranges>
#include <span>
#include <vector>

#include "sim/core/time.h"

namespace loopsim {

/// Items by expiry, and ties by serial. The first few are kept sorted, so that their owner can look ahead.
template <class Item>
class ExpiryQueue {
 public:
  struct Place {
    Instant expiry;
    std::uint64_t serial;
    Item item;

    // As one number, they compare without a branch.
    [[nodiscard]] auto rank() const { return __extension__(__int128{expiry.count()} << 64 | serial); }
    bool operator>(const Place& other) const { return rank() > other.rank(); }
  };

  [[nodiscard]] bool empty() const { return soon_.empty(); }
  [[nodiscard]] std::size_t size() const { return soon_.size() + later_.size(); }
  [[nodiscard]] const Place& front() const { return soon_.back(); }
  [[nodiscard]] std::span<const Place> soon() const { return soon_; }

  void for_each(auto visit) const {
    std::ranges::for_each(soon_, visit);
    std::ranges::for_each(later_, visit);
  }

  void push(Place place) {
    if (!later_.empty() && place > later_.front()) return push_later(place);
    soon_.emplace_back();
    auto gap = soon_.end() - 1;
    for (; gap != soon_.begin() && place > gap[-1]; --gap) *gap = gap[-1];
    *gap = place;
    if (soon_.size() < 2 * batch) return;
    for (const Place& latest : soon().first(batch)) push_later(latest);
    soon_.erase(soon_.begin(), soon_.begin() + batch);
  }

  /// Says whether `soon` has new items.
  bool pop() {
    soon_.pop_back();
    return empty() && refill();
  }

  void erase_if(auto is_unwanted) {
    std::erase_if(soon_, is_unwanted);
    std::erase_if(later_, is_unwanted);
    std::ranges::make_heap(later_, latest_first);
    if (empty()) refill();
  }

 private:
  static constexpr std::size_t batch = 16;
  static constexpr std::greater<> latest_first{};

  void push_later(Place place) {
    later_.push_back(place);
    std::ranges::push_heap(later_, latest_first);
  }

  bool refill() {
    soon_.resize(std::min(batch, later_.size()));
    for (Place& place : soon_ | std::views::reverse) {
      place = later_.front();
      std::ranges::pop_heap(later_, latest_first);
      later_.pop_back();
    }
    return !empty();
  }

  std::vector<Place> soon_;   // Latest first. It is empty only if all is.
  std::vector<Place> later_;  // A heap of the rest.
};

}  // namespace loopsim
