#pragma once

#include <ostream>

#include "sim/trace/replay.h"

namespace loopsim::trace {

/// Writes the Trace Event Format that Perfetto and Chrome's DevTools open, one event to a line, as the run goes.
class ChromeTrace final : public TraceSink {
 public:
  ChromeTrace(std::ostream& out, std::string_view title);

  void record(const TraceEvent& event) override;
  /// Ends whatever is still open, and the file.
  void finish(Instant end);

 private:
  /// A lane's number is its place on the screen.
  using Lane = std::uint32_t;
  struct LaneState {
    int open_slices = 0;
    Instant latest{};
    bool has_phase_slice = false;
  };

  void schedule(const TraceEvent& event);
  void start(const TraceEvent& event, const LiveTask& task);
  void start_job(const TraceEvent& event, const LiveTask& job);
  void cancel(const TraceEvent& event);
  void end_phase(const TraceEvent& event);

  void begin(Lane lane, Instant time, std::string_view category, std::string_view name, std::string_view args = {});
  void end(Lane lane, Instant time);
  void instant(Lane lane, Instant time, std::string_view category, std::string_view name, std::string_view args = {});
  void arrow(char step, Lane lane, Instant time, std::uint64_t id);
  /// One end of a span that may overlap others.
  void span(char side, Lane lane, Instant time, std::string_view name, TaskId id);
  void write(char type, Lane lane, Instant time, std::string_view fields);

  std::ostream& out_;
  Replay replay_;
  std::map<Lane, LaneState> lanes_;
  std::unordered_map<TaskId, std::uint64_t> arrows_;  // Of the tasks that wait.
  std::uint64_t arrow_count_ = 0;
  std::map<TaskId, std::string> handles_;
  std::optional<Instant> frame_start_;
};

}  // namespace loopsim::trace
