#include "sim/core/choices.h"

#include "sim/core/halt.h"

namespace loopsim {

std::uint32_t ScheduleFollower::choose(const Choice& choice) {
  const std::uint32_t option = met_.size() < schedule_.size() ? schedule_[met_.size()] : 0;
  if (option >= choice.options) throw Halt::refusal("the schedule does not fit this program");
  met_.push_back(choice);
  return option;
}

}  // namespace loopsim
