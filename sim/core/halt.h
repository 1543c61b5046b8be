#pragma once

#include <string>
#include <utility>

#include "sim/core/error.h"
#include "sim/core/outcome.h"

namespace loopsim {

/// Thrown to end a run wherever it stands. The program cannot catch it, and its `finally` blocks do not run.
struct Halt {
  Ending ending;
  int exit_code;
  std::string message;
  bool has_place = false;  ///< The message starts with a line of the program.

  static Halt exit(int code) { return {Ending::exited, code, {}}; }
  static Halt until() { return {Ending::until, 0, {}}; }
  static Halt limit(std::string message) { return {Ending::limit, exit_limit, std::move(message)}; }
  static Halt refusal(std::string message) { return {Ending::refused, exit_cannot, std::move(message)}; }
};

}  // namespace loopsim
