#pragma once

#include <atomic>

#include "sim/threads/inbox.h"
#include "sim/threads/turns.h"

namespace loopsim::threads {

/// One loop among those of a run: the main one, a worker or a forked process. Its own loop makes all these calls, and
/// any that can hand over throws Halt once the thread has been stopped or the run is over.
class Thread final : public Neighbours {
 public:
  struct Start {
    Cost start;               ///< Until its first statement.
    Cost end;                 ///< From its last statement until its parent can tell.
    PortId door = 0;          ///< A port that the parent has released, for the child to adopt.
    bool is_process = false;  ///< It has a pool of its own, prints for itself and outlives its parent.
  };
  /// Runs the loop, on another thread of the system, and ends by throwing Halt.
  using Body = std::move_only_function<void(Thread&)>;
  struct Child {
    std::uint32_t number;
    PortId life;  ///< It gets one letter, as a port that closes does, when the child has ended.
  };

  Thread(Group& group, Clock& clock);
  Thread(Thread& parent, std::uint32_t number, const Start& start);

  /// 0 is the main thread.
  [[nodiscard]] std::uint32_t number() const { return clock_.loop(); }
  /// The number of the first thread of its process.
  [[nodiscard]] std::uint32_t process() const { return process_; }
  [[nodiscard]] bool is_alone() const;
  [[nodiscard]] Group& group() const { return group_; }
  [[nodiscard]] Clock& clock() const { return clock_; }
  [[nodiscard]] PortId door() const { return start_.door; }
  Inbox& inbox() { return inbox_; }

  /// Once. All threads' backends share one pool and one network.
  std::unique_ptr<Backend> open_backend();
  [[nodiscard]] Backend& backend() const { return *backend_; }
  /// Comes before the backend goes. From then on the thread waits for nobody.
  void close_backend();

  Child spawn(const Start& start, Body body);
  /// Ends a child as of now, even in mid-statement, and takes back what it would have sent later.
  void stop(std::uint32_t child, int exit_code);
  /// Decides whether the child has got as far as having an engine.
  bool has_engine(std::uint32_t child);
  /// For once its `life` has closed.
  [[nodiscard]] int exit_code_of(std::uint32_t child) const;
  void catch_signal(int signal, bool catches);
  /// Whether the child now has a handler for it.
  bool is_caught_by(std::uint32_t child, int signal);

  /// For a long computation to call about once a millisecond. It slows down if there are too few cores.
  void keep_pace();
  /// Returns once no other loop can do anything before now.
  void sync();
  void sync_to(Moment now) override;
  /// Comes before output that passes through no parent, so that lines appear in order of time.
  void sync_output();
  void write(Output& output, Stream stream, std::string_view bytes);

  /// From now on, memory that it reads may change under it, so it waits for the others at every turn.
  void share_memory() { shares_memory_ = true; }
  [[nodiscard]] bool shares_memory() const { return shares_memory_; }
  /// `sync` for an atomic operation, of which there may be millions.
  void sync_memory();
  /// It has sent or taken a letter, or used an atomic operation: what orders plain writes to shared memory.
  void note_meeting();
  /// The same, where it has not just synced.
  void meet();
  /// Blocks the whole loop until another thread calls `wake` or the time is up. Says whether it was woken.
  bool block(std::optional<Duration> timeout);
  void wake(Moment moment);
  /// Waits for a letter, having nothing else left to do. Once all loops rest, the run ends normally, as a page does.
  void rest();

  void await_first(const Plans& plans) override;
  void begin_turn() override;
  [[nodiscard]] bool may_act_by(Moment moment) const override;
  [[nodiscard]] std::optional<SourceId> letter_source() const override { return inbox_.source(); }
  [[nodiscard]] std::vector<Event> next_letters() const override { return inbox_.next_letters(); }

 private:
  friend class Group;
  friend class Inbox;

  void meet_neighbours();
  void end_segment(std::optional<Moment> now = {});
  void pause(const Plans* plans);
  void halt_if_stopped() const;
  bool block_really(std::optional<Duration> timeout);

  Group& group_;
  Thread* parent_ = nullptr;
  std::optional<Clock> own_clock_;
  Clock& clock_;
  Start start_{};
  std::uint32_t process_ = 0;
  Turns::Seat seat_{clock_};
  Inbox inbox_{*this, group_};
  std::unique_ptr<Backend> unopened_backend_;
  Backend* backend_ = nullptr;

  Moment engine_ready_;

  // How it ends.
  PortId life_ = 0;
  PortId parents_end_ = 0;
  int exit_code_ = 0;
  std::set<int> caught_signals_;
  std::optional<Moment> ended_;
  std::atomic<bool> is_stopped_ = false;

  bool is_resting_ = false;
  bool is_blocked_for_ever_ = false;
  std::optional<Moment> woken_;

  bool shares_memory_ = false;
  std::uint64_t atomic_operations_ = 0;
  Instant next_memory_sync_{};
  std::optional<Instant> computing_since_;
};

}  // namespace loopsim::threads
