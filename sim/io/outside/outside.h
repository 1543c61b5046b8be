#pragma once

#include "sim/io/outside/clients.h"
#include "sim/io/outside/route_servers.h"

namespace loopsim {

class VirtualSockets;

/// The world beyond a program's sockets: the servers of `world.network`, and `world.clients`.
class Outside : protected PeerLoop {
 public:
  /// Peers on the virtual network.
  static std::unique_ptr<Outside> simulate(const World& world, VirtualSockets& sockets, const Timeline& timeline);
  /// Peers on real loopback sockets, with a thread of their own, until the result is destroyed. It needs no loop, so it
  /// can serve another process as well. `now` is how far the run has come.
  static std::unique_ptr<Outside> start(const World& world, Instant now = {});

  [[nodiscard]] const Routes& routes() const { return routes_; }
  /// Where each origin is served.
  [[nodiscard]] const std::map<Origin, Address>& addresses() const { return servers_->addresses(); }
  /// Where a connection to that address must really go.
  [[nodiscard]] Address destination(const Address& address) const { return servers_->destination(address); }

  /// The clients find the program's servers by these two.
  void note_listening(const Address& address);
  void note_closed(const Address& address);

  /// The first request that found no route; empty if there is none.
  std::string first_unrouted();
  ClientFigures client_figures();

 protected:
  explicit Outside(const World& world) : world_(world), routes_(world.network) {}

  void create_peers();
  /// Runs the action now, while no peer is running.
  virtual void visit(const Action& action) = 0;
  /// Lets the peers see what has been sent to them so far.
  virtual void catch_up() {}

 private:
  const World& world_;
  Routes routes_;
  std::unique_ptr<RouteServers> servers_;
  std::unique_ptr<Clients> clients_;
};

}  // namespace loopsim
