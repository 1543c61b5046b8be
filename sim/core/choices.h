#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "sim/core/time.h"

namespace loopsim {

enum class ChoiceKind : std::uint8_t {
  /// The loop reads its millisecond clock. Option n: the program stalled until the nth tick from now.
  stall,
};

/// Something that a real runtime leaves open. Option 0 is what it does most often.
struct Choice {
  ChoiceKind kind;
  std::uint32_t options;
  Instant time;
};

class Chooser {
 public:
  virtual ~Chooser() = default;
  virtual std::uint32_t choose(const Choice& choice) = 0;
};

/// The option taken at each choice, in order.
using Schedule = std::vector<std::uint32_t>;

/// Follows a schedule, takes option 0 once it runs out, and notes each choice that it met.
class ScheduleFollower final : public Chooser {
 public:
  explicit ScheduleFollower(Schedule schedule) : schedule_(std::move(schedule)) {}

  /// Throws Halt if the schedule names an option that is not there.
  std::uint32_t choose(const Choice& choice) override;

  [[nodiscard]] const std::vector<Choice>& met() const { return met_; }

 private:
  Schedule schedule_;
  std::vector<Choice> met_;
};

}  // namespace loopsim
