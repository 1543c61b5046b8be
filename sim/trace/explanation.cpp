#include "sim/trace/explanation.h"

#include <fmt/format.h>

#include <algorithm>

#include "sim/core/text.h"
#include "sim/trace/names.h"

namespace loopsim::trace {
namespace {

using RowKind = ExplainedRow::Kind;

constexpr std::size_t most_silent_rows = 12;
constexpr std::size_t most_silent_notes = 6;
constexpr Duration shortest_sleep_told = std::chrono::milliseconds(2);
constexpr std::size_t most_repeats = 3;
constexpr std::size_t longest_entry_name = 16;
constexpr std::size_t longest_open_line = 4096;

/// What waits in the loop and does, or does not, keep a Node process alive. Looks at `most` of each queue.
std::vector<const LiveTask*> outstanding(const LoopPicture& loop, bool keeps_alive, std::size_t most = SIZE_MAX) {
  std::vector<const LiveTask*> found = loop.all(most);
  std::erase_if(found, [&](const LiveTask* task) {
    return task->keeps_alive != keeps_alive || task->tag.kind == TaskKind::message;
  });
  return found;
}

std::string place_of(const TracePlace& origin, std::string_view entry) {
  if (!origin.step.empty()) return origin.step.substr(0, origin.step.find(" ("));
  return origin.file == entry && entry.size() > longest_entry_name ? fmt::format("line {}", origin.line)
                                                                   : name_of(origin);
}

std::string calling(std::string_view function) { return function.empty() ? "" : fmt::format(" → {}()", function); }

std::string_view source_of(const TraceEvent& event, const LiveTask& task) {
  if (task.tag.kind == TaskKind::main) return "main";
  if (event.phase == Phase::outside) return task.tag.kind == TaskKind::io ? "main" : "exit";
  if (event.phase != Phase::task) return name_of(event.phase);
  return name_of(task.queue).substr(0, name_of(task.queue).find(' '));
}

}  // namespace

void Explanation::record(const TraceEvent& event) {
  using Kind = TraceEvent::Kind;
  current_loop_ = event.loop;
  const LoopPicture& picture = replay_.loop(event.loop);
  std::vector<std::string> notes = loop().surprises.observe(event, picture);
  if (std::string wait = pool_waits_.observe(event, picture); !wait.empty())
    notes.insert(notes.begin(), std::move(wait));
  replay_.record(event);
  if (!event.stack.empty()) see_program(event);
  switch (event.kind) {
    case Kind::started: begin(event, picture.running.back(), std::move(notes)); break;
    case Kind::finished: end(); break;
    case Kind::output:
    case Kind::error_output: tell_output(event); break;
    case Kind::sleep:
    case Kind::wake: tell_sleep(event); break;
    default: break;
  }
}

void Explanation::begin(const TraceEvent& event, const LiveTask& task, std::vector<std::string> notes) {
  Loop& state = loop();
  const TaskKind kind = task.tag.kind;
  const bool is_hook = kind == TaskKind::before_exit || kind == TaskKind::exit;
  const bool is_in_checkpoint = runs_in_checkpoint(kind);
  const bool is_housekeeping =
      is_in_checkpoint || kind == TaskKind::immediate || kind == TaskKind::close || kind == TaskKind::message;
  if (!is_in_checkpoint && state.running.empty()) {
    state.phase = source_of(event, task);
    state.untold_task.reset();
    if (kind == TaskKind::exit) state.has_run_dry = true;
    if (!is_hook && kind != TaskKind::main && (task.keeps_alive || kind == TaskKind::message))
      state.last_to_keep_alive = task;
  }
  if (!state.running.empty() && state.running.back().is_the_programs && has_room()) tell_context();
  const std::string_view prefix = kind == TaskKind::microtask ? "microtask: " : kind == TaskKind::tick ? "tick: " : "";
  state.running.push_back({.row = {RowKind::callback, std::string(prefix) + task.details.label, event.time, event.turn,
                                   state.phase, place_of(task.details.origin, entry_), is_in_checkpoint},
                           .function = task.details.callback.function,
                           .notes = std::move(notes),
                           .is_the_programs = !is_hook && !(task.details.is_internal && is_housekeeping)});
  // A file operation takes several trips to the pool, and only the last calls back.
  if (task.queue == Queue::pool) state.running.back().function.clear();
}

// The outermost frame is the callback.
void Explanation::see_program(const TraceEvent& event) {
  if (loop().running.empty()) return;
  Entry& entry = loop().running.back();
  entry.is_the_programs = true;
  if (entry.function.empty() && !entry.is_told) entry.function = event.stack.back().function;
}

void Explanation::end() {
  Loop& state = loop();
  if (state.running.empty()) return;
  Entry& entry = state.running.back();
  if (!entry.is_told && (entry.is_the_programs || !entry.notes.empty())) {
    const bool is_noted = !entry.notes.empty() && silent_notes_++ < most_silent_notes;
    const std::string name = entry.row.text + entry.row.place;
    repeats_ = std::exchange(last_silent_, name) == name ? repeats_ + 1 : 0;
    if (is_noted || has_room()) {
      ++silent_rows_;
      tell_context();
    } else {
      ++left_out_;
      entry.is_counted = true;
    }
  }
  if (heading_ == std::pair(current_loop_, state.running.size())) heading_.reset();
  if (!entry.is_told && entry.is_counted && !entry.row.is_in_checkpoint) state.untold_task = std::move(entry);
  state.running.pop_back();
}

bool Explanation::has_room() const { return silent_rows_ < most_silent_rows && repeats_ < most_repeats; }

// The rows that say where the next one belongs.
void Explanation::tell_context() {
  Loop& state = loop();
  if (auto task = std::exchange(state.untold_task, std::nullopt)) {
    left_out_ -= std::min<std::uint64_t>(left_out_, 1);
    tell(*task);
  }
  for (std::size_t depth = 1; depth <= state.running.size(); ++depth) {
    Entry& entry = state.running[depth - 1];
    if (entry.is_told || (!entry.is_the_programs && depth < state.running.size())) continue;
    tell(entry);
    heading_ = {current_loop_, depth};
  }
}

void Explanation::tell(Entry& entry) {
  ExplainedRow row = entry.row;
  row.text += calling(entry.function);
  emit(row);
  for (std::string& note : entry.notes) emit({RowKind::note, std::move(note)});
  entry.notes.clear();
  entry.is_told = true;
}

void Explanation::tell_output(const TraceEvent& event) {
  Loop& state = loop();
  tell_context();
  if (const std::pair here(current_loop_, state.running.size()); heading_ != here) {
    ExplainedRow row{RowKind::callback, "handling an error or rejection", event.time, event.turn, state.phase};
    if (event.stack.empty() && event.kind == TraceEvent::Kind::output) row.text = "between callbacks";
    if (!state.running.empty()) {
      row.text = "back in " + state.running.back().row.text;
      row.place = state.running.back().row.place;
    }
    if (!event.stack.empty()) row.text += calling(event.stack.back().function);
    emit(row);
    heading_ = here;
  }
  silent_rows_ = silent_notes_ = repeats_ = 0;
  last_silent_.clear();
  const RowKind kind = event.kind == TraceEvent::Kind::output ? RowKind::output : RowKind::error_output;
  if (open_line_ && open_line_->kind != kind) end_line();
  for (const std::string_view line : lines_of(event.text)) {
    if (!open_line_) open_line_ = ExplainedRow{kind, "", event.time, event.turn, state.phase};
    open_line_->text += without_newline(line);
    if (line.ends_with('\n') || open_line_->text.size() > longest_open_line) end_line();
  }
}

void Explanation::tell_sleep(const TraceEvent& event) {
  constexpr std::size_t most_looked_at = 1000;
  Loop& state = loop();
  if (event.kind == TraceEvent::Kind::sleep) state.asleep_since = event.time;
  const Duration slept = event.time - state.asleep_since;
  if (slept < shortest_sleep_told || !has_room()) return;
  ++silent_rows_;
  const auto keepers = outstanding(replay_.loop(event.loop), true, most_looked_at);
  std::string text = "sleeps " + in_ms(slept);
  if (!is_browser_ && !keepers.empty()) {
    const LiveTask* next = *std::ranges::min_element(keepers, {}, [](const LiveTask* task) {
      return task->job_finished.or_else([&] { return task->due; }).value_or(Instant::max());
    });
    text += ", kept alive by " + mention(*next);
    if (keepers.size() > 1) text += " and more";
  } else if (!is_browser_) {
    text += ", kept alive by a worker or a message port";
  }
  heading_.reset();
  emit({RowKind::aside, std::move(text), state.asleep_since, event.turn, is_browser_ ? "" : "poll"});
}

void Explanation::emit(const ExplainedRow& row) {
  end_line();
  if (const std::uint64_t count = std::exchange(left_out_, 0); count > 0) {
    print_({RowKind::aside,
            fmt::format("… {} more that print{} nothing", fmt::group_digits(count), count == 1 ? "s" : "")});
  }
  if (std::exchange(told_loop_, current_loop_) != current_loop_) {
    print_({RowKind::aside, current_loop_ == 0 ? "── main thread ──" : fmt::format("── worker {} ──", current_loop_)});
  }
  print_(row);
}

void Explanation::end_line() {
  if (const auto line = std::exchange(open_line_, std::nullopt)) print_(*line);
}

void Explanation::finish(const Outcome& outcome) {
  current_loop_ = 0;
  if (!loop().running.empty() && loop().running.back().is_the_programs) tell_context();
  told_loop_ = 0;
  tell_ending(outcome);
}

void Explanation::tell_ending(const Outcome& outcome) {
  const LoopPicture& picture = replay_.loop(0);
  const auto waiting = outstanding(picture, true);
  const std::string time = in_ms(outcome.time);
  std::string text;
  if (outcome.ending != Ending::exited) {
    text = fmt::format("The run was stopped at {}.", time);
    if (!picture.running.empty()) text += fmt::format(" It was in {}.", mention(picture.running.back()));
    if (!waiting.empty()) {
      text += fmt::format(" {} {}.", is_browser_ ? "Still waiting:" : "The process was kept alive by",
                          mention_all(waiting));
    }
  } else if (is_browser_) {
    text = fmt::format("The page had nothing left to do at {}.", time);
  } else {
    text = fmt::format("The process exited with code {} at {}", outcome.exit_code, time);
    text += loop().has_run_dry ? ", with nothing left to keep it alive." : ", before its loop had run dry.";
    if (const auto& last = loop().last_to_keep_alive; last && loop().has_run_dry) {
      text += fmt::format(" The last to do so was {}.", mention(*last));
    }
    if (!waiting.empty()) text += fmt::format(" Never ran: {}.", mention_all(waiting));
    if (const auto unref = outstanding(picture, false); !unref.empty()) {
      text += fmt::format(" Left behind, as unref or idle: {}.", mention_all(unref));
    }
  }
  emit({RowKind::summary, std::move(text)});
}

}  // namespace loopsim::trace
