#include "sim/js/counting/busy_wait.h"

#include <algorithm>
#include <array>
#include <vector>

namespace loopsim::js {
namespace {

// Longer loops are hardly waits, and looking through each of many nested loops would take quadratic time.
constexpr std::size_t longest_wait = 1000;
constexpr std::size_t longest_scope = 10'000;

SyntaxNode unwrapped(SyntaxNode node) {
  while (is_one_of(node.type(), {"parenthesized_expression", "expression_statement"})) node = node.child(0);
  return node;
}

bool is_clock_call(const SyntaxNode& node) {
  if (node.type() == "new_expression") {
    return node.field("constructor").text() == u"Date" && node.field("arguments").text().size() <= 2;
  }
  if (node.type() != "call_expression") return false;
  const SyntaxNode callee = node.field("function");
  const SyntaxNode name = callee.type() == "member_expression" ? callee.field("property") : callee;
  return is_one_of(name.text(), {u"now", u"hrtime", u"bigint", u"uptime"});
}

// `!fs.existsSync(path)`: the pool's work ends such a loop, as the clock ends others.
bool is_file_poll(const SyntaxNode& test) {
  const SyntaxNode call = test.type() == "unary_expression" ? test.field("argument") : test;
  return call.type() == "call_expression" && call.field("function").text().ends_with(u"existsSync") &&
         call.field("arguments").text().find_first_of(u"(+=", 1) == std::u16string_view::npos;
}

class LoopReader {
 public:
  explicit LoopReader(const SyntaxNode& loop) : loop_(loop) {}

  BusyWait classify() {
    loop_.walk([this](const SyntaxNode& node) { return note_clock_variable(node); });
    const SyntaxNode condition = unwrapped(loop_.field("condition"));
    const bool is_endless = is_one_of(condition.text(), {u"", u";", u"true", u"1"});
    if (!is_endless && !is_deadline(condition) && !is_file_poll(condition)) return BusyWait::no;
    has_deadline_ = !is_endless;
    has_effects_ = static_cast<bool>(loop_.field("increment"));
    loop_.field("body").walk([this](const SyntaxNode& node) { return inspect(node); });
    if (!has_deadline_ || has_other_exit_) return BusyWait::no;
    return has_effects_ ? BusyWait::working : BusyWait::idle;
  }

  /// The variables that hold the time, once the loop is classified.
  [[nodiscard]] const std::vector<std::u16string_view>& readings() const { return readings_; }

 private:
  [[nodiscard]] bool reads_clock(const SyntaxNode& expression) const {
    bool found = false;
    if (!expression) return found;
    expression.walk([&](const SyntaxNode& node) {
      found |= is_clock_call(node) || (node.type() == "identifier" && std::ranges::contains(readings_, node.text()));
      return !found;
    });
    return found;
  }

  // `current = Date.now()` makes `current` stand for the clock. A `for` loop's initialiser runs only once.
  bool note_clock_variable(const SyntaxNode& node) {
    if (const SyntaxNode first = loop_.field("initializer"); first && node.start() == first.start()) return false;
    const bool declares = node.type() == "variable_declarator";
    if ((declares || node.type() == "assignment_expression") && reads_clock(node.field(declares ? "value" : "right"))) {
      readings_.push_back(node.field(declares ? "name" : "left").text());
    }
    return true;
  }

  [[nodiscard]] bool is_deadline(const SyntaxNode& test) const {
    return test.type() == "binary_expression" && is_one_of(test.field("operator").type(), {"<", "<=", ">", ">="}) &&
           reads_clock(test);
  }

  static bool is_exit(const SyntaxNode& node) {
    return is_one_of(node.type(), {"break_statement", "return_statement", "throw_statement"});
  }

