#pragma once

#include <tree_sitter/api.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>
#include <unordered_map>

extern "C" const TSLanguage* tree_sitter_javascript();

namespace loopsim::js {

template <class Text>
bool is_one_of(Text text, std::initializer_list<std::type_identity_t<Text>> options) {
  return std::ranges::contains(options, text);
}

/// tree-sitter would compare the name with each of the grammar's in turn.
inline TSFieldId field_id(std::string_view name) {
  static const auto ids = [] {
    std::unordered_map<std::string_view, TSFieldId> by_name;
    for (std::uint32_t id = 1; id <= ts_language_field_count(tree_sitter_javascript()); ++id) {
      by_name.emplace(ts_language_field_name_for_id(tree_sitter_javascript(), id), id);
    }
    return by_name;
  }();
  return ids.at(name);
}

/// A node of a tree-sitter parse of UTF-16 JavaScript. A missing field gives a null node, which has no type.
class SyntaxNode {
 public:
  SyntaxNode() = default;
  SyntaxNode(TSNode node, std::u16string_view source) : node_(node), source_(source) {}

  explicit operator bool() const { return !ts_node_is_null(node_); }
  bool operator==(const SyntaxNode& other) const { return ts_node_eq(node_, other.node_); }

  [[nodiscard]] std::string_view type() const { return *this ? ts_node_type(node_) : ""; }
  [[nodiscard]] TSSymbol symbol() const { return ts_node_symbol(node_); }
  [[nodiscard]] std::uint32_t start() const { return ts_node_start_byte(node_) / 2; }
  [[nodiscard]] std::uint32_t end() const { return ts_node_end_byte(node_) / 2; }
  [[nodiscard]] int line() const { return static_cast<int>(ts_node_start_point(node_).row) + 1; }
  [[nodiscard]] std::u16string_view text() const { return *this ? source_.substr(start(), end() - start()) : u""; }

  /// Whether what follows could not go on from a call that is put around it, whatever it ends in.
  [[nodiscard]] bool is_closed_off() const {
    const std::size_t next = *this ? source_.find_first_not_of(u" \t\r\n", end()) : std::u16string_view::npos;
    if (next == std::u16string_view::npos) return false;
    return std::u16string_view(u");,?:&|]}").contains(source_[next]) || (source_[next] >= 'a' && source_[next] <= 'z');
  }

  [[nodiscard]] SyntaxNode field(std::string_view name) const {
    return {*this ? ts_node_child_by_field_id(node_, field_id(name)) : node_, source_};
  }
  // These two search from the root.
  [[nodiscard]] SyntaxNode parent() const { return {ts_node_parent(node_), source_}; }
  [[nodiscard]] SyntaxNode previous() const { return {ts_node_prev_named_sibling(node_), source_}; }

  [[nodiscard]] std::uint32_t child_count() const { return *this ? ts_node_named_child_count(node_) : 0; }
  /// Named children only; null past the last.
  [[nodiscard]] SyntaxNode child(std::uint32_t index) const { return {ts_node_named_child(node_, index), source_}; }
  [[nodiscard]] SyntaxNode last_child() const {
    std::uint32_t index = ts_node_named_child_count(node_) - 1;
    while (child(index).type() == "comment") --index;
    return child(index);
  }

  /// Whether one of the node's own tokens, such as `async` or `*`, is this one.
  [[nodiscard]] bool has_token(std::string_view token) const {
    for (std::uint32_t index = 0; index < ts_node_child_count(node_); ++index) {
      if (ts_node_type(ts_node_child(node_, index)) == token) return true;
    }
    return false;
  }

  /// Visits this node and the named nodes under it, in source order and without recursion. `enter(node)` says
  /// whether to go into the node.
  template <class Enter>
  void walk(Enter enter) const {
    TSTreeCursor cursor = ts_tree_cursor_new(node_);
    for (int depth = 0; depth >= 0;) {
      const TSNode node = ts_tree_cursor_current_node(&cursor);
      if (ts_node_is_named(node) && enter(SyntaxNode(node, source_)) && ts_tree_cursor_goto_first_child(&cursor)) {
        ++depth;
        continue;
      }
      while (depth >= 0 && !ts_tree_cursor_goto_next_sibling(&cursor)) {
        ts_tree_cursor_goto_parent(&cursor);
        --depth;
      }
    }
    ts_tree_cursor_delete(&cursor);
  }

 private:
  TSNode node_{};
  std::u16string_view source_;
};

inline bool is_constant(const SyntaxNode& node) {
  return is_one_of(node.type(), {"number", "string", "regex", "true", "false", "null", "undefined"});
}

/// "use strict" counts only while it comes first.
inline std::uint32_t after_directives(const SyntaxNode& block) {
  std::uint32_t position = block.start() + 1;
  for (std::uint32_t index = 0; const SyntaxNode statement = block.child(index); ++index) {
    if (statement.type() == "comment") continue;
    if (statement.type() != "expression_statement" || statement.child(0).type() != "string") break;
    position = statement.text().ends_with(u';') ? statement.end() : statement.child(0).end();
  }
  return position;
}

/// After these endings, a bracket on the next line would become part of a call that is put around the expression.
inline bool can_be_wrapped(const SyntaxNode& expression) {
  constexpr std::array<std::u16string_view, 4> endings{u"++", u"--", u"}", u"yield"};
  return std::ranges::none_of(endings, [&](std::u16string_view ending) { return expression.text().ends_with(ending); });
}

}  // namespace loopsim::js
