#include "sim/loop/browser/ports.h"

namespace loopsim::browser {

Ports::Id Ports::add() {
  ports_.emplace_back();
  return static_cast<Id>(ports_.size() - 1);
}

void Ports::send(Id to, Callback deliver) {
  ports_[to].held.push_back(state_.tasks.schedule(TaskKind::message, std::move(deliver)));
  wake(to);
}

void Ports::send_from_outside(Id to, Task message, Moment arrival) {
  ports_[to].held.push_back(std::move(message));
  wake(to, arrival);
}

void Ports::start(Id id) {
  ports_[id].is_started = true;
  wake(id);
}

void Ports::wake(Id id, std::optional<Moment> arrival) {
  Port& port = ports_[id];
  if (!port.is_started || port.under_way > 0 || port.held.empty()) return;
  Task first = std::move(port.held.front());
  port.held.erase(port.held.begin());
  queue(id, std::move(first), arrival);
}

void Ports::queue(Id id, Task message, std::optional<Moment> arrival) {
  ++ports_[id].under_way;
  auto deliver = [this, id, handle = std::move(message.callback)]() mutable {
    const Completion completion = handle();
    --ports_[id].under_way;
    for (Task& waiting : std::exchange(ports_[id].held, {})) queue(id, std::move(waiting));
    return completion;
  };
  QueuedTask task{{message.tag, std::move(deliver)}, TaskSource::port};
  arrival ? state_.queues.post_from_outside(std::move(task), *arrival) : state_.queues.post(std::move(task));
}

}  // namespace loopsim::browser
