#pragma once

#include <v8.h>

#include <atomic>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>

#include "sim/js/counting/instrument.h"
#include "sim/js/snapshot.h"

namespace loopsim::js {

class Watchdog;

/// One V8 isolate, and what the runs on it can share without seeing each other.
class Engine {
 public:
  /// The snapshot must last as long as the engine.
  explicit Engine(std::size_t memory_limit, const Snapshot& snapshot = Snapshot::none());
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  ~Engine();

  /// The engine in `kept`, for one more run. One that is alarmed or worn is replaced first: V8 never lets go of
  /// the scripts that it has compiled, or of registered symbols.
  static Engine& for_next_run(std::unique_ptr<Engine>& kept, std::size_t memory_limit,
                              const Snapshot& snapshot = Snapshot::none());

  [[nodiscard]] v8::Isolate* isolate() const { return isolate_; }

  /// The heap, or the memory of array buffers, has hit the limit.
  [[nodiscard]] bool out_of_memory() const { return heap_is_full_ || buffers_->starved; }

  /// Has the running realm look at its limits as soon as V8 allows. Any thread may call it.
  void raise_alarm();
  /// Only the interrupt, which notes the line that is running. Any thread may call it.
  void interrupt();
  /// A limit is near or past. The engine is then good for no further run.
  [[nodiscard]] bool is_alarmed() const { return is_alarmed_.load(std::memory_order_relaxed) || buffers_->starved; }
  Watchdog* watchdog = nullptr;

  /// Our own code, compiled once. The views must last as long as the engine, and the text must be ASCII.
  v8::MaybeLocal<v8::UnboundScript> library_script(std::string_view id, std::string_view text,
                                                   std::span<const unsigned char> code_cache = {});

  std::shared_ptr<const Instrumented> instrumented(const std::u16string& source, Watch watch);

  [[nodiscard]] const Snapshot& snapshot() const { return snapshot_; }
  // For an engine whose snapshot is to be made.
  v8::SnapshotCreator& creator() { return *creator_; }
  std::string finish_snapshot();

 private:
  void collect_old_realms();
  struct BoundedAllocator final : v8::ArrayBuffer::Allocator {
    void* Allocate(std::size_t size) override;
    void* AllocateUninitialized(std::size_t size) override { return Allocate(size); }
    void Free(void* data, std::size_t size) override;

    std::atomic<std::size_t> room = 0;
    bool starved = false;  ///< The last request failed. V8 collects garbage and asks again before it gives up.
  };

  // Its memory may travel to another engine, and outlast this one.
  std::shared_ptr<BoundedAllocator> buffers_ = std::make_shared<BoundedAllocator>();
  bool heap_is_full_ = false;
  bool has_met_new_source_ = false;
  std::size_t live_size_ = 0;
  std::size_t runs_ = 0;
  std::atomic<bool> is_alarmed_ = false;
  v8::Isolate* isolate_;
  std::map<std::string_view, v8::Global<v8::UnboundScript>> library_;
  Instrumenter instrumenter_;
  std::array<std::unordered_map<std::u16string, std::shared_ptr<const Instrumented>>, std::to_underlying(Watch::count)>
      instrumented_;
  std::size_t instrumented_size_ = 0;
  bool has_overflowed_ = false;  ///< `instrumented_` has been emptied.
  const Snapshot& snapshot_;
  std::unique_ptr<v8::SnapshotCreator> creator_;
};

}  // namespace loopsim::js
