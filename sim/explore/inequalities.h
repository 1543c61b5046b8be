#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "sim/core/time.h"

namespace loopsim::explore {

/// Facts of the form x <= max(y + c, z + d). The greatest values that fit them all exist, and are found by only ever
/// lowering them. Facts conflict if they push a variable below its floor.
class Inequalities {
 public:
  using VariableId = std::uint32_t;
  static constexpr std::uint32_t none = -1;

  struct Term {
    VariableId variable = none;
    Duration offset{};
    std::uint32_t next_use = none;
  };
  /// `bounded` is at most the greater term. The second may be unset.
  struct Fact {
    VariableId bounded;
    std::array<Term, 2> terms;
  };

  void add_variable(Duration value, Duration floor = Duration::min(), bool is_whole_ms = false);
  [[nodiscard]] std::size_t size() const { return variables_.size(); }
  [[nodiscard]] Duration value(VariableId id) const { return variables_[id].value; }
  [[nodiscard]] Duration floor(VariableId id) const { return variables_[id].floor; }
  [[nodiscard]] bool is_whole_ms(VariableId id) const { return variables_[id].is_whole_ms; }

  /// For a fact that holds already.
  std::uint32_t record(const Fact& fact);
  /// Says whether it fits. After a conflict, only `undo` may follow.
  bool add(const Fact& fact);
  /// Whether it would fit, if the newest facts are enough to tell.
  std::optional<bool> fits_nearby(const Fact& fact);

  struct Mark {
    std::size_t facts;
    std::size_t changes;
  };
  /// No variable may be added between `mark` and `undo`.
  [[nodiscard]] Mark mark() const { return {facts_.size(), changes_.size()}; }
  void undo(Mark mark);
  /// Takes back only the facts. The values still fit the rest, but are no longer the greatest.
  void keep_values(Mark mark);

  /// Adds the other's further variables, and its facts since the mark. Says whether they fit.
  bool catch_up(const Inequalities& other, Mark since);

  /// How much work all this has been.
  [[nodiscard]] std::uint64_t effort() const { return effort_; }

 private:
  struct Variable {
    Duration value;
    Duration floor;
    bool is_whole_ms;
    // Of the terms that read it: twice the fact's index, plus the term's.
    std::uint32_t newest_use = none;
    std::uint32_t oldest_use = none;
    // The last spread in which it fell, and the fact by which it did.
    std::uint32_t spread = 0;
    std::uint32_t reason = none;
    bool is_sinking = false;  ///< Within `skip_laps`.
  };

  [[nodiscard]] Duration value_of(const Term& term) const;
  void forget_facts(Mark mark);
  Duration bound_by(std::uint32_t fact);
  bool all_uses(VariableId id, const auto& holds);
  std::optional<bool> spread_from(std::uint32_t fact, bool stays_nearby);
  bool spread_changes(std::size_t next, VariableId first);
  bool apply(std::uint32_t fact);
  std::vector<VariableId> causes_of(VariableId id);
  bool skip_laps(const std::vector<VariableId>& among);
  bool sink(const std::vector<VariableId>& sinking);

  std::vector<Variable> variables_;
  std::vector<Fact> facts_;
  std::vector<std::pair<VariableId, Duration>> changes_;  ///< Values as they were, oldest first.
  std::uint32_t spread_ = 0;
  std::vector<VariableId> fallen_;  ///< In this spread.
  std::size_t falls_ = 0;           ///< In this spread, since laps were last skipped.
  std::size_t first_in_reach_ = 0;  ///< Of the facts that this spread applies so far.
  bool has_left_facts_ = false;
  std::uint64_t effort_ = 0;
};

}  // namespace loopsim::explore
