#pragma once

#include "sim/io/outside/routes.h"
#include "sim/loop/browser/net/planned_transport.h"
#include "sim/loop/browser/net/socket_transport.h"

namespace loopsim::browser {

/// A loop's HTTP requests. `world.network` has the first word; the rest fail as they would offline, or under real I/O
/// go to real servers.
class Requests {
 public:
  enum class Way : std::uint8_t { routed, unrouted, real };

  Requests(BrowserLoop& loop, Clock& clock, Backend& backend, const World& world);

  [[nodiscard]] Way way_of(const Origin& origin, std::string_view method, std::string_view target) const;
  /// `unrouted` answers it if nothing else does.
  RequestId send(Request request, const Route& unrouted);
  Transport& transport_of(RequestId id);

 private:
  [[nodiscard]] const Route* route_of(const Origin& origin, std::string_view method, std::string_view target) const;

  bool has_real_network_;
  Routes routes_;
  PlannedTransport planned_;
  SocketTransport sockets_;
  std::vector<bool> is_real_;
};

}  // namespace loopsim::browser
