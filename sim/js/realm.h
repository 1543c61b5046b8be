#pragma once

#include <v8.h>

#include <array>
#include <functional>
#include <optional>
#include <span>

#include "sim/js/convert.h"
#include "sim/js/counting/step_meter.h"
#include "sim/js/engine.h"
#include "sim/js/es_modules.h"
#include "sim/js/sources.h"
#include "sim/loop/run_request.h"
#include "sim/loop/tasks.h"

namespace loopsim::js {

class Tracer;

/// One function of a binding: `{"name", js::native<function>}`.
struct Native {
  std::string_view name;
  v8::FunctionCallback callback;
};

using Binding = std::span<const Native>;

/// A function of our library that C++ calls. sim/js/lib/bindings/realm.d.ts has the signatures, under these names.
enum class Hook : std::uint8_t {
  formatStack,
  trackRejection,
  importDynamically,
  fillImportMeta,
  evaluateSynthetic,
  reportRejections,
  handleUncaught,
  runMain,
  runCallback,
  runResult,
  runTimers,
  fetchTimers,
  runImmediate,
  emitBeforeExit,
  emitExit,
  exitCode,
  deliverInput,
  placeOfWait,
  count,
};

/// A fresh JavaScript world for one run: a context, its microtask queue, and the one way into it.
///
/// A run ends with a Halt, which must not unwind through V8. So C++ that JavaScript calls runs under `attempt`, which
/// catches the Halt, keeps it and terminates the JavaScript. Once V8 has returned, `return_to_loop` throws it again.
class Realm {
 public:
  /// The engine's isolate must be entered, with a handle scope open, for as long as the realm lives.
  Realm(Engine& engine, Clock& clock, const RunRequest& request, const Limits& limits);
  Realm(const Realm&) = delete;
  Realm& operator=(const Realm&) = delete;
  virtual ~Realm();

  static void install_callbacks(v8::Isolate* isolate);
  static Realm& of(v8::Isolate* isolate) { return *static_cast<Realm*>(isolate->GetData(0)); }
  /// The realm that this thread is running, if any.
  static Realm* running();

  [[nodiscard]] v8::Isolate* isolate() const { return engine_.isolate(); }
  /// The one that is running, where `add_context` has made others.
  [[nodiscard]] v8::Local<v8::Context> context() const { return isolate()->GetCurrentContext(); }
  [[nodiscard]] Engine& engine() const { return engine_; }
  [[nodiscard]] Clock& clock() const { return clock_; }
  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] const Limits& limits() const { return limits_; }
  Sources& sources() { return sources_; }
  EsModules& modules() { return modules_; }
  StepMeter& meter() { return meter_; }
  /// Null unless the run is traced.
  [[nodiscard]] Tracer* tracer() const { return tracer_.get(); }
  [[nodiscard]] Watch watch() const;
  /// Null unless they are watched.
  [[nodiscard]] Decisions* decisions() const;
  /// The program is to see a finer time than `Date` gives, which it may not have read from the clock itself.
  void note_fine_time();
  /// What the realm's loop reports to, so that its events get the program's names and lines.
  [[nodiscard]] TraceSink* trace_sink() const;

  [[nodiscard]] bool is_browser() const { return is_browser_; }
  virtual Tasks& tasks() = 0;
  /// A binding that only this runtime has.
  [[nodiscard]] virtual std::optional<Binding> own_binding(std::string_view name) const = 0;

  /// Another global object, on the same microtask queue and of the same origin.
  v8::Local<v8::Context> add_context();
  /// Loads the library into the context that is running, unless that came with it, and starts it. Throws Halt.
  void boot();
  /// In place of a run: loads the library and these further files of it, for the engine's snapshot. Throws Halt.
  void save_library(const std::vector<std::string>& units);
  /// Takes the hooks that the object has.
  void set_hooks(v8::Local<v8::Object> hooks);

  /// Enters JavaScript from the loop. Gives nothing if it threw, and keeps the exception. Throws Halt.
  v8::MaybeLocal<v8::Value> enter(v8::Local<v8::Function> function, std::span<Value> arguments = {});
  v8::MaybeLocal<v8::Value> enter(Hook hook, std::span<Value> arguments = {});
  /// The same, for a hook that clears the async context itself. See bindings/continuation.cpp.
  v8::MaybeLocal<v8::Value> enter_keeping_context(Hook hook, std::span<Value> arguments);
  /// Enters the library from a loop callback.
  Completion call(Hook hook, std::span<Value> arguments = {});
  Completion call(Hook hook, std::uint32_t slot);
  /// A loop callback that calls the hook with a slot of the library's table of waiting work.
  Callback callback_for(Hook hook, std::uint32_t slot);
  /// What the last entry threw, and the script, line and column where it did so.
  std::array<Value, 4> take_exception();

  /// Calls a hook from a callback of V8's, leaving an exception to V8.
  v8::MaybeLocal<v8::Value> call_back(Hook hook, std::initializer_list<Value> arguments);

  /// Calls a function from a binding, with more stack than the program has.
  void call_with_spare_stack(v8::Local<v8::Function> function);

