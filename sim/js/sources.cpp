#include "sim/js/sources.h"

#include <fmt/format.h>

#include <ranges>

#include "sim/js/realm.h"

namespace loopsim::js {
namespace {

constexpr std::uint64_t steps_per_character = 15;  // Of compiling.
constexpr int deepest_library_stack = 32;

v8::Local<v8::String> to_v8(v8::Isolate* isolate, std::u16string_view text) {
  return v8::String::NewFromTwoByte(isolate, reinterpret_cast<const std::uint16_t*>(text.data()),
                                    v8::NewStringType::kNormal, static_cast<int>(text.size()))
      .ToLocalChecked();
}

std::u16string from_v8(v8::Isolate* isolate, v8::Local<v8::String> text) {
  std::u16string units(text->Length(), u'\0');
  text->WriteV2(isolate, 0, units.size(), reinterpret_cast<std::uint16_t*>(units.data()));
  return units;
}

// V8 checks that the parameters given to `new Function` end where it put their end, so they must not grow.
std::u16string with_parameters_as_given(const std::u16string& source, const std::u16string& instrumented) {
  constexpr std::u16string_view parameters_end = u"\n) {";
  const std::size_t end = source.find(parameters_end);
  const bool is_constructed = end != std::u16string::npos && source.find(u" anonymous(") <= sizeof "(async function*";
  return is_constructed ? source.substr(0, end) + instrumented.substr(instrumented.find(parameters_end)) : instrumented;
}

// A short file calls most of its functions, and each that is left until then is parsed twice.
v8::ScriptCompiler::CompileOptions eagerness_for(v8::Local<v8::String> text) {
  constexpr int short_file = 2000;
  return text->Length() <= short_file ? v8::ScriptCompiler::kEagerCompile : v8::ScriptCompiler::kNoCompileOptions;
}

// Only on a script's first line can a column be more than the offset in the script.
int columns_before_script(int offset, int column) { return std::max(column - 1 - offset, 0); }

}  // namespace

template <class Compile>
auto Sources::compile(v8::Local<v8::String> text, const std::string& name, ScriptStart start, Compile compile_text) {
  if (std::cmp_greater(text->Length(), max_source_mib << 20U) && name != realm_.steps_script) {
    throw Halt::refusal(fmt::format("{}: larger than the limit of {} MiB", name, max_source_mib));
  }
  const std::shared_ptr<const Instrumented> code =
      realm_.engine().instrumented(from_v8(realm_.isolate(), text), realm_.watch());
  decltype(compile_text(text)) compiled;
  if (code->notes.unparsed_line == 0) {
    const v8::TryCatch judged_below(realm_.isolate());
    compiled = compile_text(to_v8(realm_.isolate(), code->text));
  }
  if (compiled.IsEmpty()) {
    // V8 is the judge of the syntax, and its error is to speak of the user's own text.
    if (const auto known = scripts_.find(name); known != scripts_.end()) known->second[start] = nullptr;
    if (compile_text(text).IsEmpty()) return compiled;
    throw Halt::refusal(realm_.describe_place(name, start.lines_before + std::max(code->notes.unparsed_line, 1)) +
                        ": this code is valid, but loopsim cannot parse it to count its computation");
  }
  for (const auto& [form, line] : code->notes.forms) realm_.admit(form, realm_.describe_place(name, line));
  // The entry is compiled before the program's time begins.
  if (!scripts_.empty()) realm_.meter().spend(steps_per_character * text->Length());
  scripts_[name][start] = code;
  return compiled;
}

v8::MaybeLocal<v8::Function> Sources::compile_function(v8::Local<v8::String> text, const std::string& name,
                                                       std::span<v8::Local<v8::String>> parameters) {
  return compile(text, name, {}, [&](v8::Local<v8::String> code) {
    v8::ScriptCompiler::Source source(code, v8::ScriptOrigin(to_js(realm_.isolate(), name)));
    return v8::ScriptCompiler::CompileFunction(realm_.context(), &source, parameters.size(), parameters.data(), 0,
                                               nullptr, eagerness_for(text));
  });
}

v8::MaybeLocal<v8::Module> Sources::compile_module(v8::Local<v8::String> text, const std::string& name,
                                                   ScriptStart start) {
  return compile(text, name, start, [&](v8::Local<v8::String> code) {
    const v8::ScriptOrigin origin(to_js(realm_.isolate(), name), start.lines_before, start.columns_before, false, -1,
                                  {}, false, false,
                                  /*is_module=*/true);
    v8::ScriptCompiler::Source source(code, origin);
    return v8::ScriptCompiler::CompileModule(realm_.isolate(), &source);
  });
}

v8::MaybeLocal<v8::Script> Sources::compile_script(v8::Local<v8::String> text, const std::string& name,
                                                   ScriptStart start) {
  return compile(text, name, start, [&](v8::Local<v8::String> code) {
    v8::ScriptCompiler::Source source(
        code, v8::ScriptOrigin(to_js(realm_.isolate(), name), start.lines_before, start.columns_before));
    return v8::ScriptCompiler::Compile(realm_.context(), &source);
  });
}

// Whether this compiles depends on the caller's scope, so it cannot be tried first. Broken code goes through as it is.
v8::Local<v8::String> Sources::for_eval(v8::Local<v8::String> text) {
  const std::u16string source = from_v8(realm_.isolate(), text);
  const std::shared_ptr<const Instrumented> code = realm_.engine().instrumented(source, realm_.watch());
  if (code->notes.unparsed_line != 0) return text;
  for (const auto& [form, line] : code->notes.forms) realm_.admit(form, "in evaluated code");
  return to_v8(realm_.isolate(), with_parameters_as_given(source, code->text));
}

const Instrumented* Sources::code_at(const std::string& script, int line, int offset, int column) const {
  const auto found = scripts_.find(script);
  if (found == scripts_.end()) return nullptr;
  const auto next = found->second.upper_bound({line - 1, columns_before_script(offset, column)});
  return next == found->second.begin() ? nullptr : std::prev(next)->second.get();
}

int Sources::original_column(const std::string& script, int line, int offset, int column) const {
  const Instrumented* code = code_at(script, line, offset, column);
  if (code == nullptr) return column;
  return columns_before_script(offset, column) + static_cast<int>(code->original_column(offset, column - 1)) + 1;
}

v8::Local<v8::String> Sources::original_function(v8::Local<v8::String> beginning) const {
  const std::u16string sought = from_v8(realm_.isolate(), beginning);
  for (const auto& code : scripts_ | std::views::values | std::views::join | std::views::values) {
    if (const auto text = code ? code->original_function(sought) : std::nullopt) return to_v8(realm_.isolate(), *text);
  }
  return v8::String::Empty(realm_.isolate());
}

SourcePlace Sources::place_of(v8::Local<v8::Message> message) const {
  if (message.IsEmpty() || !message->GetScriptResourceName()->IsString()) return {};
  auto script = from_js<std::string>(realm_.isolate(), message->GetScriptResourceName());
  const int line = message->GetLineNumber(realm_.context()).FromMaybe(0);
  const int column = original_column(script, line, message->GetStartPosition(), message->GetStartColumn() + 1);
  return {std::move(script), line, column};
}

auto Sources::at_current_place(auto describe) const {
  v8::Isolate* isolate = realm_.isolate();
  const v8::HandleScope scope(isolate);
  const v8::Local<v8::StackTrace> stack = v8::StackTrace::CurrentStackTrace(isolate, deepest_library_stack);
  for (int index = 0; index < stack->GetFrameCount(); ++index) {
    const v8::Local<v8::StackFrame> frame = stack->GetFrame(isolate, index);
    if (frame->GetScriptName().IsEmpty()) continue;
    auto script = from_js<std::string>(isolate, frame->GetScriptName());
    if (!scripts_.contains(script)) continue;
    return describe(script, frame->GetLineNumber(), frame->GetSourcePosition(), frame->GetColumn());
  }
  return decltype(describe("", 0, 0, 0)){};
}

SourcePlace Sources::current_place() const {
  return at_current_place([this](const std::string& script, int line, int offset, int column) {
    return SourcePlace{script, line, original_column(script, line, offset, column)};
  });
}

bool Sources::is_reading_unseen_size() const {
  return at_current_place([this](const std::string& script, int line, int offset, int column) {
    const Instrumented* code = code_at(script, line, offset, column);
    return code != nullptr && code->has_unseen_size_at(offset);
  });
}

}  // namespace loopsim::js
