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

bool takes_many(std::u16string_view method) {
  return is_one_of(method, {u"max", u"min", u"hypot", u"push", u"unshift", u"fromCharCode", u"fromCodePoint"});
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
  const SyntaxNode arguments = call.field("arguments");
  if (arguments.type() != "arguments") return;
  if (callee.text() == u"Array") wrap_argument(arguments, 0, "array");
  const SyntaxNode receiver = callee.field("object");
  if (!receiver) return;
  const std::u16string_view method = callee.field("property").text();
  const auto is_optional = [&] { return call.text().substr(0, arguments.start() - call.start()).contains(u"?."); };
  if (method == u"exec" && !is_optional()) visit_exec(receiver, arguments);
  if (method == u"apply" && takes_many(receiver.field("property").text())) wrap_argument(arguments, 1, "spread");
  if (takes_many(method) && arguments.child_count() > 0 && !is_optional()) visit_spread_call(call, arguments.child(0));
  if (is_one_of(receiver.type(), {"array", "object", "call_expression"})) receiver_end_ = receiver.end();
}

// V8's errors quote what is spread, so that stays as it is. A name can be read once more, after the call.
void MeasureFinder::visit_spread_call(const SyntaxNode& call, const SyntaxNode& spread) {
  if (spread.type() != "spread_element" || spread.child(0).type() != "identifier" || call.end() == receiver_end_)
    return;
  const std::u16string_view name = spread.child(0).text();
  if (std::ranges::any_of(name, [](char16_t unit) { return unit > '~'; })) return;
  wrap(call, "spreadInto", ',' + std::string(name.begin(), name.end()));
}

void MeasureFinder::visit_new(const SyntaxNode& construction) {
  const std::u16string_view name = construction.field("constructor").text();
  const SyntaxNode arguments = construction.field("arguments");
  if (name == u"Array") {
    wrap_argument(arguments, 0, "array");
  } else if (name.ends_with(u"Array") || name == u"ArrayBuffer") {
    wrap_argument(arguments, 0, "memory");
  } else if (is_one_of(name, {u"Map", u"Set", u"WeakMap", u"WeakSet"})) {
    wrap_argument(arguments, 0, "collection");
  }
}

void MeasureFinder::visit_for_in(const SyntaxNode& loop) {
  if (const SyntaxNode object = loop.field("right"); object && object.type() != "sequence_expression")
    wrap(object, "listed");
}

// Both methods give back their collection.
void MeasureFinder::visit_unused(const SyntaxNode& expression) {
  if (expression.type() != "call_expression") return;
  if (is_one_of(expression.field("function").field("property").text(), {u"set", u"add"})) wrap(expression, "grown");
}

void MeasureFinder::visit_exec(const SyntaxNode& receiver, const SyntaxNode& arguments) {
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

void MeasureFinder::wrap_argument(const SyntaxNode& arguments, std::uint32_t index, std::string_view function) {
  if (index >= arguments.child_count()) return;
  const SyntaxNode argument = arguments.child(index);
  if (!is_one_of(argument.type(), {"spread_element", "comment"})) wrap(argument, function);
}

void MeasureFinder::wrap(const SyntaxNode& expression, std::string_view function, std::string_view last_argument) {
  sites_.push_back({expression.start(), fmt::format(" __steps.{}(", function)});
  sites_.push_back({expression.end(), fmt::format("/*__steps*/{})", last_argument)});
}

}  // namespace loopsim::js