  void enqueue_microtask(v8::Local<v8::Function> job);
  /// Throws Halt.
  void drain_microtasks();

  /// Runs the body of a binding. After a Halt, not one more statement of the program runs.
  template <class Action>
  [[gnu::always_inline]] void guard(Action action) {
    if (!attempt(action)) return unwind_now();
    // After a slow one, the watchdog may end the JavaScript before an interrupt has found the line.
    if (engine_.is_alarmed()) [[unlikely]]
      note_place();
  }

  /// What a program gets when it looks at the clock, which takes a little time.
  Instant read_clock(Duration resolution = {});
  /// The same for the library, which says what kind of look it is.
  Instant read_clock_as(Look look, Duration resolution = {});
  /// What the program's clock says, in milliseconds since 1970.
  std::int64_t read_date();
  [[nodiscard]] std::int64_t start_date() const;
  /// How many days the seed picks that from.
  static constexpr std::uint32_t dates = 3650;

  /// Throws Halt if the runtime would not run the syntax as V8 does.
  virtual void admit(SyntaxForm form, const std::string& place) const = 0;
  /// A place in the program, as the user knows it.
  [[nodiscard]] std::string describe_place(const std::string& script, int line) const;
  /// The step behind a line, if the script is a lowered scenario.
  [[nodiscard]] const StepOrigin* step_at(const std::string& script, int line) const;

  /// Throws Halt at the limit on memory, where V8's own `ArrayBuffer::New` would end the process.
  v8::Local<v8::ArrayBuffer> buffer_of(std::string_view bytes);

  void print(Stream stream, std::string_view bytes);

  /// The innermost line of the program that is running, as the user knows it. Empty if there is none.
  [[nodiscard]] std::string current_place() const;
  /// Keeps that, if there is one, for a limit that is reached while none of the program's code is running.
  bool note_place();
  /// The same, for if the array buffer that is being made cannot be had.
  void note_place_of_buffer() { place_of_buffer_ = current_place(); }
  /// For V8's interrupt, after the engine's alarm.
  void take_interrupt();
  /// For when V8 is about to end the process.
  void report_fatal_error(bool may_ask_for_place);

  const RunRequest& request;
  threads::Thread& thread;
  const Program& program;
  /// What stack frames call the lowered scenario: its path, or its URL if it is an ES module.
  std::string steps_script;
  /// Set only while the library is being saved.
  std::function<void(v8::FunctionCallback, const v8::FunctionCallbackInfo<v8::Value>&)> on_native_call;

 protected:
  /// For a Halt that has come out of the loop: a limit gets the line that kept the program going.
  void add_place(Halt& halt);

  bool has_rejection_news = false;  ///< Set when a promise is rejected with no handler, or handled late.

 private:
  template <class Action>
  [[gnu::always_inline]] bool attempt(Action action) {
    if (halt_) return false;
    try {
      catch_up();
      action();
      return true;
    } catch (...) {
      terminate_by_what_was_thrown();
    }
    return false;
  }

  void catch_up() {
    if (engine_.is_alarmed()) [[unlikely]]
      heed_alarm();
    meter_.settle();
  }

  [[nodiscard]] v8::Local<v8::Context> first_context() const;
  v8::MaybeLocal<v8::Value> try_call(v8::Local<v8::Function> function, std::span<Value> arguments);
  void clear_context() const { isolate()->SetContinuationPreservedEmbedderData(v8::Undefined(isolate())); }
  void instrument_context();
  // These two give what internal/loader exports.
  v8::Local<v8::Object> load_library();
  v8::MaybeLocal<v8::Object> restore_library();
  void call_loader(v8::Local<v8::Object> loader, std::string_view function, std::span<Value> arguments = {});
  [[noreturn]] void fail_to_start();
  [[nodiscard]] std::optional<std::string> broken_limit() const;
  void heed_alarm();
  void terminate(Halt halt);
  void terminate_by_what_was_thrown();
  void unwind_now();
  void return_to_loop();
  [[nodiscard]] std::string out_of_memory_message() const;

  Output& output_;
  Engine& engine_;
  Clock& clock_;
  const World& world_;
  bool is_browser_;
  const Limits& limits_;
  std::unique_ptr<v8::MicrotaskQueue> microtasks_;
  bool is_restored_;  ///< The context came from the snapshot, and has not been started yet.
  v8::Local<v8::Context> context_;
  v8::Local<v8::Function> idle_function_;
  std::uintptr_t stack_limit_;
  StepMeter meter_;
  Sources sources_{*this};
  EsModules modules_{*this};
  std::unique_ptr<Tracer> tracer_;
  std::array<v8::Global<v8::Function>, std::to_underlying(Hook::count)> hooks_;
  v8::Global<v8::Value> exception_;
  v8::Global<v8::Message> exception_place_;
  std::optional<Halt> halt_;
  std::string noted_place_;
  std::string place_of_buffer_;
  std::uint64_t printed_ = 0;
  bool has_printed_ = false;
};

}  // namespace loopsim::js
