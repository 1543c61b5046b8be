#pragma once

#include "sim/io/backend.h"
#include "sim/io/outside.h"
#include "sim/io/virtual_pool.h"
#include "sim/io/virtual_sockets.h"

namespace loopsim {

/// The outside world on the virtual clock. It goes on while JavaScript blocks, so it is brought up to date whenever the
/// loop looks at it.
class VirtualBackend final : public Backend {
 public:
  VirtualBackend(Clock& clock, const World& world);

  Agenda& agenda() { return agenda_; }

  void report_pool_to(PoolFigures& figures) override { pool_.queue().report_to(figures); }
  void resize_pool(int threads) override;
  void submit(Job job) override;
  Sockets& sockets() override;
  Outside& outside() override;
  void catch_up() override;
  void wait(const std::optional<Event>& deadline) override;
  std::vector<SourceId> take_ready() override;
  std::vector<JobId> take_finished() override;
  std::optional<JobId> extend_batch(const Outlook& outlook) override;
  std::size_t jobs_racing_alone(const Outlook& outlook) override;
  bool is_quiet_until(Moment moment) override;

 private:
  void begin_poll();
  void on_finished(JobId job);
  bool run_first_by(const std::optional<Event>& limit);
  [[nodiscard]] bool has_only_jobs() const { return agenda_.size() == pool_.running(); }
  [[nodiscard]] bool only_a_job_can_be_next(const Outlook& outlook);
  [[nodiscard]] bool batch_end_is_unseen(const Outlook& outlook);

  Clock& clock_;
  const World& world_;
  Agenda agenda_;
  VirtualPool pool_;
  bool pool_has_started_ = false;
  std::vector<JobId> finished_;
  std::unique_ptr<VirtualSockets> sockets_;
  std::unique_ptr<Outside> outside_;

  // A search decides which jobs a batch holds only as it goes, since mostly it makes no difference.
  std::optional<Moment> batch_taken_;  // Set while that is undecided.
  std::deque<JobId> rest_of_batch_;
  std::optional<Moment> merged_from_;  // The next batch also stands for the rest of the one taken then.
};

}  // namespace loopsim
