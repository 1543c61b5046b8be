#pragma once

#include <vector>

#include "sim/core/slab.h"
#include "sim/io/agenda.h"
#include "sim/io/pool/pool_queue.h"

namespace loopsim {

/// The pool's threads in virtual time. The end of each running job is an entry in the agenda.
class VirtualPool {
 public:
  /// `finished` does the job's work.
  VirtualPool(const World& world, const Timeline& timeline, Agenda& agenda, std::function<void(Job&, Moment)> finished)
      : cores_(world.cores), timeline_(timeline), agenda_(agenda), queue_(world), finished_(std::move(finished)) {}

  PoolQueue& queue() { return queue_; }
  [[nodiscard]] std::size_t running() const { return running_.size(); }

  /// Whether a new job can change when others end or which goes next. If so, the agenda must be up to date.
  [[nodiscard]] bool timing_matters(const Job& job) const {
    return queue_.threads() > cores_ || job.kind == JobKind::lookup || queue_.has_lookups();
  }
  void submit(Job job);

  bool has_started = false;

 private:
  struct Running {
    Job job;  ///< Its cost is what was left to do at `since`.
    Moment since;
    Agenda::Id end{};
  };
  using Thread = Slab<Running>::Handle;

  void start_jobs(Moment now);
  void share_cores(Moment now);
  void plan_end(Thread thread);
  void finish(Thread thread, Moment now);

  std::size_t cores_;
  const Timeline& timeline_;
  Agenda& agenda_;
  PoolQueue queue_;
  std::function<void(Job&, Moment)> finished_;
  Slab<Running> running_;
  std::vector<Thread> computing_;
  double slowdown_ = 1;
};

}  // namespace loopsim
