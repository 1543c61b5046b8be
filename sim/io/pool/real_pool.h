#pragma once

#include <uv.h>

#include <condition_variable>
#include <map>
#include <mutex>
#include <vector>

#include "sim/core/clock.h"
#include "sim/io/pool/pool_queue.h"

namespace loopsim {

/// The pool on real threads. libuv's own is sized once in a process and says nothing of its queue, so it would not do.
class RealPool {
 public:
  RealPool(const Clock& clock, const World& world) : clock_(clock), queue_(world) {}
  RealPool(const RealPool&) = delete;
  RealPool& operator=(const RealPool&) = delete;
  /// Waits for the work that is running, and drops the rest.
  ~RealPool();

  /// `announce` is called on a pool thread, after each of that loop's jobs.
  void join(std::uint32_t loop, std::function<void()> announce);
  /// Starts no more of the loop's work, and says whether what is running ended in time. None is announced after this.
  bool leave_within(std::uint32_t loop, Duration patience);

  void report_to(PoolFigures& figures) { queue_.report_to(figures); }
  void resize(int threads);
  void submit(Job job);
  std::vector<JobId> take_finished(std::uint32_t loop);

 private:
  struct Client {
    std::function<void()> announce;  ///< Unset once it has left.
    std::vector<JobId> finished;
    std::size_t working = 0;
  };

  void serve();

  const Clock& clock_;
  std::mutex mutex_;
  std::condition_variable has_jobs_;
  std::condition_variable is_closing_;
  PoolQueue queue_;
  std::map<std::uint32_t, Client> clients_;
  bool closing_ = false;
  std::vector<uv_thread_t> threads_;
};

}  // namespace loopsim
