#pragma once

#include "sim/io/files.h"
#include "sim/js/realm.h"
#include "sim/loop/node_loop.h"
#include "sim/node/simulator.h"

namespace loopsim::node {

/// One Node process: a realm with Node's APIs, on a Node loop.
class NodeRealm final : public js::Realm, private LoopHost {
 public:
  NodeRealm(js::Engine& engine, Clock& clock, const RunRequest& request, const Limits& limits);

  /// Runs the program. Every run ends by throwing Halt.
  [[noreturn]] void run();

  /// Enters the library from a loop callback.
  Completion call(js::Hook hook, std::span<js::Value> arguments = {});
  /// A loop callback that calls the hook with a slot of the library's table of waiting work.
  Callback callback_for(js::Hook hook, std::uint32_t slot);

  void print(Stream stream, std::string_view bytes);

  void admit(js::SyntaxForm form, const std::string& place) const override;
  [[nodiscard]] std::string describe_place(const std::string& script, int line) const override;
  /// The step behind a line, if the script is a lowered scenario.
  [[nodiscard]] const StepOrigin* step_at(const std::string& script, int line) const;

  const Program& program;
  const NodeProfile& profile;
  Figures* figures;  ///< Null unless the run is measured.
  Files files;
  std::unique_ptr<Backend> backend;
  NodeLoop loop;
  // By slot.
  std::vector<TimerId> timers;
  std::vector<ImmediateId> immediates;
  /// What stack frames call the lowered scenario: its path, or its URL if it is an ES module.
  std::string steps_script;

 private:
  void run_microtasks() override { drain_microtasks(); }
  Rejections report_rejections() override;
  void handle_uncaught() override;

  [[noreturn]] void run_to_end();
  void boot();

  std::uint64_t output_limit_mb_;
  std::uint64_t printed_ = 0;
  bool has_printed_ = false;
};

}  // namespace loopsim::node
