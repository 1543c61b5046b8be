#pragma once

#include "sim/core/outside_world.h"
#include "sim/figures/client_figures.h"
#include "sim/io/outside/peer.h"

namespace loopsim {

/// `world.clients`. They arrive on time however slowly the program answers, and only ever at a port that it listens on.
class Clients {
 public:
  Clients(PeerLoop& loop, std::span<const ClientGroup> groups);
  Clients(const Clients&) = delete;
  Clients& operator=(const Clients&) = delete;

  void note_listening(const Address& address);
  void note_closed(const Address& address);
  [[nodiscard]] const ClientFigures& figures() const { return figures_; }

 private:
  class Connection;

  void plan(const ClientGroup& group, Moment start, std::uint64_t number);
  void arrive(const ClientGroup& group, Moment due);
  void fail(Errno error);

  PeerLoop& loop_;
  std::vector<const ClientGroup*> waiting_;  // For the program to listen.
  std::vector<Address> listening_;
  ClientFigures figures_;
};

}  // namespace loopsim
