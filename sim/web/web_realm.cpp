#include "sim/web/web_realm.h"

#include <fmt/format.h>

#include "sim/js/library.h"
#include "sim/threads/group.h"
#include "sim/workers/worker.h"

namespace loopsim::web {

// Each is defined in the file of its name under bindings/.
js::Binding loop_binding();
js::Binding net_binding();
js::Binding page_binding();
js::Binding workers_binding();

WebRealm::WebRealm(js::Engine& engine, Clock& clock, const RunRequest& request, const Limits& limits)
    : Realm(engine, clock, request, limits),
      files(workers::files_of(*this)),
      backend(thread.open_backend()),
      loop({std::get<BrowserProfile>(request.profile.loop), request.world, limits, clock, *backend, *this, trace_sink(),
            thread.number() == 0 ? request.figures : nullptr}) {}

// The isolate outlives the run, which may have ended in the middle of a scheduler's task.
WebRealm::~WebRealm() {
  thread.close_backend();
  isolate()->SetContinuationPreservedEmbedderData(v8::Undefined(isolate()));
}

const js::BindingTable& WebRealm::bindings() {
  static const js::BindingTable bindings = {
      {"loop", loop_binding},        //
      {"net", net_binding},          //
      {"page", page_binding},        //
      {"workers", workers_binding},  //
  };
  return bindings;
}

std::optional<js::Binding> WebRealm::own_binding(std::string_view name) const {
  return js::find_binding(bindings(), name);
}

// As in a browser, an uncaught error ends nothing.
void WebRealm::run() {
  if (thread.number() != 0 && request.figures != nullptr) {
    const auto lock = thread.group().lock();
    loop.report_phases_to(*request.figures);
  }
  boot();
  try {
    loop.run_page([this] { return call(js::Hook::runMain); });
  } catch (Halt& halt) {
    add_place(halt);
    throw;
  }
  throw Halt::exit(0);
}

void WebRealm::notify_about_rejected_promises() {
  if (std::exchange(has_rejection_news, false) && call(js::Hook::reportRejections) == Completion::threw) {
    report_exception();
  }
}

void WebRealm::report_exception() {
  const v8::HandleScope scope(isolate());
  std::array thrown = take_exception();
  if (call(js::Hook::handleUncaught, thrown) == Completion::returned) return;
  throw Halt::refusal("the page has broken a built-in that loopsim needs to report an error");
}

Completion WebRealm::deliver(const UserInput& input, browser::Gesture gesture) {
  const v8::HandleScope scope(isolate());
  std::array<js::Value, 2> arguments{js::to_js(isolate(), input.click),
                                     js::to_js(isolate(), gesture == browser::Gesture::press ? "press" : "release")};
  return call(js::Hook::deliverInput, arguments);
}

}  // namespace loopsim::web
