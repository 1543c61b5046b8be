#include "sim/js/counting/decision_sites.h"

#include <algorithm>

#include "sim/js/counting/busy_wait.h"

namespace loopsim::js {
namespace {

std::string_view sign_of(const SyntaxNode& node) { return node.field("operator").type(); }

bool is_ordering(std::string_view sign) { return is_one_of(sign, {"<", "<=", ">", ">="}); }
bool is_equality(std::string_view sign) { return is_one_of(sign, {"==", "===", "!=", "!=="}); }
bool is_logical(std::string_view sign) { return sign == "&&" || sign == "||"; }

/// Comparing with one of these says nothing of a value's size.
bool is_about_type(const SyntaxNode& node) {
  return is_one_of(node.type(), {"null", "undefined"}) || is_one_of(sign_of(node), {"typeof", "void"});
}

/// The function that watches a method's arguments, if any does.
std::string_view watcher_of_arguments(std::u16string_view method) {
  if (is_one_of(method, {u"abs", u"hypot", u"pow"})) return "sign";
  if (is_one_of(method, {u"Boolean", u"assert", u"ok"})) return "test";
  if (method.ends_with(u"Equal")) return "contents";
  if (is_one_of(method, {u"sin", u"cos", u"tan"})) return "angle";
  const bool looks_up = is_one_of(method, {u"has", u"get", u"set", u"add", u"delete", u"hasOwn", u"hasOwnProperty",
                                           u"is", u"equal", u"test", u"exec", u"isInteger", u"emit"});
  return looks_up ? "sought" : "";
}

bool searches_its_receiver(std::u16string_view method) {
  return is_one_of(method, {u"includes", u"indexOf", u"lastIndexOf", u"startsWith", u"endsWith", u"match", u"search",
                            u"at", u"charAt", u"charCodeAt"});
}

}  // namespace

void DecisionFinder::visit(const SyntaxNode& node) {
  if (node.start() < wait_end_) return;
  const std::string_view type = node.type();
  if (type == "binary_expression" || type == "augmented_assignment_expression") return visit_operation(node);
  if (type == "call_expression") return visit_call(node);
  if (type == "new_expression") return visit_new(node);
  if (type == "subscript_expression") return operands_.watch_enclosed(node.field("index"), "key");
  if (type == "computed_property_name") return watch(node.last_child(), "key");
  if (type == "switch_statement") return watch(node.field("value").last_child(), "key");
  if (type == "if_statement" || type == "ternary_expression") return watch_test(node.field("condition"));
  if (type == "unary_expression" && sign_of(node) == "!") return watch_test(node.field("argument"));
  if (is_one_of(type, {"for_statement", "while_statement", "do_statement"})) visit_loop(node);
}

// How many rounds a loop makes only rises or falls with its bound, and a wait would differ for every time.
void DecisionFinder::visit_loop(const SyntaxNode& loop) {
  if (classify_loop(loop) != BusyWait::no) {
    wait_end_ = loop.end();
    return;
  }
  SyntaxNode condition = loop.field("condition");
  if (condition.type() == "parenthesized_expression") condition = condition.last_child();
  watch_test(condition);
  bounds_.clear();
  for (; sign_of(condition) == "&&"; condition = condition.field("left")) bounds_.push_back(condition.end());
  if (condition) bounds_.push_back(condition.end());
}

void DecisionFinder::visit_operation(const SyntaxNode& operation) {
  const std::string_view sign = sign_of(operation);
  const SyntaxNode left = operation.field("left");
  const SyntaxNode right = operation.field("right");
  const auto watch_both = [&](std::string_view function) {
    // A long chain would nest too deeply, and its parts are watched.
    if (sign_of(left) != sign) watch(left, function);
    watch(right, function);
  };
  if (is_logical(sign)) {
    watch_test(left);
  } else if (is_ordering(sign)) {
    if (std::ranges::contains(bounds_, operation.end())) return;
    watch_pair(left, right, sign == "<" || sign == ">=" ? "below" : "above");
  } else if (is_equality(sign)) {
    if (!is_about_type(left) && !is_about_type(right)) watch_pair(left, right, "equal");
  } else if (sign == "%") {
    watch_pair(left, right, "modulo");
  } else if (sign == "%=" || sign == "&=") {
    watch(operation, sign == "%=" ? "key" : "bits");
  } else if (sign == "&" || sign == "^" || (sign == "|" && right.text() != u"0")) {
    watch_both("bits");
  } else if (sign == "**" || (sign == "*" && !is_constant(left) && !is_constant(right))) {
    watch_both("sign");
  } else if (sign == "/") {
    watch(right, "sign");
  } else if (sign == "in") {
    watch(left, "key");
  }
}

void DecisionFinder::visit_call(const SyntaxNode& call) {
  const SyntaxNode callee = call.field("function");
  const SyntaxNode receiver = callee.field("object");
  const SyntaxNode arguments = call.field("arguments");
  if (arguments.type() != "arguments") return;
  const std::u16string_view method = receiver ? callee.field("property").text() : callee.text();
  if (method == u"min" || method == u"max") return watch_pair(arguments.child(0), arguments.child(1), "below");
  const bool searches = searches_its_receiver(method);
  if ((searches || method.ends_with(u"Milliseconds")) && !may_be_optional(receiver)) {
    watch(receiver, searches ? "sought" : "date");
  }
  const std::string_view function = searches ? "sought" : watcher_of_arguments(method);
  if (function.empty()) return;
  operands_.watch_enclosed(arguments.child(0), function);
  if (method == u"is" || method.ends_with(u"qual")) operands_.watch_enclosed(arguments.child(1), function);
}

void DecisionFinder::visit_new(const SyntaxNode& construction) {
  const SyntaxNode arguments = construction.field("arguments");
  if (arguments && construction.field("constructor").text() == u"Set") watch(arguments.child(0), "sought");
}

void DecisionFinder::watch_test(SyntaxNode test) {
  while (test.type() == "parenthesized_expression" || is_logical(sign_of(test))) {
    test = test.type() == "parenthesized_expression" ? test.last_child() : test.field("right");
  }
  const std::string_view sign = sign_of(test);
  if (!is_ordering(sign) && !is_equality(sign) && sign != "!") watch(test, "test");
}

void DecisionFinder::watch_pair(const SyntaxNode& left, const SyntaxNode& right, std::string_view function) {
  if (!right || operands_.watch_pair(left, right, function)) return;
  watch(left, "key");
  watch(right, "key");
}

}  // namespace loopsim::js
