#pragma once

#include <optional>
#include <set>
#include <vector>

#include "sim/js/counting/syntax_tree.h"

namespace loopsim::js {

/// What is certain of an expression's value.
enum class Sure : std::uint8_t { nothing, array, string, number, primitive, object };

/// The nodes around the one that a walk has reached, and what they say about it.
class Ancestors {
 public:
  /// For every node, in source order.
  void enter(const SyntaxNode& node);

  /// Whether V8 could quote the node in an error, such as "f(...).g is not a function". It would quote what is put
  /// around the node as well, but never the arguments of a call. `levels_up` asks the same of an ancestor.
  [[nodiscard]] bool may_be_quoted(Sure value = Sure::nothing, std::size_t levels_up = 0) const;
  /// Whether the node's value goes only into arithmetic whose result is dropped.
  [[nodiscard]] bool is_discarded() const;
  /// Whether the name is certainly a variable here, so that reading it runs none of the program's code.
  bool declares(std::u16string_view name);

  /// Null above the root.
  [[nodiscard]] SyntaxNode above(std::size_t levels) const;

 private:
  struct Entry {
    SyntaxNode node;
    std::uint32_t end;
    std::optional<std::set<std::u16string_view>> names;  ///< Listed when first asked for.
  };

  std::vector<Entry> entries_;
};

}  // namespace loopsim::js
