// Ports, and the passing of the turn. group_lifetime.cpp has how loops begin and end.
#include "sim/threads/group.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace loopsim::threads {

Group::Group(Clock& clock, const World& world, Crew& crew)
    : world_(world), crew_(crew), turns_(clock.timeline()), transcript_(clock.timeline()) {
  turns_.add(threads_.emplace_back(*this, clock).seat_);
}

Thread& Group::thread(std::uint32_t number) {
  const auto held = lock();
  return threads_.at(number);
}

Port* Group::find_port(PortId id) {
  const auto found = ports_.find(id);
  return found == ports_.end() ? nullptr : &found->second;
}

PortId Group::add_port(Port port) {
  const PortId id = ++last_port_;
  if (port.broadcast) broadcasts_[*port.broadcast].insert(id);
  ports_.emplace(id, std::move(port));
  return id;
}

void Group::remove_port(PortId id) {
  if (const auto& name = ports_.at(id).broadcast) broadcasts_[*name].erase(id);
  ports_.erase(id);
}

void Group::deliver(Letter letter) {
  const auto held = lock();
  const PortId id = letter.to;
  const Thread* sender = letter.sender;
  Port* port = find_port(id);
  if (port == nullptr) return;
  port->letters.push_back(std::move(letter));
  Thread* owner = port->owner;
  if (owner == nullptr) return;
  owner->inbox_.refile(id, *port);
  if (owner->backend_ == nullptr || !owner->inbox_.source_ || port->listening == Listening::no) return;
  owner == sender ? owner->backend_->make_ready(*owner->inbox_.source_) : owner->backend_->poke();
}

void Group::pause(Thread& thread, const Neighbours::Plans* plans) {
  thread.seat_.plans = plans;
  Turns::Seat* next = &choose();
  if (next != &thread.seat_) {
    end_stretch(thread);
    if (halt_) next = &choose();
  }
  if (next != &thread.seat_) {
    next->may_go.release();
    thread.seat_.may_go.acquire();
    if (thread.backend_ != nullptr) thread.backend_->resume();
    shared_memory_.begin_stretch(thread.clock_.now());
    if (race_probe != nullptr) race_probe->take_turn(thread.number());
  }
  thread.seat_.plans = nullptr;
}

Turns::Seat& Group::choose() {
  try {
    if (Turns::Seat* next = turns_.choose()) return *next;
    end_run(has_passed_until_ ? Halt::until() : standstill());
  } catch (const Halt& halt) {
    end_run(halt);
  }
  return main().seat_;
}

void Group::end_stretch(const Thread& thread) {
  if (race_probe != nullptr) race_probe->give_turn(thread.number());
  if (!shared_memory_.end_stretch(thread, thread.clock_.now())) return;
  end_run(Halt::refusal(
      "a data race is not modelled: two threads write to the same bytes of a SharedArrayBuffer at the same time, "
      "without Atomics"));
}

Halt Group::halt_for(const Thread& stopped) const {
  const auto held = lock();
  return stopped.parent_ == nullptr && halt_ ? *halt_ : Halt::exit(stopped.exit_code_);
}

bool Group::is_deadlocked() const {
  return std::ranges::all_of(threads_,
                             [](const Thread& thread) { return thread.ended_ || thread.is_blocked_for_ever_; });
}

Halt Group::standstill() const {
  std::vector<std::string> blocked;
  for (const Thread& thread : threads_) {
    if (thread.ended_ || !thread.is_blocked_for_ever_) continue;
    blocked.push_back(thread.number() == 0 ? "the main thread" : fmt::format("worker {}", thread.number()));
  }
  if (blocked.empty()) {
    return Halt::limit(
        "the program would wait for ever, as a worker or port that still listens for messages does; end the run with "
        "--until");
  }
  return Halt::limit(fmt::format("deadlock: Atomics.wait has no timeout in {}, and no thread can wake it",
                                 fmt::join(blocked, " and ")));
}

}  // namespace loopsim::threads
