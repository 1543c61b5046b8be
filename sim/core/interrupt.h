#pragma once

#include <atomic>
#include <csignal>

#include "sim/core/time.h"

// Ctrl-C and SIGTERM for a run that has something to finish. A signal belongs to the process, so this state does too.
namespace loopsim::interrupt {

/// From now on, either signal asks the run to end. The process dies of a second one, or if the run takes no notice.
void start_catching();

/// The signal that has come, or 0.
inline std::atomic<int> received;
/// Throws Halt if one has.
void halt_if_received();
/// Readable once one has. Negative unless they are being caught.
int descriptor();

/// Sleeps in real time. Throws Halt as soon as a signal comes.
void sleep_for(Duration duration);

/// Ends the process by the signal, if one has come, so that a shell sees what ended it.
void die_if_received();

/// Holds all signals back from this thread while it lasts.
class Held {
 public:
  Held();
  Held(const Held&) = delete;
  Held& operator=(const Held&) = delete;
  ~Held();

 private:
  sigset_t former_{};
};

}  // namespace loopsim::interrupt
