#include "sim/js/realm.h"

#include <fmt/format.h>

#include "sim/js/library.h"
#include "sim/js/native.h"
#include "sim/js/tracing/tracer.h"
#include "sim/threads/group.h"

namespace loopsim::js {
namespace {

constexpr auto hook_names = std::to_array<std::string_view>(
    {"formatStack", "trackRejection", "importDynamically", "fillImportMeta", "evaluateSynthetic", "reportRejections",
     "handleUncaught", "runMain", "runCallback", "runResult", "runTimers", "fetchTimers", "runImmediate",
     "emitBeforeExit", "emitExit", "exitCode", "deliverInput", "placeOfWait"});
static_assert(hook_names.size() == std::to_underlying(Hook::count));

constexpr std::uintptr_t stack_size = std::uintptr_t{984} << 10;  // Node's.

// A top-level const is seen by all code, yet is no property of the global object.
constexpr std::string_view meter_script = "const __steps = __meter; delete this.__meter; () => {}";
// A const could not be taken out of a snapshot again, as a property can.
constexpr std::string_view passing_meter_script = meter_script.substr(meter_script.find("__steps"));

std::int64_t real_date(Duration ago) {
  using namespace std::chrono;
  return floor<milliseconds>(system_clock::now().time_since_epoch() - ago).count();
}

// `guard` has settled the meter before any of these runs.
void refill(Realm&) {}
void begin_wait(Realm& realm, bool does_work) { realm.meter().begin_wait(does_work); }
void keep_readings(Realm& realm) { realm.meter().keep_readings(); }
void begin_own_wait(Realm& realm) { realm.meter().begin_own_wait(); }
void note_throw(Realm& realm) {
  if (realm.is_browser()) realm.sources().last_throw = realm.sources().current_place();
}
void wait(Realm& realm, std::int32_t steps) { realm.meter().wait(steps); }

}  // namespace

Realm::Realm(Engine& engine, Clock& clock, const RunRequest& run_request, const Limits& limits)
    : request(run_request),
      thread(*request.thread),
      program(request.program),
      output_(request.output),
      engine_(engine),
      clock_(clock),
      world_(request.world),
      is_browser_(request.profile.is_browser()),
      limits_(limits),
      microtasks_(v8::MicrotaskQueue::New(isolate(), v8::MicrotasksPolicy::kExplicit)),
      is_restored_(engine.snapshot().is_ready()),
      context_(first_context()),
      stack_limit_(reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) - stack_size),
      meter_(clock, world_.costs, limits.steps, [this] { return note_place(); }) {
  isolate()->SetData(0, this);
  isolate()->SetStackLimit(stack_limit_);  // From here, so that the depth does not depend on who called us.
  context_->Enter();
  instrument_context();
  if (thread.number() != 0) meter_.keep_pace_by([this] { thread.keep_pace(); });
  if (request.trace != nullptr) tracer_ = std::make_unique<Tracer>(*this, *request.trace, limits.callbacks);
}

Watch Realm::watch() const {
  const threads::RaceProbe* probe = thread.group().race_probe;
  if (probe != nullptr && probe->watches_elements()) return Watch::shared_elements;
  return decisions() != nullptr ? Watch::decisions : Watch::nothing;
}

Decisions* Realm::decisions() const { return thread.group().decisions; }

void Realm::note_fine_time() {
  clock_.time_matters = true;
  if (Chooser* chooser = clock_.timeline().chooser()) chooser->note_look(Look::reading);
  if (Decisions* watched = decisions()) watched->has_fine_times = true;
}

TraceSink* Realm::trace_sink() const { return tracer_.get(); }

Realm::~Realm() {
  tracer_.reset();
  isolate()->CancelTerminateExecution();
  context_->Exit();
  if (!engine_.snapshot().is_to_be_made()) context_->DetachGlobal();
  isolate()->ClearKeptObjects();
  clear_context();
  isolate()->SetData(0, nullptr);
}

Realm* Realm::running() {
  v8::Isolate* isolate = v8::Isolate::TryGetCurrent();
  return isolate != nullptr ? static_cast<Realm*>(isolate->GetData(0)) : nullptr;
}

void Realm::install_callbacks(v8::Isolate* isolate) {
  isolate->SetPrepareStackTraceCallback([](v8::Local<v8::Context> context, Value error, v8::Local<v8::Array> sites) {
    return of(context->GetIsolate()).call_back(Hook::formatStack, {error, sites});
  });
  isolate->SetPromiseRejectCallback([](v8::PromiseRejectMessage message) {
    Realm& realm = *running();
    const v8::TryCatch no_room_on_the_stack(realm.isolate());
    const Value value = message.GetValue().IsEmpty() ? Value(v8::Undefined(realm.isolate())) : message.GetValue();
    realm.has_rejection_news = true;
    realm.call_back(Hook::trackRejection, {to_js(realm.isolate(), +message.GetEvent()), message.GetPromise(), value});
  });
  isolate->SetModifyCodeGenerationFromStringsCallback([](v8::Local<v8::Context> context, Value source, bool) {
    Realm& realm = of(context->GetIsolate());
    v8::ModifyCodeGenerationFromStringsResult result{.codegen_allowed = true};
    if (source->IsString())
      realm.attempt([&] { result.modified_source = realm.sources_.for_eval(source.As<v8::String>()); });
    return result;
  });
  EsModules::install_callbacks(isolate);
}

