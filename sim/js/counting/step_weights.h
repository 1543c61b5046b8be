#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <string>

namespace loopsim::js {

// A step is about a nanosecond of optimised code.
inline constexpr int round_steps = 1;
inline constexpr int call_steps = 2;
inline constexpr int lookup_steps = 100;     // More for a round or a call inside `with`, where names are looked up.
inline constexpr int dictionary_steps = 25;  // For `table[key]`, where the table was declared as `{}`.
inline constexpr int interning_steps = 60;   // For a key that is put together on the spot.
inline constexpr int delete_steps = 100;
inline constexpr int environment_steps = 130;  // For `process.env`.
inline constexpr int callback_steps = 10;      // The least for each item that a built-in is called back with.
inline constexpr int throw_steps = 2000;
inline constexpr int catch_steps = 2000;

/// What the unconditional code of a function, loop or branch does. Each kind counts once, however often it is written.
struct Work {
  bool calls = false;
  bool allocates = false;
  bool builds_text = false;
  bool appends_text = false;
  bool uses_promises = false;

  [[nodiscard]] int steps() const {
    const int text = builds_text ? 20 : appends_text ? 6 : 0;
    return (calls ? 2 : 0) + (allocates ? 10 : 0) + text + (uses_promises ? 40 : 0);
  }
};

/// Where a counter goes. It is falsy, so each form leaves the meaning of what follows alone, and needs no closing part.
enum class CounterForm : std::uint8_t {
  in_function,
  among_statements,
  before_statement,
  before_expression,
  before_wait_round
};

inline std::string counter(CounterForm form, int steps) {
  const std::string count = fmt::format("(__steps[0]-={})<0&&__steps.refill()", steps);
  if (form == CounterForm::in_function) return fmt::format(";{};", count);
  // A declaration has no value that `eval` could give back.
  if (form == CounterForm::among_statements) return fmt::format(";{{let __steps_={}}}", count);
  if (form == CounterForm::before_expression) return fmt::format("{}?0:", count);
  return fmt::format(" if({});else ",
                     form == CounterForm::before_statement ? count : fmt::format("__steps.wait({})", steps));
}

}  // namespace loopsim::js
