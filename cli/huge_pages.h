#pragma once

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstddef>
#include <cstdlib>

namespace loopsim::cli {

/// Has the first part of malloc's heap backed by huge pages, as V8's heap is. It takes memory only as it is used.
inline void prefer_huge_pages() {
  constexpr int size = 128 << 20;
  constexpr int largest_block = 32 << 20;
  constexpr int usual_step = 1 << 20;
  mallopt(M_TRIM_THRESHOLD, 2 * size);
  mallopt(M_TOP_PAD, size);
  mallopt(M_MMAP_THRESHOLD, largest_block);
  auto* const start = static_cast<char*>(sbrk(0));
  void* volatile too_large_for_now = std::malloc(largest_block / 2);
  std::free(too_large_for_now);
  mallopt(M_TOP_PAD, usual_step);
  madvise(start, static_cast<char*>(sbrk(0)) - start, MADV_HUGEPAGE);
}

}  // namespace loopsim::cli
