#pragma once

#include <v8.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/core/trace.h"

namespace loopsim::js {

class Realm;

/// Where JavaScript stands at some instant.
struct CallSite {
  std::vector<StackFrame> stack;  ///< The program's own frames, innermost first.
  std::string callee;             ///< What the innermost of those calls, as it is written, such as `fs.readFile`.
  std::string first_argument;     ///< Of that call, if it is a name or a function that has one.
  bool is_in_library = false;     ///< The very innermost frame is not the program's.
};

/// Reads V8's stack in the user's terms. It runs no JavaScript and takes no virtual time.
class CallSites {
 public:
  explicit CallSites(Realm& realm) : realm_(realm) {}

  CallSite current();
  /// Empty unless the function is the program's own.
  StackFrame describe(v8::Local<v8::Function> function);

 private:
  struct Known {
    StackFrame frame;
    std::string callee;
    std::string first_argument;
  };

  std::optional<Known> look_up(v8::Local<v8::StackFrame> frame);
  [[nodiscard]] TracePlace place_at(v8::Local<v8::Value> script_name, int line) const;

  Realm& realm_;
  std::map<std::pair<int, int>, std::optional<Known>> known_;  // By script and offset.
};

}  // namespace loopsim::js
