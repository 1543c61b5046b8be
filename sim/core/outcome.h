#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "sim/core/time.h"

namespace loopsim {

enum class Ending : std::uint8_t {
  exited,   ///< The program ended, well or badly, with its own exit code.
  until,    ///< The clock reached `World::until`.
  limit,    ///< One of the `Limits` was reached.
  refused,  ///< The program needs something that is not modelled.
};

struct Outcome {
  Ending ending = Ending::exited;
  int exit_code = 0;    ///< What `run` exits with.
  std::string message;  ///< For a limit or refusal: what and where, in words for the user.
  Instant time{};
  std::uint64_t effort = 0;    ///< See `Clock::effort`.
  bool may_have_raced = true;  ///< See `Clock::may_have_raced`.

  /// Whether loopsim stopped the run short of an end that the user asked for.
  [[nodiscard]] bool was_cut_off() const { return ending == Ending::limit || ending == Ending::refused; }
};

enum class Stream : std::uint8_t { out, err };

/// Takes what the program prints, as it prints it.
class Output {
 public:
  virtual ~Output() = default;
  virtual void write(Stream stream, std::string_view bytes) = 0;
};

struct CapturedOutput final : Output {
  std::string out;
  std::string err;
  void write(Stream stream, std::string_view bytes) override { (stream == Stream::out ? out : err) += bytes; }
};

}  // namespace loopsim