  bool inspect(const SyntaxNode& node) {
    const std::string_view type = node.type();
    if (type == "if_statement" && !node.field("alternative") && is_deadline(unwrapped(node.field("condition")))) {
      const SyntaxNode then = node.field("consequence");
      if (is_exit(then) || (then.type() == "statement_block" && is_exit(then.child(0)))) {
        has_deadline_ = true;
        return false;
      }
    }
    has_other_exit_ |= is_exit(node) || is_one_of(type, {"await_expression", "yield_expression"}) ||
                       (type == "continue_statement" && node.field("label"));
    if (type == "expression_statement") {
      const SyntaxNode expression = unwrapped(node);
      has_effects_ |= expression.type() != "assignment_expression" || !reads_clock(expression.field("right"));
    } else if (type == "variable_declarator") {
      has_effects_ |= !reads_clock(node.field("value"));
    }
    return true;
  }

  SyntaxNode loop_;
  std::vector<std::u16string_view> readings_;
  bool has_deadline_ = false;
  bool has_other_exit_ = false;
  bool has_effects_ = false;
};

int count_in(const SyntaxNode& node, const auto& matches) {
  int count = 0;
  node.walk([&](const SyntaxNode& inner) {
    count += matches(inner) ? 1 : 0;
    return true;
  });
  return count;
}

bool only_reads_clock_once(const SyntaxNode& expression) {
  const auto has_effect = [](const SyntaxNode& node) {
    return is_one_of(node.type(), {"call_expression", "new_expression", "assignment_expression", "await_expression"});
  };
  const auto is_surely_clock = [](const SyntaxNode& node) {
    return is_one_of(node.text(), {u"Date.now()", u"performance.now()"}) && node.type() == "call_expression";
  };
  return expression && count_in(expression, has_effect) == 1 && count_in(expression, is_surely_clock) == 1;
}

}  // namespace

std::optional<SyntaxNode> own_deadline(const SyntaxNode& loop) {
  const SyntaxNode body = loop.field("body");
  const SyntaxNode condition = loop.field("condition");
  const auto is_code = [](const SyntaxNode& node) {
    return !is_one_of(node.type(), {"statement_block", "empty_statement", "comment"});
  };
  if (count_in(body, is_code) > 0 || !only_reads_clock_once(condition)) return std::nullopt;
  const bool is_inside = loop.type() == "for_statement";
  const SyntaxNode declaration = is_inside ? loop.field("initializer") : loop.previous();
  if (declaration.type() != "lexical_declaration" || declaration.child(1)) return std::nullopt;
  const SyntaxNode scope = is_inside ? loop : loop.parent();
  if (scope.text().size() > longest_scope || !only_reads_clock_once(declaration.child(0).field("value"))) {
    return std::nullopt;
  }
  const std::u16string_view name = declaration.child(0).field("name").text();
  const auto is_use = [&](const SyntaxNode& node) {
    return node.type().ends_with("identifier") && node.text() == name;
  };
  const bool is_own = count_in(condition, is_use) == 1 && count_in(scope, is_use) == 2;
  return is_own && (is_inside || is_one_of(scope.type(), {"statement_block", "program"})) ? std::optional(declaration)
                                                                                          : std::nullopt;
}

bool keeps_readings(const SyntaxNode& loop) {
  LoopReader reader(loop);
  reader.classify();
  return std::ranges::any_of(reader.readings(), [&](std::u16string_view name) {
    const auto is_use = [&](const SyntaxNode& node) { return node.text() == name; };
    const auto is_later_use = [&](const SyntaxNode& node) { return node.start() >= loop.end() && is_use(node); };
    const SyntaxNode scope = loop.parent();
    return count_in(loop, is_use) > 2 || scope.text().size() > longest_scope || count_in(scope, is_later_use) > 0;
  });
}

BusyWait classify_loop(const SyntaxNode& loop) {
  if (loop.type() == "for_in_statement" || loop.text().size() > longest_wait) return BusyWait::no;
  return LoopReader(loop).classify();
}

}  // namespace loopsim::js
