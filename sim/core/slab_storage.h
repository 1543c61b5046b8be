#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <type_traits>
#include <vector>

// Two arrays that grow without a second copy of themselves in memory, and begin on a cache line.
namespace loopsim {

inline constexpr std::size_t cache_line = 64;

/// Its items never move.
template <class T>
class Chunked {
 public:
  T& operator[](std::uint32_t index) const { return (*chunks_[index / chunk_size])[index % chunk_size]; }

  /// Makes the item after the last.
  void extend_to(std::uint32_t index) {
    if (index % chunk_size == 0) chunks_.push_back(std::make_unique<Chunk>());
  }

 private:
  static constexpr std::uint32_t chunk_size = 256;
  struct alignas(cache_line) Chunk : std::array<T, chunk_size> {};

  std::vector<std::unique_ptr<Chunk>> chunks_;
};

/// Quicker to index, but a reference to an item ends when another is made. `realloc` remaps a large block.
template <class T>
class Contiguous {
 public:
  T& operator[](std::uint32_t index) const { return items_[index]; }

  void extend_to(std::uint32_t index) {
    if (index == capacity_) grow();
    std::construct_at(items_ + index);
  }

 private:
  [[gnu::noinline]] void grow() {
    static_assert(std::is_trivially_copyable_v<T>);
    const std::size_t kept = capacity_ * sizeof(T);
    const std::size_t capacity = capacity_ == 0 ? 16 : 2 * capacity_;
    auto* block = static_cast<char*>(std::realloc(block_.get(), capacity * sizeof(T) + cache_line));
    if (block == nullptr) throw std::bad_alloc();
    std::ignore = block_.release();
    block_.reset(block);
    const std::size_t padding = -reinterpret_cast<std::uintptr_t>(block) % cache_line;
    if (padding != padding_) std::memmove(block + padding, block + padding_, kept);
    items_ = reinterpret_cast<T*>(block + padding);
    padding_ = padding;
    capacity_ = capacity;
  }

  struct Free {
    void operator()(char* block) const { std::free(block); }
  };

  T* items_ = nullptr;
  std::size_t capacity_ = 0;
  std::size_t padding_ = 0;
  std::unique_ptr<char, Free> block_;
};

}  // namespace loopsim
