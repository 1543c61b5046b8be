#include "sim/js/counting/counter_sites.h"

#include <algorithm>
#include <optional>
#include <set>

#include "sim/js/counting/ancestors.h"
#include "sim/js/counting/busy_wait.h"
#include "sim/js/counting/decision_sites.h"
#include "sim/js/counting/element_sites.h"
#include "sim/js/counting/fixed_cost_sites.h"
#include "sim/js/counting/layout_reads.h"
#include "sim/js/counting/measure_sites.h"
#include "sim/js/counting/step_weights.h"

namespace loopsim::js {
namespace {

enum class Role : std::uint8_t {
  other,
  function,
  type,
  loop,
  label,
  choice,
  may_exit,
  switch_case,
  operation,
  call,
  construction,
  member,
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
    assign({Role::type}, {"class", "class_declaration"});
    assign({Role::loop}, {"for_statement", "for_in_statement", "while_statement", "do_statement"});
    assign({Role::label}, {"labeled_statement"});
    assign({Role::choice}, {"if_statement", "ternary_expression"});
    assign({Role::may_exit}, {"switch_statement", "try_statement"});
    assign({Role::switch_case}, {"switch_case", "switch_default"});
    assign({Role::operation}, {"binary_expression", "augmented_assignment_expression"});
    assign({Role::call}, {"call_expression"});
    assign({Role::allocation}, {"template_string", "spread_element"});
    assign({Role::construction}, {"new_expression"});
    assign({Role::member}, {"member_expression"});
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
  FixedCosts fixed;
  bool is_counted_outside = false;  ///< By the region around it.
  std::size_t site = 0;
  std::uint32_t body_start = 0;

  [[nodiscard]] int steps() const { return own_steps + work.steps() + fixed.steps; }

  // A branch that only computes is not worth a counter of its own.
  [[nodiscard]] bool is_counted() const { return form && steps() > Work{.calls = work.calls}.steps(); }
};

// Sites are listed from the outside in. Where several fall on one spot, calls close from the inside out, and then the
// others follow as listed.
void put_in_order(std::vector<CounterSite>& sites) {
  const auto closes = [](const CounterSite& site) { return site.text.starts_with("/*"); };
  std::reverse(sites.begin(), std::ranges::stable_partition(sites, closes).begin());
  std::ranges::stable_sort(sites, {}, &CounterSite::at);
}

class SiteFinder {
 public:
  SiteFinder(const SyntaxNode& program, SyntaxNotes& notes, Watch watch)
      : notes_(notes), measures_(program, ancestors_, sites_), fixed_costs_(ancestors_, sites_) {
    if (watch == Watch::decisions) decisions_.emplace(program, sites_);
    if (watch == Watch::shared_elements) elements_.emplace(program, sites_);
  }

  std::vector<CounterSite> find(const SyntaxNode& program) {
    regions_.push_back({.start = 0, .end = UINT32_MAX});
    program.walk([this](const SyntaxNode& node) { return visit(node); });
    leave_regions_before(UINT32_MAX);
    std::erase_if(sites_, [](const CounterSite& site) { return site.text.empty(); });
    put_in_order(sites_);
    return std::move(sites_);
  }

