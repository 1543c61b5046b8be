#include "sim/loop/node/node_profile.h"

#include <algorithm>
#include <array>

namespace loopsim {

std::span<const NodeProfile> node_profiles() {
  static constexpr auto profiles = std::to_array<NodeProfile>({
      {.name = "node10",
       .major = 10,
       .timers_end_the_turn = false,
       .timer_phase_repeats = true,
       .pending_passes_after_poll = 0,
       .accepts_whole_backlog = true,
       .hang_up_ends_reading = true,
       .every_write_is_pending = true,
       .shutdown_waits_for_poll = true,
       .reads_clock_before_sleep = false,
       .checkpoint_between_callbacks = false,
       .checkpoint_before_immediates = false,
       .start_up_tasks = 0,
       .handle_per_timer_list = true},
      {.name = "node18",
       .major = 18,
       .timers_end_the_turn = false,
       .timer_phase_repeats = true,
       .accepts_whole_backlog = true,
       .hang_up_ends_reading = true,
       .start_up_tasks = 1},
      {.name = "node20", .major = 20, .timer_phase_repeats = true, .hang_up_ends_reading = true, .start_up_tasks = 0},
      {.name = "node22", .major = 22},
      {.name = "node24", .major = 24},
      {.name = "node26", .major = 26, .checkpoint_before_immediates = false},
  });
  return profiles;
}

const NodeProfile* find_node_profile(std::string_view name) {
  const auto profiles = node_profiles();
  const auto found = std::ranges::find(profiles, name == "node" ? "node24" : name, &NodeProfile::name);
  return found == profiles.end() ? nullptr : &*found;
}

}  // namespace loopsim
