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
  const auto gaps = std::exchange(sampler_of(realm, id).gaps, {});
  if (gaps.empty()) return pairs;
  // A stall lengthens one round, and oversleeping changes each a little.
  constexpr Duration little = from_ms(1);
  const Duration stray = realm.clock().stray_of_span();
  const Duration shortest = sampler_of(realm, id).period - little;
  const auto add = [&](Duration gap, Duration more, std::uint64_t count) {
    const Duration shown = std::max(gap + more, std::min(gap, shortest));
    if (count > 0) pairs.push_back({static_cast<double>(shown.count()), static_cast<double>(count)});
  };
  const Duration longest = gaps.rbegin()->first;
  for (const auto& [gap, count] : gaps)
    add(gap, std::clamp(stray, -little, little), gap == longest ? count - 1 : count);
  add(longest, stray, 1);
  return pairs;
}

std::optional<std::vector<double>> loop_times(NodeRealm& realm) {
  const LoopHealth& health = realm.loop.health();
  if (!health.started) return std::nullopt;
  realm.read_clock_as(Look::idle_round);
  const Duration active = realm.clock().now() - *health.started - health.idle;
  return std::vector{to_ms(health.idle), to_ms(std::max(active + realm.clock().stray_of_span(), active / 2))};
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
