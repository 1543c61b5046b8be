#include "sim/io/pool/real_pool.h"

#include <utility>

#include "sim/core/halt.h"

namespace loopsim {

RealPool::~RealPool() {
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
  }
  has_jobs_.notify_all();
  is_closing_.notify_all();
  for (uv_thread_t& thread : threads_) uv_thread_join(&thread);
}

void RealPool::join(std::uint32_t loop, std::function<void()> announce) {
  const std::scoped_lock lock(mutex_);
  clients_[loop].announce = std::move(announce);
}

bool RealPool::leave_within(std::uint32_t loop, Duration patience) {
  std::unique_lock lock(mutex_);
  Client& client = clients_[loop];
  client.announce = {};
  return is_closing_.wait_for(lock, patience, [&] { return client.working == 0; });
}

void RealPool::resize(int threads) {
  const std::scoped_lock lock(mutex_);
  if (threads_.empty()) queue_.resize(threads);
}

void RealPool::submit(Job job) {
  const std::scoped_lock lock(mutex_);
  while (threads_.size() < queue_.threads()) {
    uv_thread_t thread{};
    const int error = uv_thread_create(&thread, [](void* pool) { static_cast<RealPool*>(pool)->serve(); }, this);
    if (error != 0) throw Halt::refusal(std::string("cannot start a pool thread: ") + uv_strerror(error));
    threads_.push_back(thread);
  }
  queue_.push(std::move(job));
  has_jobs_.notify_one();
}

std::vector<JobId> RealPool::take_finished(std::uint32_t loop) {
  const std::scoped_lock lock(mutex_);
  return std::exchange(clients_[loop].finished, {});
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
    Client& client = clients_[job->loop];
    if (job->work && client.announce) {
      ++client.working;
      lock.unlock();
      job->work();
      job->work = {};
      lock.lock();
      if (--client.working == 0 && !client.announce) is_closing_.notify_all();
    } else if (client.announce) {
      is_closing_.wait_for(lock, job->cost.typical, [this] { return closing_; });
    }
    if (closing_) break;
    queue_.finish(*job, clock_.now());
    if (!client.announce) continue;
    client.finished.push_back(job->id);
    client.announce();
  }
}

}  // namespace loopsim
