#pragma once

#include <condition_variable>
#include <map>
#include <mutex>
#include <unordered_map>

#include "sim/core/decisions.h"
#include "sim/threads/race_probe.h"
#include "sim/threads/shared_memory.h"
#include "sim/threads/thread.h"
#include "sim/threads/transcript.h"

namespace loopsim {
class FileSystem;
}

namespace loopsim::threads {

class Crew;

/// The loops of one run, and what lies between them. In a virtual run they take turns; under real I/O they run side by
/// side, and the lock guards all of this.
class Group {
 public:
  Group(Clock& clock, const World& world, Crew& crew);
  Group(const Group&) = delete;
  Group& operator=(const Group&) = delete;
  ~Group() { stop_all(); }

  [[nodiscard]] const World& world() const { return world_; }
  Thread& main() { return threads_.front(); }
  SharedMemory& shared_memory() { return shared_memory_; }
  /// It must not be held while the turn passes.
  [[nodiscard]] std::unique_lock<std::recursive_mutex> lock() const { return std::unique_lock(mutex_); }

  /// Puts a letter in its port, if that is still there.
  void deliver(Letter letter);

  /// For when the main loop has ended so. Forked processes outlive it, and one may give the run another ending.
  Halt finish(Halt halt);

  std::shared_ptr<FileSystem> files;  ///< The first loop that needs them makes them.
  RaceProbe* race_probe = nullptr;    ///< Only in a search.
  Decisions* decisions = nullptr;

 private:
  friend class Thread;
  friend class Inbox;

  Port* find_port(PortId id);
  PortId add_port(Port port);
  void remove_port(PortId id);
  const std::set<PortId>& broadcast_ports(const std::string& name) { return broadcasts_[name]; }

  Thread& thread(std::uint32_t number);
  Thread::Child spawn(Thread& parent, const Thread::Start& start, Thread::Body body);
  void run_child(Thread& child, Thread::Body body);
  void wind_up(Thread& thread, const Halt& halt);
  void leave(Thread& thread);
  void stop(Thread& victim, Moment now, int exit_code);
  void take_back_letters(const Thread& victim, Moment now);
  void tell_to_leave(Thread& thread);
  void end_run(const Halt& halt);
  void await_processes();
  void stop_all();

  void pause(Thread& thread, const Neighbours::Plans* plans);
  Turns::Seat& choose();
  void end_stretch(const Thread& thread);
  [[nodiscard]] Halt halt_for(const Thread& stopped) const;
  [[nodiscard]] bool is_deadlocked() const;
  [[nodiscard]] Halt standstill() const;

  const World& world_;
  Crew& crew_;
  mutable std::recursive_mutex mutex_;
  std::condition_variable_any news_;
  std::deque<Thread> threads_;
  Turns turns_;
  std::unordered_map<PortId, Port> ports_;
  std::map<std::string, std::set<PortId>> broadcasts_;
  PortId last_port_ = 0;
  SharedMemory shared_memory_;
  std::optional<Halt> halt_;  // Of the whole run, from a loop other than the main one.
  std::size_t live_processes_ = 0;
  Transcript transcript_;
  bool holds_output_ = false;
  bool children_print_ = false;
  bool has_passed_until_ = false;
};

}  // namespace loopsim::threads
