#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <optional>

#include "sim/figures/spread.h"

namespace loopsim {

/// How busy the thread pool is. It goes by the times that it is given, not by the order of the calls, since a virtual
/// pool hears late that a thread became free, and may look past the end of the run.
class PoolFigures {
 public:
  /// Jobs in one line start in the order in which they came.
  enum class Line : std::uint8_t { ordinary, slow };

  explicit PoolFigures(std::optional<Instant> until) : until_(until.value_or(Instant::max())) {}

  void submitted(Line line, Instant now);
  /// A thread that has been free since then takes the first job in the line.
  void started(Line line, Instant thread_free);
  void finished(Instant now);
  /// The run is over. A job that never started counts with the time that it has waited.
  void close(Instant end);

  std::size_t threads = 0;
  std::uint64_t jobs = 0;
  std::size_t longest_queue = 0;
  double busy_ms = 0;  ///< Of all threads together. Right only after `close`.
  Spread wait;

 private:
  Instant until_;
  std::array<std::deque<Instant>, 2> waiting_since_;
  std::size_t running_ = 0;
};

}  // namespace loopsim
