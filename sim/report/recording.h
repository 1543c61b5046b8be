#pragma once

#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "sim/trace/replay.h"

namespace loopsim::report {

/// Keeps a trace as the tables that page/data.ts describes.
class Recording final : public TraceSink {
 public:
  /// A line of output counts as an event. Beyond `most_events`, the run is abandoned if `may_abandon`.
  Recording(std::size_t most_events, bool may_abandon) : room_(most_events), may_abandon_(may_abandon) {}

  void record(const TraceEvent& event) override;

  [[nodiscard]] std::size_t room() const { return room_; }
  [[nodiscard]] bool is_cut() const { return is_cut_; }
  /// Those that a stack or a task has a line in.
  [[nodiscard]] const std::set<std::string>& files() const { return files_; }
  [[nodiscard]] std::string json() const;

 private:
  using Index = std::int64_t;
  static constexpr Index none = -1;

  struct Stay {
    Index row;
    Queue queue;
  };

  Index text(std::string_view bytes);
  Index frame(std::string_view function, const TracePlace& place, Index caller = none);
  Index stack(std::span<const StackFrame> frames);
  Index value_of(const TraceEvent& event);
  [[nodiscard]] Index cause_of(const TraceEvent& event) const;
  void add_task(const TraceEvent& event);
  void add_event(const TraceEvent& event, Index task);
  void add_queue(std::uint32_t loop, Queue queue);
  void take(const TraceEvent& event);

  std::size_t room_;
  bool may_abandon_;
  bool is_cut_ = false;
  std::set<std::uint32_t> abandoned_;
  trace::Replay replay_;

  std::unordered_map<std::string, Index> text_indexes_;
  std::vector<std::string> texts_;
  std::map<std::array<Index, 4>, Index> frame_indexes_;
  std::set<std::string> files_;
  std::unordered_map<TaskId, Stay> latest_;  // An interval has a stay in its queue for each round.
  std::unordered_map<TaskId, Index> last_run_;
  Index task_count_ = 0;
  Index event_count_ = 0;
  // As JSON, since they hold only numbers and can be long.
  std::string frames_;
  std::string tasks_;
  std::string events_;
  std::string queues_;
};

}  // namespace loopsim::report
