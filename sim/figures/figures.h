#pragma once

#include <list>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/figures/loop_figures.h"
#include "sim/figures/pool_figures.h"

namespace loopsim {

/// One number about a run. Its name is its path in the JSON, such as `pool.waitMs.max`.
struct Reading {
  std::string name;
  double value = 0;
};
using Readings = std::vector<Reading>;

std::optional<double> find_reading(const Readings& readings, std::string_view name);

/// What a run measures, if it is asked to. Each part of the runtime takes its own lane, which lives as long as this.
class Figures {
 public:
  /// The first loop is the main one. Later ones are shown under `workers.N`, from 1.
  LoopFigures& add_loop(const std::vector<std::string_view>& phases) { return loops_.emplace_back(phases); }
  PoolFigures& add_pool(std::optional<Instant> until) { return pool_.emplace(until); }

  // Any other figure, by its name, such as `clients.latencyMs`. It is shown once it has been asked for.
  Spread& spread(const std::string& name) { return spreads_[name]; }
  std::uint64_t& count(const std::string& name) { return counts_[name]; }

  /// Ends the measuring. The run, and every thread of it, must be over.
  Readings close(Instant end);

 private:
  std::list<LoopFigures> loops_;
  std::optional<PoolFigures> pool_;
  std::map<std::string, Spread> spreads_;
  std::map<std::string, std::uint64_t> counts_;
};

}  // namespace loopsim
