#pragma once

#include <deque>

#include "sim/loop/browser/page_state.h"

namespace loopsim::browser {

/// The receiving ends of message channels. Chrome queues a task only for a port's first waiting message; when a
/// handler ends, it queues one for each message that is waiting then (Connector in Chromium's
/// mojo/public/cpp/bindings).
class Ports {
 public:
  using Id = std::uint32_t;

  explicit Ports(PageState state) : state_(state) {}

  Id add();
  void send(Id to, Callback deliver);
  /// From another loop, which sent it at that moment.
  void send_from_outside(Id to, Task message, Moment arrival);
  /// Until this, the port holds its messages.
  void start(Id id);

 private:
  struct Port {
    std::vector<Task> held;
    std::size_t under_way = 0;  ///< Queued or running.
    bool is_started = false;
  };

  void wake(Id id, std::optional<Moment> arrival = {});
  void queue(Id id, Task message, std::optional<Moment> arrival = {});

  PageState state_;
  std::deque<Port> ports_;
};

}  // namespace loopsim::browser
