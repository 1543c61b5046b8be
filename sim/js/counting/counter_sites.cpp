#include "sim/js/counting/counter_sites.h"

#include <algorithm>
#include <map>
#include <optional>

#include "sim/js/counting/busy_wait.h"
#include "sim/js/counting/decision_sites.h"
#include "sim/js/counting/element_sites.h"
#include "sim/js/counting/fixed_costs.h"
#include "sim/js/counting/measure_sites.h"
#include "sim/js/counting/step_weights.h"

namespace loopsim::js {
namespace {

enum class Role : std::uint8_t {
  other,
  function,
  loop,
  label,
  choice,
  may_exit,
  switch_case,
  operation,
  call,
  construction,
  subscript,
  unary,
  statement,
  allocation,
  literal,
  variable,
  await,
  yield,
  throws,
  catches,
  with,
  form,
  error,
};

struct NodeType {
  Role role = Role::other;
  SyntaxForm form{};
};

NodeType type_of(const SyntaxNode& node) {
  static const std::vector<NodeType> by_symbol = [] {
    const TSLanguage* language = tree_sitter_javascript();
    std::vector<NodeType> types(ts_language_symbol_count(language));
    const auto assign = [&](NodeType type, std::initializer_list<std::string_view> names) {
      for (const auto name : names) types[ts_language_symbol_for_name(language, name.data(), name.size(), true)] = type;
    };
    assign({Role::function}, {"function_declaration", "function_expression", "arrow_function", "method_definition",
                              "generator_function", "generator_function_declaration"});
    assign({Role::loop}, {"for_statement", "for_in_statement", "while_statement", "do_statement"});
    assign({Role::label}, {"labeled_statement"});
    assign({Role::choice}, {"if_statement", "ternary_expression"});
    assign({Role::may_exit}, {"switch_statement", "try_statement"});
    assign({Role::switch_case}, {"switch_case", "switch_default"});
    assign({Role::operation}, {"binary_expression", "augmented_assignment_expression"});
    assign({Role::call}, {"call_expression"});
    assign({Role::allocation}, {"template_string", "spread_element"});
    assign({Role::construction}, {"new_expression"});
    assign({Role::subscript}, {"subscript_expression"});
    assign({Role::unary}, {"unary_expression"});
    assign({Role::statement}, {"expression_statement"});
    assign({Role::literal}, {"object", "array"});
    assign({Role::variable}, {"variable_declarator"});
    assign({Role::await}, {"await_expression"});
    assign({Role::yield}, {"yield_expression"});
    assign({Role::throws}, {"throw_statement"});
    assign({Role::catches}, {"catch_clause"});
    assign({Role::with}, {"with_statement"});
    assign({Role::form, SyntaxForm::optional_chain}, {"optional_chain"});
    assign({Role::form, SyntaxForm::class_field}, {"field_definition", "class_static_block"});
    assign({Role::form, SyntaxForm::import_attribute}, {"import_attribute"});
    assign({Role::form, SyntaxForm::using_declaration}, {"using_declaration"});
    return types;
  }();
  return node.symbol() < by_symbol.size() ? by_symbol[node.symbol()] : NodeType{Role::error};
}

/// Code that runs as a whole or not at all: the body of a function or loop, or a branch.
struct Region {
  std::uint32_t start;
  std::uint32_t end;
  std::optional<CounterForm> form;  ///< Unset where no counter fits, as on the right of `&&`.
  int own_steps = 0;
  bool in_async_function = false;
  Work work;
  std::size_t site = 0;
  std::uint32_t body_start = 0;

  // An `if`, loop, `switch` or `try` may leave early, so the built-ins that follow one have a counter of their own.
  std::vector<std::uint32_t> exit_ends;  ///< Of those that have begun, the innermost last.
  std::optional<std::size_t> site_after_exit;
  int steps_after_exit = 0;

