#include "sim/js/tracing/labels.h"

#include <fmt/format.h>

namespace loopsim::js {
namespace {

std::string call_of(std::string_view name, std::string_view api) {
  return api.ends_with(name) ? std::string(name) : inside(name, api);
}

std::string first_given(std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) {
    if (!name.empty()) return std::string(name);
  }
  return {};
}

std::string without_own_site(std::string_view note) {
  constexpr std::string_view site = "http://localhost/";
  std::string label(note.substr(0, note.starts_with("load data:") ? note.find(',') : note.size()));
  if (const std::size_t at = label.find(site); at != std::string::npos) label.erase(at, site.size());
  return label;
}

std::string job_label(std::string_view api, std::string_view note) {
  if (api == "pool") return "pool job";  // A scenario's step.
  if (api.empty() || note.empty() || api.ends_with(note)) return first_given({api, note, "pool job"});
  return fmt::format("{} {}", api, note);
}

}  // namespace

std::string inside(std::string_view what, std::string_view api) {
  return api.empty() ? std::string(what) : fmt::format("{} in {}", what, api);
}

bool is_housekeeping(const TraceEvent& scheduled, std::string_view api, std::string_view note) {
  switch (scheduled.task.kind) {
    case TaskKind::tick: return !api.ends_with("nextTick");
    case TaskKind::close: return true;
    case TaskKind::message: return note.starts_with("worker ");
    default: return false;
  }
}

std::string label_for(const TraceEvent& scheduled, std::string_view api, std::string_view note, bool is_internal) {
  using enum TaskKind;
  switch (scheduled.task.kind) {
    case main: return scheduled.loop == 0 ? "main script" : "worker script";
    case before_exit: return "beforeExit event";
    case TaskKind::exit: return "exit event";
    case tick: return call_of("nextTick", api);
    case immediate: return call_of("setImmediate", api);
    case microtask: return note.empty() ? call_of("queueMicrotask", api) : std::string(note);
    case TaskKind::close: return "close callback";
    case handle:
      if (api.ends_with("listen")) return is_internal ? "accepted socket" : "listening server";
      return api.empty() ? std::string(note) : fmt::format("{} of {}", note, api);
    case animation_frame: return first_given({note, "requestAnimationFrame"});
    case idle: return "requestIdleCallback";
    case message: return first_given({note, api, "message"});
    default: break;
  }
  if (scheduled.queue == Queue::pool) return job_label(api, note);
  if (scheduled.queue == Queue::network) return note.empty() ? inside("page loading", api) : without_own_site(note);
  if (scheduled.queue == Queue::dom) return first_given({note, inside("DOM event", api)});
  if (scheduled.task.kind == io || scheduled.task.kind == pending) return first_given({note, inside("I/O", api)});
  return first_given({note, api, "task"});
}

}  // namespace loopsim::js
