#include "sim/js/counting/measure_sites.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace loopsim::js {
namespace {

// A guess by the text, which keeps other programs' arithmetic as it was written.
bool mentions_big_integers(std::u16string_view text) {
  const auto is_digit = [](char16_t unit) { return unit >= '0' && unit <= '9'; };
  const auto ends_literal = [&](char16_t first, char16_t second) { return is_digit(first) && second == 'n'; };
  const auto is_in_word = [](char16_t unit) { return (unit | ' ') >= 'a' && (unit | ' ') <= 'z'; };
  for (auto at = text.begin(); (at = std::adjacent_find(at, text.end(), ends_literal)) != text.end(); ++at) {
    auto start = at;
    while (start != text.begin() && is_digit(start[-1])) --start;
    if (start == text.begin() || !is_in_word(start[-1])) return true;  // Not "i18n".
  }
  return text.contains(u"BigInt(");
}

std::string_view measure_of(std::string_view sign) {
  if (sign.ends_with('=')) sign.remove_suffix(1);
  if (is_one_of(sign, {"+", "-", "<<", ">>"})) return "sum";
  if (sign == "*") return "product";
  if (sign == "/" || sign == "%") return "quotient";
  return sign == "**" ? "power" : "";
}

}  // namespace

MeasureFinder::MeasureFinder(const SyntaxNode& program, std::vector<CounterSite>& sites)
    : sites_(sites),
      has_big_integers_(mentions_big_integers(program.text())),
      has_spreads_(program.text().contains(u"...")) {}

void MeasureFinder::visit_operation(const SyntaxNode& operation) {
  if (!has_big_integers_) return;
  const std::string_view measure = measure_of(operation.field("operator").type());
  const SyntaxNode left = operation.field("left");
  const SyntaxNode right = operation.field("right");
  const auto is_other_type = [](const SyntaxNode& operand) {
    return is_one_of(operand.type(), {"string", "template_string"}) ||
           (operand.type() == "number" && !operand.text().ends_with(u'n'));
  };
  if (measure.empty() || !right || is_other_type(left) || is_other_type(right)) return;
  // A long sum would nest too deeply.
  if (measure == "sum" && left.type() == "binary_expression" && measure_of(left.field("operator").type()) == "sum")
    return;
  if (!can_be_wrapped(right)) return;
  wrap(operation, measure);
  if (measure != "sum" && measure != "power") wrap(right, "operand");
}

void MeasureFinder::visit_call(const SyntaxNode& call) {
  const SyntaxNode callee = call.field("function");
  const SyntaxNode receiver = callee.field("object");
  if (!receiver) return;
  if (is_one_of(receiver.type(), {"array", "object"})) receiver_end_ = receiver.end();
  if (callee.field("property").text() != u"exec" || callee.text().contains(u"?.")) return;
  const SyntaxNode arguments = call.field("arguments");
  if (arguments.type() != "arguments") return;
  const SyntaxNode text = arguments.child(0);
  if (!text || is_one_of(text.type(), {"spread_element", "comment", "arrow_function", "function_expression"})) return;
  if (!is_one_of(receiver.type(),
                 {"identifier", "regex", "member_expression", "subscript_expression", "new_expression"}))
    return;
  wrap(receiver, "pattern");
  wrap(text, "subject");
}

void MeasureFinder::visit_literal(const SyntaxNode& array_or_object) {
  if (!has_spreads_) return;
  // V8 quotes a receiver in its errors.
  if (array_or_object.end() == receiver_end_) return;
  bool spreads = false;
  bool is_outermost = true;
  array_or_object.walk([&](const SyntaxNode& node) {
    spreads |= node.type() == "spread_element";
    return std::exchange(is_outermost, false);
  });
  if (spreads) wrap(array_or_object, "copy");
}

void MeasureFinder::wrap(const SyntaxNode& expression, std::string_view function) {
  sites_.push_back({expression.start(), fmt::format(" __steps.{}(", function)});
  sites_.push_back({expression.end(), "/*__steps*/)"});
}

}  // namespace loopsim::js
