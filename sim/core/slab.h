#pragma once

#include <cstdint>
#include <utility>

#include "sim/core/growing_arrays.h"

namespace loopsim {

/// Values in reused slots. A handle outlives its value safely: it then finds nothing.
template <class T, template <class> class Storage = Chunked>
class Slab {
 public:
  /// A slot, for links between values that are known to be there.
  using Index = std::uint32_t;
  static constexpr Index nowhere = UINT32_MAX;

  class Handle {
   public:
    Handle() = default;
    Handle(Index index, std::uint32_t generation) : bits_(std::uint64_t{generation} << 32 | index) {}

    [[nodiscard]] Index index() const { return static_cast<Index>(bits_); }
    [[nodiscard]] std::uint32_t generation() const { return bits_ >> 32; }
    explicit operator bool() const { return bits_ != 0; }
    bool operator==(const Handle&) const = default;

   private:
    std::uint64_t bits_ = 0;  // One word, since reading two halves back as one is slow.
  };

  Handle add(T value) {
    const Index index = free_index();
    slot(index).value = std::move(value);
    ++size_;
    return {index, slot(index).generation};
  }

  /// The value stays in its slot until that is used again.
  void remove(Handle handle) {
    ++slot(handle.index()).generation;
    slot(handle.index()).next_free = std::exchange(first_free_, handle.index());
    --size_;
  }

  T take(Handle handle) {
    remove(handle);
    return std::move(slot(handle.index()).value);
  }

  [[nodiscard]] bool has(Handle handle) const {
    return handle.index() < slots_.size() && slot(handle.index()).generation == handle.generation();
  }

  T& operator[](Handle handle) { return slot(handle.index()).value; }
  const T& operator[](Handle handle) const { return slot(handle.index()).value; }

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

  Index free_index() {
    if (first_free_ != nowhere) return std::exchange(first_free_, Index{slot(first_free_).next_free});
    slots_.emplace_back();
    return slots_.size() - 1;
  }

  [[nodiscard]] Slot& slot(std::uint32_t index) const { return slots_[index]; }

  Storage<Slot> slots_;
  Index first_free_ = nowhere;
  std::uint32_t size_ = 0;
};

}  // namespace loopsim
