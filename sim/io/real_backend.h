#pragma once

#include <uv.h>

#include "sim/io/backend.h"
#include "sim/io/outside/outside.h"
#include "sim/io/pool/real_pool.h"
#include "sim/io/real_signals.h"
#include "sim/io/sockets/real_sockets.h"

namespace loopsim {

/// The real outside world. libuv does the waiting; its callbacks only note what is ready, and never run a program's.
class RealBackend final : public Backend {
 public:
  RealBackend(Clock& clock, const World& world);
  RealBackend(const RealBackend&) = delete;
  RealBackend& operator=(const RealBackend&) = delete;
  ~RealBackend() override;

  uv_loop_t* uv_loop() { return &loop_; }
  RealSignals& signals() { return signals_; }

  std::unique_ptr<Backend> branch(Clock& clock, bool is_process) override;
  void meet(Neighbours& neighbours) override { neighbours_ = &neighbours; }
  void poke() override { uv_async_send(&poked_); }
  void report_pool_to(PoolFigures& figures) override { pool_->report_to(figures); }
  void resize_pool(int threads) override { pool_->resize(threads); }
  void submit(Job job) override;
  Sockets& sockets() override;
  Outside& outside() override;
  void catch_up() override {}
  void wait(const std::optional<Event>& deadline) override;
  std::vector<SourceId> take_ready() override;
  std::vector<JobId> take_finished() override { return pool_->take_finished(clock_.loop()); }

 private:
  /// What all the loops of a run share.
  struct Machine {
    std::mutex making_outside;
    std::unique_ptr<Outside> outside;
  };

  RealBackend(Clock& clock, const World& world, std::shared_ptr<Machine> machine, std::shared_ptr<RealPool> pool);
  void note_poke();

  Clock& clock_;
  const World& world_;
  uv_loop_t loop_{};
  uv_async_t job_finished_{};
  uv_async_t poked_{};
  uv_timer_t alarm_{};
  uv_poll_t interrupted_{};
  RealSignals signals_{&loop_};
  std::shared_ptr<Machine> machine_;
  std::shared_ptr<RealPool> pool_;
  std::unique_ptr<RealSockets> sockets_;
  Neighbours* neighbours_ = nullptr;
};

}  // namespace loopsim
