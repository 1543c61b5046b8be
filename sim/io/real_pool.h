#pragma once

#include <uv.h>

#include <condition_variable>
#include <mutex>
#include <vector>

#include "sim/core/clock.h"
#include "sim/io/pool_queue.h"

namespace loopsim {

/// The pool on real threads. libuv's own is sized once in a process and says nothing of its queue, so it would not do.
class RealPool {
 public:
  /// `announce` is called on a pool thread, after each job.
  RealPool(const Clock& clock, const World& world, std::function<void()> announce)
      : clock_(clock), queue_(world), announce_(std::move(announce)) {}
  RealPool(const RealPool&) = delete;
  RealPool& operator=(const RealPool&) = delete;
  /// Waits for the work that is running, and drops the rest.
  ~RealPool();

  /// Starts no more jobs, and says whether the running ones ended in time. None is announced after this.
  bool close_within(Duration patience);

  void report_to(PoolFigures& figures) { queue_.report_to(figures); }
  void resize(int threads);
  void submit(Job job);
  std::vector<JobId> take_finished();

 private:
  void serve();

  const Clock& clock_;
  std::mutex mutex_;
  std::condition_variable has_jobs_;
  std::condition_variable is_closing_;
  PoolQueue queue_;
  std::vector<JobId> finished_;
  std::size_t working_ = 0;
  bool closing_ = false;
  std::function<void()> announce_;
  std::vector<uv_thread_t> threads_;
};

}  // namespace loopsim
