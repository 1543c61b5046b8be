#pragma once

#include "sim/js/counting/watched_operands.h"

namespace loopsim::js {

/// Finds where code may use the elements of a typed array. Each use is told to sim/js/lib/internal/shared_elements.ts
/// just before it happens.
class ElementFinder {
 public:
  ElementFinder(const SyntaxNode& program, std::vector<CounterSite>& sites) : operands_(program, sites) {}

  /// For every node, in source order.
  void visit(const SyntaxNode& node) {
    const std::string_view type = node.type();
    if (type == "new_expression") constructor_end_ = std::max(constructor_end_, node.field("constructor").end());
    // A call in a constructor's name would end it.
    if (node.start() < constructor_end_) return;
    if (type == "subscript_expression" && !must_stay_bare(node.field("object"))) {
      operands_.watch_pair(node.field("object"), node.field("index"), "element");
    } else if (type == "call_expression" && node.field("arguments").type() == "arguments") {
      visit_call(node.field("function"), node.field("arguments"));
    }
  }

 private:
  void visit_call(const SyntaxNode& callee, const SyntaxNode& arguments) {
    const SyntaxNode receiver = callee.field("object");
    const std::u16string_view method = callee.field("property").text();
    if (must_stay_bare(receiver)) return;
    if (is_one_of(method, {u"set", u"fill", u"copyWithin", u"sort", u"reverse"}) || method.starts_with(u"write")) {
      operands_.watch(receiver, "elements");
    } else if (method.starts_with(u"set") && is_one_of(method.back(), {u'8', u'6', u'2', u'4'})) {
      operands_.watch_pair(receiver, arguments.child(0), "element");  // A DataView's, such as setInt32.
    }
  }

  WatchedOperands operands_;
  std::uint32_t constructor_end_ = 0;
};

}  // namespace loopsim::js
