#pragma once

#include <deque>
#include <functional>
#include <map>

#include "sim/explore/runner.h"

namespace loopsim::explore {

/// Finds the values of the clock's readings that a program tells apart, however narrow their windows are.
///
/// The program is run with its decisions watched, and a clock that jumps. Where they are the same after two jumps of
/// one sight, they are for any between. Elsewhere, halving finds each edge: a jump at which they change. One that leads
/// to an outcome not seen before is then held while the other sights jump.
class WindowSearch {
 public:
  using Outcomes = decltype(Decisions::seen);
  /// Takes a run in which those jumps, which may be impossible, have changed the decisions. Says whether what it
  /// prints is listed now. If not, another sight may still lead there.
  using Found = std::function<bool(const Trial& usual, const Trial& changed, std::span<const Jump> jumps)>;

  /// `covered` has the outcomes of the orders whose windows have been searched, and gets this one's.
  WindowSearch(Runner& runner, Schedule schedule, Outcomes& covered, Found found)
      : runner_(runner), schedule_(std::move(schedule)), covered_(covered), found_(std::move(found)) {}

  /// Tries jumps of up to that step in those sights. Says whether it has covered every value.
  bool cover(const Exaggeration& all);

 private:
  struct Sample {
    Duration jump;
    Trial trial;
  };

  std::optional<Trial> watch(Exaggeration exaggeration);
  bool changes_decisions(Exaggeration exaggeration);
  void narrow(std::uint32_t first, std::uint32_t end, Duration step);
  std::optional<Sample> sample(std::uint32_t sight, Duration jump);
  void halve(std::uint32_t sight, const Sample& near, const Sample& far);
  void cross(std::uint32_t sight, const Sample& near, const Sample& far);
  [[nodiscard]] bool differ_only_in_rounds(const Trial& one, const Trial& other) const;
  [[nodiscard]] bool knows_way(std::uint64_t from, std::uint64_t to) const;

  Runner& runner_;
  Schedule schedule_;
  Outcomes& covered_;
  Found found_;
  Trial usual_;  ///< With the held jumps.
  Exaggeration::Held held_{};
  std::deque<Exaggeration::Held> to_hold_;
  Outcomes seen_{};
  std::multimap<std::uint64_t, std::uint64_t> edges_;  ///< The decisions on their near and far sides, by hash.
  std::array<Duration, 2> last_edge_{};                ///< The jumps on either side of it.
  int edges_of_sight_ = 0;
  std::uint32_t idle_edges_ = 0;  ///< Those that only changed how often the clock was read.
  bool is_covered_ = true;
};

}  // namespace loopsim::explore
