#include "sim/js/library.h"

namespace loopsim::js {
namespace {

void set_hooks(Realm& realm, v8::Local<v8::Object> hooks) { realm.set_hooks(hooks); }

void with_spare_stack(Realm& realm, v8::Local<v8::Function> action) { realm.call_with_spare_stack(action); }

std::uint64_t steps_so_far(Realm& realm) { return realm.meter().steps(); }

v8::MaybeLocal<v8::RegExp> limited_regexp(Realm& realm, v8::Local<v8::String> source, const std::string& letters,
                                          std::uint32_t backtracks) {
  using enum v8::RegExp::Flags;
  int flags = kNone;
  for (const auto& [letter, flag] :
       {std::pair{'i', kIgnoreCase}, {'m', kMultiline}, {'s', kDotAll}, {'u', kUnicode}, {'v', kUnicodeSets}}) {
    if (letters.contains(letter)) flags |= flag;
  }
  return v8::RegExp::NewWithBacktrackLimit(realm.context(), source, static_cast<v8::RegExp::Flags>(flags), backtracks);
}

int original_column(Realm& realm, const std::string& script, int line, int offset, int column) {
  return realm.sources().original_column(script, line, offset, column);
}

Value original_function(Realm& realm, v8::Local<v8::String> beginning) {
  return realm.sources().original_function(beginning);
}

std::vector<Value> as_values(v8::Isolate* isolate, const SourcePlace& place) {
  return {to_js(isolate, place.script), to_js(isolate, place.line), to_js(isolate, place.column)};
}

std::vector<Value> place_of_error(Realm& realm, Value error) {
  return as_values(realm.isolate(), realm.sources().place_of(v8::Exception::CreateMessage(realm.isolate(), error)));
}

std::vector<Value> place_of_last_throw(Realm& realm) { return as_values(realm.isolate(), realm.sources().last_throw); }

void note_library_throw(Realm& realm) { realm.sources().last_throw = realm.sources().current_place(); }

void name_steps_script(Realm& realm, const std::string& script) { realm.steps_script = script; }

std::optional<std::vector<Value>> step_at(Realm& realm, const std::string& script, int line) {
  const StepOrigin* step = realm.step_at(script, line);
  if (step == nullptr) return std::nullopt;
  v8::Isolate* isolate = realm.isolate();
  return {{to_js(isolate, step->name), to_js(isolate, step->line), to_js(isolate, step->column)}};
}

v8::MaybeLocal<v8::String> describe(Realm& realm, Value value) { return value->ToDetailString(realm.context()); }

void refuse(Realm&, const std::string& message) { throw Halt::refusal(message); }

std::string current_place(Realm& realm) { return realm.current_place(); }
bool is_reading_unseen_size(Realm& realm) { return realm.sources().is_reading_unseen_size(); }

std::vector<Value> calling_scripts(Realm& realm, int most) {
  v8::Isolate* isolate = realm.isolate();
  const v8::Local<v8::StackTrace> stack = v8::StackTrace::CurrentStackTrace(isolate, most);
  std::vector<Value> names;
  for (int index = 0; index < stack->GetFrameCount(); ++index) {
    const v8::Local<v8::String> name = stack->GetFrame(isolate, index)->GetScriptName();
    names.emplace_back(name.IsEmpty() ? v8::String::Empty(isolate) : name);
  }
  return names;
}

std::size_t words_in(Realm&, Value value) { return value->IsBigInt() ? value.As<v8::BigInt>()->WordCount() : 0; }

}  // namespace

Binding realm_binding() {
  static constexpr auto natives = std::to_array<Native>({
      {"compileBuiltin", native<compile_builtin>},
      {"setHooks", native<set_hooks>},
      {"withSpareStack", native<with_spare_stack>},
      {"stepsSoFar", native<steps_so_far>},
      {"limitedRegExp", native<limited_regexp>},
      {"originalColumn", native<original_column>},
      {"originalFunction", native<original_function>},
      {"placeOfError", native<place_of_error>},
      {"placeOfLastThrow", native<place_of_last_throw>},
      {"noteThrow", native<note_library_throw>},
      {"nameStepsScript", native<name_steps_script>},
      {"stepAt", native<step_at>},
      {"describe", native<describe>},
      {"refuse", native<refuse>},
      {"currentPlace", native<current_place>},
      {"isReadingUnseenSize", native<is_reading_unseen_size>},
      {"callingScripts", native<calling_scripts>},
      {"wordsIn", native<words_in>},
  });
  return natives;
}

}  // namespace loopsim::js
