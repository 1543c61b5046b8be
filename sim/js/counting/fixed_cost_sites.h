#pragma once

#include <optional>
#include <set>
#include <vector>

#include "sim/js/counting/ancestors.h"
#include "sim/js/counting/counter_sites.h"

namespace loopsim::js {

/// What the built-ins that one region names take. An `if`, loop, `switch` or `try` may leave the region early, so
/// those that follow one have a counter of their own.
struct FixedCosts {
  int steps = 0;                         ///< For the region's own counter.
  std::vector<std::uint32_t> exit_ends;  ///< Of the statements that may leave and have begun, the innermost last.
  std::optional<std::size_t> site_after_exit;
  int steps_after_exit = 0;
};

/// Prices built-ins by their names in the source.
class FixedCostFinder {
 public:
  FixedCostFinder(const Ancestors& ancestors, std::vector<CounterSite>& sites) : ancestors_(ancestors), sites_(sites) {}

  /// For every node, in source order, before any of the others.
  void reach(const SyntaxNode& node, FixedCosts& costs);

  // Each is for a node of that kind.
  void visit_call(const SyntaxNode& call, FixedCosts& costs);
  void visit_new(const SyntaxNode& construction, FixedCosts& costs);
  void visit_member(const SyntaxNode& member, FixedCosts& costs);
  void visit_subscript(const SyntaxNode& subscript, FixedCosts& costs);
  void visit_unary(const SyntaxNode& operation, FixedCosts& costs);
  void visit_variable(const SyntaxNode& declarator);

  void add(int steps, FixedCosts& costs);

 private:
  const Ancestors& ancestors_;
  std::vector<CounterSite>& sites_;
  std::set<std::u16string_view> dictionaries_;  // The names that were last declared with one.
};

}  // namespace loopsim::js
