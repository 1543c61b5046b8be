#include "sim/js/heap_pages.h"

#include <sys/mman.h>

#include <cstring>
#include <future>
#include <mutex>
#include <span>
#include <utility>
#include <vector>

#include "sim/core/interrupt.h"

namespace loopsim::js {
namespace {

constexpr std::size_t heap_page_size = std::size_t{256} << 10;
constexpr std::size_t huge_page_size = std::size_t{2} << 20;
constexpr std::size_t pages_of_a_short_run = 16;
constexpr std::size_t most_spare_pages = 256;

class HugePages final : public v8::PageAllocator {
 public:
  explicit HugePages(v8::PageAllocator& base) : base_(base) {}

  void* AllocatePages(void* hint, std::size_t size, std::size_t alignment, Permission access) override {
    if (size != heap_page_size || alignment != heap_page_size || access != kReadWrite) {
      return base_.AllocatePages(hint, size, alignment, access);
    }
    const std::scoped_lock lock(mutex_);
    if (!spare_.empty()) {
      void* page = spare_.back();
      spare_.pop_back();
      return std::memset(page, 0, size);
    }
    if (++pages_ >= pages_of_a_short_run && !ordered_.valid() && unused_.size() <= huge_page_size / 2)
      order_huge_page();
    if (unused_.empty() && ordered_.valid() && ordered_.wait_for(Duration{}) == std::future_status::ready) {
      unused_ = ordered_.get();
    }
    if (unused_.empty() && small_.empty()) small_ = reserve();
    std::span<std::byte>& source = unused_.empty() ? small_ : unused_;
    return source.empty() ? nullptr : std::exchange(source, source.subspan(size)).data();
  }

  // Each run leaves a context behind, so a batch frees and takes pages all the time.
  bool FreePages(void* pages, std::size_t size) override {
    const std::scoped_lock lock(mutex_);
    const bool is_page = size == heap_page_size && reinterpret_cast<std::uintptr_t>(pages) % size == 0;
    if (!is_page || spare_.size() == most_spare_pages) return base_.FreePages(pages, size);
    spare_.push_back(pages);
    return base_.SetPermissions(pages, size, kReadWrite);
  }

  bool ReleasePages(void* pages, std::size_t size, std::size_t kept) override {
    return base_.ReleasePages(pages, size, kept);
  }
  bool SetPermissions(void* pages, std::size_t size, Permission access) override {
    return base_.SetPermissions(pages, size, access);
  }
  bool RecommitPages(void* pages, std::size_t size, Permission access) override {
    return base_.RecommitPages(pages, size, access);
  }
  // Only a hint. Taking it for part of a heap page would break up the huge page, and the next run needs it again.
  bool DiscardSystemPages(void* pages, std::size_t size) override {
    return size <= heap_page_size || base_.DiscardSystemPages(pages, size);
  }
  bool DecommitPages(void* pages, std::size_t size) override { return base_.DecommitPages(pages, size); }
  bool SealPages(void* pages, std::size_t size) override { return base_.SealPages(pages, size); }
  std::size_t AllocatePageSize() override { return base_.AllocatePageSize(); }
  std::size_t CommitPageSize() override { return base_.CommitPageSize(); }
  void SetRandomMmapSeed(std::int64_t seed) override { base_.SetRandomMmapSeed(seed); }
  void* GetRandomMmapAddr() override { return base_.GetRandomMmapAddr(); }

 private:
  // V8 would map each page at an address of its own, which takes three calls and new page tables.
  std::span<std::byte> reserve() {
    auto* block = static_cast<std::byte*>(base_.AllocatePages(nullptr, huge_page_size, huge_page_size, kReadWrite));
    return {block, block == nullptr ? 0 : huge_page_size};
  }

  // A virtual machine may take milliseconds to supply one. So another thread waits for it, and small pages do
  // meanwhile.
  void order_huge_page() {
    const std::span<std::byte> page = reserve();
    if (page.empty()) return;
    madvise(page.data(), page.size(), MADV_HUGEPAGE);
    const interrupt::Held for_the_new_thread;
    ordered_ = std::async(std::launch::async | std::launch::deferred, [page] {
      page.front() = {};
      return page;
    });
  }

  v8::PageAllocator& base_;
  std::mutex mutex_;
  std::size_t pages_ = 0;
  std::future<std::span<std::byte>> ordered_;
  std::span<std::byte> unused_;  // Of a huge page.
  std::span<std::byte> small_;
  std::vector<void*> spare_;
};

}  // namespace

std::unique_ptr<v8::PageAllocator> allocator_of_huge_pages(v8::PageAllocator& base) {
  return std::make_unique<HugePages>(base);
}

}  // namespace loopsim::js