  // A branch that only computes is not worth a counter of its own.
  [[nodiscard]] bool is_counted() const {
    return form && (own_steps > 0 || work.allocates || work.builds_text || work.uses_promises || work.fixed_steps > 0);
  }
};

// "use strict" counts only while it comes first.
std::uint32_t after_directives(const SyntaxNode& block) {
  std::uint32_t position = block.start() + 1;
  for (std::uint32_t index = 0; const SyntaxNode statement = block.child(index); ++index) {
    if (statement.type() == "comment") continue;
    if (statement.type() != "expression_statement" || statement.child(0).type() != "string") break;
    position = statement.text().ends_with(u';') ? statement.end() : statement.child(0).end();
  }
  return position;
}

enum class Holds : std::uint8_t { text, dictionary };

class SiteFinder {
 public:
  SiteFinder(const SyntaxNode& program, SyntaxNotes& notes, Watch watch) : notes_(notes), measures_(program, sites_) {
    if (watch == Watch::decisions) decisions_.emplace(program, sites_);
    if (watch == Watch::shared_elements) elements_.emplace(program, sites_);
  }

  std::vector<CounterSite> find(const SyntaxNode& program) {
    regions_.push_back({.start = 0, .end = UINT32_MAX});
    program.walk([this](const SyntaxNode& node) { return visit(node); });
    leave_regions_before(UINT32_MAX);
    std::erase_if(sites_, [](const CounterSite& site) { return site.text.empty(); });
    // Sites are listed from the outside in, which is their order where several fall on one spot.
    std::ranges::stable_sort(sites_, {}, &CounterSite::at);
    return std::move(sites_);
  }

 private:
  bool visit(const SyntaxNode& node) {
    leave_regions_before(node.start());
    const std::size_t current = region_at(node.start());
    Region& region = regions_[current];  // Until another is added.
    Work& work = region.work;
    is_async_ = region.in_async_function;
    if (!region.exit_ends.empty() && region.exit_ends.back() <= node.start()) go_on_after_exit(region, node);
    switch (const NodeType type = type_of(node); type.role) {
      case Role::function:
        work.allocates = true;
        add_function(node);
        break;
      case Role::loop:
        note_exit(region, node);
        add_loop(node);
        break;
      case Role::may_exit: note_exit(region, node); break;
      case Role::label: note_label(node); break;
      case Role::choice:
        if (node.type() == "if_statement") note_exit(region, node);
        add_branches(node);
        break;
      case Role::switch_case: add(node.field("body"), CounterForm::in_block, 0, node.end()); break;
      case Role::operation: add_operation(node, work); break;
      case Role::call:
        note_call(node, work);
        if (node.start() >= unused_math_end_) add_fixed(region, fixed_steps_of_call(node.field("function")));
        break;
      case Role::construction:
        work.allocates = true;
        measures_.visit_new(node);
        add_fixed(region, fixed_steps_of_new(node));
        break;
      case Role::subscript:
        add_fixed(region, holds(node.field("object"), Holds::dictionary) ? dictionary_steps : 0);
        break;
      case Role::unary: add_fixed(region, node.text().starts_with(u"delete") ? delete_steps : 0); break;
      case Role::statement:
        if (node.text().starts_with(u"Math.")) unused_math_end_ = node.end();
        measures_.visit_unused(node.child(0));
        break;
      case Role::allocation: work.allocates = true; break;
      case Role::literal:
        work.allocates = true;
        measures_.visit_literal(node);
        break;
      case Role::variable: note_variable(node); break;
      case Role::await:
        work.uses_promises = true;
        note(SyntaxForm::await, node);
        break;
      case Role::yield:
        work.allocates = true;
        if (is_async_ && node.has_token("*")) note(SyntaxForm::async_delegation, node);
        break;
      case Role::throws: add_throw(node); break;
      case Role::catches: add_block(node.field("body"), catch_steps); break;
      case Role::with: add_with(node); break;
      case Role::form: note(type.form, node); break;
      case Role::error: note_error(node); break;
      case Role::other: break;
    }
    if (decisions_) decisions_->visit(node);
    if (elements_) elements_->visit(node);
    return true;
  }

  // The stack holds the regions around a spot, and above them those that start further on, the nearest on top.
  [[nodiscard]] std::size_t region_at(std::uint32_t position) const {
    std::size_t index = regions_.size() - 1;
    while (regions_[index].start > position) --index;
    return index;
  }

  void leave_regions_before(std::uint32_t position) {
    for (; regions_.size() > 1 && regions_.back().end <= position; regions_.pop_back()) {
      const Region& region = regions_.back();
      if (region.is_counted()) sites_[region.site].text = counter(*region.form, region.own_steps + region.work.steps());
    }
  }

