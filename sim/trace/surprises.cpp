#include "sim/trace/surprises.h"

#include <fmt/format.h>

#include <algorithm>

#include "sim/trace/names.h"

namespace loopsim::trace {
namespace {

using namespace std::chrono_literals;

constexpr Duration late_for_a_timer = 5ms;
constexpr Duration late_for_the_rest = 20ms;
constexpr Duration long_wait_for_a_thread = 1ms;
constexpr Duration shortest_hold = 100us;
constexpr std::size_t most_holds = 256;
constexpr std::uint64_t starving_chain = 100;
constexpr std::size_t most_mentions = 3;

/// Since when nothing but the loop itself has held it back.
std::optional<Instant> ready_since(const LiveTask& task) {
  if (task.due) return std::max(*task.due, task.scheduled);
  switch (task.queue) {
    case Queue::pool: return task.job_finished;
    case Queue::animation_frames:
    case Queue::immediates: return task.scheduled;
    case Queue::port_messages: return std::nullopt;  // The port may not have been started.
    default: return task.priority && task.queue != Queue::idle_callbacks ? std::optional(task.scheduled) : std::nullopt;
  }
}

bool has_ready_task(const LoopPicture& loop) {
  return std::ranges::any_of(loop.all(1), [](const LiveTask* task) { return task->priority.has_value(); });
}

}  // namespace

std::string mention(const LiveTask& task) {
  if (task.tag.kind == TaskKind::main) return "the " + task.details.label;
  const std::string place = name_of(task.details.origin);
  return place.empty() ? task.details.label : fmt::format("{} ({})", task.details.label, place);
}

std::string mention_all(const std::vector<const LiveTask*>& tasks) {
  std::vector<std::pair<std::string, std::size_t>> groups;
  std::size_t others = 0;
  for (const LiveTask* task : tasks) {
    std::string name = mention(*task);
    const auto group = std::ranges::find(groups, name, [](const auto& each) { return each.first; });
    if (group != groups.end()) {
      ++group->second;
    } else if (groups.size() < most_mentions) {
      groups.emplace_back(std::move(name), 1);
    } else {
      ++others;
    }
  }
  if (others > 0) groups.emplace_back(fmt::format("{} more", fmt::group_digits(others)), 1);
  std::string text;
  for (const auto& group : groups) {
    if (!text.empty()) text += &group == &groups.back() ? " and " : ", ";
    text += group.second > 1 ? fmt::format("{} × {}", fmt::group_digits(group.second), group.first) : group.first;
  }
  return text;
}

std::string in_ms(Duration duration) { return fmt::format("{:.{}f} ms", to_ms(duration), duration < 10ms ? 1 : 0); }

std::vector<std::string> Surprises::observe(const TraceEvent& event, const LoopPicture& loop) {
  using Kind = TraceEvent::Kind;
  if (event.kind == Kind::phase) end_chain();
  if (event.kind == Kind::sleep) asleep_since_ = event.time;
  if (event.kind == Kind::wake) {
    note_hold(asleep_since_, event.time, [&] {
      return has_ready_task(loop) ? "after a click, the browser holds other tasks back until the next frame"
                                  : "the loop slept on, as in a hidden page or on a busy machine";
    });
  }
  if (event.kind == Kind::finished && !loop.running.empty()) {
    const LiveTask& task = loop.running.back();
    if (runs_in_checkpoint(task.tag.kind)) {
      chain_.end = event.time;
    } else {
      end_chain();
    }
    note_hold(task.started, event.time, [&] {
      return fmt::format("{} held the thread for {}", mention(task), in_ms(event.time - task.started));
    });
  }
  const LiveTask* task = event.kind == Kind::started ? loop.find(event.task.id) : nullptr;
  if (task == nullptr) return {};

  std::vector<std::string> notes{lesson(*task, loop)};
  if (runs_in_checkpoint(task->tag.kind)) {
    if (chain_.length++ == 0) chain_.start = event.time;
    if (chain_.length == starving_chain) chain_.link = mention(*task);
    notes.push_back(starvation(loop, event.time));
  } else if (!loop.running.empty()) {
    if (runs_in_checkpoint(loop.running.back().tag.kind)) module_ = task->tag.id;
  } else {
    end_chain();
    notes.push_back(lateness(*task, event.time));
  }
  std::erase(notes, "");
  return notes;
}

void Surprises::note_hold(Instant start, Instant end, const std::function<std::string()>& what) {
  if (end - start < shortest_hold) return;
  // What ran inside it says more, if that took most of the time.
  if (!holds_.empty() && holds_.back().start >= start &&
      holds_.back().end - holds_.back().start > (end - start) * 3 / 4) {
    return;
  }
  while (!holds_.empty() && holds_.back().end - holds_.back().start <= end - start) holds_.pop_back();
  holds_.push_back({start, end, what()});
  if (holds_.size() > most_holds) holds_.pop_front();
}

void Surprises::end_chain() {
  if (chain_.length >= starving_chain) {
    note_hold(chain_.start, chain_.end, [this] {
      return fmt::format("{} held the thread for {}", chain_so_far(), in_ms(chain_.end - chain_.start));
    });
  }
  chain_ = {};
}

std::string Surprises::chain_so_far() const {
  return fmt::format("{} ticks and microtasks in a row, such as {},", fmt::group_digits(chain_.length), chain_.link);
}

std::string Surprises::lateness(const LiveTask& task, Instant now) {
  const std::optional<Instant> since = ready_since(task);
  if (!since) return {};
  const Duration late = now - *since;
  const bool is_frame = task.queue == Queue::animation_frames;
  if (late < (task.due ? late_for_a_timer : late_for_the_rest)) return {};
  const auto share = [&](const Hold& hold) { return hold.end - std::max(hold.start, *since); };
  const auto longest = std::ranges::max_element(holds_, {}, share);
  const bool is_to_blame = longest != holds_.end() && share(*longest) > late / 3;
  if (is_frame && (!is_to_blame || !longest->what.contains("held"))) return {};  // It waited for the display.
  return fmt::format("{}{}: {}", task.due ? "" : "waited ", task.due ? in_ms(late) + " late" : in_ms(late),
                     is_to_blame ? longest->what : "many other callbacks came first");
}

std::string Surprises::starvation(const LoopPicture& loop, Instant now) {
  if (chain_.is_reported || chain_.length % starving_chain != 0) return {};
  std::vector<const LiveTask*> starved = loop.all(1);
  std::erase_if(starved, [&](const LiveTask* task) {
    if (runs_in_checkpoint(task->tag.kind)) return task->scheduled >= chain_.start;
    // The loop has not looked at the pool meanwhile, so a job may be done without its knowing.
    return task->queue != Queue::pool && ready_since(*task).value_or(Instant::max()) > now;
  });
  if (starved.empty()) return {};
  chain_.is_reported = true;
  return fmt::format("starvation: {} ticks and microtasks in a row so far. Until they stop, the loop cannot get to {}",
                     fmt::group_digits(chain_.length), mention_all(starved));
}

// Each is told once.
std::string Surprises::lesson(const LiveTask& task, const LoopPicture& loop) {
  const auto first_of = [&](Queue queue) { return loop.size(queue) == 0 ? nullptr : loop.contents(queue, 1).front(); };
  const auto is_new = [this](std::string_view topic) { return taught_.insert(topic).second; };
  if (task.details.is_internal && task.queue != Queue::timers) return {};
  if (const LiveTask* tick = task.queue == Queue::microtasks ? first_of(Queue::ticks) : nullptr;
      tick != nullptr && !tick->details.is_internal) {
    if (tick->cause == module_) {
      return is_new("module") ? fmt::format(
                                    "ahead of {}: an ES module runs inside a microtask, so its promises come "
                                    "before its ticks",
                                    mention(*tick))
                              : "";
    }
    if (is_new("tick"))
      return fmt::format("ahead of {}: ticks wait until the microtask queue is empty", mention(*tick));
  }
  if (const LiveTask* timer = task.queue == Queue::immediates ? first_of(Queue::timers) : nullptr;
      timer != nullptr && timer->cause == task.cause && timer->details.label.ends_with(" 1 ms") && is_new("check")) {
    return fmt::format("ahead of {}: the loop reaches the check phase before it next finds that timer due",
                       mention(*timer));
  }
  if (task.details.label.ends_with("(clamped)") && is_new("clamp")) {
    return "a browser raises the delay of deeply nested timers to 4 ms";
  }
  return {};
}

std::string PoolWaits::observe(const TraceEvent& event, const LoopPicture& loop) {
  using Kind = TraceEvent::Kind;
  if (event.kind == Kind::started) {
    auto note = notes_.extract(event.task.id);
    return note ? std::move(note.mapped()) : "";
  }
  if (event.kind == Kind::job_finished && threads_[event.number].last)
    threads_[event.number].last->job_finished = event.time;
  const LiveTask* job = event.kind == Kind::job_started ? loop.find(event.task.id) : nullptr;
  if (job == nullptr) return {};
  const Duration wait = event.time - job->scheduled;
  if (const auto ahead = wait < long_wait_for_a_thread ? std::vector<const LiveTask*>{} : running_at(event.time);
      !ahead.empty()) {
    notes_[job->tag.id] = fmt::format("waited {} for a pool thread, behind {}", in_ms(wait), mention_all(ahead));
  }
  Thread& thread = threads_[event.number];
  thread.before_last = std::exchange(thread.last, *job);
  thread.last->job_started = event.time;
  return {};
}

// The jobs that held the threads until just before then.
std::vector<const LiveTask*> PoolWaits::running_at(Instant time) const {
  const Instant before = time - long_wait_for_a_thread / 2;
  std::vector<const LiveTask*> jobs;
  bool has_freed_a_thread = false;
  for (const auto& [number, thread] : threads_) {
    if (!thread.last) continue;
    has_freed_a_thread |= thread.last->job_finished >= before;
    const LiveTask& job = thread.last->job_started > before && thread.before_last ? *thread.before_last : *thread.last;
    if (job.job_finished.value_or(time) >= before) jobs.push_back(&job);
  }
  // Otherwise it only waited for the pool to start.
  return has_freed_a_thread ? jobs : std::vector<const LiveTask*>{};
}

}  // namespace loopsim::trace
