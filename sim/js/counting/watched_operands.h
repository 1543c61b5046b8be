#pragma once

#include <vector>

#include "sim/js/counting/counter_sites.h"

namespace loopsim::js {

/// Passes operands through functions that give them back, each with the number of its site.
class WatchedOperands {
 public:
  WatchedOperands(const SyntaxNode& program, std::vector<CounterSite>& sites);

  /// Leaves a constant alone, and whatever a call cannot be put around.
  void watch(const SyntaxNode& expression, std::string_view function);
  /// For one that a comma or a bracket follows, whatever it ends in.
  void watch_enclosed(const SyntaxNode& expression, std::string_view function);
  /// The function gets the right one, and takes the left from sim/js/lib/internal/left_operands.ts. Says whether it
  /// can.
  bool watch_pair(const SyntaxNode& left, const SyntaxNode& right, std::string_view function);

 private:
  void wrap(const SyntaxNode& expression, std::string_view function, std::uint32_t site);

  std::vector<CounterSite>& sites_;
  std::uint32_t last_site_;
};

/// A call around it would not stop at a `?.`.
inline bool may_be_optional(const SyntaxNode& receiver) { return receiver.text().contains(u"?."); }

}  // namespace loopsim::js
