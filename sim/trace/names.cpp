#include "sim/trace/names.h"

#include <fmt/format.h>

#include <array>
#include <utility>

namespace loopsim::trace {

std::string_view name_of(Phase phase) {
  static constexpr auto names = std::to_array<std::string_view>(
      {"main", "timers", "pending", "poll", "check", "close", "task", "render", "idle"});
  return names[std::to_underlying(phase)];
}

std::string_view name_of(Queue queue) {
  static constexpr auto names = std::to_array<std::string_view>(
      {"", "ticks", "microtasks", "timers", "immediates", "pool", "I/O", "pending", "closing", "messages", "ports",
       "broadcast", "scheduler", "DOM", "network", "input", "animation frames", "idle callbacks"});
  static_assert(names.size() == queue_count);
  return names[std::to_underlying(queue)];
}

std::string name_of(const TracePlace& place) {
  return place.line == 0 ? "" : fmt::format("{}:{}", place.file, place.line);
}

}  // namespace loopsim::trace
