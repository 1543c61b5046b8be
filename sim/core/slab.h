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

  /// A slot, for links between values that are known to be there.
  using Index = std::uint32_t;
  static constexpr Index nowhere = UINT32_MAX;

  Handle add(T value) {
    const Index index = free_index();
    slot(index).value = std::move(value);
    ++size_;
    return {index, slot(index).generation};
  }

  /// The value stays in its slot until that is used again.
  void remove(Handle handle) {
    ++slot(handle.index).generation;
    slot(handle.index).next_free = std::exchange(first_free_, handle.index);
    --size_;
  }

  T take(Handle handle) {
    remove(handle);
    return std::move(slot(handle.index).value);
  }

  [[nodiscard]] bool has(Handle handle) const {
    return handle.index < used_ && slot(handle.index).generation == handle.generation;
  }

  T& operator[](Handle handle) { return slot(handle.index).value; }
  const T& operator[](Handle handle) const { return slot(handle.index).value; }

  T& operator[](Index index) { return slot(index).value; }
  const T& operator[](Index index) const { return slot(index).value; }
  [[nodiscard]] Handle handle_of(Index index) const {
    return index == nowhere ? Handle{} : Handle{index, slot(index).generation};
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size() == 0; }

 private:
  struct Slot {
    T value;
    std::uint32_t generation = 1;
    Index next_free = nowhere;
  };

  // In chunks, so that growing never copies.
  static constexpr std::uint32_t chunk_size = 256;
  static constexpr std::size_t cache_line = 64;
  struct alignas(cache_line) Chunk : std::array<Slot, chunk_size> {};

  Index free_index() {
    if (first_free_ != nowhere) return std::exchange(first_free_, Index{slot(first_free_).next_free});
    if (used_ % chunk_size == 0) chunks_.push_back(std::make_unique<Chunk>());
    return used_++;
  }

  [[nodiscard]] Slot& slot(std::uint32_t index) const { return (*chunks_[index / chunk_size])[index % chunk_size]; }

  std::vector<std::unique_ptr<Chunk>> chunks_;
  Index first_free_ = nowhere;
  std::uint32_t size_ = 0;
  std::uint32_t used_ = 0;
};

}  // namespace loopsim
