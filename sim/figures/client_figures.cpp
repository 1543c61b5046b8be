#include "sim/figures/client_figures.h"

#include "sim/figures/figures.h"

namespace loopsim {

void ClientFigures::add_to(Figures& figures) const {
  std::uint64_t& answered = figures.count("clients.answered");
  std::uint64_t& failed = figures.count("clients.failed");
  for (const auto& [status, count] : statuses) {
    figures.count("clients.statuses." + std::to_string(status)) = count;
    answered += count;
  }
  for (const auto& [code, count] : failures) {
    figures.count("clients.failures." + code) = count;
    failed += count;
  }
  figures.count("clients.arrived") = arrived;
  figures.count("clients.waiting") = arrived - answered - failed;
  figures.spread("clients.latencyMs") = latency;
}

}  // namespace loopsim
