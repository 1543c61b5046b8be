#pragma once

#include "sim/io/files/file_system.h"
#include "sim/js/library.h"
#include "sim/loop/node/node_loop.h"
#include "sim/node/pooled_output.h"

namespace loopsim::node {

struct Network;
class Ports;

/// One Node process: a realm with Node's APIs, on a Node loop.
class NodeRealm final : public js::Realm, private LoopHost, private TimerKeeper {
 public:
  NodeRealm(js::Engine& engine, Clock& clock, const RunRequest& request, const Limits& limits);
  ~NodeRealm() override;

  /// Runs the program. Every run ends by throwing Halt.
  [[noreturn]] void run();

  /// It comes before any other output.
  void print_pooled_output();
  /// A line of loopsim's own on stderr, which takes none of the program's time.
  void hint(const std::string& text) {
    if (std::exchange(last_hint_, text) != text) hints_.write(Stream::err, "loopsim: " + text + "\n");
  }

  void admit(js::SyntaxForm form, const std::string& place) const override;
  Tasks& tasks() override { return loop.callbacks(); }
  [[nodiscard]] std::optional<js::Binding> own_binding(std::string_view name) const override;
  static const js::BindingTable& bindings();

  const NodeProfile& profile;
  Figures* figures;  ///< Null unless the run is measured.
  // These two must outlive the pool's threads.
  std::shared_ptr<FileSystem> files;
  PooledOutput pooled_output;
  std::unique_ptr<Backend> backend;
  NodeLoop loop;
  std::shared_ptr<Network> network;  ///< Null until the program needs it.
  std::shared_ptr<Ports> ports;      ///< Likewise.
  // By slot.
  Contiguous<TimerId> timers;
  std::vector<ImmediateId> immediates;

 private:
  void run_microtasks() override { drain_microtasks(); }
  Rejections report_rejections() override { return has_rejection_news ? report_rejection_news() : Rejections::none; }
  [[gnu::noinline]] Rejections report_rejection_news();
  void handle_uncaught() override;
  Completion run_timers(TimerKey first) override;
  void fetch_timers(std::span<const TimerKey> slots) override;

  [[noreturn]] void run_as_child();
  [[noreturn]] void run_to_end();

  Output& hints_;
  std::string last_hint_;
};

}  // namespace loopsim::node
