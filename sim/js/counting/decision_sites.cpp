#include "sim/js/counting/decision_sites.h"

#include <fmt/format.h>

#include <algorithm>

#include "sim/js/counting/busy_wait.h"

namespace loopsim::js {
namespace {

// Calls around the parts of a longer chain, such as `a + b + …` or `a.then().then()…`, would nest too deeply.
constexpr int longest_chain = 64;
// For its receiver, its first argument, its second and the rest.
constexpr std::uint32_t sites_of_a_call = 4;

std::string_view sign_of(const SyntaxNode& node) { return node.field("operator").type(); }

bool is_ordering(std::string_view sign) { return is_one_of(sign, {"<", "<=", ">", ">="}); }
bool is_equality(std::string_view sign) { return is_one_of(sign, {"==", "===", "!=", "!=="}); }
bool is_logical(std::string_view sign) { return sign == "&&" || sign == "||"; }

/// Comparing with one of these says nothing of a value's size.
bool is_about_type(const SyntaxNode& node) {
  return is_one_of(node.type(), {"null", "undefined"}) || is_one_of(sign_of(node), {"typeof", "void"});
}

/// The function that watches the right operand, if any does.
std::string_view watcher_of(std::string_view sign) {
  if (is_ordering(sign)) return sign == "<" || sign == ">=" ? "below" : "above";
  if (is_equality(sign)) return "equal";
  if (sign.ends_with('=')) sign.remove_suffix(1);
  if (sign == "+") return "plus";
  if (sign == "-") return "minus";
  if (sign == "*") return "times";
  if (sign == "/") return "dividedBy";
  if (sign == "**") return "raised";
  if (sign == "%") return "modulo";
  return is_one_of(sign, {"&", "|", "^", "<<", ">>", ">>>"}) ? "bits" : "";
}

/// The text of a name, or of names with dots between. Empty for anything else.
std::string path_of(const SyntaxNode& node) {
  const std::u16string_view text = node.text();
  const auto is_in_path = [](char16_t unit) {
    return unit < 128 && (std::isalnum(unit) != 0 || std::u16string_view(u"_$.#").contains(unit));
  };
  const bool is_path = node.type().ends_with("identifier") || node.type() == "member_expression";
  return is_path && std::ranges::all_of(text, is_in_path) ? std::string(text.begin(), text.end()) : "";
}

bool is_in_optional_chain(SyntaxNode link) {
  while (link && !link.field("optional_chain"))
    link = link.field(link.type() == "call_expression" ? "function" : "object");
  return static_cast<bool>(link);
}

bool mentions_clock(const SyntaxNode& node) {
  return std::ranges::any_of(std::array<std::u16string_view, 4>{u"now", u"Date", u"hrtime", u"uptime"},
                             [&](std::u16string_view word) { return node.text().contains(word); });
}

bool may_hold_a_time(const SyntaxNode& node) {
  return node && !is_one_of(node.type(), {"this", "arrow_function", "function_expression", "class"});
}

}  // namespace

void DecisionFinder::visit(const SyntaxNode& node) {
  const std::string_view type = node.type();
  if (is_one_of(type, {"binary_expression", "call_expression", "subscript_expression"})) {
    chain_length_ = std::exchange(chain_start_, node.start()) == node.start() ? chain_length_ + 1 : 1;
  }
  // A wait's length only rises or falls with its deadline, and its rounds would differ for every time.
  const bool is_waiting = node.start() < wait_end_ && mentions_clock(node) && !is_equality(sign_of(node));
  if (type == "binary_expression" || type == "augmented_assignment_expression") {
    if (!is_waiting) visit_operation(node);
  } else if (type == "call_expression" || type == "new_expression") {
    if (!is_waiting) visit_call(node);
    if (type == "new_expression") bare_end_ = std::max(bare_end_, node.field("constructor").end());
  } else if (type == "assignment_expression") {
    visit_assignment(node);
  } else if (type == "subscript_expression") {
    visit_subscript(node);
  } else if (type == "unary_expression") {
    visit_unary(node);
  } else if (type == "update_expression") {
    const std::string_view step = sign_of(node) == "++" ? "1" : "-1";
    const bool gives_old_value = node.field("argument").start() == node.start();
    if (node.is_closed_off())
      operands_.wrap(node, gives_old_value ? "steps" : "stepped", operands_.take_sites(1), step);
  } else if (type == "computed_property_name") {
    operands_.watch_enclosed(node.last_child(), "key");
  } else if (type == "switch_statement" || type == "switch_case") {
    watch(type == "switch_case" ? node.field("value") : node.field("value").last_child(), "key");
  } else if (type == "if_statement" || type == "ternary_expression") {
    watch_test(node.field("condition"));
  } else if (type == "return_statement") {
    if (may_hold_a_time(node.child(0))) watch(node.child(0), "returned");
  } else if (is_one_of(type, {"for_statement", "while_statement", "do_statement"})) {
    visit_loop(node);
  } else if (type.contains("function") || type == "method_definition") {
    visit_function(node.field("body"));
  }
}

void DecisionFinder::visit_loop(const SyntaxNode& loop) {
  if (classify_loop(loop) == BusyWait::no) return watch_test(loop.field("condition"));
  wait_end_ = std::max(wait_end_, loop.end());
}

// The order of the calls shows what a time has done as a timer's delay, or as the length of a list.
void DecisionFinder::visit_function(const SyntaxNode& body) {
  if (body.type() == "statement_block") return operands_.call_at(after_directives(body), "enter");
  // The parser takes `() => {}`, with a bracket on the next line, for a subscript.
  if (body.text().starts_with(u'{')) return void(bare_end_ = std::max(bare_end_, body.end()));
  if (body && can_be_wrapped(body)) operands_.wrap(body, "returned", operands_.take_sites(1));
}

void DecisionFinder::visit_unary(const SyntaxNode& operation) {
  const std::string_view sign = sign_of(operation);
  const SyntaxNode operand = operation.field("argument");
  if (sign == "!") watch_test(operand);
  if (sign == "~") watch(operand, "truncated");
  if (sign == "+" || sign == "-") watch(operand, "signed");
}

void DecisionFinder::visit_operation(const SyntaxNode& operation) {
  const std::string_view sign = sign_of(operation);
  const SyntaxNode left = operation.field("left");
  const SyntaxNode right = operation.field("right");
  const bool is_too_deep = chain_length_ > longest_chain && operation.type() == "binary_expression";
  if (is_logical(sign)) return watch_test(left);
  if (sign == "&&=" || sign == "||=") return watch(operation, "test");
  if (sign == "in") return watch(left, "key");
  if (sign == "|" && right.text() == u"0") return watch(left, "truncated");
  const std::string_view function = watcher_of(sign);
  if (function.empty() || !right || (is_equality(sign) && (is_about_type(left) || is_about_type(right)))) return;

  const bool is_sum = function == "plus" || function == "minus";
  const std::string_view keep = is_sum ? "term" : is_ordering(sign) || is_equality(sign) ? "side" : "left";
  const std::string literals = std::to_string((is_constant(left) ? 1 : 0) + (is_constant(right) ? 2 : 0));
  const std::uint32_t site = operands_.take_sites(2);
  const bool assigns = operation.type() == "augmented_assignment_expression";
  if (can_be_an_argument(left) && can_be_an_argument(right) && can_be_wrapped(right) && !may_pause(right) &&
      !is_too_deep) {
    const bool is_read_again =
        assigns && (left.type() == "identifier" || left.text().contains(u'#')) && !path_of(left).empty();
    if (!assigns) operands_.wrap(left, keep, site);
    if (!assigns || is_read_again || watch_member(left, fmt::format("{}In", keep), site)) {
      operands_.wrap(right, function, site, literals);
      if (is_read_again) operands_.wrap(right, fmt::format("{}Was", keep), site, path_of(left));
      return;
    }
  }
  // Each side is then noted by itself, and a result that is stored stands for the left.
  const std::string_view alone = is_sum ? "straight" : "key";
  if (!is_too_deep || left.type() != "binary_expression") watch(assigns ? operation : left, alone);
  watch(right, alone);
}

// A typed array or one of the library's setters may do anything with the value. A style only shows it.
void DecisionFinder::visit_assignment(const SyntaxNode& assignment) {
  const SyntaxNode left = assignment.field("left");
  const SyntaxNode right = assignment.field("right");
  if (!right || is_constant(right) || !can_be_wrapped(right) || left.field("object").text().ends_with(u"style")) return;
  const std::uint32_t site = operands_.take_sites(2);
  if (watch_member(left, "target", site)) operands_.wrap(right, "argument", site + 1);
}

void DecisionFinder::visit_subscript(const SyntaxNode& subscript) {
  const SyntaxNode object = subscript.field("object");
  if (free_object(subscript)) operands_.watch_enclosed(object, "indexed");
  const SyntaxNode index = subscript.field("index");
  operands_.watch_enclosed(index.type() == "sequence_expression" ? index.last_child() : index, "key");
}

// Where the function cannot be found out, all its arguments are noted.
void DecisionFinder::visit_call(const SyntaxNode& call) {
  const bool constructs = call.type() == "new_expression";
  const SyntaxNode callee = call.field(constructs ? "constructor" : "function");
  const SyntaxNode arguments = call.field("arguments");
  if (arguments.type() != "arguments" || callee.text() == u"await") return;
  const std::uint32_t site = operands_.take_sites(sites_of_a_call);
  const bool is_member = static_cast<bool>(callee.field("object"));
  if (!constructs && watch_member(callee, arguments.child_count() == 0 ? "methodAlone" : "method", site)) {
    return watch_arguments(arguments, site, {});
  }
  const bool is_value = is_one_of(callee.type(), {"call_expression", "function_expression"}) ||
                        (callee.type() == "parenthesized_expression" && !callee.last_child().field("object"));
  if (is_value && !is_member && !constructs && chain_length_ <= longest_chain && !must_stay_bare(callee)) {
    operands_.wrap(callee, "called", site);
  }
  watch_arguments(arguments, site, path_of(callee));
}

void DecisionFinder::watch_arguments(const SyntaxNode& arguments, std::uint32_t site, std::string_view callee) {
  const std::uint32_t last = site + sites_of_a_call - 1;
  std::uint32_t next = site + 1;
  bool is_outermost = true;
  arguments.walk([&](const SyntaxNode& argument) {
    if (std::exchange(is_outermost, false)) return true;
    const bool spreads = argument.type() == "spread_element";
    const SyntaxNode value = spreads ? argument.last_child() : argument;
    if (!can_be_an_argument(value)) return false;
    if (spreads)
      operands_.wrap(value, "arguments", next, std::to_string(last));
    else
      operands_.wrap(value, is_constant(value) ? "literal" : "argument", next);
    if (!callee.empty()) operands_.wrap(value, "callee", site, std::exchange(callee, {}));
    next = std::min(next + 1, last);
    return false;
  });
}

// Says whether a call may go around the member's object. An optional chain would end at that call, so it gets another
// link.
bool DecisionFinder::free_object(const SyntaxNode& member) {
  const SyntaxNode object = member.field("object");
  if (!can_be_an_argument(object) || object.text().starts_with(u"await") || member.start() < bare_end_) return false;
  if (object.type() == "arrow_function") return false;  // The parser has run two lines together.
  if (member.start() == chain_start_ && chain_length_ > longest_chain) return false;
  if (member.field("optional_chain") || !is_in_optional_chain(object)) return true;
  const std::size_t sign = member.text().find_first_not_of(u" \t\r\n", object.end() - member.start());
  if (member.text()[sign] == '/') return false;  // A comment.
  operands_.insert(member.start() + static_cast<std::uint32_t>(sign),
                   member.text()[sign] == '.' ? " /*__steps*/?" : " /*__steps*/?.");
  return true;
}

// The function gets the property's name and its holder. Says whether it can.
bool DecisionFinder::watch_member(const SyntaxNode& member, std::string_view function, std::uint32_t site) {
  const SyntaxNode object = member.field("object");
  if (const SyntaxNode index = member.field("index")) {
    if (!can_be_an_argument(index) || may_pause(index) || is_in_optional_chain(member) || !free_object(member))
      return false;
    operands_.wrap(object, "holder", site);
    operands_.wrap(index, fmt::format("{}At", function), site);
    return true;
  }
  const std::string name = path_of(member.field("property"));
  if (name.empty() || name.starts_with('#') || !free_object(member)) return false;
  operands_.wrap(object, function, site, fmt::format("'{}'", name));
  return true;
}

void DecisionFinder::watch_test(SyntaxNode test) {
  while (test.type() == "parenthesized_expression" || test.type() == "sequence_expression" ||
         is_logical(sign_of(test))) {
    test = is_logical(sign_of(test)) ? test.field("right") : test.last_child();
  }
  const std::string_view sign = sign_of(test);
  if (!is_ordering(sign) && !is_equality(sign) && sign != "!") watch(test, "test");
}

}  // namespace loopsim::js
