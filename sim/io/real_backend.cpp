#include "sim/io/real_backend.h"
#include "sim/core/interrupt.h"

namespace loopsim {

RealBackend::RealBackend(Clock& clock, const World& world)
    : clock_(clock),
      world_(world),
      pool_(std::make_unique<RealPool>(clock, world, [this] { uv_async_send(&job_finished_); })) {
  if (const int error = uv_loop_init(&loop_)) {
    throw Halt::refusal(std::string("cannot start libuv: ") + uv_strerror(error));
  }
  loop_.data = this;
  uv_timer_init(&loop_, &alarm_);
  uv_async_init(&loop_, &job_finished_,
                [](uv_async_t* handle) { static_cast<RealBackend*>(handle->loop->data)->make_ready(pool_source); });
  if (interrupt::descriptor() >= 0 && uv_poll_init(&loop_, &interrupted_, interrupt::descriptor()) == 0) {
    uv_poll_start(&interrupted_, UV_READABLE, [](uv_poll_t*, int, int) {});
  }
}

RealBackend::~RealBackend() {
  // The process is about to end, and need not wait for a long job.
  if (interrupt::received() != 0 && !pool_->close_within(std::chrono::milliseconds(100))) std::ignore = pool_.release();
  pool_.reset();
  const auto close = [](uv_handle_t* handle, void*) {
    if (uv_is_closing(handle) == 0) uv_close(handle, nullptr);
  };
  uv_walk(&loop_, close, nullptr);
  uv_run(&loop_, UV_RUN_DEFAULT);
  uv_loop_close(&loop_);
}

void RealBackend::submit(Job job) {
  job.submitted = clock_.mark();
  pool_->submit(std::move(job));
}

Sockets& RealBackend::sockets() {
  if (!sockets_) sockets_ = std::make_unique<RealSockets>(*this, &loop_);
  return *sockets_;
}

Outside& RealBackend::outside() {
  if (!outside_) outside_ = Outside::start(world_, clock_.now());
  return *outside_;
}

void RealBackend::wait(const std::optional<Event>& deadline) {
  if (sockets_) sockets_->register_watches();
  const Instant end = std::min(deadline ? deadline->when.at : Instant::max(), world_.until.value_or(Instant::max()));
  while (!has_ready() && clock_.now() < end) {
    if (end != Instant::max()) {
      uv_update_time(&loop_);
      const auto timeout = std::chrono::ceil<std::chrono::milliseconds>(std::max(end - clock_.now(), Duration(1)));
      uv_timer_start(&alarm_, [](uv_timer_t*) {}, timeout.count(), 0);
    }
    uv_run(&loop_, UV_RUN_ONCE);
    interrupt::halt_if_received();
  }
  uv_timer_stop(&alarm_);
  clock_.advance({});
}

std::vector<SourceId> RealBackend::take_ready() {
  if (sockets_) sockets_->register_watches();
  uv_run(&loop_, UV_RUN_NOWAIT);
  interrupt::halt_if_received();
  return release_ready();
}

}  // namespace loopsim
