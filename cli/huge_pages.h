#pragma once

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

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
  // This block makes the heap grow, and is left unused, so that the next one lies in a whole huge page.
  auto* const start = static_cast<char*>(sbrk(0));
  [[maybe_unused]] static void* volatile const filler = std::malloc(huge_page);
  mallopt(M_TOP_PAD, huge_page);
  madvise(start, static_cast<char*>(sbrk(0)) - start, MADV_HUGEPAGE);
}

}  // namespace loopsim::cli
