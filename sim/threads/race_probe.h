#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "sim/core/choices.h"

namespace loopsim::threads {

/// Finds plain accesses to shared memory that race with a write, whose orders a search cannot try.
///
/// Reads leave no trace, so it takes two runs of one schedule. The first records what each thread writes in each
/// segment, which runs from one point at which it is ordered against the others to the next. In the second, a thread
/// is shown the other value of every byte that may be written during its segment. It races if it then acts otherwise.
///
/// That misses a value that is overwritten within its segment. For those, another probe has the program's code tell of
/// each element that it is about to use. A thread races if it uses one through which such a value may be passing.
class RaceProbe {
 public:
  explicit RaceProbe(bool watches_elements = false) : watches_elements_(watches_elements) {}

  // Threads make these calls, each while it has the turn.
  void watch(std::span<std::byte> bytes, const std::shared_ptr<void>& owner);
  void take_turn(std::uint32_t loop);
  void give_turn(std::uint32_t loop);
  void end_segment(std::uint32_t loop, Moment now);
  /// The segment that has just begun is one atomic operation.
  void begin_atomic(std::uint32_t loop, std::span<const std::byte> cell);
  void end_atomic(std::uint32_t loop);
  /// The running thread is about to use one element, or to write any of several.
  void touch(std::span<const std::byte> bytes, bool is_one_element);
  /// Throws Halt if the second run has gone another way, in which it might never end.
  void keep_pace(std::uint32_t loop, Instant now);
  void note_thread() { has_seen_threads_ = true; }
  void give_up() { has_given_up_ = true; }

  /// Comes after the first run, with its chooser. Says whether a second is needed.
  bool prepare(Chooser& chooser);

  [[nodiscard]] bool watches_elements() const { return watches_elements_; }
  [[nodiscard]] bool has_seen_sharing() const { return loops_.size() > 1; }
  [[nodiscard]] bool is_second_run() const { return is_second_run_; }
  [[nodiscard]] bool has_seen_threads() const { return has_seen_threads_; }
  [[nodiscard]] bool has_seen_race() const { return has_seen_race_; }
  [[nodiscard]] bool has_given_up() const { return has_given_up_; }
  /// In about nanoseconds.
  [[nodiscard]] std::uint64_t effort() const { return effort_; }

 private:
  /// What has been seen in a byte during this turn, other than its truth.
  struct Glimpse {
    enum class State : std::uint8_t { none, seen, overwritten } state = State::none;
    std::byte value{};
  };
  struct Region {
    std::weak_ptr<void> owner;
    std::span<std::byte> bytes;
    std::vector<std::byte> truth;
    std::vector<Glimpse> glimpses;  ///< In the second run, of what rivals overwrite.
  };
  /// One that is the same before and after stands for a value that was overwritten.
  struct Change {
    std::uint32_t region;
    std::uint32_t offset;
    std::byte before;
    std::byte after;
  };
  struct Cell {
    std::uint32_t region = 0;
    std::size_t offset = 0;
    std::size_t size = 0;
  };
  struct Segment {
    Moment start;
    Moment end;
    bool is_atomic = false;
    Cell cell;
    std::vector<Change> changes;
    std::vector<const Segment*> rivals;  ///< Those of other threads that may write meanwhile.
  };
  struct Loop {
    std::vector<Segment> segments;  ///< Of the first run.
    std::size_t begun = 0;          ///< In this run.
  };

  Segment* open_segment(std::uint32_t loop);
  [[nodiscard]] Cell cell_of(std::span<const std::byte> bytes) const;
  void take_glimpses(Segment* segment);
  void compare(Segment* segment);
  void find_rivals(std::vector<Segment>& readers, const std::vector<Segment>& writers, Chooser& chooser);
  void spend(std::uint64_t effort);

  std::vector<Region> regions_;
  std::map<std::uint32_t, Loop> loops_;
  std::vector<Change> swapped_;  ///< From the truth to what the running thread is shown.
  std::vector<Cell> glimpsed_;
  std::uint64_t effort_ = 0;
  bool watches_elements_;
  bool has_seen_overwriting_ = false;
  bool is_second_run_ = false;
  bool has_seen_threads_ = false;
  bool has_seen_race_ = false;
  bool has_given_up_ = false;
};

}  // namespace loopsim::threads
