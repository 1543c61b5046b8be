#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace loopsim {

/// Values in reused slots. A handle outlives its value safely: it then finds nothing. Adding moves the values.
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
      slots_.push_back({std::move(value)});
      return {static_cast<std::uint32_t>(slots_.size() - 1), 1};
    }
    const std::uint32_t index = free_.back();
    free_.pop_back();
    slots_[index].value = std::move(value);
    return {index, slots_[index].generation};
  }

  T take(Handle handle) {
    Slot& slot = slots_[handle.index];
    ++slot.generation;
    free_.push_back(handle.index);
    return std::move(slot.value);
  }

  [[nodiscard]] bool has(Handle handle) const {
    return handle.index < slots_.size() && slots_[handle.index].generation == handle.generation;
  }

  T& operator[](Handle handle) { return slots_[handle.index].value; }
  const T& operator[](Handle handle) const { return slots_[handle.index].value; }

  [[nodiscard]] std::size_t size() const { return slots_.size() - free_.size(); }
  [[nodiscard]] bool empty() const { return size() == 0; }

 private:
  struct Slot {
    T value;
    std::uint32_t generation = 1;
  };

  std::vector<Slot> slots_;
  std::vector<std::uint32_t> free_;
};

}  // namespace loopsim
