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
///
/// That holds only if arithmetic that can turn round counts as a decision. Two runs that decide alike show where its
/// operands hang on the clock, and the search begins again with that as a hint.
class WindowSearch {
 public:
  using Outcomes = decltype(Decisions::seen);
  /// Takes a run in which those jumps, which may be impossible, have changed the decisions. Says whether what it
  /// prints is listed now. If not, another sight may still lead there.
  using Found = std::function<bool(const Trial& usual, const Trial& changed, std::span<const Jump> jumps)>;

  /// What the searches of all a program's orders share.
  struct Knowledge {
    Outcomes covered{};
    Decisions::Hints hints;
  };

  /// Tries jumps of up to that step in those sights. Says whether it has covered every value, and if not, tells the
  /// runner why.
  static bool search(Runner& runner, const Order& order, const Exaggeration& all, Knowledge& known, const Found& found);

 private:
  WindowSearch(Runner& runner, const Order& order, Knowledge& known, Found found)
      : runner_(runner), order_(order), known_(known), found_(std::move(found)) {}

  struct Sample {
    Duration jump;
    Trial trial;
  };

  void cover(const Exaggeration& all);
  void fall_short(std::string why);
  void learn_hints(const Decisions& decisions);
  std::optional<Trial> watch(Exaggeration exaggeration);
  bool changes_decisions(Exaggeration exaggeration);
  void narrow(std::uint32_t first, std::uint32_t end, Duration step);
  std::optional<Sample> sample(std::uint32_t sight, Duration jump);
  void halve(std::uint32_t sight, const Sample& near, const Sample& far);
  void cross(std::uint32_t sight, const Sample& near, const Sample& far);
  [[nodiscard]] bool differ_only_in_rounds(const Trial& one, const Trial& other) const;
  [[nodiscard]] bool knows_way(std::uint64_t from, std::uint64_t to) const;

  Runner& runner_;
  const Order& order_;
  Knowledge& known_;
  Found found_;
  Trial usual_;  ///< With the held jumps.
  Exaggeration::Held held_{};
  std::deque<Exaggeration::Held> to_hold_;
  Outcomes seen_{};
  std::multimap<std::uint64_t, std::uint64_t> edges_;  ///< The decisions on their near and far sides, by hash.
  std::array<Duration, 2> last_edge_{};                ///< The jumps on either side of it.
  int edges_of_sight_ = 0;
  std::int64_t most_edges_ = 0;
  std::uint32_t idle_edges_ = 0;                           ///< Those that only changed how often the clock was read.
  std::map<std::uint64_t, Decisions::Operands> operands_;  ///< Of the first run with each hash.
  bool has_new_hints_ = false;
  bool is_covered_ = true;
};

}  // namespace loopsim::explore
