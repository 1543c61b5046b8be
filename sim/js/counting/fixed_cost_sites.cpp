#include "sim/js/counting/fixed_cost_sites.h"

#include "sim/js/counting/fixed_costs.h"
#include "sim/js/counting/step_weights.h"

namespace loopsim::js {

void FixedCostFinder::reach(const SyntaxNode& node, FixedCosts& costs) {
  if (costs.exit_ends.empty() || costs.exit_ends.back() > node.start() || node.type() == "comment") return;
  std::erase_if(costs.exit_ends, [&](std::uint32_t end) { return end <= node.start(); });
  if (!node.type().ends_with("_statement") && !node.type().ends_with("_declaration")) return;
  costs.site_after_exit = sites_.size();
  costs.steps_after_exit = 0;
  sites_.push_back({node.start()});
}

void FixedCostFinder::visit_call(const SyntaxNode& call, FixedCosts& costs) {
  // V8 does not compute what is pure and unused.
  const SyntaxNode callee = call.field("function");
  if (callee.field("object").text() != u"Math" || !ancestors_.is_discarded()) add(fixed_steps_of_call(callee), costs);
}

void FixedCostFinder::visit_new(const SyntaxNode& construction, FixedCosts& costs) {
  add(fixed_steps_of_new(construction), costs);
}

void FixedCostFinder::visit_member(const SyntaxNode& member, FixedCosts& costs) {
  if (member.text() == u"process.env") add(environment_steps, costs);
}

void FixedCostFinder::visit_subscript(const SyntaxNode& subscript, FixedCosts& costs) {
  const SyntaxNode object = subscript.field("object");
  if (object.type() == "identifier" && dictionaries_.contains(object.text())) add(dictionary_steps, costs);
  const SyntaxNode key = subscript.field("index");
  const bool joins_text = key.field("operator").type() == "+" &&
                          (key.field("left").type() == "string" || key.field("right").type() == "string" ||
                           key.field("left").field("right").type() == "string");
  if (joins_text || (key.type() == "template_string" && key.text().contains(u"${"))) add(interning_steps, costs);
}

void FixedCostFinder::visit_unary(const SyntaxNode& operation, FixedCosts& costs) {
  if (operation.text().starts_with(u"delete")) add(delete_steps, costs);
}

void FixedCostFinder::visit_variable(const SyntaxNode& declarator) {
  const std::u16string_view name = declarator.field("name").text();
  if (is_one_of(declarator.field("value").text(), {u"{}", u"Object.create(null)"})) {
    dictionaries_.insert(name);
  } else {
    dictionaries_.erase(name);
  }
}

void FixedCostFinder::add(int steps, FixedCosts& costs) {
  if (!costs.site_after_exit) {
    costs.steps += steps;
  } else if (steps > 0) {
    sites_[*costs.site_after_exit].text = counter(CounterForm::among_statements, costs.steps_after_exit += steps);
  }
}

}  // namespace loopsim::js