void Realm::instrument_context() {
  context()->AllowCodeGenerationFromStrings(false);  // So that V8 asks us, and eval's code is instrumented too.
  static constexpr auto natives = std::to_array<Native>({{"refill", native<refill>},
                                                         {"beginWait", native<begin_wait>},
                                                         {"keepReadings", native<keep_readings>},
                                                         {"ownWait", native<begin_own_wait>},
                                                         {"noteThrow", native<note_throw>},
                                                         {"wait", native<wait>}});
  const auto shared = [&](auto* memory) {
    auto store = v8::ArrayBuffer::NewBackingStore(memory, sizeof *memory, v8::BackingStore::EmptyDeleter, nullptr);
    return v8::ArrayBuffer::New(isolate(), std::move(store));
  };
  const auto define = [&](v8::Local<v8::Object> owner, std::string_view name, Value value) {
    owner->CreateDataProperty(context(), to_key(isolate(), name), value).Check();
  };
  const v8::Local<v8::Object> meter = v8::Int32Array::New(shared(meter_.fuel()), 0, 1);
  add_natives(context(), meter, natives);
  if (decisions() != nullptr) define(meter, "decisions", shared(decisions()));
  if (watch() == Watch::shared_elements) define(meter, "watchesElements", v8::True(isolate()));
  define(context()->Global(), "__meter", meter);
  const std::string_view text = engine_.snapshot().is_to_be_made() ? passing_meter_script : meter_script;
  const auto script = engine_.library_script("internal/meter", text).ToLocalChecked()->BindToCurrentContext();
  const auto idle = script->Run(context()).ToLocalChecked().As<v8::Function>();
  if (idle_function_.IsEmpty()) idle_function_ = idle;
}

v8::Local<v8::Context> Realm::add_context() {
  const auto added = v8::Context::New(isolate(), nullptr, {}, {}, {}, microtasks_.get());
  added->SetSecurityToken(context_->GetSecurityToken());
  const v8::Context::Scope entered(added);
  instrument_context();
  return added;
}

void Realm::boot() {
  tasks().on_nearing_limit = [this] { meter_.seek_place(); };
  v8::Local<v8::Object> loader;
  if (!restore_library().ToLocal(&loader)) loader = load_library();
  call_loader(loader, "start");
}

v8::Local<v8::Object> Realm::load_library() {
  v8::Local<v8::Function> binding;
  v8::Local<v8::Function> loader;
  if (binding_function(*this).ToLocal(&binding) && compile_builtin(*this, "internal/loader").ToLocal(&loader)) {
    const Value none = v8::Undefined(isolate());
    std::array<Value, 5> arguments{v8::Object::New(isolate()), none, none, binding, context()->Global()};
    if (!enter(loader, arguments).IsEmpty()) return arguments[0].As<v8::Object>();
  }
  fail_to_start();
}

void Realm::call_loader(v8::Local<v8::Object> loader, std::string_view function, std::span<Value> arguments) {
  const Value found = loader->Get(context(), to_js(isolate(), function)).ToLocalChecked();
  if (enter(found.As<v8::Function>(), arguments).IsEmpty()) fail_to_start();
}

void Realm::fail_to_start() {
  const auto [error, script, line, column] = take_exception();
  const auto text = [this](Value value) { return from_js<std::string>(isolate(), value); };
  throw Halt::refusal(fmt::format("internal error while starting: {} ({}:{})", text(error), text(script), text(line)));
}

Completion Realm::call(Hook hook, std::span<Value> arguments) {
  const v8::HandleScope scope(isolate());
  return enter(hook, arguments).IsEmpty() ? Completion::threw : Completion::returned;
}

Completion Realm::call(Hook hook, std::uint32_t slot) {
  const v8::HandleScope scope(isolate());
  Value argument = v8::Integer::NewFromUnsigned(isolate(), slot);
  return enter(hook, {&argument, 1}).IsEmpty() ? Completion::threw : Completion::returned;
}

Callback Realm::callback_for(Hook hook, std::uint32_t slot) {
  return [this, hook, slot] { return call(hook, slot); };
}

void Realm::print(Stream stream, std::string_view bytes) {
  thread.sync_output();
  if (stream == Stream::out) clock_.check_end();
  printed_ += bytes.size();
  if (printed_ > limits_.output_mb << 20) {
    throw Halt::limit(fmt::format(
        "the program printed more than {} MB; end the run with --until, or raise --max-output", limits_.output_mb));
  }
  tasks().trace(stream == Stream::out ? TraceEvent::Kind::output : TraceEvent::Kind::error_output, {}, bytes);
  thread.write(output_, stream, bytes);
  const bool sets_up_stream = !std::exchange(has_printed_, true) && !is_browser_;
  clock().spend(sets_up_stream ? world().costs.first_output : world().costs.output);
}

