#include "sim/trace/replay.h"

#include <ranges>
#include <utility>

namespace loopsim::trace {
namespace {

constexpr std::uint32_t not_ready = UINT32_MAX;

}  // namespace

void LoopPicture::apply(const TraceEvent& event) {
  using enum TraceEvent::Kind;
  this->phase = event.phase;
  turn = event.turn;
  switch (event.kind) {
    case scheduled: add(event); break;
    case TraceEvent::Kind::phase: close_phases_ += event.phase == Phase::close ? 1 : 0; break;
    case cancelled: remove(event.task.id); break;
    case started:
      running.push_back(remove(event.task.id).value_or(LiveTask{event.task, {}}));
      running.back().started = event.time;
      break;
    case finished:
      if (!running.empty()) running.pop_back();
      break;
    case TraceEvent::Kind::sleep:
    case wake: is_asleep = event.kind != wake; break;
    default:
      if (const auto found = waiting_.find(event.task.id); found != waiting_.end()) update(found->second, event);
  }
}

void LoopPicture::add(const TraceEvent& event) {
  remove(event.task.id);
  Entry& entry = waiting_[event.task.id];
  entry.task = {.tag = event.task,
                .details = event.details != nullptr ? *event.details : TaskDetails{std::string(event.note), {}, {}},
                .cause = event.cause,
                .queue = event.queue,
                .scheduled = event.time,
                .due = event.due,
                .keeps_alive = event.task.kind != TaskKind::handle && event.task.kind != TaskKind::message};
  ++arrivals_;
  entry.rank = {not_ready, event.due.value_or(Instant{}), event.jumps_queue ? -arrivals_ : arrivals_};
  // A close phase takes what it finds, the last first.
  if (event.queue == Queue::closing) entry.rank = {close_phases_, {}, -arrivals_};
  queue_of(entry).emplace(entry.rank, &entry.task);
}

std::optional<LiveTask> LoopPicture::remove(TaskId task) {
  auto node = waiting_.extract(task);
  if (!node) return std::nullopt;
  queue_of(node.mapped()).erase(node.mapped().rank);
  return std::move(node.mapped().task);
}

void LoopPicture::update(Entry& entry, const TraceEvent& event) {
  using enum TraceEvent::Kind;
  LiveTask& task = entry.task;
  switch (event.kind) {
    case ready:
      // One whose priority changes keeps its age.
      move(entry, {event.number, {}, task.priority ? std::get<2>(entry.rank) : ++arrivals_});
      task.priority = event.number;
      break;
    case job_started:
      task.job_started = event.time;
      task.thread = event.number;
      break;
    case job_finished:
      task.job_finished = event.time;
      move(entry, {0, {}, ++arrivals_});
      break;
    case ref:
    case unref: task.keeps_alive = event.kind == ref; break;
    default: break;
  }
}

void LoopPicture::move(Entry& entry, Rank rank) {
  queue_of(entry).erase(std::exchange(entry.rank, rank));
  queue_of(entry).emplace(rank, &entry.task);
}

const LiveTask* LoopPicture::find(TaskId task) const {
  const auto found = waiting_.find(task);
  return found == waiting_.end() ? nullptr : &found->second.task;
}

std::vector<const LiveTask*> LoopPicture::contents(Queue queue, std::size_t most) const {
  const auto count = static_cast<std::ptrdiff_t>(std::min(most, size(queue)));
  return queues_[static_cast<std::size_t>(queue)] | std::views::values | std::views::take(count) |
         std::ranges::to<std::vector>();
}

std::vector<const LiveTask*> LoopPicture::all(std::size_t most_of_each) const {
  std::vector<const LiveTask*> tasks;
  for (std::size_t index = 0; index < queue_count; ++index)
    tasks.append_range(contents(static_cast<Queue>(index), most_of_each));
  return tasks;
}

void Replay::record(const TraceEvent& event) {
  LoopPicture& picture = loops_[event.loop];
  picture.apply(event);
  if (event.kind == TraceEvent::Kind::job_finished) threads_.erase(event.number);
  if (event.kind != TraceEvent::Kind::job_started) return;
  if (const LiveTask* job = picture.find(event.task.id)) threads_.insert_or_assign(event.number, *job);
}

}  // namespace loopsim::trace
