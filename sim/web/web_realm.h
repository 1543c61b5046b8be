#pragma once

#include <variant>

#include "sim/io/files/file_system.h"
#include "sim/js/library.h"
#include "sim/loop/browser/browser_loop.h"
#include "sim/web/guesses.h"

namespace loopsim::browser {
class Requests;
}

namespace loopsim::web {

class Letters;

/// What an object URL stands for.
struct BlobContent {
  std::string type;
  std::string bytes;
};

/// One page with its iframes, or one worker: a realm with the web's APIs, on a browser loop.
class WebRealm final : public js::Realm, private browser::Host {
 public:
  using Waiting = std::variant<browser::QueuedId, browser::Timers::Id, browser::Frames::Id, browser::IdlePeriods::Id>;

  WebRealm(js::Engine& engine, Clock& clock, const RunRequest& request, const Limits& limits);
  ~WebRealm() override;

  /// Runs the page. Every run ends by throwing Halt.
  [[noreturn]] void run();

  void admit(js::SyntaxForm, const std::string&) const override {}
  Tasks& tasks() override { return loop.tasks(); }
  [[nodiscard]] std::optional<js::Binding> own_binding(std::string_view name) const override;
  static const js::BindingTable& bindings();

  std::shared_ptr<FileSystem> files;
  std::unique_ptr<Backend> backend;
  browser::BrowserLoop loop;
  /// Made on first use.
  std::shared_ptr<browser::Requests> requests;
  std::shared_ptr<Letters> letters;  ///< Likewise.
  /// By URL. A page shares them with its workers, under the group's lock.
  std::shared_ptr<std::map<std::string, BlobContent>> objects = std::make_shared<std::map<std::string, BlobContent>>();
  /// By slot.
  std::vector<Waiting> waiting;
  /// Those that the page's parsers have set.
  std::vector<Moment> deadlines;
  /// What the libraries of all the page's windows share.
  v8::Global<v8::Value> agent;
  Guesses* guesses = nullptr;  ///< Null in a worker.

 private:
  void run_microtasks() override { drain_microtasks(); }
  void notify_about_rejected_promises() override;
  void report_exception() override;
  Completion deliver(const UserInput& input, browser::Gesture gesture) override;
};

}  // namespace loopsim::web
