#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/explore/search.h"

namespace loopsim::explore {

/// Why a run left the usual way, in words with source lines: one for each turn of the schedule.
std::vector<std::string> causes_of(const Subject& subject, const Schedule& schedule, bool merges = true);

/// The call in the program that set a task going.
struct Call {
  std::string place;
  int number = 0;  ///< Of those from that place for that kind of task, from 1.
  TaskKind kind = TaskKind::main;
};

/// A turn of a schedule, by the calls behind it. One that the program did not make is unset.
struct Race {
  std::optional<Call> usual;
  std::optional<Call> taken;
  std::optional<Call> last;  ///< Of the callback that had run last.
  Duration gap{};            ///< By how much the usual one typically wins.
};

std::vector<Race> races_of(const Subject& subject, const Schedule& schedule);

/// Where an order parts from the default, such as `line 2 is "b", not "a"`.
std::string describe_parting(const Order& usual, const Order& order);

}  // namespace loopsim::explore
