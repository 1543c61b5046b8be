#pragma once

#include <vector>

#include "sim/js/counting/counter_sites.h"

namespace loopsim::js {

/// Finds the expressions whose cost hangs on the size of a value: BigInt arithmetic, spreading and `exec`. Each is
/// passed through a function of sim/js/lib/internal/sized_work.ts, which charges for it and gives it back.
class MeasureFinder {
 public:
  MeasureFinder(const SyntaxNode& program, std::vector<CounterSite>& sites);

  // Each is for a node of that kind, in source order.
  void visit_operation(const SyntaxNode& operation);
  void visit_call(const SyntaxNode& call);
  void visit_literal(const SyntaxNode& array_or_object);

 private:
  void wrap(const SyntaxNode& expression, std::string_view function);

  std::vector<CounterSite>& sites_;
  bool has_big_integers_;
  bool has_spreads_;
  std::uint32_t receiver_end_ = 0;  ///< Of the last method call.
};

}  // namespace loopsim::js
