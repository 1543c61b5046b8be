#include "sim/js/counting/measure_sites.h"

#include <fmt/format.h>

#include <algorithm>

#include "sim/js/counting/fixed_costs.h"
#include "sim/js/counting/rereading.h"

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

// Another guess, which keeps loops over arrays as they were written.
bool looks_like_an_index(const SyntaxNode& key) {
  const std::u16string_view text = key.text();
  if (key.type() == "identifier") {
    return (text.size() <= 2 && !is_one_of(text, {u"k", u"id", u"ch"})) || text.ends_with(u"ndex") ||
           is_one_of(text, {u"idx", u"pos", u"len", u"length", u"offset", u"row", u"col", u"left", u"right", u"mid"});
  }
  if (key.type() == "binary_expression") return text.find_first_of(u"'\"`") == std::u16string_view::npos;
  return is_constant(key) || key.type() == "update_expression" || text.ends_with(u".length");
}

std::u16string_view method_of(const SyntaxNode& call) { return call.field("function").field("property").text(); }

SyntaxNode receiver_of(const SyntaxNode& call) { return call.field("function").field("object"); }

SyntaxNode first_spread_in(const SyntaxNode& list) {
  SyntaxNode first;
  list.walk([&](const SyntaxNode& node) {
    if (!first && node.type() == "spread_element") first = node;
    return node == list;
  });
  return first;
}

}  // namespace

MeasureFinder::MeasureFinder(const SyntaxNode& program, Ancestors& ancestors, std::vector<CounterSite>& sites)
    : ancestors_(ancestors),
      sites_(sites),
      program_(program.text()),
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
  if (!can_be_wrapped(right) || ancestors_.may_be_quoted(Sure::primitive)) return;
  wrap(operation, measure);
  if (measure != "sum" && measure != "power") wrap(right, "operand");
}

void MeasureFinder::visit_append(const SyntaxNode& assignment) {
  if (can_be_wrapped(assignment) && !ancestors_.may_be_quoted(Sure::primitive)) wrap(assignment, "appended");
}

void MeasureFinder::visit_call(const SyntaxNode& call) {
  const SyntaxNode callee = call.field("function");
  const SyntaxNode arguments = call.field("arguments");
  if (arguments.type() != "arguments") return;
  if (callee.text() == u"Array") wrap_argument(arguments, 0, "array");
  const SyntaxNode receiver = callee.field("object");
  if (!receiver) return;
  const std::u16string_view method = callee.field("property").text();
  if (method == u"exec") visit_exec(receiver, arguments);
  if (method == u"apply" && takes_many(receiver.field("property").text())) wrap_argument(arguments, 1, "spread");
  if (takes_many(method) && has_spreads_) visit_spread_call(call, arguments);
  if (is_one_of(method, {u"map", u"filter", u"forEach", u"flatMap"})) visit_callback(receiver, arguments.child(0));
}

void MeasureFinder::visit_spread_call(const SyntaxNode& call, const SyntaxNode& arguments) {
  const SyntaxNode spread = first_spread_in(arguments);
  if (!spread || call.text().substr(0, arguments.start() - call.start()).contains(u"?.")) return;
  const std::u16string_view owner = receiver_of(call).text();
  if (ancestors_.may_be_quoted(owner == u"Math" ? Sure::number : owner == u"String" ? Sure::string : Sure::nothing))
    return;
  if (const auto list = rereading_of(spread.child(0), ancestors_)) wrap(call, "spreadInto", *list);
}

// The callback must stay the same function, so it is charged beforehand, for each item that it is going to get.
void MeasureFinder::visit_callback(SyntaxNode list, const SyntaxNode& callback) {
  const int steps = fixed_steps_as_callback(callback);
  if (steps == 0) return;
  constexpr int longest_chain = 8;
  for (int link = 0; link < longest_chain && is_one_of(method_of(list), {u"map", u"filter", u"sort", u"reverse"});
       ++link)
    list = receiver_of(list);
  const bool is_just_made = (list.type() == "array" && first_spread_in(list)) ||
                            is_one_of(method_of(list), {u"split", u"match", u"slice"}) ||
                            is_one_of(list.field("function").text(), {u"Object.keys", u"Object.values", u"Array.from"});
  if (is_just_made) {
    wrap(callback, "overLatest", fmt::format(",{}", steps));
  } else if (const auto items = rereading_of(list, ancestors_)) {
    wrap(callback, "over", fmt::format(",{}{}", steps, *items));
  }
}

