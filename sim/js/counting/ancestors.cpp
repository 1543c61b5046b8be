#include "sim/js/counting/ancestors.h"

#include <ranges>

namespace loopsim::js {
namespace {

// Climbing from each link of a long chain would take quadratic time. Beyond this, every answer is the cautious one.
constexpr std::size_t highest_climb = 100;

/// What a method gives, if every release has it for such a value.
std::optional<Sure> result_of_method(Sure receiver, std::u16string_view method) {
  if (receiver == Sure::nothing || receiver == Sure::object) return std::nullopt;
  if (method == u"toString" || method == u"toLocaleString") return Sure::string;
  if (receiver == Sure::number && is_one_of(method, {u"toFixed", u"toPrecision"})) return Sure::string;
  if (receiver == Sure::number || receiver == Sure::primitive) return std::nullopt;
  if (method == u"slice" || method == u"concat") return receiver;
  if (method == u"includes" || method == u"indexOf") return Sure::primitive;
  if (receiver == Sure::string) {
    if (is_one_of(method, {u"trim", u"toLowerCase", u"toUpperCase", u"substring", u"padStart", u"padEnd", u"substr",
                           u"charAt", u"repeat", u"replace"}))
      return Sure::string;
    if (is_one_of(method, {u"startsWith", u"endsWith", u"charCodeAt"})) return Sure::primitive;
    if (method == u"match") return Sure::nothing;
    return method == u"split" ? std::optional(Sure::array) : std::nullopt;
  }
  if (is_one_of(method, {u"map", u"filter", u"sort", u"reverse", u"fill", u"splice"})) return Sure::array;
  if (method == u"join") return Sure::string;
  const bool gives_anything =
      is_one_of(method, {u"forEach", u"reduce", u"find", u"findIndex", u"some", u"every", u"pop", u"shift"});
  return gives_anything ? std::optional(Sure::nothing) : std::nullopt;
}

bool is_arithmetic(const SyntaxNode& node) {
  return node.type() == "unary_expression" ||
         (node.type() == "binary_expression" && !is_one_of(node.field("operator").type(), {"&&", "||", "??"}));
}

/// As in `given ?? [...all]`, where what is given is taken to be of the same kind.
bool is_fallback(const SyntaxNode& node, const SyntaxNode& parent) {
  return is_one_of(parent.field("operator").type(), {"||", "??"}) && parent.field("right") == node;
}

/// What a declaration, an assignment or a default gives its value to.
SyntaxNode target_of(const SyntaxNode& node) {
  if (node.type() == "variable_declarator") return node.field("name");
  const bool assigns =
      is_one_of(node.type(), {"assignment_expression", "assignment_pattern", "object_assignment_pattern"});
  return assigns ? node.field("left") : SyntaxNode();
}

using Names = std::set<std::u16string_view>;

void list_bound_names(const SyntaxNode& declaration, Names& names) {
  std::vector<SyntaxNode> patterns{declaration};
  const auto visit = [&](const SyntaxNode& node) {
    const std::string_view type = node.type();
    if (type == "identifier" || type == "shorthand_property_identifier_pattern") names.insert(node.text());
    const SyntaxNode target = type == "import_specifier" ? node.last_child() : target_of(node);
    if (target) patterns.push_back(target);
    return !target && type != "computed_property_name";
  };
  while (!patterns.empty()) {
    const SyntaxNode pattern = patterns.back();
    patterns.pop_back();
    if (pattern) pattern.walk(visit);
  }
}

// A `var` in an inner block is missed.
Names names_declared_by(const SyntaxNode& scope) {
  Names names;
  if (is_one_of(scope.type(), {"program", "statement_block", "switch_body"})) {
    scope.walk([&](const SyntaxNode& node) {
      const std::string_view type = node.type();
      if (is_one_of(type, {"variable_declarator", "import_clause"})) list_bound_names(node, names);
      return node == scope || is_one_of(type, {"lexical_declaration", "variable_declaration", "export_statement",
                                               "import_statement", "switch_case", "switch_default"});
    });
  } else if (scope.type() == "for_statement") {
    if (const SyntaxNode first = scope.field("initializer"); first.type().ends_with("_declaration"))
      list_bound_names(first, names);
  } else if (scope.type() == "for_in_statement") {
    if (scope.field("kind")) list_bound_names(scope.field("left"), names);
  } else {
    list_bound_names(scope.field("parameters"), names);
    list_bound_names(scope.field("parameter"), names);
  }
  return names;
}

}  // namespace

void Ancestors::enter(const SyntaxNode& node) {
  while (!entries_.empty() && entries_.back().end <= node.start()) entries_.pop_back();
  entries_.push_back({node, node.end()});
}

SyntaxNode Ancestors::above(std::size_t levels) const {
  return levels < entries_.size() ? entries_[entries_.size() - 1 - levels].node : SyntaxNode();
}

bool Ancestors::may_be_quoted(Sure value, std::size_t levels_up) const {
  for (std::size_t level = levels_up; level < highest_climb; ++level) {
    const SyntaxNode node = above(level);
    const SyntaxNode parent = above(level + 1);
    const std::string_view type = parent.type();
    const bool is_iterable = value == Sure::array || value == Sure::string;
    if (type == "call_expression") return parent.field("function") == node;
    if (type == "new_expression") return parent.field("constructor") == node;
    if (type == "for_in_statement")
      return parent.field("operator").type() == "of" && parent.field("right") == node && !is_iterable;
    if (type == "yield_expression") return parent.has_token("*") && !is_iterable;
    if (const SyntaxNode target = target_of(parent); target && target != node)
      return target.type() == "array_pattern" ? !is_iterable
                                              : target.type() == "object_pattern" && value == Sure::nothing;

    // `[...map][0]` is common, and an error that quotes it is not.
    if (type == "subscript_expression" && value == Sure::array) return above(level + 2).field("function") == parent;
    if (is_fallback(node, parent)) continue;
    if (type == "spread_element") {
      if (above(level + 2).type() == "object") return false;
      if (!is_iterable) return true;
    } else if (type == "member_expression") {
      const bool is_called = above(level + 2).field("function") == parent;
      const auto result = is_called ? result_of_method(value, parent.field("property").text()) : std::nullopt;
      if (result) ++level;
      value = result.value_or(Sure::nothing);
    } else if (type == "array") {
      value = Sure::array;
    } else if (type == "template_string") {
      value = Sure::string;
    } else if (is_arithmetic(parent) || type == "update_expression") {
      value = value == Sure::number && is_one_of(parent.field("operator").type(), {"-", "*", "/", "%"})
                  ? Sure::number
                  : Sure::primitive;
    } else if (is_one_of(type, {"subscript_expression", "binary_expression", "sequence_expression",
                                "assignment_expression", "augmented_assignment_expression"}) ||
               (type == "ternary_expression" && node.type() == type && parent.field("alternative") == node)) {
      value = Sure::nothing;
    } else if (type != "parenthesized_expression" && type != "template_substitution") {
      return false;
    }
  }
  return true;
}

bool Ancestors::is_discarded() const {
  for (std::size_t level = 1; level < highest_climb; ++level) {
    const SyntaxNode node = above(level);
    if (node.type() == "arguments" && above(level + 1).text().starts_with(u"Math.")) {
      ++level;
    } else if (node.type() != "parenthesized_expression" && !is_arithmetic(node)) {
      return node.type() == "expression_statement";
    }
  }
  return false;
}

bool Ancestors::declares(std::u16string_view name) {
  for (Entry& entry : entries_ | std::views::reverse | std::views::take(highest_climb)) {
    if (entry.node.type() == "with_statement") return false;
    if (!entry.names) entry.names = names_declared_by(entry.node);
    if (entry.names->contains(name)) return true;
  }
  return false;
}

}  // namespace loopsim::js