const StepOrigin* Realm::step_at(const std::string& script, int line) const {
  if (!program.steps || script != steps_script || line < 1 || std::cmp_greater(line, program.steps->origins.size())) {
    return nullptr;
  }
  const StepOrigin& origin = program.steps->origins[line - 1];
  return origin.name.empty() ? nullptr : &origin;
}

std::string Realm::describe_place(const std::string& script, int line) const {
  if (const StepOrigin* step = step_at(script, line)) {
    return fmt::format("{}:{}:{}: {}", program.file.native(), step->line, step->column, step->name);
  }
  return script == steps_script ? program.file.native() : fmt::format("{}:{}", script, line);
}

void Realm::set_hooks(v8::Local<v8::Object> hooks) {
  for (std::size_t index = 0; index < hook_names.size(); ++index) {
    Value hook;
    if (hooks->Get(context_, to_key(isolate(), hook_names[index])).ToLocal(&hook) && hook->IsFunction()) {
      hooks_[index].Reset(isolate(), hook.As<v8::Function>());
    }
  }
}

v8::MaybeLocal<v8::Value> Realm::try_call(v8::Local<v8::Function> function, std::span<Value> arguments) {
  const v8::TryCatch caught(isolate());
  const auto result =
      function->Call(context_, v8::Undefined(isolate()), static_cast<int>(arguments.size()), arguments.data());
  return_to_loop();
  if (result.IsEmpty()) {
    exception_.Reset(isolate(), caught.Exception());
    exception_place_.Reset(isolate(), caught.Message());
  }
  return result;
}

v8::MaybeLocal<v8::Value> Realm::enter(v8::Local<v8::Function> function, std::span<Value> arguments) {
  const auto result = try_call(function, arguments);
  if (!result.IsEmpty()) clear_context();
  return result;
}

v8::MaybeLocal<v8::Value> Realm::enter_keeping_context(Hook hook, std::span<Value> arguments) {
  return try_call(hooks_[std::to_underlying(hook)].Get(isolate()), arguments);
}

v8::MaybeLocal<v8::Value> Realm::enter(Hook hook, std::span<Value> arguments) {
  return enter(hooks_[std::to_underlying(hook)].Get(isolate()), arguments);
}

std::array<Value, 4> Realm::take_exception() {
  const auto [script, line, column] = sources_.place_of(exception_place_.Get(isolate()));
  return {exception_.Get(isolate()), to_js(isolate(), script), to_js(isolate(), line), to_js(isolate(), column)};
}

v8::MaybeLocal<v8::Value> Realm::call_back(Hook hook, std::initializer_list<Value> arguments) {
  const v8::Global<v8::Function>& function = hooks_[std::to_underlying(hook)];
  if (function.IsEmpty()) return Value(v8::Undefined(isolate()));
  return function.Get(isolate())->Call(context_, v8::Undefined(isolate()), static_cast<int>(arguments.size()),
                                       const_cast<Value*>(arguments.begin()));
}

void Realm::call_with_spare_stack(v8::Local<v8::Function> function) {
  isolate()->SetStackLimit(stack_limit_ - stack_size);
  std::ignore = function->Call(context_, v8::Undefined(isolate()), 0, nullptr);
  isolate()->SetStackLimit(stack_limit_);
}

void Realm::enqueue_microtask(v8::Local<v8::Function> job) {
  if (tracer_) return tracer_->enqueue_microtask(*microtasks_, job);
  microtasks_->EnqueueMicrotask(isolate(), job);
}

[[gnu::flatten]] void Realm::drain_microtasks() {
  microtasks_->PerformCheckpoint(isolate());
  return_to_loop();
}

void Realm::return_to_loop() {
  if (halt_) throw Halt(*halt_);
  catch_up();
}

// V8 notices a termination only on entering a function or going round a loop.
void Realm::unwind_now() {
  isolate()->TerminateExecution();
  std::ignore = idle_function_->Call(context_, v8::Undefined(isolate()), 0, nullptr);
}

std::int64_t Realm::start_date() const {
  using namespace std::chrono;
  if (clock_.is_real()) return real_date(clock_.now());
  return duration_cast<milliseconds>(
             (sys_days(2025y / January / 1) + days((world_.seed + dates - 1) % dates)).time_since_epoch())
      .count();
}

Instant Realm::read_clock(Duration resolution) {
  if (resolution == Duration{} && decisions() != nullptr) decisions()->has_fine_times = true;
  return read_clock_as(Look::reading, resolution);
}

Instant Realm::read_clock_as(Look look, Duration resolution) {
  const Look in_loop = meter_.note_clock_read();
  clock_.spend(world_.costs.clock_read);
  clock_.note_reading(resolution);
  return clock_.show(look == Look::reading ? in_loop : look);
}

std::int64_t Realm::read_date() {
  Instant shown = clock_.now();
  attempt([&] { shown = read_clock(std::chrono::milliseconds(1)); });
  if (clock_.is_real()) return real_date({});
  return start_date() + std::chrono::floor<std::chrono::milliseconds>(shown).count();
}

}  // namespace loopsim::js
