#include "sim/js/native.h"
#include "sim/node/node_realm.h"

namespace loopsim::node {
namespace {

using js::native;

LoopHealth::Sampler& sampler_of(NodeRealm& realm, std::size_t id) { return realm.loop.health().samplers.at(id); }

std::size_t add_sampler(NodeRealm& realm, double ms) {
  auto& samplers = realm.loop.health().samplers;
  samplers.push_back({from_ms(std::min(ms, max_stated_ms))});
  return samplers.size() - 1;
}

void enable_sampler(NodeRealm& realm, std::size_t id, bool enables) {
  auto& sampler = sampler_of(realm, id);
  sampler.due = enables ? std::optional(realm.clock().now() + sampler.period) : std::nullopt;
}

void forget_last_round(NodeRealm& realm, std::size_t id) { sampler_of(realm, id).last_round.reset(); }

std::vector<std::vector<double>> take_gaps(NodeRealm& realm, std::size_t id) {
  std::vector<std::vector<double>> pairs;
  for (const auto& [gap, count] : std::exchange(sampler_of(realm, id).gaps, {})) {
    pairs.push_back({static_cast<double>(gap.count()), static_cast<double>(count)});
  }
  return pairs;
}

std::optional<std::vector<double>> loop_times(NodeRealm& realm) {
  const LoopHealth& health = realm.loop.health();
  if (!health.started) return std::nullopt;
  return std::vector{to_ms(health.idle), to_ms(realm.read_clock() - *health.started - health.idle)};
}

}  // namespace

js::Binding health_binding() {
  static constexpr auto natives = std::to_array<js::Native>({
      {"addSampler", native<add_sampler>},
      {"enableSampler", native<enable_sampler>},
      {"forgetLastRound", native<forget_last_round>},
      {"takeGaps", native<take_gaps>},
      {"loopTimes", native<loop_times>},
  });
  return natives;
}

}  // namespace loopsim::node
