#include "sim/core/page_steps.h"
#include "sim/io/outside/routes.h"
#include "sim/js/native.h"
#include "sim/threads/thread.h"
#include "sim/web/web_realm.h"

namespace loopsim::web {
namespace {

using js::native;
using String = v8::Local<v8::String>;

js::Value share_agent(WebRealm& realm, js::Value offered) {
  if (realm.agent.IsEmpty()) realm.agent.Reset(realm.isolate(), offered);
  return realm.agent.Get(realm.isolate());
}

v8::Local<v8::Object> add_window(WebRealm& realm) {
  // Towards the limit: a context takes real time and memory.
  constexpr std::uint64_t steps = 3'000'000;
  realm.meter().count(steps);
  const v8::Local<v8::Context> context = realm.add_context();
  const v8::Context::Scope entered(context);
  realm.boot();
  return context->Global();
}

js::Value global_of(WebRealm& realm, v8::Local<v8::Object> object) {
  return object->GetCreationContext(realm.isolate()).FromMaybe(realm.context())->Global();
}

std::string file(WebRealm& realm) { return realm.program.file; }
bool is_hidden(WebRealm& realm) { return realm.world().hidden; }
bool is_worker(WebRealm& realm) { return realm.thread.number() != 0; }
double now(WebRealm& realm) { return to_ms(realm.clock().now()); }
double stamp(WebRealm& realm) { return to_ms(realm.clock().show(Look::stamp)); }

std::optional<std::vector<std::string>> steps(WebRealm& realm) {
  const auto& lowered = realm.program.steps;
  if (!lowered) return std::nullopt;
  return {{steps_for_page(*lowered, "location.href"), lowered->format == ModuleFormat::module ? "module" : "classic"}};
}

std::optional<std::string> read_text(WebRealm& realm, const std::string& path) {
  // Towards the limit: a look at the disk takes real time.
  constexpr std::uint64_t steps = 10'000;
  realm.meter().count(steps);
  if (realm.program.piped && path == realm.program.file) return realm.program.piped;
  auto content = realm.files->read_file(path);
  return content ? std::optional(std::move(*content)) : std::nullopt;
}

js::Value read_undecoded(WebRealm& realm, const std::string& path) {
  const auto content = read_text(realm, path);
  if (!content) return v8::Undefined(realm.isolate());
  return v8::Uint8Array::New(realm.buffer_of(*content), 0, content->size());
}

js::Value route(WebRealm& realm, const std::string& host, int port, const std::string& target) {
  v8::Isolate* isolate = realm.isolate();
  const Route* found = Routes(realm.world().network).find({host, static_cast<std::uint16_t>(port)}, "GET", target);
  if (found == nullptr) return v8::Undefined(isolate);
  const bool is_ok = found->failure == Route::Failure::none && found->status / 100 == 2;
  std::array fields{js::to_js(isolate, to_ms(found->latency)),
                    js::to_js(isolate, is_ok ? std::optional(found->body) : std::nullopt)};
  return v8::Array::New(isolate, fields.data(), fields.size());
}

std::uint32_t set_deadline(WebRealm& realm, double ms) {
  realm.deadlines.push_back(realm.clock().mark() + from_ms(ms));
  return static_cast<std::uint32_t>(realm.deadlines.size() - 1);
}

bool must_yield(WebRealm& realm, std::uint32_t deadline, bool is_harmless) {
  return realm.loop.must_yield(realm.deadlines[deadline], is_harmless);
}

int guess(WebRealm& realm, const std::string& question, int answers) {
  return realm.guesses != nullptr ? realm.guesses->answer(question, answers) : 0;
}

void doubt(WebRealm& realm, const std::string& question, int answer) {
  if (realm.guesses != nullptr) realm.guesses->doubts.insert({question, answer});
}

void print(WebRealm& realm, int fd, const std::string& text) { realm.print(fd == 1 ? Stream::out : Stream::err, text); }

}  // namespace

js::Binding page_binding() {
  static constexpr auto natives = std::to_array<js::Native>({
      {"shareAgent", native<share_agent>},
      {"addWindow", native<add_window>},
      {"globalOf", native<global_of>},
      {"file", native<file>},
      {"isHidden", native<is_hidden>},
      {"isWorker", native<is_worker>},
      {"now", native<now>},
      {"stamp", native<stamp>},
      {"steps", native<steps>},
      {"readText", native<read_text>},
      {"readUndecoded", native<read_undecoded>},
      {"route", native<route>},
      {"setDeadline", native<set_deadline>},
      {"mustYield", native<must_yield>},
      {"guess", native<guess>},
      {"doubt", native<doubt>},
      {"print", native<print>},
  });
  return natives;
}

}  // namespace loopsim::web
