// Saves a context in which the library has loaded, and restores it for a run.
//
// While it loads, the library calls natives: it asks for the release, say, and sets hooks. The calls are saved with
// their answers, and each run makes them again. A run that gets another answer has no use for the saved context, and
// loads the library itself.

#include <algorithm>

#include "sim/js/library.h"
#include "sim/js/realm.h"

namespace loopsim::js {
namespace {

// What is saved beside the context, in order.
enum SavedPart : std::uint8_t { saved_loader, saved_steps, saved_questions, saved_actions };

using CallInfo = v8::FunctionCallbackInfo<v8::Value>;

/// Adds `[function, answer, ...arguments]` to a list.
void note_call(v8::Local<v8::Array> calls, v8::FunctionCallback callback, const CallInfo& info) {
  const v8::Local<v8::Context> context = info.GetIsolate()->GetCurrentContext();
  std::vector<Value> call{v8::Function::New(context, callback).ToLocalChecked(), info.GetReturnValue().Get()};
  for (int index = 0; index < info.Length(); ++index) call.push_back(info[index]);
  calls->Set(context, calls->Length(), to_js(info.GetIsolate(), call)).Check();
}

bool gets_same_answers(Realm& realm, v8::Local<v8::Array> calls) {
  const v8::Local<v8::Context> context = realm.context();
  for (std::uint32_t index = 0; index < calls->Length(); ++index) {
    const auto list = calls->Get(context, index).ToLocalChecked().As<v8::Array>();
    std::vector<Value> call(list->Length());
    for (std::uint32_t part = 0; part < call.size(); ++part) call[part] = list->Get(context, part).ToLocalChecked();
    Value answer;
    if (!realm.enter(call[0].As<v8::Function>(), std::span(call).subspan(2)).ToLocal(&answer)) return false;
    if (!answer->SameValue(call[1])) return false;
  }
  return true;
}

}  // namespace

v8::Local<v8::Context> Realm::first_context() const {
  if (!is_restored_) return v8::Context::New(isolate(), nullptr, {}, {}, {}, microtasks_.get());
  return v8::Context::FromSnapshot(isolate(), 0, {}, nullptr, {}, microtasks_.get()).ToLocalChecked();
}

v8::MaybeLocal<v8::Object> Realm::restore_library() {
  if (!std::exchange(is_restored_, false)) return {};
  const auto part = [this]<class T>(SavedPart index, std::type_identity<T>) {
    return context_->GetDataFromSnapshotOnce<T>(index).ToLocalChecked();
  };
  constexpr std::type_identity<v8::Array> list;
  if (!gets_same_answers(*this, part(saved_questions, list))) {
    context_->Exit();
    context_ = first_context();
    context_->Enter();
    idle_function_.Clear();
    instrument_context();
    return {};
  }
  if (!gets_same_answers(*this, part(saved_actions, list))) {
    throw Halt::refusal("internal error: the snapshot does not fit this run");
  }
  meter_.spend(static_cast<std::uint64_t>(part(saved_steps, std::type_identity<v8::Number>{})->Value()));
  return part(saved_loader, std::type_identity<v8::Object>{});
}

void Realm::save_library(const std::vector<std::string>& units) {
  const v8::Local<v8::Array> questions = v8::Array::New(isolate());
  const v8::Local<v8::Array> actions = v8::Array::New(isolate());
  on_native_call = [&](v8::FunctionCallback callback, const CallInfo& info) {
    if (!serves_the_loader(callback)) note_call(info[0]->IsObject() ? actions : questions, callback, info);
  };
  const v8::Local<v8::Object> loader = load_library();
  const Value steps = to_js(isolate(), meter_.steps());
  Value ids = to_js(isolate(), units);
  call_loader(loader, "preload", {&ids, 1});
  on_native_call = nullptr;

  context_->Global()->Delete(context_, to_js(isolate(), "__steps")).Check();  // Each run has its own.
  v8::SnapshotCreator& creator = engine_.creator();
  creator.SetDefaultContext(v8::Context::New(isolate()));
  creator.AddContext(context_);
  for (const Value part : std::initializer_list<Value>{loader, steps, questions, actions}) {
    creator.AddData(context_, part);
  }
}

}  // namespace loopsim::js
