#pragma once

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>

namespace loopsim::cli {

/// Has malloc's heap backed by huge pages, past the part that a short run needs. It takes memory only as it is used.
inline void prefer_huge_pages() {
  constexpr int size = 128 << 20;
  constexpr int huge_page = 2 << 20;
  constexpr int small_part = 2 * huge_page;
  constexpr int largest_block = 32 << 20;
  mallopt(M_MMAP_THRESHOLD, largest_block);
  mallopt(M_TRIM_THRESHOLD, 2 * size);
  mallopt(M_TOP_PAD, size);
  auto* const start = static_cast<char*>(sbrk(0)) + small_part;
  constexpr std::size_t enough_to_grow = 256 << 10;
  void* volatile const block = std::malloc(enough_to_grow);
  std::free(block);
  madvise(start, static_cast<char*>(sbrk(0)) - start, MADV_HUGEPAGE);
  mallopt(M_TOP_PAD, huge_page);
}

}  // namespace loopsim::cli
