// How loops begin and end.
#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "sim/core/interrupt.h"
#include "sim/threads/crew.h"
#include "sim/threads/group.h"

namespace loopsim::threads {
namespace {

constexpr std::size_t most_at_once = 256;
constexpr std::size_t most_in_all = 4000;  // Task ids have room for the number.
constexpr std::uint64_t effort_of_a_loop = 3'000'000;

// A worker has its engine after 8 of its usual 30 ms. On a busy machine, most of the delay comes before that.
Cost until_engine(const Cost& start) {
  const Duration typical = start.typical * 4 / 15;
  return {start.least * 4 / 15, typical, typical + (start.most - start.typical) * 3 / 4};
}

}  // namespace

Thread::Child Group::spawn(Thread& parent, const Thread::Start& start, Thread::Body body) {
  const auto held = lock();
  if (turns_.size() > most_at_once || threads_.size() > most_in_all) {
    throw Halt::limit(
        fmt::format("the program has more than {} workers at once, or {} in all", most_at_once, most_in_all));
  }
  const auto number = static_cast<std::uint32_t>(threads_.size());
  Thread& child = threads_.emplace_back(parent, number, start);
  std::tie(child.parents_end_, child.life_) = parent.inbox_.open_channel();
  parent.inbox_.release(child.life_);
  crew_.start([this, &child, body = std::move(body)]() mutable { run_child(child, std::move(body)); });
  turns_.add(child.seat_);
  if (race_probe != nullptr) race_probe->note_thread();
  if (start.is_process) ++live_processes_;
  children_print_ |= start.is_process;
  holds_output_ |= start.is_process && parent.clock_.timeline().is_open();
  const Cost& all = start.start;
  const Cost engine = until_engine(all);
  child.engine_ready_ = {parent.clock_.now() + engine.typical};
  try {
    if (!child.clock_.is_real()) {
      child.clock_.spend(engine);
      child.engine_ready_ = child.clock_.mark();
      child.clock_.spend({all.least - engine.least, all.typical - engine.typical, all.most - engine.most});
    }
  } catch (const Halt&) {  // NOLINT(bugprone-empty-catch): the child finds for itself that the run ends first.
  }
  return {number, child.parents_end_};
}

void Group::run_child(Thread& child, Thread::Body body) {
  const bool takes_turns = !child.clock_.is_real();
  if (takes_turns) {
    child.seat_.may_go.acquire();
    shared_memory_.begin_stretch(child.clock_.now());
  }
  Halt ending = Halt::exit(0);
  try {
    child.halt_if_stopped();
    child.clock_.add_effort(effort_of_a_loop);
    body(child);
  } catch (const Halt& halt) {
    ending = halt;
  } catch (const std::exception& error) {
    ending = Halt::refusal(std::string("internal error: ") + error.what());
  }
  body = {};
  child.close_backend();
  child.unopened_backend_.reset();
  wind_up(child, ending);
  leave(child);
  if (!takes_turns) return;
  end_stretch(child);
  choose().may_go.release();
}

void Group::wind_up(Thread& thread, const Halt& halt) {
  const auto is_own_worker = [&](const Thread& other) {
    return other.parent_ == &thread && other.process_ == thread.process_;
  };
  const Moment now = thread.clock_.mark();
  try {
    // It may have run ahead, to a time at which it has been stopped or the run is over.
    if (halt.ending != Ending::exited || (!thread.clock_.is_real() && std::ranges::any_of(threads_, is_own_worker))) {
      thread.sync_to(now);
    }
  } catch (const Halt&) {  // NOLINT(bugprone-empty-catch): it has been stopped.
  }
  const auto held = lock();
  if (thread.is_stopped_) return;
  if (halt.ending == Ending::until) {
    has_passed_until_ = true;
    thread.life_ = 0;  // Nobody is to hear of this end.
  } else if (halt.ending != Ending::exited) {
    end_run(halt);
  }
  thread.exit_code_ = halt.exit_code;
  thread.ended_ = now;
  for (Thread& other : threads_) {
    if (is_own_worker(other)) stop(other, now, 1);
  }
}

void Group::leave(Thread& thread) {
  const auto held = lock();
  const Moment ended = thread.clock_.is_real() ? thread.clock_.mark() : thread.ended_.value_or(Moment{});
  shared_memory_.remove_waiters_of(thread);
  if (thread.life_ != 0) {
    thread.inbox_.close_all(ended);
    thread.inbox_.adopt(thread.life_);
    thread.inbox_.close_at(thread.life_, thread.clock_.timeline().after(ended, thread.start_.end));
  }
  turns_.remove(thread.seat_);
  if (thread.process_ == thread.number()) --live_processes_;
  if (!thread.clock_.is_real()) main().clock_.add_effort(thread.clock_.effort());
  news_.notify_all();
}

void Group::stop(Thread& victim, Moment now, int exit_code) {
  const auto held = lock();
  const Timeline& timeline = victim.clock_.timeline();
  if (victim.is_stopped_) return;
  if (victim.ended_ && (victim.clock_.is_real() || timeline.has_happened({*victim.ended_}, now))) return;
  if (!victim.clock_.is_real()) take_back_letters(victim, now);
  victim.ended_ = now;
  victim.exit_code_ = exit_code;
  tell_to_leave(victim);
  for (Thread& other : threads_) {
    if (other.parent_ == &victim && other.process_ == victim.process_) stop(other, now, 1);
  }
}

// It has run ahead of the loop that stops it, but nobody can have seen what it sent from then on.
void Group::take_back_letters(const Thread& victim, Moment now) {
  const Timeline& timeline = victim.clock_.timeline();
  transcript_.take_back(victim.number(), now);
  auto ids = ports_ | std::views::keys | std::ranges::to<std::vector>();
  std::ranges::sort(ids);
  for (const PortId id : ids) {
    Port& port = ports_.at(id);
    bool is_late = false;
    std::deque<Letter> kept;
    for (Letter& letter : port.letters) {
      is_late = letter.sender == &victim && (is_late || !timeline.has_happened(letter.sent, now));
      if (is_late && letter.parcel) continue;
      if (is_late) letter.sent.when = id == victim.parents_end_ ? timeline.after(now, victim.start_.end) : now;
      kept.push_back(std::move(letter));
    }
    port.letters = std::move(kept);
    if (port.owner != nullptr) port.owner->inbox_.refile(id, port);
  }
}

void Group::tell_to_leave(Thread& thread) {
  thread.is_stopped_ = true;
  if (!thread.clock_.is_real()) thread.seat_.is_leaving = true;
  if (thread.backend_ != nullptr) thread.backend_->poke();
  news_.notify_all();
}

void Group::end_run(const Halt& halt) {
  const auto held = lock();
  if (!halt_) halt_ = halt;
  tell_to_leave(main());
}

Halt Group::finish(Halt halt) {
  main().close_backend();
  if (threads_.size() == 1) return halt;
  if (halt.ending == Ending::exited) {
    // What the others do until now still happens, and may be the end of the run.
    try {
      if ((children_print_ && live_processes_ == 0) || !main().clock_.timeline().is_open()) main().sync();
      if (live_processes_ > 0) await_processes();
    } catch (const Halt& other) {
      halt = other;
    }
  }
  stop_all();
  try {
    if (halt.ending == Ending::until && world_.until) main().clock_.catch_up(*world_.until);
  } catch (const Halt&) {  // NOLINT(bugprone-empty-catch): it is there already.
  }
  try {
    transcript_.flush();
  } catch (const Halt& other) {
    halt = other;
  }
  return halt;
}

void Group::await_processes() {
  Thread& thread = main();
  wind_up(thread, Halt::exit(0));
  thread.inbox_.close_all(thread.clock_.mark());
  if (!thread.clock_.is_real()) {
    thread.await_first([&] { return std::vector<Event>(live_processes_ > 0 ? 0 : 1); });
    if (has_passed_until_) throw Halt::until();
    for (const Thread& other : threads_) thread.clock_.catch_up(other.ended_.value_or(Moment{}).at);
    return;
  }
  auto held = lock();
  news_.wait(held, [this] { return live_processes_ == 0 || halt_; });
  thread.halt_if_stopped();
}

void Group::stop_all() {
  auto held = lock();
  if (threads_.size() == 1) return;
  main().seat_.is_leaving = false;
  // Under real I/O, one that has not noticed yet may start another.
  while (turns_.size() > 1) {
    for (Thread& thread : threads_ | std::views::drop(1)) {
      thread.life_ = 0;
      tell_to_leave(thread);
    }
    if (main().clock_.is_real()) {
      news_.wait(held);
      continue;
    }
    held.unlock();
    pause(main(), nullptr);
    held.lock();
    main().seat_.is_leaving = false;
  }
  held.unlock();
  crew_.wait_until_idle();
}

}  // namespace loopsim::threads
