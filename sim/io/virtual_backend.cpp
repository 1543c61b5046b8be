#include "sim/io/virtual_backend.h"

#include <algorithm>
#include <utility>

namespace loopsim {
namespace {

constexpr int default_pool_size = 4;

Duration scaled(Duration duration, double factor) {
  return factor == 1 ? duration : std::chrono::round<Duration>(duration * factor);
}

}  // namespace

VirtualBackend::VirtualBackend(Clock& clock, const World& world)
    : clock_(clock), world_(world), threads_(world.pool_size.value_or(default_pool_size)) {}

void VirtualBackend::resize_pool(int threads) {
  // libuv keeps the number unsigned, so a negative one is a huge one.
  if (!started_) threads_ = threads < 0 ? max_pool_size : std::clamp(threads, 1, max_pool_size);
}

void VirtualBackend::submit(JobId job, Duration work) {
  if (!std::exchange(started_, true)) clock_.spend(world_.costs.pool_start);
  catch_up();
  waiting_.push_back({job, work});
  start_waiting_jobs();
}

void VirtualBackend::wait(std::optional<Instant> deadline) {
  catch_up();
  if (!finished_.empty()) return;
  clock_.advance_to(running_.empty() ? *deadline : std::min(next_finish(), deadline.value_or(Instant::max())));
}

std::vector<JobId> VirtualBackend::take_finished() {
  catch_up();
  return std::exchange(finished_, {});
}

// The pool works while JavaScript blocks, so it is brought up to date whenever the loop looks at it.
void VirtualBackend::catch_up() {
  while (!running_.empty() && next_finish() <= clock_.now()) {
    progress_time_ = next_finish();
    const auto job = running_.extract(running_.begin());
    progress_ = job.key();
    finished_.push_back(job.mapped());
    start_waiting_jobs();
  }
  if (!running_.empty()) progress_ += scaled(clock_.now() - progress_time_, 1 / slowdown());
  progress_time_ = clock_.now();
}

void VirtualBackend::start_waiting_jobs() {
  for (; !waiting_.empty() && running_.size() < threads_; waiting_.pop_front()) {
    running_.emplace(progress_ + waiting_.front().work, waiting_.front().id);
  }
}

double VirtualBackend::slowdown() const { return std::max(1.0, static_cast<double>(running_.size()) / world_.cores); }

Instant VirtualBackend::next_finish() const {
  // The cap keeps the sum in range; the clock stops the run long before it.
  const Duration left = std::min(running_.begin()->first - progress_, scaled(std::chrono::years(150), 1 / slowdown()));
  return progress_time_ + scaled(left, slowdown());
}

}  // namespace loopsim
