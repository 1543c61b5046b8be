#pragma once

#include <vector>

#include "sim/js/counting/watched_operands.h"

namespace loopsim::js {

/// Finds where code can tell values apart: comparisons, lookups, and arithmetic that does not only rise or only fall.
/// Their operands are passed through the functions of sim/js/lib/internal/decisions.ts.
class DecisionFinder {
 public:
  DecisionFinder(const SyntaxNode& program, std::vector<CounterSite>& sites) : operands_(program, sites) {}

  /// For every node, in source order.
  void visit(const SyntaxNode& node);

 private:
  void visit_loop(const SyntaxNode& loop);
  void visit_operation(const SyntaxNode& operation);
  void visit_call(const SyntaxNode& call);
  void visit_new(const SyntaxNode& construction);
  void watch_test(SyntaxNode test);
  void watch_pair(const SyntaxNode& left, const SyntaxNode& right, std::string_view function);
  void watch(const SyntaxNode& expression, std::string_view function) { operands_.watch(expression, function); }

  WatchedOperands operands_;
  std::uint32_t wait_end_ = 0;         ///< Of the last busy-wait.
  std::vector<std::uint32_t> bounds_;  ///< Where the comparisons end that bound the last loop.
};

}  // namespace loopsim::js
