#pragma once

#include <optional>
#include <set>
#include <vector>

#include "sim/js/counting/ancestors.h"
#include "sim/js/counting/counter_sites.h"

namespace loopsim::js {

/// Finds the expressions whose cost hangs on the size of a value: BigInt arithmetic, spreading, `for`-`in`, new keys,
/// constructors, and the methods that cannot be wrapped without slowing V8. Each is passed through a function of
/// sim/js/lib/internal/sized_work.ts, which charges for it and gives it back. What V8 might quote in an error is left
/// as it is.
class MeasureFinder {
 public:
  MeasureFinder(const SyntaxNode& program, Ancestors& ancestors, std::vector<CounterSite>& sites);

  // Each is for a node of that kind, in source order.
  void visit_operation(const SyntaxNode& operation);
  void visit_append(const SyntaxNode& assignment);
  void visit_call(const SyntaxNode& call);
  void visit_new(const SyntaxNode& construction);
  void visit_literal(const SyntaxNode& array_or_object);
  void visit_subscript(const SyntaxNode& subscript);
  void visit_for_in(const SyntaxNode& loop);
  /// A statement's expression or an arrow function's body, which no error quotes.
  void visit_unused(const SyntaxNode& expression);

 private:
  const std::set<std::u16string_view>& getters();
  void visit_exec(const SyntaxNode& receiver, const SyntaxNode& arguments);
  void visit_spread_call(const SyntaxNode& call, const SyntaxNode& spread);
  void visit_callback(SyntaxNode list, const SyntaxNode& callback);
  void wrap(const SyntaxNode& expression, std::string_view function, std::string_view more_arguments = "");
  void wrap_argument(const SyntaxNode& arguments, std::uint32_t index, std::string_view function);

  Ancestors& ancestors_;
  std::vector<CounterSite>& sites_;
  std::u16string_view program_;
  std::optional<std::set<std::u16string_view>> getters_;
  bool has_big_integers_;
  bool has_spreads_;
};

}  // namespace loopsim::js
