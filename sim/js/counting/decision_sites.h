#pragma once

#include <vector>

#include "sim/js/counting/watched_operands.h"

namespace loopsim::js {

/// Finds where code can tell values apart, or hand them to code that is not watched: operators, tests, lookups, calls
/// and assignments to properties. The values are passed through the functions of sim/js/lib/internal/decisions.ts.
class DecisionFinder {
 public:
  DecisionFinder(const SyntaxNode& program, std::vector<CounterSite>& sites) : operands_(program, sites) {}

  /// For every node, in source order.
  void visit(const SyntaxNode& node);

 private:
  void visit_loop(const SyntaxNode& loop);
  void visit_function(const SyntaxNode& body);
  void visit_unary(const SyntaxNode& operation);
  void visit_operation(const SyntaxNode& operation);
  void visit_assignment(const SyntaxNode& assignment);
  void visit_subscript(const SyntaxNode& subscript);
  void visit_call(const SyntaxNode& call);
  void watch_arguments(const SyntaxNode& arguments, std::uint32_t site, std::string_view callee);
  bool free_object(const SyntaxNode& member);
  bool watch_member(const SyntaxNode& member, std::string_view function, std::uint32_t site);
  void watch_test(SyntaxNode test);
  void watch(const SyntaxNode& expression, std::string_view function) { operands_.watch(expression, function); }

  WatchedOperands operands_;
  std::uint32_t wait_end_ = 0;     ///< Of the last busy-wait.
  std::uint32_t bare_end_ = 0;     ///< Of code whose objects no call may go around, such as a constructor's name.
  std::uint32_t chain_start_ = 0;  ///< Of the last operations that began at one spot.
  int chain_length_ = 0;
};

}  // namespace loopsim::js
