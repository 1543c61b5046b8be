#include "sim/verify/visit.h"

#include <algorithm>

#include "sim/verify/injected.h"

namespace loopsim::verify {
namespace {

constexpr auto between_questions = std::chrono::milliseconds(30);
// For work that a page cannot be asked about, such as the decoding of an image.
constexpr auto patience_for_missing_lines = std::chrono::milliseconds(1500);

std::string text_of(const Json& argument) {
  if (argument.contains("description")) return argument.at("description");
  if (!argument.contains("value")) return argument.at("type");
  const Json& value = argument.at("value");
  return value.is_string() ? value.get<std::string>() : value.dump();
}

}  // namespace

void attach_to_workers(DevTools& browser, const std::string& session) {
  browser.send(session, "Target.setAutoAttach",
               {{"autoAttach", true}, {"waitForDebuggerOnStart", true}, {"flatten", true}});
}

Visit::Visit(DevTools& browser, std::string tab, const RealRequest& request)
    : browser_(browser),
      tab_(std::move(tab)),
      request_(request),
      site_(browser, request.scenario),
      user_(browser, tab_, request.scenario.world.input),
      threads_{{tab_, {}}} {}

Visit::~Visit() { browser_.listen({}); }

Observation Visit::run() {
  const std::string watcher =
      injected::watch_page(request_.stalls, request_.scenario.program.file.filename().native(), site_.steps_offset());
  const Json script = browser_.call(tab_, "Page.addScriptToEvaluateOnNewDocument", {{"source", watcher}});
  browser_.listen([this](const auto&... event) { on_event(event...); });
  browser_.send(tab_, "Page.navigate", {{"url", page_url}});

  const Deadline begun = WallClock::now();
  const Deadline deadline = deadline_after(request_.timeout);
  const std::optional<Duration>& until = request_.scenario.world.until;
  while (seen_.mishap.empty() && !seen_.was_cut && !has_finished()) {
    const Deadline next_look = WallClock::now() + between_questions / 3;
    browser_.dispatch(start_ ? std::min(next_look, user_.act(*start_)) : next_look);
    // Lines take a while to arrive, and their stamps say which were in time.
    seen_.was_cut = until && start_ && WallClock::now() > *start_ + *until + 3 * between_questions;
    if (WallClock::now() > deadline) seen_.mishap = still_running(request_.timeout);
    if (printed_ > most_real_output) seen_.mishap = "would not stop printing";
  }
  browser_.send(tab_, "Page.removeScriptToEvaluateOnNewDocument", script);
  seen_.took = WallClock::now() - begun;
  seen_.out = output();
  return seen_;
}

std::string Visit::output() const {
  auto lines = lines_;
  // Each thread has its own way out of the browser.
  if (has_had_workers_) std::ranges::stable_sort(lines, {}, [](const auto& line) { return line.first; });
  const std::optional<Duration>& until = request_.scenario.world.until;
  std::string text;
  for (const auto& [stamp, line] : lines) {
    if (!seen_.was_cut || !until || stamp - start_stamp_ <= to_ms(*until)) text += line;
  }
  return text;
}

void Visit::on_event(const std::string& method, const Json& params, const std::string& session) {
  if (method == "Fetch.requestPaused") {
    site_.answer(params);
    return note_activity();
  }
  if (!threads_.contains(session)) return;
  if (method == "Runtime.consoleAPICalled") return on_console(params);
  if (method == "Page.javascriptDialogOpening") {
    browser_.send(tab_, "Page.handleJavaScriptDialog",
                  {{"accept", true}, {"promptText", params.value("defaultPrompt", "")}});
  } else if (method == "Page.loadEventFired" && start_) {
    has_loaded_ = true;
    user_.look();
  } else if (method == "Runtime.exceptionThrown") {
    seen_.err += params.value("/exceptionDetails/exception/description"_json_pointer, "an uncaught exception") + '\n';
    printed_ += params.dump().size();
  } else if (method == "Target.attachedToTarget") {
    watch_worker(params.at("sessionId"));
  } else if (method == "Target.detachedFromTarget") {
    threads_.erase(params.at("sessionId").get<std::string>());
  } else if (method == "Inspector.targetCrashed") {
    seen_.mishap = "crashed";
  } else {
    return;
  }
  note_activity();
}

void Visit::on_console(const Json& call) {
  std::string line;
  for (const Json& argument : call.at("args")) line += text_of(argument) + ' ';
  if (line.empty()) return;
  line.back() = '\n';
  printed_ += line.size();
  note_activity();
  if (start_ && call.at("type") == "log") {
    lines_.emplace_back(call.at("timestamp"), std::move(line));
  } else if (start_) {
    seen_.err += line;
  } else if (line.starts_with(injected::page_start)) {
    start_ = WallClock::now();
    start_stamp_ = call.at("timestamp");
  }
}

void Visit::watch_worker(const std::string& session) {
  has_had_workers_ = true;
  threads_[session] = {};
  browser_.send(session, "Runtime.enable");
  browser_.send(session, "Runtime.evaluate", {{"expression", injected::watch_page({}, "", 0)}});
  attach_to_workers(browser_, session);
  browser_.send(session, "Runtime.runIfWaitingForDebugger");
}

void Visit::note_activity(Duration lasting) {
  active_until_ = std::max(active_until_, WallClock::now() + lasting);
  for (auto& [session, thread] : threads_) thread.quiet_answers = 0;
}

void Visit::ask_if_idle(const std::string& session) {
  threads_.at(session).is_being_asked = true;
  const Json question{{"expression", injected::ask_if_idle}, {"awaitPromise", true}, {"returnByValue", true}};
  browser_.send(session, "Runtime.evaluate", question, [this, session](const Json& reply) {
    if (!threads_.contains(session)) return;
    Thread& thread = threads_.at(session);
    thread.is_being_asked = false;
    last_asked_ = WallClock::now();
    const Json answer = reply.value("/result/value"_json_pointer, Json());
    const double busy_ms = answer.is_array() ? answer.at(0).get<double>() : 0;
    if (busy_ms > 0) return note_activity(from_ms(busy_ms));
    thread.quiet_answers = std::exchange(thread.last_answer, answer) == answer ? thread.quiet_answers + 1 : 1;
  });
}

// Silence proves nothing: the page may be computing, or waiting for a timer or a route. So each thread is asked, but
// only once it is silent and should be done, since the question is a task among the page's own.
bool Visit::has_finished() {
  const Deadline now = WallClock::now();
  if (!start_ || !has_loaded_ || !user_.is_done() || site_.is_awaited()) return false;
  if (now < std::max({*start_ + request_.expected_time, active_until_, last_asked_}) + between_questions) return false;
  const bool lacks_lines = lines_.size() < request_.expected_lines && now < active_until_ + patience_for_missing_lines;
  for (const auto& [session, thread] : threads_) {
    if (!thread.is_being_asked && (thread.quiet_answers < 2 || lacks_lines)) ask_if_idle(session);
  }
  return std::ranges::none_of(threads_, [](const auto& each) { return each.second.is_being_asked; });
}

}  // namespace loopsim::verify
