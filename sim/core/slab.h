#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

namespace loopsim {

/// Values in reused slots. A handle outlives its value safely: it then finds nothing.
template <class T>
class Slab {
 public:
  struct Handle {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;

    explicit operator bool() const { return generation != 0; }
    bool operator==(const Handle&) const = default;
  };

  Handle add(T value) {
    if (free_.empty()) {
      if (used_ % chunk_size == 0) chunks_.push_back(std::make_unique<Chunk>());
      free_.push_back(used_++);
    }
    const std::uint32_t index = free_.back();
    free_.pop_back();
    slot(index).value = std::move(value);
    return {index, slot(index).generation};
  }

  T take(Handle handle) {
    ++slot(handle.index).generation;
    free_.push_back(handle.index);
    return std::move(slot(handle.index).value);
  }

  [[nodiscard]] bool has(Handle handle) const {
    return handle.index < used_ && slot(handle.index).generation == handle.generation;
  }

  T& operator[](Handle handle) { return slot(handle.index).value; }
  const T& operator[](Handle handle) const { return slot(handle.index).value; }

  [[nodiscard]] std::size_t size() const { return used_ - free_.size(); }
  [[nodiscard]] bool empty() const { return size() == 0; }

 private:
  struct Slot {
    T value;
    std::uint32_t generation = 1;
  };

  // In chunks, so that growing never copies.
  static constexpr std::uint32_t chunk_size = 256;
  using Chunk = std::array<Slot, chunk_size>;

  [[nodiscard]] Slot& slot(std::uint32_t index) const { return (*chunks_[index / chunk_size])[index % chunk_size]; }

  std::vector<std::unique_ptr<Chunk>> chunks_;
  std::vector<std::uint32_t> free_;
  std::uint32_t used_ = 0;
};

}  // namespace loopsim
