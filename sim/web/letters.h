#pragma once

#include <map>

#include "sim/threads/port.h"
#include "sim/web/web_realm.h"

namespace loopsim::web {

/// Turns what other loops send into tasks. Each takes its place at the moment when it was sent, even in the middle of
/// a task.
class Letters {
 public:
  explicit Letters(WebRealm& realm);

  /// The slot is run with each letter in hand. With a `queue`, letters are paced as a MessagePort's are.
  void listen(threads::PortId port, std::uint32_t slot, std::optional<browser::Ports::Id> queue);

 private:
  struct Listener {
    std::uint32_t slot;
    std::optional<browser::Ports::Id> queue;
  };

  bool take_one();

  WebRealm& realm_;
  std::map<threads::PortId, Listener> listeners_;
};

}  // namespace loopsim::web
