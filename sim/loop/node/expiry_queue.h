#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <ranges>
#include <span>
#include <utility>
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
  [[nodiscard]] std::size_t size() const { return soon_.size() + sorted_.size() + heap_.size(); }
  [[nodiscard]] const Place& front() const { return soon_.back(); }
  [[nodiscard]] std::span<const Place> soon() const { return soon_; }

  void for_each(auto visit) const {
    for (const auto* part : {&soon_, &sorted_, &heap_}) std::ranges::for_each(*part, visit);
  }

  void push(Place place) {
    if ((!heap_.empty() || !sorted_.empty()) && place > soon_.front()) return push_later(place);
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
    for (auto* part : {&soon_, &sorted_, &heap_}) std::erase_if(*part, is_unwanted);
    std::ranges::make_heap(heap_, latest_first);
    if (empty()) refill();
  }

 private:
  static constexpr std::size_t batch = 16;
  static constexpr std::greater<> latest_first{};

  void push_later(Place place) {
    heap_.push_back(place);
    std::ranges::push_heap(heap_, latest_first);
  }

  Place take_later() {
    const bool is_in_heap = !heap_.empty() && (sorted_.empty() || sorted_.back() > heap_.front());
    if (is_in_heap) std::ranges::pop_heap(heap_, latest_first);
    std::vector<Place>& part = is_in_heap ? heap_ : sorted_;
    const Place place = part.back();
    part.pop_back();
    return place;
  }

  bool refill() {
    // A heap too large for the cache is slower than a sort.
    constexpr std::size_t large = 4096;
    if (heap_.size() > large && heap_.size() > sorted_.size()) {
      heap_.append_range(sorted_);
      sorted_ = std::exchange(heap_, {});
      std::ranges::sort(sorted_, latest_first);
    }
    soon_.resize(std::min(batch, size()));
    for (Place& place : soon_ | std::views::reverse) place = take_later();
    return !empty();
  }

  std::vector<Place> soon_;  // Latest first. It is empty only if all is.
  // The rest, in either.
  std::vector<Place> sorted_;
  std::vector<Place> heap_;
};

}  // namespace loopsim
