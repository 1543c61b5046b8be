#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "sim/core/time.h"

namespace loopsim {

/// Items by expiry, and ties by serial. Those up to a horizon are in a heap. The rest lie unsorted on hierarchical
/// timing wheels, so that an item costs about the same however many are waiting.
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

  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] std::size_t size() const { return size_; }
  /// The first few items, in no order. There may be none until `look_ahead`.
  [[nodiscard]] std::span<const Place> soon() const { return heap_; }

  void look_ahead(std::size_t count) {
    while (heap_.size() < std::min(count, size_)) turn();
  }

  const Place& front() {
    while (heap_.empty()) turn();
    return heap_.front();
  }

  void for_each(auto visit) const {
    std::ranges::for_each(heap_, visit);
    for (const Wheel& wheel : wheels_) {
      for (const std::vector<Place>& spoke : wheel.spokes) std::ranges::for_each(spoke, visit);
    }
  }

  void push(Place place) {
    file(place);
    ++size_;
    // The horizon is too far ahead. Waiting for this many pushes pays for moving it.
    if (heap_.size() > few && ++pushes_past_few_ > size_ / 2) erase_if([](const Place&) { return false; });
  }

  /// Takes out what `front` gave.
  void pop() {
    std::ranges::pop_heap(heap_, std::greater{});
    heap_.pop_back();
    --size_;
  }

  [[gnu::noinline]] void erase_if(auto is_unwanted) {
    std::vector<Place> kept;
    for_each([&](const Place& place) {
      if (!is_unwanted(place)) kept.push_back(place);
    });
    *this = {};
    size_ = kept.size();
    if (size_ > few) horizon_ = 0;
    for (const Place& place : kept) file(place);
  }

 private:
  static constexpr std::size_t few = 32;
  static constexpr int digit_bits = 6;
  static constexpr std::uint64_t digit_mask = (1 << digit_bits) - 1;

  /// Holds the items whose millisecond first differs from the horizon in one digit, by that digit.
  struct Wheel {
    std::uint64_t used = 0;  ///< A bit for each spoke.
    std::array<std::vector<Place>, digit_mask + 1> spokes;
  };

  void file(Place place) {
    const std::uint64_t ms = whole_ms(place.expiry).count();
    if (ms <= horizon_) {
      heap_.push_back(place);
      std::ranges::push_heap(heap_, std::greater{});
      return;
    }
    const std::size_t level = (std::bit_width(ms ^ horizon_) - 1) / digit_bits;
    if (level >= wheels_.size()) wheels_.resize(level + 1);
    const std::size_t digit = ms >> (level * digit_bits) & digit_mask;
    wheels_[level].spokes[digit].push_back(place);
    wheels_[level].used |= std::uint64_t{1} << digit;
  }

  // Moves the horizon to the next spoke in use, whose items then belong on finer wheels or in the heap.
  [[gnu::noinline, gnu::flatten]] void turn() {
    const auto wheel = std::ranges::find_if(wheels_, &Wheel::used);
    const auto shift = (wheel - wheels_.begin()) * digit_bits;
    const int digit = std::countr_zero(wheel->used);
    wheel->used &= wheel->used - 1;
    horizon_ = ((horizon_ >> shift & ~digit_mask) | digit) << shift;
    std::vector<Place>& spoke = wheel->spokes[digit];
    if (shift == 0 && heap_.empty() && std::ranges::is_heap(spoke, std::greater{})) return heap_.swap(spoke);
    for (const Place& place : spoke) file(place);
    spoke.clear();
    constexpr std::size_t worth_freeing = 1024;
    if (spoke.capacity() > worth_freeing) spoke.shrink_to_fit();
  }

  std::vector<Place> heap_;
  std::vector<Wheel> wheels_;
  std::uint64_t horizon_ = UINT64_MAX;  // In whole milliseconds. A few items need no wheels.
  std::size_t size_ = 0;
  std::size_t pushes_past_few_ = 0;
};

}  // namespace loopsim
