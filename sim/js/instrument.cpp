#include "sim/js/instrument.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "sim/js/busy_wait.h"

extern "C" const TSLanguage* tree_sitter_javascript();

namespace loopsim::js {
namespace {

// What a round or a call is charged: a step is about a nanosecond of optimised code. Each kind of work in a body counts
// once, however often it is written there, since which branches run is not known.
constexpr int round_steps = 1;
constexpr int call_steps = 2;
constexpr int wait_steps = 100;
constexpr int steps_if_it_calls = 2;
constexpr int steps_if_it_allocates = 10;
constexpr int steps_if_it_uses_promises = 40;

enum class Role : std::uint8_t { other, function, loop, label, call, allocation, await, yield, operation, form };

struct NodeType {
  Role role = Role::other;
  SyntaxForm form{};
};

const NodeType& type_of(const SyntaxNode& node) {
  static const std::vector<NodeType> by_symbol = [] {
    const TSLanguage* language = tree_sitter_javascript();
    std::vector<NodeType> types(ts_language_symbol_count(language) + 1);
    const auto assign = [&](NodeType type, std::initializer_list<std::string_view> names) {
      for (const auto name : names) types[ts_language_symbol_for_name(language, name.data(), name.size(), true)] = type;
    };
    assign({Role::function}, {"function_declaration", "function_expression", "arrow_function", "method_definition",
                              "generator_function", "generator_function_declaration"});
    assign({Role::loop}, {"for_statement", "for_in_statement", "while_statement", "do_statement"});
    assign({Role::label}, {"labeled_statement"});
    assign({Role::call}, {"call_expression"});
    assign({Role::allocation}, {"new_expression", "object", "array", "template_string"});
    assign({Role::await}, {"await_expression"});
    assign({Role::yield}, {"yield_expression"});
    assign({Role::operation}, {"binary_expression", "augmented_assignment_expression"});
    assign({Role::form, SyntaxForm::optional_chain}, {"optional_chain"});
    assign({Role::form, SyntaxForm::class_field}, {"field_definition", "class_static_block"});
    assign({Role::form, SyntaxForm::import_attribute}, {"import_attribute"});
    assign({Role::form, SyntaxForm::using_declaration}, {"using_declaration"});
    return types;
  }();
  return by_symbol[std::min<std::size_t>(node.symbol(), by_symbol.size() - 1)];
}

/// A function or loop, and what its own code does.
struct Body {
  enum class Shape : std::uint8_t { block, expression, loop, wait };

  Shape shape;
  std::uint32_t counter_at;
  int depth;
  bool in_async_function;
  bool calls = false;
  bool allocates = false;
  bool uses_promises = false;

  // The counter is falsy, so each form leaves the meaning of what follows alone and needs no closing part.
  [[nodiscard]] std::string counter() const {
    const int steps = (shape == Shape::loop ? round_steps : call_steps) + (calls ? steps_if_it_calls : 0) +
                      (allocates ? steps_if_it_allocates : 0) + (uses_promises ? steps_if_it_uses_promises : 0);
    switch (shape) {
      case Shape::block: return fmt::format(";(__steps[0]-={})<0&&__steps.refill();", steps);
      case Shape::expression: return fmt::format("(__steps[0]-={})<0&&__steps.refill()?0:", steps);
      case Shape::loop: return fmt::format(" if((__steps[0]-={})<0&&__steps.refill());else ", steps);
      case Shape::wait: return fmt::format(" if(__steps.wait({}));else ", wait_steps);
    }
    std::unreachable();
  }
};

// "use strict" counts only while it comes first.
std::uint32_t after_directives(const SyntaxNode& block) {
  std::uint32_t position = block.start() + 1;
  for (std::uint32_t index = 0; const SyntaxNode statement = block.child(index); ++index) {
    if (statement.type() == "comment") continue;
    if (statement.type() != "expression_statement" || statement.child(0).type() != "string") break;
    position =
        statement.child(0).end() + (statement.text().ends_with(u';') ? statement.end() - statement.child(0).end() : 0);
  }
  return position;
}

class Reader {
 public:
  Instrumented read(const SyntaxNode& root) {
    root.walk([this](const SyntaxNode& node, int depth) { return visit(node, depth); });
    close_bodies(0);
    // Where a wait is the whole body of another loop, that loop's counter comes first.
    std::ranges::stable_sort(edits_, {}, [](const Edit& edit) { return std::pair(edit.at, edit.starts_wait); });
    return std::move(result_);
  }

  struct Edit {
    std::uint32_t at;
    std::string text;
    bool starts_wait = false;
  };
  [[nodiscard]] const std::vector<Edit>& edits() const { return edits_; }

 private:
  bool visit(const SyntaxNode& node, int depth) {
    close_bodies(depth);
    Body top_level{};
    Body& body = open_.empty() ? top_level : open_.back();
    switch (const NodeType& type = type_of(node); type.role) {
      case Role::function:
        body.allocates = true;
        open_function(node, depth);
        break;
      case Role::loop: open_loop(node, depth); break;
      case Role::label: note_label(node); break;
      case Role::call: note_call(node, body); break;
      case Role::allocation: body.allocates = true; break;
      case Role::await:
        body.uses_promises = true;
        note(SyntaxForm::await, node);
        break;
      case Role::yield:
        body.allocates = true;
        if (body.in_async_function && node.has_token("*")) note(SyntaxForm::async_delegation, node);
        break;
      case Role::operation: note_operation(node); break;
      case Role::form: note(type.form, node); break;
      case Role::other:
        if (node.type() == "ERROR") note_error(node);
        break;
    }
    return true;
  }

