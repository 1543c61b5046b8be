#pragma once

#include <set>
#include <span>
#include <vector>

#include "sim/explore/navigator.h"

namespace loopsim::explore {

/// The schedules that are known to exist and have not been run. They form a tree: each adds one turn to its parent.
class Frontier {
 public:
  using Node = std::uint32_t;
  static constexpr Node root = 0;

  explicit Frontier(Schedule usual);

  void add(Node parent, std::span<const Fork> forks);
  /// By turns the one nearest to typical, and one drawn from anywhere, so that a search cut short has seen both.
  Node take();

  [[nodiscard]] std::size_t size() const { return nearest_.size(); }
  [[nodiscard]] Schedule schedule_of(Node node) const;
  [[nodiscard]] Duration distance_of(Node node) const { return nodes_[node].distance; }
  /// How many of its turns move the end of the run.
  [[nodiscard]] std::size_t moves_of_end(Node node) const { return nodes_[node].moves_of_end; }

 private:
  struct Branch {
    Node parent;
    Fork fork;
    Duration distance;  ///< Of all its turns.
    std::size_t moves_of_end;
  };

  Schedule usual_;
  std::vector<Branch> nodes_;
  std::set<std::pair<Duration, Node>> nearest_;
  std::vector<Node> waiting_;  // It may hold some that have been taken.
  std::mt19937_64 random_;
  bool draws_next_ = false;
};

}  // namespace loopsim::explore