  /// The region runs from the node's start to its end, or to `end`.
  Region* add(const SyntaxNode& node, std::optional<CounterForm> form, int steps, std::uint32_t end = 0) {
    if (!node) return nullptr;
    sites_.push_back({node.start()});
    regions_.push_back({.start = node.start(),
                        .end = std::max(node.end(), end),
                        .form = form,
                        .own_steps = steps + (steps > 0 && node.start() < with_end_ ? lookup_steps : 0),
                        .in_async_function = is_async_,
                        .site = sites_.size() - 1,
                        .body_start = node.start()});
    return &regions_.back();
  }

  // Only one that stands in a list of statements.
  void note_exit(Region& region, const SyntaxNode& statement) const {
    const std::uint32_t start = statement.start();
    const bool is_body = region.body_start == start || labelled_ == start || start < with_end_;
    if (region.form && !is_body) region.exit_ends.push_back(statement.end());
  }

  void go_on_after_exit(Region& region, const SyntaxNode& next) {
    if (next.type() == "comment") return;
    std::erase_if(region.exit_ends, [&](std::uint32_t end) { return end <= next.start(); });
    if (!next.type().ends_with("_statement") && !next.type().ends_with("_declaration")) return;
    region.site_after_exit = sites_.size();
    region.steps_after_exit = 0;
    sites_.push_back({next.start()});
  }

  void add_fixed(Region& region, int steps) {
    if (!region.site_after_exit) {
      region.work.fixed_steps += steps;
    } else if (steps > 0) {
      sites_[*region.site_after_exit].text = counter(CounterForm::in_block, region.steps_after_exit += steps);
    }
  }

  Region* add_block(const SyntaxNode& block, int steps) {
    Region* region = add(block, CounterForm::in_block, steps);
    if (region != nullptr) sites_.back().at = after_directives(block);
    return region;
  }

  void add_function(const SyntaxNode& function) {
    is_async_ = function.has_token("async");
    if (is_async_ && function.has_token("*")) note(SyntaxForm::async_generator, function);
    const SyntaxNode body = function.field("body");
    Region* region = body.type() == "statement_block" ? add_block(body, call_steps)
                                                      : add(body, CounterForm::before_expression, call_steps);
    if (region == nullptr) return;
    region->work.uses_promises = is_async_;
    measures_.visit_unused(body);
  }

  void add_loop(const SyntaxNode& loop) {
    const SyntaxNode body = loop.field("body");
    if (!body) return;
    if (loop.field("operator").type() == "in") measures_.visit_for_in(loop);
    const BusyWait wait = classify_loop(loop);
    if (wait != BusyWait::no) {
      // A label must stay next to its loop, for `continue`.
      const std::uint32_t at = labelled_ == loop.start() ? first_label_ : loop.start();
      if (const auto deadline = wait == BusyWait::idle ? own_deadline(loop) : std::nullopt) {
        const bool is_inside = deadline->start() > loop.start();
        sites_.push_back(
            {is_inside ? at : deadline->start(), is_inside ? " if(__steps.ownWait(0));else " : ";__steps.ownWait(0);"});
      }
      sites_.push_back({at, fmt::format(" if(__steps.beginWait({:d}));else ", wait == BusyWait::working)});
      if (keeps_readings(loop)) sites_.push_back({at, " if(__steps.keepReadings(0));else "});
    }
    Region* region = add(body, wait == BusyWait::no ? CounterForm::before_statement : CounterForm::before_wait_round,
                         round_steps, loop.end());
    // The condition runs each round too; what a `for` loop sets up, or goes through, is evaluated once.
    if (const SyntaxNode condition = loop.field("condition"))
      region->start = std::min(region->start, condition.start());
    if (!loop.has_token("await")) return;
    region->work.uses_promises = true;
    note(SyntaxForm::await, loop);
  }

  // Only an error knows where it comes from.
  void add_throw(const SyntaxNode& statement) {
    const SyntaxNode thrown = statement.last_child();
    const bool is_error = thrown.type() == "new_expression" && thrown.field("constructor").text().ends_with(u"Error");
    if (!is_error) sites_.push_back({statement.start(), " if(__steps.noteThrow(0));else "});
    add(statement, CounterForm::before_statement, throw_steps);
  }