 private:
  bool visit(const SyntaxNode& node) {
    ancestors_.enter(node);
    leave_regions_before(node.start());
    const std::size_t current = region_at(node.start());
    Region& region = regions_[current];  // Until another is added.
    Work& work = region.work;
    is_async_ = region.in_async_function;
    fixed_costs_.reach(node, region.fixed);
    switch (const NodeType type = type_of(node); type.role) {
      case Role::function:
        work.allocates = true;
        add_function(node);
        break;
      case Role::type: notes_.functions.emplace_back(node.start(), node.end()); break;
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
      case Role::switch_case: add(node.field("body"), CounterForm::among_statements, 0, node.end()); break;
      case Role::operation: add_operation(node, work); break;
      case Role::call:
        note_call(node, work);
        fixed_costs_.visit_call(node, region.fixed);
        break;
      case Role::construction:
        work.allocates = true;
        measures_.visit_new(node);
        fixed_costs_.visit_new(node, region.fixed);
        break;
      case Role::member:
        fixed_costs_.visit_member(node, region.fixed);
        if (is_unseen_size(node, ancestors_)) notes_.unseen_sizes.push_back(node.field("property").start());
        break;
      case Role::subscript:
        fixed_costs_.visit_subscript(node, region.fixed);
        measures_.visit_subscript(node);
        break;
      case Role::unary: fixed_costs_.visit_unary(node, region.fixed); break;
      case Role::statement: measures_.visit_unused(node.child(0)); break;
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
      case Role::catches: add_catch(node); break;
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
    while (regions_.size() > 1 && regions_.back().end <= position) {
      const Region region = std::move(regions_.back());
      regions_.pop_back();
      if (region.is_counted()) sites_[region.site].text = counter(*region.form, region.steps());
      if (region.is_counted_outside) fixed_costs_.add(region.steps(), regions_[region_at(region.start)].fixed);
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
    if (region.form && !is_body) region.fixed.exit_ends.push_back(statement.end());
  }

  Region* add_block(const SyntaxNode& block, CounterForm form, int steps) {
    Region* region = add(block, form, steps);
    if (region != nullptr) sites_.back().at = after_directives(block);
    return region;
  }

  void add_catch(const SyntaxNode& clause) {
    const SyntaxNode body = clause.field("body");
    if (add_block(body, CounterForm::among_statements, catch_steps) == nullptr) return;
    const SyntaxNode parameter = clause.field("parameter");
    if (parameter.type() != "identifier" ||
        !std::ranges::all_of(parameter.text(), [](char16_t unit) { return unit <= '~'; }))
      return;
    const std::string name(parameter.text().begin(), parameter.text().end());
    // The stack may have no room for a call.
    sites_.push_back({sites_.back().at, fmt::format(";try{{__steps.caught({})}}catch{{}}", name)});
  }

  void add_function(const SyntaxNode& function) {
    notes_.functions.emplace_back(function.start(), function.end());
    is_async_ = function.has_token("async");
    if (is_async_ && function.has_token("*")) note(SyntaxForm::async_generator, function);
    const SyntaxNode body = function.field("body");
    const bool has_statements = body.type() == "statement_block";
    Region* region = has_statements ? add_block(body, CounterForm::in_function, call_steps)
                                    : add(body, CounterForm::before_expression, call_steps);
    if (region == nullptr) return;
    region->work.uses_promises = is_async_;
    if (has_statements && runs_once_in_quoted_call(function)) {
      region->form.reset();
      region->is_counted_outside = true;
    }
    measures_.visit_unused(body);
  }

  // V8 quotes `(function () { ... })()` with an "(intermediate value)" for each statement, and a counter is one more.
  [[nodiscard]] bool runs_once_in_quoted_call(const SyntaxNode& function) const {
    std::size_t call = ancestors_.above(1).type() == "parenthesized_expression" ? 2 : 1;
    if (is_one_of(ancestors_.above(call).field("property").text(), {u"call", u"apply"})) ++call;
    return ancestors_.above(call).field("function") == ancestors_.above(call - 1) && !function.field("name") &&
           !is_async_ && !function.has_token("*") && ancestors_.may_be_quoted(Sure::nothing, call);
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
    // V8 would quote a counter there as one more link of a chain of conditions.
    const bool is_quoted = !is_statement && ancestors_.may_be_quoted();
    add(is_statement && otherwise ? otherwise.last_child() : otherwise, is_quoted ? std::nullopt : std::optional(form),
        0);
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

  [[nodiscard]] bool is_text(const SyntaxNode& value) const {
    const std::string_view type = value.type();
    return type == "string" || type == "template_string" || (type == "identifier" && texts_.contains(value.text()));
  }

  void note_variable(const SyntaxNode& declarator) {
    const std::u16string_view name = declarator.field("name").text();
    if (is_text(declarator.field("value"))) {
      texts_.insert(name);
    } else {
      texts_.erase(name);
    }
    fixed_costs_.visit_variable(declarator);
  }

  void add_operation(const SyntaxNode& operation, Work& work) {
    const std::string_view name = operation.field("operator").type();
    if (name.starts_with('+') && (is_text(operation.field("left")) || is_text(operation.field("right")))) {
      const bool joins_more = is_one_of(operation.field("right").type(), {"template_string", "binary_expression"});
      (name == "+=" && !joins_more ? work.appends_text : work.builds_text) = true;
      if (name == "+=") measures_.visit_append(operation);
    }
    // To V8, `<!--` begins a comment here too.
    if (name == "<" &&
        operation.text().substr(operation.field("operator").start() - operation.start()).starts_with(u"<!--"))
      notes_.unparsed_line = operation.line();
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
  Ancestors ancestors_;
  MeasureFinder measures_;
  FixedCostFinder fixed_costs_;
  std::optional<DecisionFinder> decisions_;
  std::optional<ElementFinder> elements_;
  std::vector<Region> regions_;
  std::set<std::u16string_view> texts_;    // The names that were last declared with a string.
  std::uint32_t with_end_ = 0;             // Of the outermost `with` that has begun.
  bool is_async_ = false;                  // Whether the node being visited is in an async function.
  std::optional<std::uint32_t> labelled_;  // Where the statement after the last label starts.
  std::uint32_t first_label_ = 0;
};

}  // namespace

std::vector<CounterSite> find_counter_sites(const SyntaxNode& program, SyntaxNotes& notes, Watch watch) {
  return SiteFinder(program, notes, watch).find(program);
}

}  // namespace loopsim::js
