#include "sim/io/pool_queue.h"

#include <algorithm>

namespace loopsim {

PoolQueue::PoolQueue(const World& world) : threads_(world.pool_size.value_or(default_pool_size)) {}

void PoolQueue::resize(int threads) {
  // libuv keeps the number unsigned, so a negative one is a huge one.
  threads_ = threads < 0 ? max_pool_size : std::clamp(threads, 1, max_pool_size);
}

void PoolQueue::push(Job job) {
  if (job.kind != JobKind::lookup) {
    queue_.emplace_back(std::move(job));
    return;
  }
  if (lookups_.empty()) queue_.emplace_back();
  lookups_.push_back(std::move(job));
}

std::optional<Job> PoolQueue::start_next() {
  if (running_ == threads_ || queue_.empty()) return std::nullopt;
  if (!queue_.front() && running_lookups_ >= (threads_ + 1) / 2) {
    if (queue_.size() == 1) return std::nullopt;
    queue_.pop_front();
    queue_.emplace_back();
  }
  std::optional<Job> job = std::move(queue_.front());
  queue_.pop_front();
  ++running_;
  if (job) return job;
  job = std::move(lookups_.front());
  lookups_.pop_front();
  ++running_lookups_;
  if (!lookups_.empty()) queue_.emplace_back();
  return job;
}

void PoolQueue::finish(JobKind kind) {
  --running_;
  if (kind == JobKind::lookup) --running_lookups_;
}

}  // namespace loopsim
