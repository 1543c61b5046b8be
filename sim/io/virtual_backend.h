#pragma once

#include <deque>
#include <map>

#include "sim/core/clock.h"
#include "sim/core/world.h"
#include "sim/io/backend.h"

namespace loopsim {

/// libuv's thread pool (src/threadpool.c) on the virtual clock: one FIFO queue, and threads that share the cores.
class VirtualBackend final : public Backend {
 public:
  VirtualBackend(Clock& clock, const World& world);

  /// What UV_THREADPOOL_SIZE says. As in libuv, it counts only before the first job.
  void resize_pool(int threads);

  void submit(JobId job, Duration work) override;
  void wait(std::optional<Instant> deadline) override;
  std::vector<JobId> take_finished() override;

 private:
  struct Job {
    JobId id;
    Duration work;
  };

  void catch_up();
  void start_waiting_jobs();
  [[nodiscard]] double slowdown() const;
  [[nodiscard]] Instant next_finish() const;

  Clock& clock_;
  const World& world_;
  std::size_t threads_;
  bool started_ = false;

  // Running jobs all advance at one rate, so one counter measures them all: a job ends when `progress_` reaches its
  // key.
  Instant progress_time_{};
  Duration progress_{};
  std::multimap<Duration, JobId> running_;  // Ties end in order of starting.
  std::deque<Job> waiting_;
  std::vector<JobId> finished_;
};

}  // namespace loopsim
