#include "sim/js/engine.h"

#include <csignal>
#include <cstdlib>

#include "sim/core/leak_check.h"
#include "sim/js/convert.h"
#include "sim/js/platform.h"
#include "sim/js/realm.h"

namespace loopsim::js {
namespace {

constexpr std::size_t young_generation_size = std::size_t{12} << 20;
constexpr std::size_t beyond_any_machine = std::size_t{1} << 38;
constexpr std::size_t most_runs = 250;
constexpr std::size_t least_garbage = std::size_t{5} << 20;
constexpr std::size_t most_cached_source = std::size_t{8} << 20;

class StaticText final : public v8::String::ExternalOneByteStringResource {
 public:
  explicit StaticText(std::string_view text) : text_(text) {}
  [[nodiscard]] const char* data() const override { return text_.data(); }
  [[nodiscard]] std::size_t length() const override { return text_.size(); }

 private:
  std::string_view text_;
};

// Asking V8 for the program's line may be its next fatal error, or a crash. Either leads back here.
void give_up() {
  thread_local bool has_asked = false;
  for (const int signal : {SIGSEGV, SIGTRAP, SIGABRT}) {
    std::signal(signal, [](int) { give_up(); });
  }
  if (Realm* realm = Realm::running()) realm->report_fatal_error(!std::exchange(has_asked, true));
  std::_Exit(exit_limit);
}

}  // namespace

void* Engine::BoundedAllocator::Allocate(std::size_t size) {
  if (size >= beyond_any_machine) return nullptr;  // The program's own RangeError, as in Node.
  starved = size > room;
  void* data = starved ? nullptr : std::calloc(size, 1);
  if (data != nullptr) room -= size;
  return data;
}

void Engine::BoundedAllocator::Free(void* data, std::size_t size) {
  std::free(data);
  room += size;
}

Engine::Engine(std::size_t memory_limit, const Snapshot& snapshot) : snapshot_(snapshot) {
  start_v8();
  buffers_->room = memory_limit;
  v8::Isolate::CreateParams params;
  params.array_buffer_allocator_shared = buffers_;
  params.constraints.set_max_old_generation_size_in_bytes(memory_limit);
  params.constraints.set_max_young_generation_size_in_bytes(young_generation_size);
  params.oom_error_callback = [](const char*, const v8::OOMDetails&) { give_up(); };
  params.fatal_error_callback = [](const char*, const char*) { give_up(); };
  v8::V8::SetFatalErrorHandler([](const char*, int, const char*) { give_up(); });
  if (!snapshot.natives.empty()) params.external_references = snapshot.natives.data();
  if (snapshot.is_ready()) params.snapshot_blob = &snapshot.heap;
  isolate_ = v8::Isolate::Allocate();
  if (snapshot.is_to_be_made()) {
    creator_ = std::make_unique<v8::SnapshotCreator>(isolate_, params);
  } else {
    v8::Isolate::Initialize(isolate_, params);
  }
  isolate_->AddNearHeapLimitCallback(
      [](void* data, std::size_t limit, std::size_t) {
        auto& engine = *static_cast<Engine*>(data);
        if (std::exchange(engine.heap_is_full_, true)) return limit;
        engine.raise_alarm();
        return limit + limit / 4;  // Room to unwind.
      },
      this);
  // V8 collects garbage after an array buffer is refused, and that is the last moment at which its maker is running.
  isolate_->AddGCEpilogueCallback(
      [](v8::Isolate*, v8::GCType, v8::GCCallbackFlags, void* data) {
        Realm* realm = Realm::running();
        if (realm != nullptr && static_cast<Engine*>(data)->buffers_->starved) realm->note_place_of_buffer();
      },
      this, v8::kGCTypeMarkSweepCompact);
  Realm::install_callbacks(isolate_);
}

Engine& Engine::for_next_run(std::unique_ptr<Engine>& kept, std::size_t memory_limit, const Snapshot& snapshot) {
  if (kept && (kept->is_alarmed() || kept->has_overflowed_ || kept->runs_ == most_runs)) kept.reset();
  if (!kept) kept = std::make_unique<Engine>(memory_limit, snapshot);
  if (kept->runs_++ > 0) kept->collect_old_realms();
  return *kept;
}

// V8 would let tens of megabytes of them pile up first. A search, which runs no new code, is a tenth quicker for that.
void Engine::collect_old_realms() {
  if (!std::exchange(has_met_new_source_, false)) return;
  const auto used = [this] {
    v8::HeapStatistics heap;
    isolate_->GetHeapStatistics(&heap);
    return heap.used_heap_size();
  };
  if (used() < live_size_ + std::max(least_garbage, 2 * live_size_)) return;
  const v8::Isolate::Scope entered(isolate_);
  isolate_->MemoryPressureNotification(v8::MemoryPressureLevel::kCritical);
  live_size_ = used();
}

void Engine::raise_alarm() {
  is_alarmed_ = true;
  interrupt();
}

void Engine::interrupt() {
  isolate_->RequestInterrupt(
      [](v8::Isolate*, void*) {
        if (Realm* realm = Realm::running()) realm->take_interrupt();
      },
      nullptr);
}

Engine::~Engine() {
  library_.clear();
  creator_.reset();
  isolate_->Dispose();
}

std::string Engine::finish_snapshot() {
  library_.clear();
  const v8::StartupData heap = creator_->CreateBlob(v8::SnapshotCreator::FunctionCodeHandling::kKeep);
  const std::unique_ptr<const char[]> owned(heap.data);
  return {heap.data, static_cast<std::size_t>(heap.raw_size)};
}

v8::MaybeLocal<v8::UnboundScript> Engine::library_script(std::string_view id, std::string_view text,
                                                         std::span<const unsigned char> code_cache) {
  using Compiler = v8::ScriptCompiler;
  v8::Global<v8::UnboundScript>& script = library_[id];
  if (script.IsEmpty()) {
    const v8::ScriptOrigin origin(to_js(isolate_, "node:" + std::string(id)));
    // V8 checks the cache, and compiles the text if it does not fit.
    auto* cache =
        code_cache.empty() ? nullptr : new Compiler::CachedData(code_cache.data(), static_cast<int>(code_cache.size()));
    // V8 takes over the text and the cache.
    auto* const resource = leak_check::exempt(new StaticText(text));
    Compiler::Source source(v8::String::NewExternalOneByte(isolate_, resource).ToLocalChecked(), origin, cache);
    const auto options = code_cache.empty() ? Compiler::kNoCompileOptions : Compiler::kConsumeCodeCache;
    v8::Local<v8::UnboundScript> compiled;
    if (!Compiler::CompileUnboundScript(isolate_, &source, options).ToLocal(&compiled)) return {};
    script.Reset(isolate_, compiled);
  }
  return script.Get(isolate_);
}

std::shared_ptr<const Instrumented> Engine::instrumented(const std::u16string& source, Watch watch) {
  auto& known = instrumented_[std::to_underlying(watch)];
  if (const auto found = known.find(source); found != known.end()) return found->second;
  if (instrumented_size_ > most_cached_source) {
    instrumented_ = {};
    instrumented_size_ = 0;
    has_overflowed_ = true;
  }
  instrumented_size_ += source.size();
  has_met_new_source_ = true;
  return known[source] = std::make_shared<Instrumented>(instrumenter_.instrument(source, watch));
}

}  // namespace loopsim::js
