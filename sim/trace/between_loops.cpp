#include "sim/trace/between_loops.h"

#include <algorithm>

namespace loopsim::trace {

void Handovers::record(const TraceEvent& event) {
  using Kind = TraceEvent::Kind;
  TraceEvent& latest = latest_.try_emplace(event.loop, TraceEvent{event.kind}).first->second;
  latest = {.kind = event.kind, .time = std::max(latest.time, event.time), .phase = event.phase, .turn = event.turn};
  if (event.task.kind == TaskKind::message) {
    const std::pair here(event.loop, event.task.id);
    if (event.kind == Kind::ready && readied_.insert(here).second) take(event);
    if ((event.kind == Kind::started || event.kind == Kind::cancelled) && readied_.erase(here) == 0) take(event);
    if (event.kind == Kind::scheduled) {
      const TraceEvent sent{
          .kind = event.kind, .task = event.task, .cause = event.cause, .loop = event.loop, .queue = event.queue};
      letters_.insert_or_assign(event.task.id, Letter{sent, *event.details});
    }
  }
  sink_.record(event);
}

void Handovers::take(const TraceEvent& event) {
  if (auto waiting = letters_.extract(event.task.id)) {
    last_taken_ = std::move(waiting.mapped());
    if (last_taken_->sent.loop == event.loop) return;
    sink_.record(on_loop(last_taken_->sent.loop, TraceEvent::Kind::cancelled, *last_taken_));
  } else if (!last_taken_ || last_taken_->sent.task.id != event.task.id) {
    // A late reader of a broadcast.
    last_taken_ = {{.kind = event.kind, .task = event.task, .cause = event.cause, .queue = Queue::port_messages},
                   {"message", {}, {}}};
  }
  TraceEvent arrival = on_loop(event.loop, TraceEvent::Kind::scheduled, *last_taken_);
  if (event.kind == TraceEvent::Kind::ready) arrival.queue = event.queue;  // Only the receiver knows its task source.
  sink_.record(arrival);
}

TraceEvent Handovers::on_loop(std::uint32_t loop, TraceEvent::Kind kind, const Letter& letter) const {
  TraceEvent event = latest_.at(loop);
  event.kind = kind;
  event.task = letter.sent.task;
  event.cause = letter.sent.cause;
  event.loop = loop;
  event.queue = letter.sent.queue;
  event.note = handed_over;
  event.details = &letter.details;
  return event;
}

void StartedBy::record(const TraceEvent& event) {
  TraceEvent told = event;
  if (told.cause == TaskId::none) told.cause = cause_;
  sink_->record(told);
}

}  // namespace loopsim::trace
