#include "sim/io/pool/pool_queue.h"

#include <algorithm>

#include "sim/figures/pool_figures.h"
#include "sim/io/pool/job_log.h"

namespace loopsim {
namespace {

PoolFigures::Line line_of(JobKind kind) {
  return kind == JobKind::lookup ? PoolFigures::Line::slow : PoolFigures::Line::ordinary;
}

}  // namespace

PoolQueue::PoolQueue(const World& world) : threads_(world.pool_size.value_or(default_pool_size)) {}

void PoolQueue::report_to(PoolFigures& figures) {
  figures_ = &figures;
  figures.threads = threads_;
}

void PoolQueue::resize(int threads) {
  // libuv keeps the number unsigned, so a negative one is a huge one.
  threads_ = threads < 0 ? max_pool_size : std::clamp(threads, 1, max_pool_size);
  if (figures_ != nullptr) figures_->threads = threads_;
}

void PoolQueue::push(Job job) {
  if (figures_ != nullptr) figures_->submitted(line_of(job.kind), job.submitted.at);
  if (job.kind != JobKind::lookup) {
    queue_.emplace_back(std::move(job));
    return;
  }
  if (lookups_.empty()) queue_.emplace_back();
  lookups_.push_back(std::move(job));
}

std::optional<Job> PoolQueue::start_next(Instant now) {
  if (running_ == threads_ || queue_.empty()) return std::nullopt;
  if (!queue_.front() && running_lookups_ >= (threads_ + 1) / 2) {
    if (queue_.size() == 1) return std::nullopt;
    queue_.pop_front();
    queue_.emplace_back();
  }
  std::optional<Job> job = std::move(queue_.front());
  queue_.pop_front();
  ++running_;
  if (figures_ != nullptr) figures_->started(line_of(job ? job->kind : JobKind::lookup), now);
  if (!job) {
    job = std::move(lookups_.front());
    lookups_.pop_front();
    ++running_lookups_;
    if (!lookups_.empty()) queue_.emplace_back();
  }
  if (job->log) log_start(*job, now);
  return job;
}

void PoolQueue::log_start(Job& job, Instant now) {
  is_busy_.resize(threads_);
  job.thread = std::ranges::find(is_busy_, false) - is_busy_.begin();
  is_busy_[job.thread] = true;
  const Instant start = std::max(now, job.submitted.at);
  job.log->add({.kind = TraceEvent::Kind::job_started, .time = start, .task = job.task, .number = job.thread});
}

void PoolQueue::finish(const Job& job, Instant now) {
  if (job.log) {
    is_busy_[job.thread] = false;
    job.log->add({.kind = TraceEvent::Kind::job_finished, .time = now, .task = job.task, .number = job.thread});
  }
  if (figures_ != nullptr) figures_->finished(now);
  --running_;
  if (job.kind == JobKind::lookup) --running_lookups_;
}

}  // namespace loopsim
