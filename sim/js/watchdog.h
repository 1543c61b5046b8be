#pragma once

#include <condition_variable>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "sim/core/limits.h"
#include "sim/core/outcome.h"

namespace loopsim::js {

class Engine;

/// Stops a run that takes too much processor time or memory in ways that nothing counts. It looks at the process from
/// a thread of its own, which starts with the first run, and leaves a run within its limits alone.
class Watchdog {
 public:
  explicit Watchdog(const Limits& limits) : limits_(limits) {}

  /// Has an engine watched while it lasts. The first is the main loop's, and is the length of the run.
  class Watch {
   public:
    Watch(Watchdog& watchdog, Engine& engine, Output& output);
    Watch(const Watch&) = delete;
    Watch& operator=(const Watch&) = delete;
    ~Watch();

   private:
    Watchdog& watchdog_;
    Engine& engine_;
  };

  /// Why the run is to stop, once it is. An engine's alarm is raised a little before, too.
  [[nodiscard]] std::optional<std::string> verdict() const;
  /// Where to say that the program was, if it cannot be stopped and the process has to end.
  void note_place(std::string place);

 private:
  struct Usage {
    Duration time;
    std::size_t memory;
  };

  struct Run {
    Output* output = nullptr;
    std::optional<Usage> at_first;  ///< Taken at the first look, so that a short run costs no system call.
    std::optional<std::string> verdict;
    Duration time_of_verdict{};
    std::string place;
  };

  static Usage usage();
  void keep_watch(const std::stop_token& stop);
  void judge(const Usage& used);
  void enforce(const std::string& verdict, Duration overdue);

  const Limits& limits_;
  mutable std::mutex mutex_;
  std::vector<Engine*> engines_;
  Run run_;
  std::jthread thread_;
};

}  // namespace loopsim::js
