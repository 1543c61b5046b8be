#pragma once

#include <v8-platform.h>

#include <memory>

namespace loopsim::js {

/// Gives V8 the pages of its heap side by side, so that the kernel can back them with huge pages. V8 scatters them
/// otherwise, and a growing heap then spends much of its time on page faults. All else goes to `base`.
std::unique_ptr<v8::PageAllocator> allocator_of_huge_pages(v8::PageAllocator& base);

}  // namespace loopsim::js
