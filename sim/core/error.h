#pragma once

#include <stdexcept>

namespace loopsim {

/// loopsim's own exit codes. Under `run`, any other code is the program's.
inline constexpr int exit_check_failed = 1;
inline constexpr int exit_limit = 124;
inline constexpr int exit_cannot = 125;

/// Bad usage or bad input. The message is complete, for the user, and starts with the place at fault if there is one.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace loopsim
