#include "sim/figures/figures.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace loopsim {
namespace {

/// To three decimals, so that a budget is held to the very figure that is shown.
void add(Readings& readings, std::string name, auto value) {
  readings.push_back({std::move(name), std::round(static_cast<double>(value) * 1000) / 1000});
}

void add_spread(Readings& readings, const std::string& name, const Spread& spread) {
  add(readings, name + ".p50", to_ms(spread.percentile(50)));
  add(readings, name + ".p99", to_ms(spread.percentile(99)));
  add(readings, name + ".max", to_ms(spread.percentile(100)));
}

void add_loop_readings(Readings& readings, const std::string& lane, const LoopFigures& loop) {
  add_spread(readings, lane + "loopDelayMs", loop.delay());
  for (const auto& [name, time] : loop.phases()) add(readings, fmt::format("{}phaseMs.{}", lane, name), to_ms(time));
}

void add_pool_readings(Readings& readings, const PoolFigures& pool, Instant end) {
  add(readings, "pool.threads", pool.threads);
  add(readings, "pool.jobs", pool.jobs);
  add_spread(readings, "pool.waitMs", pool.wait);
  add(readings, "pool.queueDepth.max", pool.longest_queue);
  const double capacity_ms = static_cast<double>(pool.threads) * to_ms(end);
  add(readings, "pool.utilisation", pool.busy_ms > 0 ? pool.busy_ms / capacity_ms : 0);
}

}  // namespace

std::optional<double> find_reading(const Readings& readings, std::string_view name) {
  const auto found = std::ranges::find(readings, name, &Reading::name);
  return found == readings.end() ? std::nullopt : std::optional(found->value);
}

Readings Figures::close(Instant end) {
  Readings readings;
  add(readings, "virtualMs", to_ms(end));
  for (int lane = 0; LoopFigures& loop : loops_) {
    loop.idle(end);
    add_loop_readings(readings, lane == 0 ? "" : fmt::format("workers.{}.", lane), loop);
    ++lane;
  }
  if (pool_) {
    pool_->close(end);
    add_pool_readings(readings, *pool_, end);
  }
  for (const auto& [name, count] : counts_) add(readings, name, count);
  for (const auto& [name, spread] : spreads_) add_spread(readings, name, spread);
  return readings;
}

}  // namespace loopsim
