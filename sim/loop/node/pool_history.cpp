#include "sim/loop/node/pool_history.h"

#include <ankerl/unordered_dense.h>

#include <utility>

namespace loopsim {
namespace {

constexpr Duration long_pause = from_ms(1);
constexpr std::size_t most_jobs_to_follow = 64;

std::uint64_t mixed(std::uint64_t one, std::uint64_t other) {
  return ankerl::unordered_dense::hash<std::pair<std::uint64_t, std::uint64_t>>{}({one + 1, other + 1});
}

}  // namespace

void PoolHistory::note_change() {
  ++stretch_;
  next_changes_ = true;
}

void PoolHistory::submit(const Job& job) {
  const bool continues = std::exchange(continues_, false);
  const bool changes = std::exchange(next_changes_, false);
  is_hidden_ |= continues;
  const std::uint64_t name = continues ? mixed(current_, 0) : mixed(mixed(seen_, current_), ++submitted_);
  // Past this, the loop finds that its own count differs, and asks for no state.
  if (jobs_.size() < most_jobs_to_follow) jobs_.push_back({job.id, name, epoch_, changes, job.kind == JobKind::lookup});
}

void PoolHistory::begin_callback(JobId job, std::uint64_t tasks) {
  note_other_tasks(tasks);
  is_hidden_ = false;
  submitted_ = 0;
  const auto found = std::ranges::find(jobs_, job, &Outstanding::job);
  if (found == jobs_.end() || found->changes) ++stretch_;
  if (found == jobs_.end()) return;
  current_ = found->name;
  jobs_.erase(found);
}

void PoolHistory::end_callback(std::uint64_t tasks) {
  if (!is_hidden_) seen_ = mixed(seen_, current_);
  tasks_ = tasks;
}

void PoolHistory::note_other_tasks(std::uint64_t tasks) {
  if (std::exchange(tasks_, tasks) != tasks) ++stretch_;
}

std::optional<SearchState> PoolHistory::state(std::size_t running, std::uint64_t tasks, Instant now) {
  note_other_tasks(tasks);
  if (now - std::exchange(last_state_, now) > long_pause) ++epoch_;
  if (jobs_.size() < 2 || std::ranges::any_of(jobs_, &Outstanding::is_lookup)) return std::nullopt;
  std::uint64_t on_threads = 0;  // In any order.
  std::uint64_t in_queue = 0;
  for (std::size_t index = 0; const Outstanding& job : jobs_) {
    const std::uint64_t name = mixed(job.name, job.epoch == epoch_ ? 0 : 1);
    if (index++ < running) {
      on_threads += name;
    } else {
      in_queue = mixed(in_queue, name);
    }
  }
  return SearchState{stretch_, mixed(mixed(seen_, on_threads), in_queue)};
}

}  // namespace loopsim
