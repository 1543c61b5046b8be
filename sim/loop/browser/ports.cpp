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

void Ports::start(Id id) {
  ports_[id].is_started = true;
  wake(id);
}

void Ports::wake(Id id) {
  Port& port = ports_[id];
  if (!port.is_started || port.under_way > 0 || port.held.empty()) return;
  queue(id, std::move(port.held.front()));
  port.held.erase(port.held.begin());
}

void Ports::queue(Id id, Task message) {
  ++ports_[id].under_way;
  auto deliver = [this, id, handle = std::move(message.callback)]() mutable {
    const Completion completion = handle();
    --ports_[id].under_way;
    for (Task& waiting : std::exchange(ports_[id].held, {})) queue(id, std::move(waiting));
    return completion;
  };
  state_.queues.post({{message.tag, std::move(deliver)}, TaskSource::port});
}

}  // namespace loopsim::browser
