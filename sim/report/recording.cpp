#include "sim/report/recording.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <ranges>

#include "sim/core/text.h"
#include "sim/run/abandon.h"
#include "sim/trace/between_loops.h"
#include "sim/trace/names.h"

namespace loopsim::report {
namespace {

constexpr std::size_t front_of_a_queue = 8;

std::string_view name_of(TraceEvent::Kind kind) {
  using enum TraceEvent::Kind;
  switch (kind) {
    case scheduled: return "scheduled";
    case cancelled: return "cancelled";
    case started: return "started";
    case finished: return "finished";
    case output: return "output";
    case error_output: return "errorOutput";
    case phase: return "phase";
    case TraceEvent::Kind::sleep: return "sleep";
    case wake: return "wake";
    case ready: return "ready";
    case job_started: return "jobStarted";
    case job_finished: return "jobFinished";
    case ref: return "ref";
    case unref: return "unref";
    case network: return "network";
    case frame: return "frame";
    default: return "other";
  }
}

std::string_view role_of(TaskKind kind) {
  switch (kind) {
    case TaskKind::main: return "main";
    case TaskKind::before_exit: return "beforeExit";
    case TaskKind::exit: return "exit";
    case TaskKind::handle: return "handle";
    default: return "callback";
  }
}

bool changes_a_queue(TraceEvent::Kind kind) {
  using enum TraceEvent::Kind;
  return kind == scheduled || kind == cancelled || kind == started || kind == ready;
}

/// As much of the text as is in its first lines.
std::string_view first_lines(std::string_view text, std::size_t count) {
  std::size_t end = 0;
  for (; count > 0 && end < text.size(); --count) end = std::min(text.find('\n', end), text.size() - 1) + 1;
  return text.substr(0, end);
}

void add_row(std::string& table, const auto& numbers) {
  fmt::format_to(std::back_inserter(table), "{}[{}]", table.empty() ? "" : ",", fmt::join(numbers, ","));
}

}  // namespace

void Recording::record(const TraceEvent& event) {
  if (room_ > 0) {
    TraceEvent fitting = event;
    fitting.text = first_lines(event.text, room_);
    room_ -= std::max<std::size_t>(1, std::ranges::count(fitting.text, '\n'));
    is_cut_ = fitting.text.size() < event.text.size();
    return take(fitting);
  }
  is_cut_ = true;
  if (may_abandon_ && abandoned_.insert(event.loop).second) abandon_run();
}

void Recording::take(const TraceEvent& event) {
  using enum TraceEvent::Kind;
  const bool was_waiting = replay_.loop(event.loop).find(event.task.id) != nullptr;
  if (event.kind == cancelled && !was_waiting) return;
  std::optional<Queue> left;
  if (was_waiting) left = latest_.at(event.task.id).queue;
  replay_.record(event);
  // A message that moves to another loop stays the task that was sent; only the queues change.
  const bool only_moves =
      event.note == trace::handed_over && latest_.contains(event.task.id) && !last_run_.contains(event.task.id);
  if (event.kind == scheduled && !only_moves) add_task(event);
  if (event.kind == scheduled && only_moves) latest_.at(event.task.id).queue = event.queue;

  const auto stay = latest_.find(event.task.id);
  Index task = stay == latest_.end() || only_moves ? none : stay->second.row;
  if (event.kind == started) last_run_[event.task.id] = task;
  if (event.kind == finished) task = last_run_[event.task.id];
  add_event(event, task);

  const bool runs_at_once = event.task.kind != TaskKind::handle && left.value_or(event.queue) == Queue::none;
  if (!changes_a_queue(event.kind) || runs_at_once) return;
  if (left) add_queue(event.loop, *left);
  if (event.kind == scheduled && left != event.queue) add_queue(event.loop, event.queue);
}

void Recording::add_task(const TraceEvent& event) {
  const TaskDetails& details = replay_.loop(event.loop).find(event.task.id)->details;
  add_row(tasks_, std::tuple{text(role_of(event.task.kind)), text(trace::name_of(event.queue)), text(details.label),
                             frame(details.callback.function, details.callback.place), frame("", details.origin),
                             cause_of(event), event.due ? to_ms(*event.due) : -1, details.is_internal});
  latest_[event.task.id] = {task_count_++, event.queue};
}

Recording::Index Recording::cause_of(const TraceEvent& event) const {
  if (const auto round = last_run_.find(event.cause); round != last_run_.end()) return round->second;
  const auto handle = latest_.find(event.cause);
  return handle == latest_.end() ? none : handle->second.row;
}

void Recording::add_event(const TraceEvent& event, Index task) {
  add_row(events_,
          std::tuple{text(name_of(event.kind)), to_ms(event.time), event.loop, text(trace::name_of(event.phase)),
                     event.turn, task, stack(event.stack), value_of(event)});
  ++event_count_;
}

Recording::Index Recording::value_of(const TraceEvent& event) {
  using Kind = TraceEvent::Kind;
  if (event.kind == Kind::output || event.kind == Kind::error_output) return text(event.text);
  return event.kind == Kind::network ? text(event.note) : event.number;
}

void Recording::add_queue(std::uint32_t loop, Queue queue) {
  if (queue == Queue::pool) return;  // The page shows its jobs by their state, which the events give.
  const trace::LoopPicture& picture = replay_.loop(loop);
  std::vector<Index> row{event_count_ - 1, text(trace::name_of(queue)), static_cast<Index>(picture.size(queue))};
  for (const trace::LiveTask* task : picture.contents(queue, front_of_a_queue)) {
    row.push_back(latest_.at(task->tag.id).row);
  }
  add_row(queues_, row);
}

Recording::Index Recording::text(std::string_view bytes) {
  const auto [entry, is_new] = text_indexes_.try_emplace(std::string(bytes), std::ssize(texts_));
  if (is_new) texts_.push_back(printable(bytes));
  return entry->second;
}

Recording::Index Recording::frame(std::string_view function, const TracePlace& place, Index caller) {
  if (place.line == 0 && function.empty()) return caller;
  const std::array<Index, 4> row{text(function), text(place.file), place.line, caller};
  const auto [entry, is_new] = frame_indexes_.try_emplace(row, std::ssize(frame_indexes_));
  if (is_new) add_row(frames_, row);
  if (is_new && place.line != 0) files_.insert(place.file);
  return entry->second;
}

Recording::Index Recording::stack(std::span<const StackFrame> frames) {
  Index top = none;
  for (const auto& [function, place] : frames | std::views::reverse) {
    top = frame(place.step.empty() ? function : place.step, place, top);
  }
  return top;
}

std::string Recording::json() const {
  return fmt::format(R"({{"texts":{},"frames":[{}],"tasks":[{}],"events":[{}],"queues":[{}],"isCut":{}}})",
                     nlohmann::json(texts_).dump(), frames_, tasks_, events_, queues_, is_cut_);
}

}  // namespace loopsim::report
