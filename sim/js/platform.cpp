#include "sim/js/platform.h"

#include <libplatform/libplatform.h>
#include <v8.h>

#include <cstdlib>
#include <mutex>

#include "sim/js/heap_pages.h"
#include "sim/js/realm.h"

namespace loopsim::js {
namespace {

// Nothing runs the tasks that V8 posts, so no callback (a FinalizationRegistry's, say) depends on the collector.
class VirtualDatePlatform final : public v8::Platform {
 public:
  // Date and Intl read this one; V8's own bookkeeping reads the next two.
  std::int64_t CurrentClockTimeMilliseconds() override {
    Realm* realm = Realm::running();
    return realm != nullptr ? realm->read_date() : 0;
  }
  double CurrentClockTimeMillis() override { return base_->CurrentClockTimeMillis(); }
  double MonotonicallyIncreasingTime() override { return base_->MonotonicallyIncreasingTime(); }

  int NumberOfWorkerThreads() override { return 0; }
  v8::PageAllocator* GetPageAllocator() override { return pages_.get(); }
  v8::TracingController* GetTracingController() override { return base_->GetTracingController(); }
  std::shared_ptr<v8::TaskRunner> GetForegroundTaskRunner(v8::Isolate*, v8::TaskPriority) override { return runner_; }

 private:
  class DiscardingRunner final : public v8::TaskRunner {
    bool IdleTasksEnabled() override { return false; }
    [[nodiscard]] bool NonNestableTasksEnabled() const override { return true; }
    [[nodiscard]] bool NonNestableDelayedTasksEnabled() const override { return true; }
  };

  std::unique_ptr<v8::JobHandle> CreateJobImpl(v8::TaskPriority priority, std::unique_ptr<v8::JobTask> job,
                                               const v8::SourceLocation&) override {
    return v8::platform::NewDefaultJobHandle(this, priority, std::move(job), 0);
  }
  void PostTaskOnWorkerThreadImpl(v8::TaskPriority, std::unique_ptr<v8::Task>, const v8::SourceLocation&) override {}
  void PostDelayedTaskOnWorkerThreadImpl(v8::TaskPriority, std::unique_ptr<v8::Task>, double,
                                         const v8::SourceLocation&) override {}

  std::unique_ptr<v8::Platform> base_ = v8::platform::NewSingleThreadedDefaultPlatform();
  std::unique_ptr<v8::PageAllocator> pages_ = allocator_of_huge_pages(*base_->GetPageAllocator());
  std::shared_ptr<v8::TaskRunner> runner_ = std::make_shared<DiscardingRunner>();
};

}  // namespace

void start_v8() {
  static std::once_flag once;
  std::call_once(once, [] {
    // ICU takes its defaults from here.
    setenv("TZ", "UTC", 1);
    setenv("LC_ALL", "en_US.UTF-8", 1);
    setenv("OPENSSL_CONF", "", 1);  // Or OpenSSL reads its settings from where it was built.
    v8::V8::SetFlagsFromString(v8_flags);
    static auto* const platform = new VirtualDatePlatform;  // V8 needs it until the process ends.
    v8::V8::InitializePlatform(platform);
    v8::V8::Initialize();
  });
}

}  // namespace loopsim::js
