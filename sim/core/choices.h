#pragma once

#include <cstddef>
#include <span>

#include "sim/core/moment.h"

namespace loopsim {

/// Two runs are in the same state if they were alike until their stretches began, and have the same hash.
struct SearchState {
  std::uint64_t stretch;  ///< It changes whenever something happens that the hash does not cover.
  std::uint64_t hash;
};

/// The ways in which a program gets to see the time.
enum class Look : std::uint8_t {
  reading,        ///< It reads the clock.
  stamp,          ///< The library reads the clock, for a field that the program may never look at.
  moment,         ///< It is told of another time than now, such as a frame's.
  span,           ///< It is told a statistic of many times.
  idle_round,     ///< It reads the clock only to wait for it.
  working_round,  ///< The same, but it could tell how many rounds it made.
};

/// A time that the program is about to be shown.
struct Sight {
  Look look;
  Instant typical;
  Moment earliest;  ///< With `latest`: the moment itself if the chooser pins sights, or else bounds on it.
  Moment latest;
  Instant floor;  ///< A clock does not go back.
};

/// Decides whatever a real runtime leaves open. Loops reach it through a Timeline, which says what each call means.
class Chooser {
 public:
  virtual ~Chooser() = default;

  /// A chooser may stop choosing, to leave the rest of a long run to its typical times.
  [[nodiscard]] bool is_open() const { return is_open_; }

  // Each of these names a new time, which in this run falls at `at`.
  virtual PointId between(Moment start, Duration least, Duration most, Instant at) = 0;
  virtual PointId within(Moment earliest, Moment latest, Instant at) = 0;
  virtual PointId later_of(Moment one, Moment other, Instant at) = 0;
  virtual PointId whole_ms(Moment moment, Instant at) = 0;

  /// False makes loops ask even the questions whose answers all lead to one order, so that tests can compare.
  [[nodiscard]] virtual bool merges() const = 0;
  virtual bool may_precede(Moment one, Moment other) = 0;
  // Quick bounds, which may be too wide. The second allows for a stall at that very moment.
  [[nodiscard]] virtual Instant earliest(Moment moment) const = 0;
  [[nodiscard]] virtual Instant latest(Moment moment) const = 0;

  virtual void note_state(SearchState state) = 0;

  /// Whether `show` needs the very moment, which takes a search more work.
  [[nodiscard]] virtual bool pins_sights() const = 0;
  /// Decides what time the program sees. The rounds of a wait are only noted.
  virtual Instant show(const Sight& sight) = 0;
  virtual void note_look(Look look) = 0;

  // These may throw Halt.
  /// Decides whether a run that typically has reached its end goes on, as on a quicker machine.
  virtual bool goes_past(Instant end) = 0;
  /// Decides whether the end has come by now.
  virtual bool is_cut(Instant end, Moment now) = 0;
  virtual std::size_t first_of(std::span<const Event> events, std::size_t typical) = 0;
  virtual std::size_t any_of(std::span<const Event> events) = 0;

 protected:
  void close() { is_open_ = false; }

 private:
  bool is_open_ = true;
};

}  // namespace loopsim
