#pragma once

#include <v8.h>

#include <map>
#include <memory>
#include <span>
#include <string>

#include "sim/js/counting/instrument.h"

namespace loopsim::js {

class Realm;

/// In the text as the user wrote it. Both numbers count from 1; line 0 means nowhere.
struct SourcePlace {
  std::string script;
  int line = 0;
  int column = 0;
};

/// Where a script begins in its file, as a page holds several.
struct ScriptStart {
  int lines_before = 0;
  int columns_before = 0;

  auto operator<=>(const ScriptStart&) const = default;
};

/// Compiles a program's code, instrumented, and maps places in it back. A syntax error is left pending in V8.
class Sources {
 public:
  explicit Sources(Realm& realm) : realm_(realm) {}

  v8::MaybeLocal<v8::Function> compile_function(v8::Local<v8::String> text, const std::string& name,
                                                std::span<v8::Local<v8::String>> parameters);
  v8::MaybeLocal<v8::Module> compile_module(v8::Local<v8::String> text, const std::string& name,
                                            ScriptStart start = {});
  v8::MaybeLocal<v8::Script> compile_script(v8::Local<v8::String> text, const std::string& name, ScriptStart start);
  v8::Local<v8::String> for_eval(v8::Local<v8::String> text);

  /// Takes and gives a column from 1.
  [[nodiscard]] int original_column(const std::string& script, int line, int offset, int column) const;
  [[nodiscard]] SourcePlace place_of(v8::Local<v8::Message> message) const;
  /// The text of the program's function whose instrumented text begins so, or an empty one.
  [[nodiscard]] v8::Local<v8::String> original_function(v8::Local<v8::String> beginning) const;
  /// The innermost line of the program's own code that is running.
  [[nodiscard]] SourcePlace current_place() const;
  /// Whether that code is at one of `SyntaxNotes::unseen_sizes`.
  [[nodiscard]] bool is_reading_unseen_size() const;
  [[nodiscard]] bool has(const std::string& script) const { return scripts_.contains(script); }
  /// The code that holds a place as V8 gives it, or null if the script is not the program's.
  [[nodiscard]] const Instrumented* code_at(const std::string& script, int line, int offset, int column) const;

  SourcePlace last_throw;  ///< In a browser, of anything but a new error.

 private:
  template <class Compile>
  auto compile(v8::Local<v8::String> text, const std::string& name, ScriptStart start, Compile compile_text);
  auto at_current_place(auto describe) const;

  Realm& realm_;
  std::map<std::string, std::map<ScriptStart, std::shared_ptr<const Instrumented>>> scripts_;
};

}  // namespace loopsim::js
