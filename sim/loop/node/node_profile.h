#pragma once

#include <span>
#include <string_view>

namespace loopsim {

/// How one Node release's loop differs from the others'. Differences in its APIs are in
/// sim/node/lib/internal/profile.ts.
struct NodeProfile {
  std::string_view name;
  int major;

  /// libuv 1.45+: a turn ends with timers, so they run before the loop asks whether it is alive.
  bool timers_end_the_turn = true;
  /// libuv before 1.48: after a timer handle's callback, the phase runs whatever the cached time now makes due.
  bool timer_phase_repeats = false;
  /// libuv 1.44.2+: extra passes over the pending queue, straight after poll.
  int pending_passes_after_poll = 8;
  /// libuv before 1.45: a listener accepts every waiting connection in one poll, not just one.
  bool accepts_whole_backlog = false;
  /// libuv before 1.52: on a connection that is over, the end follows the last bytes at once, not in the next poll.
  bool hang_up_ends_reading = false;
  /// Node 10's libuv: even a write that is taken at once puts its socket in the pending queue.
  bool every_write_is_pending = false;
  /// libuv before 1.44.2: a socket shuts down in the poll phase, not the pending phase.
  bool shutdown_waits_for_poll = false;
  /// Node 12.19+ measures idle time, for which libuv reads the clock again before it sleeps.
  bool reads_clock_before_sleep = true;
  /// Node 11+: ticks and microtasks run between timers, between immediates, and after a main script that threw.
  bool checkpoint_between_callbacks = true;
  /// A checkpoint on entering the check phase. It finds work only when a handled throw has stranded some.
  bool checkpoint_before_immediates = true;
  /// How many tasks V8 usually leaves over from start-up. They wake the first poll, and each gets a checkpoint.
  int start_up_tasks = 3;
  /// Node 10: each list of timers, and each unref timer, has its own libuv handle.
  bool handle_per_timer_list = false;
};

std::span<const NodeProfile> node_profiles();

/// The profile of that name, where `node` means the default; null if there is none.
const NodeProfile* find_node_profile(std::string_view name);

}  // namespace loopsim
