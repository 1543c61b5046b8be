#include "sim/js/counting/layout_reads.h"

namespace loopsim::js {
namespace {

bool is_value_dropped(const Ancestors& ancestors, std::size_t level) {
  const SyntaxNode outer = ancestors.above(level + 1);
  if (outer.type() == "expression_statement" || outer.field("operator").type() == "void") return true;
  if (outer.type() == "sequence_expression" && outer.last_child() != ancestors.above(level)) return true;
  return is_one_of(outer.type(), {"sequence_expression", "parenthesized_expression"}) &&
         is_value_dropped(ancestors, level + 1);
}

}  // namespace

bool is_unseen_size(const SyntaxNode& member, const Ancestors& ancestors) {
  if (!is_one_of(member.field("property").text(), {u"offsetWidth", u"offsetHeight", u"scrollHeight", u"scrollTop"}))
    return false;
  const SyntaxNode outer = ancestors.above(1);
  const SyntaxNode target = outer.type() == "assignment_expression" ? outer.field("left") : SyntaxNode();
  const bool scrolls_itself =
      target.field("property").text() == u"scrollTop" && target.field("object").text() == member.field("object").text();
  return is_value_dropped(ancestors, scrolls_itself ? 1 : 0);
}

}  // namespace loopsim::js
