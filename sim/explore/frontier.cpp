#include "sim/explore/frontier.h"

#include <algorithm>
#include <utility>

namespace loopsim::explore {
namespace {

// A turn is less likely than none, even where the typical times are equal.
constexpr Duration distance_of_a_turn = from_ms(0.1);

}  // namespace

Frontier::Frontier(Schedule usual) : usual_(std::move(usual)), nodes_(1), nearest_{{{}, root}}, random_(usual_.seed) {}

void Frontier::add(Node parent, std::span<const Fork> forks) {
  for (const Fork& fork : forks) {
    const auto node = static_cast<Node>(nodes_.size());
    nodes_.push_back({parent, fork, distance_of(parent) + fork.distance + distance_of_a_turn,
                      moves_of_end(parent) + (fork.moves_end ? 1 : 0)});
    nearest_.emplace(distance_of(node), node);
    waiting_.push_back(node);
  }
}

Frontier::Node Frontier::take() {
  if (!std::exchange(draws_next_, !draws_next_)) return nearest_.extract(nearest_.begin()).value().second;
  for (;;) {
    const Node node = std::exchange(waiting_[random_() % waiting_.size()], waiting_.back());
    waiting_.pop_back();
    if (nearest_.erase({distance_of(node), node}) == 1) return node;
  }
}

Schedule Frontier::schedule_of(Node node) const {
  Schedule schedule = usual_;
  schedule.fingerprint = nodes_[node].fork.fingerprint;
  for (; node != root; node = nodes_[node].parent) schedule.deviations.push_back(nodes_[node].fork.deviation);
  std::ranges::reverse(schedule.deviations);
  return schedule;
}

}  // namespace loopsim::explore