  void add_branches(const SyntaxNode& choice) {
    const bool is_statement = choice.type() == "if_statement";
    const CounterForm form = is_statement ? CounterForm::before_statement : CounterForm::before_expression;
    const SyntaxNode otherwise = choice.field("alternative");
    add(is_statement && otherwise ? otherwise.last_child() : otherwise, form, 0);
    add(choice.field("consequence"), form, 0);
  }

  // Its object could claim the counter's name, so an inner `with` supplies that. It takes it from `true`, which has
  // no name to claim.
  void add_with(const SyntaxNode& statement) {
    const SyntaxNode body = statement.field("body");
    if (!body) return;
    sites_.push_back({statement.start(), " if(__steps.lend(0));else "});
    sites_.push_back({body.start(), " with({__proto__:null,__steps:true.__steps||__steps})"});
    with_end_ = std::max(with_end_, statement.end());
  }

  [[nodiscard]] bool holds(const SyntaxNode& value, Holds kind) const {
    const auto found = value.type() == "identifier" ? declared_.find(value.text()) : declared_.end();
    return found != declared_.end() && found->second == kind;
  }

  [[nodiscard]] bool is_text(const SyntaxNode& value) const {
    const std::string_view type = value.type();
    return type == "string" || type == "template_string" || holds(value, Holds::text);
  }

  void note_variable(const SyntaxNode& declarator) {
    const std::u16string_view name = declarator.field("name").text();
    const SyntaxNode value = declarator.field("value");
    if (is_text(value)) {
      declared_[name] = Holds::text;
    } else if (is_one_of(value.text(), {u"{}", u"Object.create(null)"})) {
      declared_[name] = Holds::dictionary;
    } else {
      declared_.erase(name);
    }
  }

  void add_operation(const SyntaxNode& operation, Work& work) {
    const std::string_view name = operation.field("operator").type();
    if (name.starts_with('+'))
      work.builds_text |= is_text(operation.field("left")) || is_text(operation.field("right"));
    measures_.visit_operation(operation);
    if (!name.starts_with("&&") && !name.starts_with("||") && !name.starts_with("??")) return;
    if (name != "&&" && name != "||") note(SyntaxForm::nullish_or_logical_assignment, operation);
    add(operation.field("right"), std::nullopt, 0);
  }

  void note_label(const SyntaxNode& statement) {
    if (labelled_ != statement.start()) first_label_ = statement.start();
    if (const SyntaxNode body = statement.field("body")) labelled_ = body.start();
  }

  void note_call(const SyntaxNode& call, Work& work) {
    const SyntaxNode callee = call.field("function");
    const std::u16string_view method = callee.field("property").text();
    work.calls = true;
    measures_.visit_call(call);
    work.allocates |= method == u"set" || method == u"add" || method == u"push";
    work.uses_promises |= method == u"then" || method == u"catch" || method == u"finally";
    if (callee.type() == "import") note(SyntaxForm::dynamic_import, call);
  }

  void note_error(const SyntaxNode& error) {
    const auto has = [&](std::u16string_view word) { return error.text().contains(word); };
    if (notes_.unparsed_line == 0 && (has(u"function") || has(u"=>") || has(u"for") || has(u"while"))) {
      notes_.unparsed_line = error.line();
    }
  }

  void note(SyntaxForm form, const SyntaxNode& node) { notes_.forms.try_emplace(form, node.line()); }

  SyntaxNotes& notes_;
  std::vector<CounterSite> sites_;
  MeasureFinder measures_;
  std::optional<DecisionFinder> decisions_;
  std::optional<ElementFinder> elements_;
  std::vector<Region> regions_;
  std::map<std::u16string_view, Holds> declared_;  // By what each name was last declared with.
  std::uint32_t unused_math_end_ = 0;              // Of the last statement whose result V8 will not compute.
  std::uint32_t with_end_ = 0;                     // Of the outermost `with` that has begun.
  bool is_async_ = false;                          // Whether the node being visited is in an async function.
  std::optional<std::uint32_t> labelled_;          // Where the statement after the last label starts.
  std::uint32_t first_label_ = 0;
};

}  // namespace

std::vector<CounterSite> find_counter_sites(const SyntaxNode& program, SyntaxNotes& notes, Watch watch) {
  return SiteFinder(program, notes, watch).find(program);
}

}  // namespace loopsim::js
