#include "sim/io/pool/virtual_pool.h"

#include <algorithm>

namespace loopsim {

void VirtualPool::submit(Job job) {
  const Moment now = job.submitted;
  queue_.push(std::move(job));
  start_jobs(now);
}

void VirtualPool::start_jobs(Moment now) {
  while (std::optional<Job> job = queue_.start_next(now.at)) {
    // The agenda may lag behind the loop, so either of these can be the later one.
    const Moment since = timeline_.later_of(now, job->submitted);
    const bool computes = job->kind == JobKind::compute;
    const Thread thread = running_.add({std::move(*job), since});
    if (computes && queue_.threads() > cores_) computing_.push_back(thread);
    plan_end(thread);
  }
  share_cores(now);
}

// Jobs that compute all advance at one rate.
void VirtualPool::share_cores(Moment now) {
  const double slowdown = std::max(1.0, static_cast<double>(computing_.size()) / static_cast<double>(cores_));
  if (slowdown == slowdown_) return;
  const double before = std::exchange(slowdown_, slowdown);
  for (const Thread thread : computing_) {
    Running& running = running_[thread];
    const auto done = std::chrono::round<Duration>(std::max(now.at - running.since.at, {}) / before);
    Cost& left = running.job.cost;
    for (Duration* bound : {&left.least, &left.typical, &left.most}) *bound = std::max(*bound - done, {});
    running.since = now;
    agenda_.cancel(running.end);
    plan_end(thread);
  }
}

void VirtualPool::plan_end(Thread thread) {
  Running& running = running_[thread];
  const Job& job = running.job;
  const Moment end = timeline_.after(running.since, job.kind == JobKind::compute ? job.cost * slowdown_ : job.cost);
  running.end = agenda_.add({end, job.task}, [this, thread](Moment now) { finish(thread, now); });
}

void VirtualPool::finish(Thread thread, Moment now) {
  Job job = running_.take(thread).job;
  std::erase(computing_, thread);
  queue_.finish(job, now.at);
  finished_(job, now);
  start_jobs(now);
}

}  // namespace loopsim
