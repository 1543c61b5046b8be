#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "sim/core/moment.h"

namespace loopsim::explore {

/// A tree of a run's points, in which each hangs from one that it cannot precede. It shows that a point comes after a
/// distant cause without a walk through all that lies between.
class Lineage {
 public:
  /// The newest point comes at least `gap` after `parent`. Of several offers, the one that puts it latest stands.
  void offer_parent(PointId point, PointId parent, Duration gap) {
    const Node above = nodes_[parent];
    const Node skipped = nodes_[above.skip];
    // Skew-binary skips, with which any ancestor is a logarithmic number of hops away.
    const bool doubles = above.depth - skipped.depth == skipped.depth - nodes_[skipped.skip].depth;
    const Node node{parent, doubles ? skipped.skip : parent, above.depth + 1, std::min(above.since_start + gap, most)};
    if (point == nodes_.size()) nodes_.push_back(node);
    if (node.since_start > nodes_[point].since_start) nodes_[point] = node;
  }

  /// The least time from `ancestor` to `point`, if it is one.
  [[nodiscard]] std::optional<Duration> least_gap(PointId ancestor, PointId point) const {
    PointId at = point;
    while (at > ancestor) at = nodes_[at].skip >= ancestor ? nodes_[at].skip : nodes_[at].parent;
    if (at != ancestor) return std::nullopt;
    return nodes_[point].since_start - nodes_[ancestor].since_start;
  }

 private:
  static constexpr Duration most = std::chrono::years(101);  // Keeps sums in range.

  struct Node {
    PointId parent = 0;
    PointId skip = 0;
    std::uint32_t depth = 0;
    Duration since_start{};
  };

  std::vector<Node> nodes_{Node{}};
};

}  // namespace loopsim::explore
