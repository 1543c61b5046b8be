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

Sockets& VirtualBackend::sockets() {
  if (!sockets_) sockets_ = std::make_unique<VirtualSockets>(*this, clock_, agenda_, world_);
  return *sockets_;
}

Outside& VirtualBackend::outside() {
  sockets();
  if (!outside_) outside_ = Outside::simulate(world_, *sockets_, clock_.timeline());
  return *outside_;
}

// epoll keeps what it has reported in its place on the ready list, until a poll finds that it is no longer ready.
void VirtualBackend::begin_poll() {
  if (!sockets_) return;
  if (has_ready() || sockets_->has_changed_watches()) catch_up();
  sockets_->register_watches();
  for (const SourceId source : release_ready()) {
    if (source == pool_source ? !finished_.empty() : !sockets_->is_stale(source)) make_ready(source);
  }
}

void VirtualBackend::catch_up() {
  if (agenda_.empty()) return;
  const Event now{clock_.mark()};
  while (const auto happened = agenda_.run_first(now)) clock_.catch_up(happened->at);
}

void VirtualBackend::wait(const std::optional<Event>& deadline) {
  begin_poll();
  while (!has_ready()) {
    if (const auto happened = agenda_.run_first(deadline)) {
      clock_.sleep_until(*happened);
    } else if (deadline) {
      clock_.sleep_until(deadline->when);
      return;
    } else if (world_.until) {
      clock_.sleep_until({*world_.until + Duration(1)});
    } else {
      throw Halt::limit("the program would wait for ever, as a server with no client does; end the run with --until");
    }
  }
}

std::vector<SourceId> VirtualBackend::take_ready() {
  catch_up();
  begin_poll();
  std::vector<SourceId> sources = release_ready();
  for (const SourceId source : sources) {
    if (sockets_ && (source == pool_source || sockets_->owns(source))) make_ready(source);
  }
  return sources;
}

std::vector<JobId> VirtualBackend::take_finished() {
  catch_up();
  return std::exchange(finished_, {});
}

}  // namespace loopsim
