#include "sim/io/virtual_backend.h"

#include <utility>

namespace loopsim {

VirtualBackend::VirtualBackend(Clock& clock, const World& world)
    : clock_(clock),
      world_(world),
      agenda_(clock.timeline()),
      pool_(world, clock.timeline(), agenda_, [this](JobId job) {
        if (finished_.empty()) make_ready(pool_source);
        finished_.push_back(job);
      }) {}

void VirtualBackend::resize_pool(int threads) {
  if (!pool_has_started_) pool_.queue().resize(threads);
}

void VirtualBackend::submit(Job job) {
  if (!std::exchange(pool_has_started_, true)) clock_.spend(world_.costs.pool_start);
  if (pool_.timing_matters(job)) catch_up();
  job.submitted = clock_.mark();
  pool_.submit(std::move(job));
}

void VirtualBackend::catch_up() {
  if (agenda_.empty()) return;
  const Event now{clock_.mark()};
  while (const auto happened = agenda_.run_first(now)) clock_.catch_up(happened->at);
}

void VirtualBackend::wait(const std::optional<Event>& deadline) {
  while (!has_ready()) {
    if (const auto happened = agenda_.run_first(deadline)) {
      clock_.sleep_until(*happened);
    } else if (deadline) {
      clock_.sleep_until(deadline->when);
      return;
    } else {
      throw Halt::limit("the program waits for something that nothing is left to bring about");
    }
  }
}

std::vector<SourceId> VirtualBackend::take_ready() {
  catch_up();
  return release_ready();
}

std::vector<JobId> VirtualBackend::take_finished() {
  catch_up();
  return std::exchange(finished_, {});
}

}  // namespace loopsim
