#pragma once

#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <type_traits>
#include <vector>

// Two arrays that grow without a second copy of themselves in memory, and begin on a cache line.
namespace loopsim {

/// Its items never move.
template <class T>
class Chunked {
 public:
  T& operator[](std::uint32_t index) const { return (*chunks_[index / chunk_size])[index % chunk_size]; }
  [[nodiscard]] std::uint32_t size() const { return size_; }

  void emplace_back() {
    if (size_++ % chunk_size == 0) chunks_.push_back(std::make_unique<Chunk>());
  }

 private:
  static constexpr std::uint32_t chunk_size = 256;
  static constexpr std::size_t cache_line = 64;
  struct alignas(cache_line) Chunk : std::array<T, chunk_size> {};

  std::vector<std::unique_ptr<Chunk>> chunks_;
  std::uint32_t size_ = 0;
};

/// Quicker to index, but a reference to an item ends when another is made.
template <class T>
class Contiguous {
 public:
  Contiguous() = default;
  Contiguous(const Contiguous&) = delete;
  Contiguous& operator=(const Contiguous&) = delete;
  ~Contiguous() {
    if (items_ != nullptr) munmap(items_, bytes_);
  }

  T& operator[](std::uint32_t index) const { return items_[index]; }
  [[nodiscard]] std::uint32_t size() const { return size_; }

  void emplace_back() {
    if (size_ == bytes_ / sizeof(T)) grow();
    std::construct_at(items_ + size_++);
  }

 private:
  [[gnu::noinline]] void grow() {
    static_assert(std::is_trivially_copyable_v<T>);
    constexpr std::size_t first_size = 64 << 10;
    constexpr std::size_t huge_page = 2 << 20;
    const std::size_t bytes = std::max(first_size, 2 * bytes_);
    void* block = items_ == nullptr ? mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
                                    : mremap(items_, bytes_, bytes, MREMAP_MAYMOVE);
    if (block == MAP_FAILED) throw std::bad_alloc();
    if (bytes > 2 * huge_page) madvise(block, bytes, MADV_HUGEPAGE);
    items_ = static_cast<T*>(block);
    bytes_ = bytes;
  }

  T* items_ = nullptr;
  std::size_t bytes_ = 0;
  std::uint32_t size_ = 0;
};

}  // namespace loopsim
