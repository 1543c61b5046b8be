#include "sim/trace/chrome_trace.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "sim/trace/between_loops.h"
#include "sim/trace/names.h"

namespace loopsim::trace {
namespace {

constexpr std::uint32_t first_loop_lane = 1;
constexpr std::uint32_t frames_lane = 100'000;
constexpr std::uint32_t network_lane = 100'001;
constexpr std::uint32_t pool_queue_lane = 100'002;
constexpr std::uint32_t first_pool_lane = 100'003;

std::uint32_t lane_of(const TraceEvent& event) { return first_loop_lane + event.loop; }

std::string lane_name(std::uint32_t lane) {
  if (lane >= first_pool_lane) return fmt::format("pool thread {}", lane - first_pool_lane + 1);
  if (lane == pool_queue_lane) return "pool queue";
  if (lane == network_lane) return "network";
  if (lane == frames_lane) return "frames";
  return lane == first_loop_lane ? "main loop" : fmt::format("worker {} loop", lane - first_loop_lane);
}

std::string json_text(std::string_view text) {
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  if (std::ranges::all_of(text, is_plain)) return fmt::format("\"{}\"", text);
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

void add_text(std::string& args, std::string_view name, std::string_view text) {
  if (!text.empty()) args += fmt::format(R"(,"{}":{})", name, json_text(text));
}

std::string task_args(const LiveTask& task, std::uint64_t turn) {
  std::string args = fmt::format(R"("id":{},"turn":{})", std::to_underlying(task.tag.id), turn);
  if (task.cause != TaskId::none) args += fmt::format(R"(,"cause":{})", std::to_underlying(task.cause));
  if (task.due) args += fmt::format(R"(,"dueMs":{})", to_ms(*task.due));
  add_text(args, "callback", task.details.callback.function);
  add_text(args, "scheduledAt", name_of(task.details.origin));
  add_text(args, "step", task.details.origin.step);
  return args;
}

}  // namespace

ChromeTrace::ChromeTrace(std::ostream& out, std::string_view title) : out_(out) {
  out_ << R"({"displayTimeUnit":"ms","traceEvents":[)" << '\n'
       << R"({"ph":"M","pid":1,"tid":1,"ts":0,"cat":"__metadata","name":"process_name","args":{"name":)"
       << json_text(title) << "}}";
}

void ChromeTrace::record(const TraceEvent& event) {
  using Kind = TraceEvent::Kind;
  replay_.record(event);
  const LoopPicture& loop = replay_.loop(event.loop);
  const Lane lane = lane_of(event);
  if (event.note == handed_over) return;  // Its arrow goes from loop to loop.
  switch (event.kind) {
    case Kind::scheduled: return schedule(event);
    case Kind::cancelled: return cancel(event);
    case Kind::started: return start(event, loop.running.back());
    case Kind::finished:
    case Kind::wake: return end(lane, event.time);
    case Kind::phase: return end_phase(event);
    case Kind::sleep: end_phase(event); return begin(lane, event.time, "sleep", "asleep");
    case Kind::output:
    case Kind::error_output: {
      std::string args = fmt::format(R"("text":{})", json_text(event.text));
      if (!event.stack.empty()) add_text(args, "at", name_of(event.stack.front().place));
      return instant(lane, event.time, "output", event.kind == Kind::output ? "stdout" : "stderr", args);
    }
    case Kind::job_started:
      if (const LiveTask* job = loop.find(event.task.id)) start_job(event, *job);
      return;
    case Kind::job_finished: return end(first_pool_lane + event.number, event.time);
    case Kind::network:
      return instant(network_lane, event.time, "network", event.note,
                     fmt::format(R"("socket":{})", std::to_underlying(event.task.id)));
    case Kind::frame:
      begin(frames_lane, event.time, "frame", "frame");
      if (event.phase == Phase::render && !frame_start_) {
        frame_start_ = event.time;
      } else {
        end(frames_lane, event.time);
      }
      return;
    default: return;
  }
}

void ChromeTrace::schedule(const TraceEvent& event) {
  const LoopPicture& loop = replay_.loop(event.loop);
  const std::string& label = loop.find(event.task.id)->details.label;
  if (event.task.kind == TaskKind::handle) {
    handles_[event.task.id] = label;
    return span('b', network_lane, event.time, label, event.task.id);
  }
  if (event.queue == Queue::network && event.due) {
    span('b', network_lane, event.time, label, event.task.id);
    span('e', network_lane, *event.due, label, event.task.id);
  }
  if (event.queue == Queue::none) return;
  // An arrow has to begin in a slice.
  const bool is_between_callbacks = loop.running.empty();
  const Lane lane = is_between_callbacks && handles_.contains(event.cause) ? network_lane : lane_of(event);
  if (is_between_callbacks) begin(lane, event.time, "schedule", "queue " + label);
  arrow('s', lane, event.time, arrows_[event.task.id] = ++arrow_count_);
  if (is_between_callbacks) end(lane, event.time);
}

void ChromeTrace::start(const TraceEvent& event, const LiveTask& task) {
  const Lane lane = lane_of(event);
  // Only a phase in which something runs gets a slice.
  if (lanes_.contains(lane) ? !lanes_[lane].has_phase_slice : true) {
    begin(lane, event.time, "phase", name_of(event.phase), fmt::format(R"("turn":{})", event.turn));
    lanes_[lane].has_phase_slice = true;
  }
  begin(lane, event.time, task.queue == Queue::none ? "main" : name_of(task.queue), task.details.label,
        task_args(task, event.turn));
  if (const auto waited = arrows_.extract(event.task.id)) arrow('f', lane, event.time, waited.mapped());
}

void ChromeTrace::start_job(const TraceEvent& event, const LiveTask& job) {
  const Lane lane = first_pool_lane + event.number;
  // The first job waits for the pool to start, and any other for a thread.
  if (event.time > job.scheduled && lanes_.contains(lane)) {
    span('b', pool_queue_lane, job.scheduled, "waiting: " + job.details.label, job.tag.id);
    span('e', pool_queue_lane, event.time, "waiting: " + job.details.label, job.tag.id);
  }
  begin(lane, event.time, "job", job.details.label, task_args(job, event.turn));
  arrow('t', lane, event.time, arrows_[job.tag.id]);
}

void ChromeTrace::cancel(const TraceEvent& event) {
  if (const auto handle = handles_.extract(event.task.id))
    span('e', network_lane, event.time, handle.mapped(), event.task.id);
  if (const auto waited = arrows_.extract(event.task.id)) {
    begin(lane_of(event), event.time, "schedule", "cancel",
          fmt::format(R"("id":{})", std::to_underlying(event.task.id)));
    arrow('f', lane_of(event), event.time, waited.mapped());
    end(lane_of(event), event.time);
  }
}

void ChromeTrace::end_phase(const TraceEvent& event) {
  const auto lane = lanes_.find(lane_of(event));
  if (lane == lanes_.end()) return;
  if (std::exchange(lane->second.has_phase_slice, false)) end(lane->first, event.time);
  if (event.loop == 0 && std::exchange(frame_start_, std::nullopt)) end(frames_lane, event.time);
}

void ChromeTrace::finish(Instant end_of_run) {
  for (const auto& [id, label] : handles_) span('e', network_lane, end_of_run, label, id);
  for (auto& [lane, state] : lanes_) {
    while (state.open_slices > 0) end(lane, std::max(end_of_run, state.latest));
  }
  out_ << "\n]}\n" << std::flush;
}

void ChromeTrace::begin(Lane lane, Instant time, std::string_view category, std::string_view name,
                        std::string_view args) {
  write('B', lane, time, fmt::format(R"(,"cat":"{}","name":{},"args":{{{}}})", category, json_text(name), args));
  ++lanes_[lane].open_slices;
}

void ChromeTrace::end(Lane lane, Instant time) {
  write('E', lane, time, "");
  --lanes_[lane].open_slices;
}

void ChromeTrace::instant(Lane lane, Instant time, std::string_view category, std::string_view name,
                          std::string_view args) {
  write('i', lane, time,
        fmt::format(R"(,"s":"t","cat":"{}","name":{},"args":{{{}}})", category, json_text(name), args));
}

void ChromeTrace::arrow(char step, Lane lane, Instant time, std::uint64_t id) {
  write(step, lane, time, fmt::format(R"(,"cat":"cause","name":"schedules","bp":"e","id":{})", id));
}

void ChromeTrace::span(char side, Lane lane, Instant time, std::string_view name, TaskId id) {
  write(side, lane, time,
        fmt::format(R"(,"cat":"{}","name":{},"id":"{:#x}","args":{{}})", lane_name(lane), json_text(name),
                    std::to_underlying(id)));
}

void ChromeTrace::write(char type, Lane lane, Instant time, std::string_view fields) {
  const auto [state, is_new] = lanes_.try_emplace(lane);
  if (is_new) {
    constexpr std::string_view metadata = R"(,"cat":"__metadata","name":"{}","args":{{"{}":{}}})";
    write('M', lane, {}, fmt::format(metadata, "thread_name", "name", json_text(lane_name(lane))));
    write('M', lane, {}, fmt::format(metadata, "thread_sort_index", "sort_index", lane));
  }
  state->second.latest = std::max(state->second.latest, time);
  const auto [microseconds, rest] = std::lldiv(time.count(), 1000);
  out_ << fmt::format(",\n{{\"ph\":\"{}\",\"pid\":1,\"tid\":{},\"ts\":{}.{:03}{}}}", type, lane, microseconds, rest,
                      fields);
}

}  // namespace loopsim::trace
