#pragma once

#include <functional>

#include "sim/core/outcome.h"
#include "sim/trace/surprises.h"

namespace loopsim::trace {

/// One line of `run --explain`, before it is laid out. Its texts may hold any bytes.
struct ExplainedRow {
  enum class Kind : std::uint8_t { callback, output, error_output, note, aside, summary };

  Kind kind = Kind::aside;
  std::string text;
  std::optional<Instant> time{};
  std::uint64_t turn = 0;
  std::string_view phase{};  ///< In a browser, the task's source.
  std::string place{};       ///< Of a callback: what scheduled it.
  bool is_in_checkpoint = false;
};

/// Tells a run as it happens: each callback, what it printed, and what is surprising about it. Long stretches that
/// print nothing are only counted.
class Explanation final : public TraceSink {
 public:
  /// `entry` is the name of the file that is run.
  Explanation(std::string entry, bool is_browser, std::function<void(const ExplainedRow&)> print)
      : entry_(std::move(entry)), is_browser_(is_browser), print_(std::move(print)) {}

  void record(const TraceEvent& event) override;
  void finish(const Outcome& outcome);

 private:
  /// A callback that is running.
  struct Entry {
    ExplainedRow row;
    std::string function;
    std::vector<std::string> notes;
    bool is_the_programs = false;
    bool is_told = false;
    bool is_counted = false;
  };
  struct Loop {
    Surprises surprises;
    std::vector<Entry> running;
    std::optional<Entry> untold_task;  ///< The one whose ticks and microtasks are running, if it was left out.
    std::string_view phase;
    Instant asleep_since{};
    std::optional<LiveTask> last_to_keep_alive;
    bool has_run_dry = false;
  };

  void begin(const TraceEvent& event, const LiveTask& task, std::vector<std::string> notes);
  void end();
  void see_program(const TraceEvent& event);
  void tell_output(const TraceEvent& event);
  void tell_sleep(const TraceEvent& event);
  /// For one more row that is not about output.
  [[nodiscard]] bool has_room() const;
  void tell_context();
  void tell(Entry& entry);
  void emit(const ExplainedRow& row);
  void end_line();
  void tell_ending(const Outcome& outcome);
  Loop& loop() { return loops_[current_loop_]; }

  std::string entry_;
  bool is_browser_;
  std::function<void(const ExplainedRow&)> print_;
  Replay replay_;
  PoolWaits pool_waits_;
  std::map<std::uint32_t, Loop> loops_;
  std::uint32_t current_loop_ = 0;
  std::uint32_t told_loop_ = 0;
  /// Which entry the last callback row was about, as its loop and depth; unset once that has ended.
  std::optional<std::pair<std::uint32_t, std::size_t>> heading_;
  std::optional<ExplainedRow> open_line_;  // Output with no newline yet.
  // Since the last output.
  std::size_t silent_rows_ = 0;
  std::size_t silent_notes_ = 0;
  std::string last_silent_;
  std::size_t repeats_ = 0;
  std::uint64_t left_out_ = 0;
};

}  // namespace loopsim::trace
