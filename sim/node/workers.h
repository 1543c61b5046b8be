#pragma once

#include "sim/node/node_realm.h"
#include "sim/threads/port.h"

namespace loopsim::node {

/// Serves a process's or worker's message ports, in the poll phase.
class Ports {
 public:
  /// `listener(port, isMessage)` gets each letter, which is in the inbox's hand.
  Ports(NodeRealm& realm, v8::Local<v8::Function> listener);

  void keep_alive(bool keeps) { realm_.loop.keep_alive(source_, keeps); }
  /// Gives a port that has just been made or adopted its place in the order.
  void place(threads::PortId port);
  [[nodiscard]] bool is_serving(threads::PortId port) const { return port == serving_; }

 private:
  void serve();
  void deliver(threads::Letter letter);

  NodeRealm& realm_;
  v8::Global<v8::Function> listener_;
  SourceId source_;
  threads::PortId serving_ = 0;
  threads::Rank rank_ = 0;
};

/// Of the process whose first thread has that number.
std::uint32_t pid_of(NodeRealm& realm, std::uint32_t process);

/// As the kernel does for a worker or process that ends.
void close_sockets(NodeRealm& realm);

}  // namespace loopsim::node
