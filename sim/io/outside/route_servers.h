#pragma once

#include "sim/io/outside/peer.h"
#include "sim/io/outside/routes.h"

namespace loopsim {

/// Answers routes as HTTP/1.1, from a loopback port for each origin.
class RouteServers {
 public:
  RouteServers(PeerLoop& loop, const Routes& routes);
  RouteServers(const RouteServers&) = delete;
  RouteServers& operator=(const RouteServers&) = delete;

  /// Where each origin is served. These never change.
  [[nodiscard]] const std::map<Origin, Address>& addresses() const { return addresses_; }
  /// Where a connection to that address must really go.
  [[nodiscard]] Address destination(const Address& address) const;
  /// The first URL that was asked for and has no route; empty if there is none.
  [[nodiscard]] const std::string& first_unrouted() const { return first_unrouted_; }

 private:
  class Connection;

  Address serve(const Origin& origin, bool refuses);

  PeerLoop& loop_;
  const Routes& routes_;
  std::map<Origin, Address> addresses_;
  std::map<Address, Address> destinations_;  // Port 0 stands for a host's other ports.
  std::string first_unrouted_;
};

}  // namespace loopsim
