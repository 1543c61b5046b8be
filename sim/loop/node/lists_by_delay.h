#pragma once

#include <ankerl/unordered_dense.h>

#include <array>
#include <bit>
#include <chrono>
#include <cstdint>

namespace loopsim {

/// Milliseconds with a fraction, as a program states them.
using Delay = std::chrono::duration<double, std::milli>;

/// The index of the list for each delay. Neighbouring delays share an entry, so that many still fit the cache.
class ListsByDelay {
 public:
  static constexpr std::uint32_t none = UINT32_MAX;

  [[nodiscard]] std::uint32_t find(Delay delay) const {
    const auto found = rows_.find(key_of(delay) / row_size);
    return found == rows_.end() ? none : found->second[key_of(delay) % row_size] - 1;
  }

  void add(Delay delay, std::uint32_t list) { rows_[key_of(delay) / row_size][key_of(delay) % row_size] = list + 1; }

  void remove(Delay delay) {
    const auto found = rows_.find(key_of(delay) / row_size);
    found->second[key_of(delay) % row_size] = 0;
    // A few empty rows are kept, for the delays that a program uses again and again.
    constexpr std::size_t few = 64;
    if (rows_.size() > few && found->second == Row{}) rows_.erase(found);
  }

 private:
  static constexpr std::size_t row_size = 14;  // With its key, a cache line.
  /// Each index plus one.
  using Row = std::array<std::uint32_t, row_size>;

  // The bits of a fraction are far above any whole delay.
  static std::uint64_t key_of(Delay delay) {
    const auto whole = static_cast<std::int64_t>(delay.count());
    return static_cast<double>(whole) == delay.count() ? whole : std::bit_cast<std::uint64_t>(delay.count());
  }

  ankerl::unordered_dense::map<std::uint64_t, Row> rows_;
};

}  // namespace loopsim
