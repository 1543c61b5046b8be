#include "sim/js/tracing/call_sites.h"

#include <algorithm>
#include <charconv>

#include "sim/js/realm.h"

namespace loopsim::js {
namespace {

constexpr int deepest_stack = 48;
constexpr std::size_t longest_name = 60;

bool is_in_name(char16_t unit) { return unit > 0x7f || std::isalnum(unit) != 0 || unit == '_' || unit == '$'; }

/// The name at the start of the text, with any dots in it.
std::u16string_view take_name(std::u16string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(u" \t\r\n"), text.size()));
  const std::u16string_view name(text.begin(),
                                 std::ranges::find_if(text, [](char16_t c) { return !is_in_name(c) && c != '.'; }));
  text.remove_prefix(name.size());
  return name;
}

/// V8 places a call at the last name before its arguments. Gives the callee, and the first argument's name.
std::pair<std::u16string_view, std::u16string_view> read_call(std::u16string_view code, std::size_t offset) {
  if (offset >= code.size()) return {};
  while (offset > 0 && (is_in_name(code[offset - 1]) || code[offset - 1] == '.')) --offset;
  std::u16string_view rest = code.substr(offset);
  std::u16string_view callee = take_name(rest);
  if (callee == u"new") callee = take_name(rest);
  if (!rest.starts_with('(')) return {};
  callee.remove_prefix(std::min(callee.find_first_not_of('.'), callee.size()));
  rest.remove_prefix(1);
  std::u16string_view argument = take_name(rest);
  if (argument == u"async") argument = take_name(rest);
  if (argument == u"function") return {callee, take_name(rest)};
  const bool is_whole =
      (rest.starts_with(')') || rest.starts_with(',')) && argument != u"null" && argument != u"undefined";
  return {callee, is_whole ? argument : u""};
}

std::string percent_decoded(std::string_view url) {
  std::string path;
  for (std::size_t index = 0; index < url.size(); ++index) {
    unsigned char byte = url[index];
    const char* digits = url.data() + index + 1;
    if (byte == '%' && index + 2 < url.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2)
      index += 2;
    path += static_cast<char>(byte);
  }
  return path;
}

std::string file_of(std::string script, const Program& program) {
  for (const std::string_view root : {"file://", "http://localhost/"}) {
    if (script.starts_with(root))
      script = percent_decoded(script.substr(0, script.find_first_of("?#")).substr(root.size()));
  }
  const std::string folder = program.file.parent_path() / "";
  if (script.starts_with(folder)) script.erase(0, folder.size());
  const bool is_piped = program.piped && (script == "[stdin]" || script == "[eval1]");  // Node's names for it.
  return script.empty() || is_piped ? program.file.filename().native() : script;
}

}  // namespace

CallSite CallSites::current() {
  v8::Isolate* isolate = realm_.isolate();
  const v8::HandleScope scope(isolate);
  const v8::Local<v8::StackTrace> stack = v8::StackTrace::CurrentStackTrace(isolate, deepest_stack);
  CallSite site;
  for (int index = 0; index < stack->GetFrameCount(); ++index) {
    const v8::Local<v8::StackFrame> frame = stack->GetFrame(isolate, index);
    const auto [entry, is_new] = known_.try_emplace({frame->GetScriptId(), frame->GetSourcePosition()});
    if (is_new) entry->second = look_up(frame);
    const std::optional<Known>& known = entry->second;
    if (index == 0) site.is_in_library = !known;
    if (!known) continue;
    if (site.stack.empty()) {
      site.callee = known->callee;
      site.first_argument = known->first_argument;
    }
    site.stack.push_back(known->frame);
  }
  return site;
}

std::optional<CallSites::Known> CallSites::look_up(v8::Local<v8::StackFrame> frame) {
  v8::Isolate* isolate = realm_.isolate();
  const int line = frame->GetLineNumber();
  TracePlace place = place_at(frame->GetScriptName(), line);
  if (place.line == 0) return std::nullopt;
  const auto utf8 = [isolate](std::u16string_view text) {
    const auto* units = reinterpret_cast<const std::uint16_t*>(text.data());
    const auto length = static_cast<int>(std::min(text.size(), longest_name));
    return from_js<std::string>(isolate, v8::String::NewFromTwoByte(isolate, units, {}, length).ToLocalChecked());
  };
  const Instrumented* code = realm_.sources().code_at(from_js<std::string>(isolate, frame->GetScriptName()), line,
                                                      frame->GetSourcePosition(), frame->GetColumn());
  if (code == nullptr) return std::nullopt;
  auto [callee, argument] = read_call(code->text, frame->GetSourcePosition());
  // In a page, a scenario's steps reach Web Workers through a stand-in for Node's module.
  for (const std::u16string_view owner : {u"worker_threads.", u"parentPort."}) {
    if (realm_.is_browser() && realm_.program.steps && callee.starts_with(owner)) callee.remove_prefix(owner.size());
  }
  std::string function =
      frame->GetFunctionName().IsEmpty() ? "" : from_js<std::string>(isolate, frame->GetFunctionName());
  // V8 makes such a name up from the code around a function that has none, which is right only for an assignment.
  if (function.contains('.') && !function.substr(function.rfind('.')).starts_with(".on")) function.clear();
  return Known{{std::move(function), std::move(place)}, utf8(callee), utf8(argument)};
}

StackFrame CallSites::describe(v8::Local<v8::Function> function) {
  TracePlace place = place_at(function->GetScriptOrigin().ResourceName(), function->GetScriptLineNumber() + 1);
  if (place.line == 0) return {};
  return {from_js<std::string>(realm_.isolate(), function->GetName()), std::move(place)};
}

TracePlace CallSites::place_at(v8::Local<v8::Value> script_name, int line) const {
  if (script_name.IsEmpty() || !script_name->IsString()) return {};
  const auto script = from_js<std::string>(realm_.isolate(), script_name);
  if (!realm_.sources().has(script)) return {};
  if (const StepOrigin* step = realm_.step_at(script, line))
    return {realm_.program.file.filename(), step->line, step->name};
  if (realm_.program.steps && script == realm_.steps_script) return {};
  return {file_of(script, realm_.program), line, {}};
}

}  // namespace loopsim::js
