#include "sim/explore/causes.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <ranges>

namespace loopsim::explore {
namespace {

std::string_view noun_for(TaskKind kind) {
  switch (kind) {
    case TaskKind::timer: return "timer";
    case TaskKind::immediate: return "immediate";
    case TaskKind::io: return "I/O";
    default: return "callback";
  }
}

class Narrator final : public TraceSink {
 public:
  explicit Narrator(const Program& program) : folder_(program.file.parent_path() / "") {}

  void record(const TraceEvent& event) override {
    if (event.kind == TraceEvent::Kind::started && event.task.kind != TaskKind::tick &&
        event.task.kind != TaskKind::microtask)
      last_ = event.task;
    if (event.kind != TraceEvent::Kind::scheduled) return;
    std::string place = running_place();
    if (const std::size_t at = place.find(folder_); at != std::string::npos) place.erase(0, at + folder_.size());
    // What the library schedules for itself goes back to the call that set it going.
    origins_[event.task.id] = place.empty() ? origins_[event.cause] : Origin{place, ++calls_[{place, event.task.kind}]};
  }

  std::string tell(const Turn& turn) {
    const auto& [usual, taken, is_timed] = turn;
    if (!is_timed) return fmt::format("the runtime is free to serve {} before {}", name(taken.task), name(usual.task));
    const Duration gap = std::chrono::abs(taken.when.at - usual.when.at);
    const std::string span = gap < from_ms(0.001) ? "a moment" : fmt::format("{:.3g} ms", to_ms(gap));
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

 private:
  static bool is_task(TaskTag task) { return task.id != TaskId::none || task.kind != TaskKind::main; }

  struct Origin {
    std::string place;
    int call = 0;  ///< Of those from that line, from 1.
  };

  std::string place(TaskTag task) {
    const auto& [line, call] = origins_[task.id];
    if (line.empty()) return "the start";
    return calls_[{line, task.kind}] > 1 ? fmt::format("{} (call {})", line, call) : line;
  }

  std::string name(TaskTag task) {
    if (!origins_[task.id].place.empty()) return fmt::format("the {} from {}", noun_for(task.kind), place(task));
    return is_task(task) ? fmt::format("the {}", noun_for(task.kind)) : "an outside event";
  }

  std::string when() {
    return last_.kind == TaskKind::main ? "when the loop first looks" : "when the loop looks after " + name(last_);
  }

  std::string folder_;
  std::map<TaskId, Origin> origins_;
  std::map<std::pair<std::string, TaskKind>, int> calls_;
  TaskTag last_;
};

std::string line_or_end(std::string_view text, std::size_t start) {
  if (start >= text.size()) return "the end";
  return fmt::format("{:?}", text.substr(start, text.find('\n', start) - start));
}

}  // namespace

std::vector<std::string> causes_of(const Subject& subject, const Schedule& schedule, bool merges) {
  std::vector<std::string> causes;
  if (schedule.deviations.empty()) return causes;
  Narrator narrator(subject.program);
  Navigator navigator(schedule,
                      {.merges = merges, .on_turn = [&](const Turn& turn) { causes.push_back(narrator.tell(turn)); }});
  CapturedOutput output;
  subject.run(navigator, output, &narrator);
  return causes;
}

std::string describe_parting(const Order& usual, const Order& order) {
  if (usual.out == order.out) {
    return fmt::format("it exits with {}, not {}", order.outcome.exit_code, usual.outcome.exit_code);
  }
  const std::string_view shared(order.out.begin(), std::ranges::mismatch(order.out, usual.out).in1);
  const std::size_t start = shared.rfind('\n') + 1;
  return fmt::format("line {} is {}, not {}", std::ranges::count(shared, '\n') + 1, line_or_end(order.out, start),
                     line_or_end(usual.out, start));
}

}  // namespace loopsim::explore