  void close_bodies(int depth) {
    for (; !open_.empty() && open_.back().depth >= depth; open_.pop_back()) {
      edits_.push_back({open_.back().counter_at, open_.back().counter()});
    }
  }

  void open_function(const SyntaxNode& function, int depth) {
    const SyntaxNode body = function.field("body");
    if (!body) return;
    const bool is_async = function.has_token("async");
    if (is_async && function.has_token("*")) note(SyntaxForm::async_generator, function);
    const bool is_block = body.type() == "statement_block";
    open_.push_back({.shape = is_block ? Body::Shape::block : Body::Shape::expression,
                     .counter_at = is_block ? after_directives(body) : body.start(),
                     .depth = depth,
                     .in_async_function = is_async,
                     .uses_promises = is_async});
  }

  void open_loop(const SyntaxNode& loop, int depth) {
    const SyntaxNode body = loop.field("body");
    if (!body) return;
    const bool awaits = loop.has_token("await");
    if (awaits) note(SyntaxForm::await, loop);
    const BusyWait wait = classify_loop(loop);
    if (wait != BusyWait::no) {
      // A label must stay next to its loop, for `continue`.
      const std::uint32_t at = labelled_ == loop.start() ? first_label_ : loop.start();
      edits_.push_back({at, fmt::format(" if(__steps.beginWait({:d}));else ", wait == BusyWait::working), true});
    }
    open_.push_back({.shape = wait == BusyWait::no ? Body::Shape::loop : Body::Shape::wait,
                     .counter_at = body.start(),
                     .depth = depth,
                     .in_async_function = !open_.empty() && open_.back().in_async_function,
                     .uses_promises = awaits});
  }

  void note_label(const SyntaxNode& statement) {
    if (labelled_ != statement.start()) first_label_ = statement.start();
    if (const SyntaxNode body = statement.field("body")) labelled_ = body.start();
  }

  void note_call(const SyntaxNode& call, Body& body) {
    const SyntaxNode callee = call.field("function");
    const std::u16string_view method = callee.field("property").text();
    body.calls = true;
    body.uses_promises |= method == u"then" || method == u"catch" || method == u"finally";
    if (callee.type() == "import") note(SyntaxForm::dynamic_import, call);
  }

  void note_operation(const SyntaxNode& operation) {
    const std::string_view name = operation.field("operator").type();
    if (name.starts_with("??") || name == "||=" || name == "&&=") {
      note(SyntaxForm::nullish_or_logical_assignment, operation);
    }
  }

  void note_error(const SyntaxNode& error) {
    const auto has = [&](std::u16string_view word) { return error.text().contains(word); };
    if (result_.unparsed_line == 0 && (has(u"function") || has(u"=>") || has(u"for") || has(u"while"))) {
      result_.unparsed_line = error.line();
    }
  }

  void note(SyntaxForm form, const SyntaxNode& node) { result_.forms.try_emplace(form, node.line()); }

  Instrumented result_;
  std::vector<Edit> edits_;
  std::vector<Body> open_;
  std::optional<std::uint32_t> labelled_;  // Where the statement after the last label starts.
  std::uint32_t first_label_ = 0;
};

}  // namespace

Instrumenter::Instrumenter() : parser_(ts_parser_new(), ts_parser_delete) {
  ts_parser_set_language(parser_.get(), tree_sitter_javascript());
}

Instrumented Instrumenter::instrument(std::u16string_view source) {
  const std::unique_ptr<TSTree, void (*)(TSTree*)> tree(
      ts_parser_parse_string_encoding(parser_.get(), nullptr, reinterpret_cast<const char*>(source.data()),
                                      source.size() * 2, TSInputEncodingUTF16LE),
      ts_tree_delete);
  Reader reader;
  Instrumented result = reader.read({ts_tree_root_node(tree.get()), source});
  std::uint32_t copied = 0;
  for (const auto& edit : reader.edits()) {
    result.text += source.substr(copied, edit.at - copied);
    result.text.append(edit.text.begin(), edit.text.end());
    copied = edit.at;
    const auto end = static_cast<std::uint32_t>(result.text.size());
    result.insertions.push_back({end, end - copied});
  }
  result.text += source.substr(copied);
  return result;
}

std::uint32_t Instrumented::original_column(std::uint32_t offset, std::uint32_t column) const {
  const auto original = [this](std::uint32_t position) {
    const auto next = std::ranges::upper_bound(insertions, position, {}, &Insertion::end);
    const std::uint32_t outside = position - (next == insertions.begin() ? 0 : next[-1].total);
    return next == insertions.end() ? outside : std::min(outside, next->end - next->total);
  };
  return original(offset) - original(offset - std::min(offset, column));
}

}  // namespace loopsim::js
