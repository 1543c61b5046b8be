#include "sim/io/real_backend.h"
#include "sim/core/interrupt.h"
#include "sim/io/neighbours.h"

namespace loopsim {

RealBackend::RealBackend(Clock& clock, const World& world)
    : RealBackend(clock, world, std::make_shared<Machine>(), nullptr) {}

std::unique_ptr<Backend> RealBackend::branch(Clock& clock, bool is_process) {
  return std::unique_ptr<Backend>(new RealBackend(clock, world_, machine_, is_process ? nullptr : pool_));
}

RealBackend::RealBackend(Clock& clock, const World& world, std::shared_ptr<Machine> machine,
                         std::shared_ptr<RealPool> pool)
    : clock_(clock),
      world_(world),
      machine_(std::move(machine)),
      pool_(pool ? std::move(pool) : std::make_shared<RealPool>(clock, world)) {
  if (const int error = uv_loop_init(&loop_)) {
    throw Halt::refusal(std::string("cannot start libuv: ") + uv_strerror(error));
  }
  loop_.data = this;
  uv_timer_init(&loop_, &alarm_);
  uv_async_init(&loop_, &job_finished_,
                [](uv_async_t* handle) { static_cast<RealBackend*>(handle->loop->data)->make_ready(pool_source); });
  uv_async_init(&loop_, &poked_,
                [](uv_async_t* handle) { static_cast<RealBackend*>(handle->loop->data)->note_poke(); });
  pool_->join(clock_.loop(), [this] { uv_async_send(&job_finished_); });
  if (interrupt::descriptor() >= 0 && uv_poll_init(&loop_, &interrupted_, interrupt::descriptor()) == 0) {
    uv_poll_start(&interrupted_, UV_READABLE, [](uv_poll_t*, int, int) {});
  }
}

RealBackend::~RealBackend() {
  // The process is about to end, and need not wait for a long job.
  const Duration patience = interrupt::received != 0 ? from_ms(100) : from_ms(max_stated_ms);
  if (!pool_->leave_within(clock_.loop(), patience)) std::ignore = new (std::nothrow) std::shared_ptr(pool_);
  const auto close = [](uv_handle_t* handle, void*) {
    if (uv_is_closing(handle) == 0) uv_close(handle, nullptr);
  };
  uv_walk(&loop_, close, nullptr);
  uv_run(&loop_, UV_RUN_DEFAULT);
  uv_loop_close(&loop_);
}

void RealBackend::note_poke() {
  if (const auto source = neighbours_ != nullptr ? neighbours_->letter_source() : std::nullopt) make_ready(*source);
}

void RealBackend::submit(Job job) {
  job.submitted = clock_.mark();
  job.loop = clock_.loop();
  pool_->submit(std::move(job));
}

Sockets& RealBackend::sockets() {
  if (!sockets_) sockets_ = std::make_unique<RealSockets>(*this, &loop_);
  return *sockets_;
}

Outside& RealBackend::outside() {
  const std::scoped_lock lock(machine_->making_outside);
  if (!machine_->outside) machine_->outside = Outside::start(world_, clock_.now());
  return *machine_->outside;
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
    if (neighbours_ != nullptr) neighbours_->begin_turn();
    interrupt::halt_if_received();
  }
  uv_timer_stop(&alarm_);
  clock_.advance({});
}

std::vector<SourceId> RealBackend::take_ready() {
  if (sockets_) sockets_->register_watches();
  uv_run(&loop_, UV_RUN_NOWAIT);
  if (neighbours_ != nullptr) neighbours_->begin_turn();
  interrupt::halt_if_received();
  return release_ready();
}

}  // namespace loopsim