void MeasureFinder::visit_subscript(const SyntaxNode& subscript) {
  const SyntaxNode parent = ancestors_.above(1);
  const bool may_add =
      parent.type() == "assignment_expression" || is_one_of(parent.field("operator").type(), {"?\?=", "||="});
  if (!may_add || parent.field("left") != subscript) return;
  const SyntaxNode key = subscript.field("index");
  if (!key || key.type() == "sequence_expression" || looks_like_an_index(key) || ancestors_.may_be_quoted()) return;
  if (const auto table = rereading_of(subscript.field("object"), ancestors_, Globals::left_out))
    wrap(key, "stored", *table);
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
  if (is_one_of(method_of(expression), {u"set", u"add"})) wrap(expression, "grown");
}

// By the text, as one may be defined after its use.
const std::set<std::u16string_view>& MeasureFinder::getters() {
  if (getters_) return *getters_;
  constexpr std::u16string_view keyword = u"get ";
  constexpr std::size_t longest_name = 64;
  getters_.emplace();
  for (std::size_t at = 0; (at = program_.find(keyword, at)) != std::u16string_view::npos;) {
    const std::u16string_view rest = program_.substr(at += keyword.size(), longest_name);
    if (const std::size_t end = rest.find(u"()"); end > 0 && end < rest.size()) getters_->insert(rest.substr(0, end));
  }
  return *getters_;
}

void MeasureFinder::visit_exec(const SyntaxNode& receiver, const SyntaxNode& arguments) {
  const SyntaxNode text = arguments.child(0);
  if (!text || is_one_of(text.type(), {"spread_element", "comment", "arrow_function", "function_expression"})) return;
  const bool may_be_getter = getters().contains(receiver.field("property").text());
  if (const auto pattern = may_be_getter ? std::nullopt : rereading_of(receiver, ancestors_)) {
    wrap(text, "subject", *pattern);
    return;
  }
  // An error may then quote the wrapper, which matters less than a search that takes no time.
  const bool is_new = receiver.field("constructor").text() == u"RegExp";
  if (!is_new && (!receiver.field("object") || receiver.text().contains(u"?."))) return;
  wrap(receiver, is_new ? "newPattern" : "pattern");
  wrap(text, "subject");
}

void MeasureFinder::visit_literal(const SyntaxNode& array_or_object) {
  const SyntaxNode spread = has_spreads_ ? first_spread_in(array_or_object) : SyntaxNode();
  if (!spread || ancestors_.may_be_quoted(array_or_object.type() == "array" ? Sure::array : Sure::object)) return;
  const SyntaxNode source = spread.child(0);
  const SyntaxNode collection =
      method_of(source) == u"entries" && source.text().ends_with(u"()") ? receiver_of(source) : source;
  wrap(array_or_object, "copy", rereading_of(collection, ancestors_, Globals::left_out).value_or(""));
}

void MeasureFinder::wrap_argument(const SyntaxNode& arguments, std::uint32_t index, std::string_view function) {
  if (index >= arguments.child_count()) return;
  const SyntaxNode argument = arguments.child(index);
  if (!is_one_of(argument.type(), {"spread_element", "comment"})) wrap(argument, function);
}

void MeasureFinder::wrap(const SyntaxNode& expression, std::string_view function, std::string_view more_arguments) {
  sites_.push_back({expression.start(), fmt::format(" __steps.{}(", function)});
  sites_.push_back({expression.end(), more_arguments.empty()
                                          ? "/*__steps*/)"
                                          : fmt::format("/*__steps,*/{}/*__steps*/)", more_arguments)});
}

}  // namespace loopsim::js
