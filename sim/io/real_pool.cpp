#include "sim/io/real_pool.h"

#include <utility>

#include "sim/core/halt.h"

namespace loopsim {

RealPool::~RealPool() {
  close_within({});
  for (uv_thread_t& thread : threads_) uv_thread_join(&thread);
}

bool RealPool::close_within(Duration patience) {
  std::unique_lock lock(mutex_);
  closing_ = true;
  has_jobs_.notify_all();
  is_closing_.notify_all();
  return is_closing_.wait_for(lock, patience, [this] { return working_ == 0; });
}

void RealPool::resize(int threads) {
  if (threads_.empty()) queue_.resize(threads);
}

void RealPool::submit(Job job) {
  while (threads_.size() < queue_.threads()) {
    uv_thread_t thread{};
    const int error = uv_thread_create(&thread, [](void* pool) { static_cast<RealPool*>(pool)->serve(); }, this);
    if (error != 0) throw Halt::refusal(std::string("cannot start a pool thread: ") + uv_strerror(error));
    threads_.push_back(thread);
  }
  const std::scoped_lock lock(mutex_);
  queue_.push(std::move(job));
  has_jobs_.notify_one();
}

std::vector<JobId> RealPool::take_finished() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(finished_, {});
}

void RealPool::serve() {
  std::unique_lock lock(mutex_);
  while (!closing_) {
    std::optional<Job> job = queue_.start_next(clock_.now());
    if (!job) {
      has_jobs_.wait(lock);
      continue;
    }
    if (queue_.has_lookups()) has_jobs_.notify_one();
    if (job->work) {
      ++working_;
      lock.unlock();
      job->work();
      job->work = {};
      lock.lock();
      --working_;
    } else {
      is_closing_.wait_for(lock, job->cost.typical, [this] { return closing_; });
    }
    if (closing_) break;
    queue_.finish(*job, clock_.now());
    finished_.push_back(job->id);
    announce_();
  }
  is_closing_.notify_all();
}

}  // namespace loopsim
