#include "sim/explore/causes.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ranges>

#include "sim/trace/names.h"
#include "sim/trace/replay.h"

namespace loopsim::explore {
namespace {

class Narrator final : public TraceSink {
 public:
  void record(const TraceEvent& event) override {
    if (event.kind == TraceEvent::Kind::started && !trace::runs_in_checkpoint(event.task.kind)) last_ = event.task;
    if (event.kind != TraceEvent::Kind::scheduled || origins_.contains(event.task.id)) return;
    const TaskDetails& details = *event.details;
    std::string place = trace::name_of(details.origin);
    if (!details.origin.step.empty()) place += ", " + details.origin.step;
    // What the library schedules for itself goes back to the call that set it going.
    const Origin call =
        details.is_internal ? origins_[event.cause] : Origin{{}, {}, details.label, ++calls_[{place, details.label}]};
    origins_[event.task.id] = {details.label, std::move(place), call.first_label, call.call};
  }

  std::string tell(const Turn& turn) {
    const auto& [usual, taken, kind] = turn;
    if (kind == Turn::Kind::overtime) return {};
    if (kind == Turn::Kind::pick)
      return fmt::format("the runtime is free to serve {} before {}", name(taken.task), name(usual.task));
    const Duration gap = std::chrono::abs(taken.when.at - usual.when.at);
    const std::string span = gap < from_ms(0.001) ? "a moment" : fmt::format("{:.3g} ms", to_ms(gap));
    if (kind == Turn::Kind::sight) {
      return taken.when.at > usual.when.at
                 ? fmt::format("a stall or a slower machine makes the clock show {} more {}", span, where())
                 : fmt::format("a quicker machine makes the clock show {} less {}", span, where());
    }
    if (kind == Turn::Kind::cut) {
      return taken.task.kind == TaskKind::exit
                 ? fmt::format("the run is {} behind {}, so --until cuts it there", span, where())
                 : fmt::format("the run is {} ahead {}, so --until does not cut it yet", span, where());
    }
    const bool is_timer = usual.task.kind == TaskKind::timer;
    if (!is_task(usual.task)) {
      return fmt::format("a stall of {} after {} makes {} {} {}", span, place(taken.task), name(taken.task),
                         taken.task.kind == TaskKind::timer ? "due" : "ready", when());
    }
    if (!is_task(taken.task)) {
      return is_timer ? fmt::format("{} is not yet due {}, on a machine that is {} quicker", name(usual.task), when(),
                                    gap > Duration{} ? span : "under 1 ms")
                      : fmt::format("{} takes {} longer, and is not yet ready {}", name(usual.task), span, when());
    }
    if (is_timer && taken.task.kind != TaskKind::timer) {
      return fmt::format("{} is {} quicker, or {} that much later, and so comes first", name(taken.task), span,
                         name(usual.task));
    }
    return is_timer
               ? fmt::format("a stall of {} before {} puts its timer behind {}",
                             gap > Duration{} ? "up to " + span : "up to 1 ms", place(usual.task), name(taken.task))
               : fmt::format("{} takes {} longer, so {} comes first", name(usual.task), span, name(taken.task));
  }

  Race race_of(const Turn& turn) {
    const auto call_of = [this](TaskTag task) {
      const Origin& origin = origins_[task.id];
      return origin.place.empty() ? std::nullopt : std::optional(Call{origin.place, origin.call, task.kind});
    };
    if (turn.kind != Turn::Kind::race && turn.kind != Turn::Kind::pick) return {};
    return {call_of(turn.usual.task), call_of(turn.taken.task), call_of(last_),
            std::chrono::abs(turn.taken.when.at - turn.usual.when.at)};
  }

 private:
  static bool is_task(TaskTag task) { return task.id != TaskId::none || task.kind != TaskKind::main; }

  struct Origin {
    std::string label;
    std::string place;
    std::string first_label;  ///< Of the task that the program's call itself made.
    int call = 0;             ///< Of those from that line, from 1.
  };

  std::string place(TaskTag task) {
    const auto& [label, line, first_label, call] = origins_[task.id];
    if (line.empty()) return "the start";
    return calls_[{line, first_label}] > 1 ? fmt::format("{} (call {})", line, call) : line;
  }

  std::string name(TaskTag task) {
    const Origin& origin = origins_[task.id];
    if (!origin.place.empty()) return fmt::format("the {} from {}", origin.label, place(task));
    if (!origin.label.empty()) return "the " + origin.label;
    return task.kind == TaskKind::frame   ? "the next frame"
           : task.kind == TaskKind::timer ? "a timer"
                                          : "an outside event";
  }

  std::string where() { return last_.kind == TaskKind::main ? "in the main script" : "in " + name(last_); }

  std::string when() {
    return last_.kind == TaskKind::main ? "when the loop first looks" : "when the loop looks after " + name(last_);
  }

  std::map<TaskId, Origin> origins_;
  std::map<std::pair<std::string, std::string>, int> calls_;
  TaskTag last_;
};

std::string line_or_end(std::string_view text, std::size_t start) {
  if (start >= text.size()) return "the end";
  return fmt::format("{:?}", text.substr(start, text.find('\n', start) - start));
}

/// Replays the schedule, and has the narrator make something of each turn.
template <class Account>
std::vector<Account> narrate(const Subject& subject, const Schedule& schedule, bool merges,
                             Account (Narrator::*account_of)(const Turn&)) {
  std::vector<Account> accounts;
  if (schedule.is_usual()) return accounts;
  Narrator narrator;
  const auto on_turn = [&](const Turn& turn) { accounts.push_back((narrator.*account_of)(turn)); };
  Navigator navigator(schedule, {.merges = merges, .on_turn = on_turn});
  CapturedOutput output;
  subject.run(navigator, output, &narrator);
  return accounts;
}

}  // namespace

std::vector<std::string> causes_of(const Subject& subject, const Schedule& schedule, bool merges) {
  std::vector<std::string> causes = narrate(subject, schedule, merges, &Narrator::tell);
  std::erase(causes, "");
  return causes;
}

std::vector<Race> races_of(const Subject& subject, const Schedule& schedule) {
  return narrate(subject, schedule, true, &Narrator::race_of);
}

std::string describe_parting(const Order& usual, const Order& order) {
  if (usual.out == order.out) {
    const bool is_cut = order.outcome.ending == Ending::until;
    if (is_cut != (usual.outcome.ending == Ending::until)) {
      return is_cut ? "--until stops it before it ends" : "it ends before --until stops it";
    }
    return fmt::format("it exits with {}, not {}", order.outcome.exit_code, usual.outcome.exit_code);
  }
  const std::string_view shared(order.out.begin(), std::ranges::mismatch(order.out, usual.out).in1);
  const std::size_t start = shared.rfind('\n') + 1;
  return fmt::format("line {} is {}, not {}", std::ranges::count(shared, '\n') + 1, line_or_end(order.out, start),
                     line_or_end(usual.out, start));
}

}  // namespace loopsim::explore
