#pragma once

#include "sim/io/backend.h"
#include "sim/io/neighbours.h"
#include "sim/io/outside/outside.h"
#include "sim/io/pool/virtual_pool.h"
#include "sim/io/sockets/virtual_sockets.h"

namespace loopsim {

/// The outside world on the virtual clock. It goes on while JavaScript blocks, so it is brought up to date whenever the
/// loop looks at it.
class VirtualBackend final : public Backend {
 public:
  VirtualBackend(Clock& clock, const World& world);
  VirtualBackend(const VirtualBackend&) = delete;
  VirtualBackend& operator=(const VirtualBackend&) = delete;
  ~VirtualBackend() override;

  Agenda& agenda() { return agenda_; }

  std::unique_ptr<Backend> branch(Clock& clock, bool is_process) override;
  void meet(Neighbours& neighbours) override;
  void resume() override;
  /// For `pool_source` with no finished job, it stands for a task of V8's, which signals the same descriptor.
  void wake(SourceId source, Moment moment) override;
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
  bool has_only_letters_until(Moment moment) override;

 private:
  /// What all the loops of a run share.
  struct Machine {
    explicit Machine(const Timeline& timeline) : agenda(timeline) {}
    VirtualPool& add_pool(const World& world);

    Agenda agenda;
    std::list<VirtualPool> pools;  ///< One for each process.
    std::unique_ptr<VirtualSockets> sockets;
    std::unique_ptr<Outside> outside;
    std::vector<VirtualBackend*> loops;  ///< By number. Null for one that has ended.
  };

  VirtualBackend(Clock& clock, const World& world, std::shared_ptr<Machine> machine, VirtualPool* pool);

  [[nodiscard]] bool merges_jobs() const { return neighbours_ == nullptr && clock_.timeline().merges(); }
  /// Whether the agenda can hold anything for this loop.
  [[nodiscard]] bool follows_agenda() const { return unfinished_jobs_ > 0 || sockets_ != nullptr; }
  void wait_among_neighbours(const std::optional<Event>& deadline);
  void sleep_until_woken(Moment moment);
  void begin_poll();
  void place_pool(std::vector<SourceId>& sources);
  void place_half_closed(std::vector<SourceId>& sources);
  bool takes_other_order();
  void on_finished(JobId job, Moment moment);
  bool run_first_by(const std::optional<Event>& limit);
  /// A new watch may find its socket ready as soon as the next poll registers it.
  [[nodiscard]] bool may_have_ready() const {
    return has_ready() || (sockets_ != nullptr && sockets_->has_changed_watches());
  }
  [[nodiscard]] bool has_only_jobs() const { return agenda_.size() == pool_.running(); }
  [[nodiscard]] bool only_a_job_can_be_next(const Outlook& outlook);
  [[nodiscard]] bool batch_end_is_unseen(const Outlook& outlook);

  Clock& clock_;
  const World& world_;
  std::shared_ptr<Machine> machine_;
  Agenda& agenda_ = machine_->agenda;
  VirtualPool& pool_;
  std::size_t unfinished_jobs_ = 0;
  std::vector<JobId> finished_;
  VirtualSockets* sockets_ = nullptr;  // Set once this loop uses them.
  Neighbours* neighbours_ = nullptr;
  std::optional<Moment> woken_;  // When the first source became ready, while the loop slept.

  // Whether V8 has signalled the pool's descriptor, which puts that on epoll's ready list ahead of any job.
  enum class Signal : std::uint8_t { none, sent, maybe_sent, maybe_reported };
  Signal signal_ = Signal::none;
  bool has_polled_ = false;
  Moment last_poll_;  // Kept only by a search, and once there are sockets.

  // A search decides which jobs a batch holds only as it goes, since mostly it makes no difference.
  std::optional<Moment> batch_taken_;  // Set while that is undecided.
  std::deque<JobId> rest_of_batch_;
  std::optional<Moment> merged_from_;  // The next batch also stands for the rest of the one taken then.
};

}  // namespace loopsim
