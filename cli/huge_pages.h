#pragma once

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>

namespace loopsim::cli {

/// Has the first part of malloc's heap backed by huge pages, as V8's heap is. It takes memory only as it is used.
inline void prefer_huge_pages() {
  constexpr int size = 128 << 20;
  constexpr int huge_page = 2 << 20;
  constexpr int largest_block = 32 << 20;
  mallopt(M_MMAP_THRESHOLD, largest_block);
  mallopt(M_TRIM_THRESHOLD, 2 * size);
  mallopt(M_TOP_PAD, size);
  auto* const start = static_cast<char*>(sbrk(0));
  // Neither block is used. One makes the heap grow, and the other passes over the part that has small pages by then.
  constexpr std::size_t opener_size = 256 << 10;
  static void* volatile const opener = std::malloc(opener_size);
  madvise(start, static_cast<char*>(sbrk(0)) - start, MADV_HUGEPAGE);
  const std::uintptr_t top = reinterpret_cast<std::uintptr_t>(opener) + opener_size;
  [[maybe_unused]] static void* volatile const filler = std::malloc(huge_page - top % huge_page);
  mallopt(M_TOP_PAD, huge_page);
}

}  // namespace loopsim::cli
