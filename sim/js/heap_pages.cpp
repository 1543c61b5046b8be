#include "sim/js/heap_pages.h"

#include <sys/mman.h>

#include <cstring>
#include <mutex>
#include <span>
#include <utility>
#include <vector>

namespace loopsim::js {
namespace {

constexpr std::size_t heap_page_size = std::size_t{256} << 10;
constexpr std::size_t huge_page_size = std::size_t{2} << 20;
constexpr std::size_t most_spare_pages = 256;
constexpr std::size_t region_size = 8 * huge_page_size;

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
    if (unused_.empty()) {
      void* region = base_.AllocatePages(hint, region_size, huge_page_size, access);
      if (region == nullptr) return nullptr;
      madvise(region, region_size, MADV_HUGEPAGE);
      unused_ = {static_cast<std::byte*>(region), region_size};
    }
    return std::exchange(unused_, unused_.subspan(size)).data();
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
  v8::PageAllocator& base_;
  std::mutex mutex_;
  std::span<std::byte> unused_;
  std::vector<void*> spare_;
};

}  // namespace

std::unique_ptr<v8::PageAllocator> allocator_of_huge_pages(v8::PageAllocator& base) {
  return std::make_unique<HugePages>(base);
}

}  // namespace loopsim::js
