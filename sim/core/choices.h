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

  virtual void note_state(SearchState state) = 0;

  // These may throw Halt.
  virtual std::size_t first_of(std::span<const Event> events, std::size_t typical) = 0;
  virtual std::size_t any_of(std::span<const Event> events) = 0;

 protected:
  void close() { is_open_ = false; }

 private:
  bool is_open_ = true;
};

}  // namespace loopsim
