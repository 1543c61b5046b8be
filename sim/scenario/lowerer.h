#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "sim/scenario/names.h"
#include "sim/scenario/place.h"
#include "sim/scenario/source_writer.h"
#include "sim/scenario/vocabulary.h"

namespace loopsim::scenario {

/// What a list of steps becomes, which decides whether it may await and return.
enum class Body : std::uint8_t { script, module, callback, async_function, promise_executor };

/// Which loop runs the steps.
enum class Role : std::uint8_t { main, thread, process };

struct Step {
  const Place& place;
  const StepKind& kind;

  [[nodiscard]] bool has(std::string_view key) const { return place->find(key) != nullptr; }
};

/// Walks the steps and keeps track of what is in scope. lower_step() says what each step becomes.
class Lowerer {
 public:
  explicit Lowerer(ModuleFormat format);
  LoweredSteps run(const Place& steps) &&;

  template <typename... Arguments>
  void line(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    out.line(fmt::format(format, std::forward<Arguments>(arguments)...));
  }

  /// Lowers `steps`, if there are any, as the body of a function of that sort.
  void body(const std::optional<Place>& steps, Body sort, const std::optional<Placeholder>& bound = {});
  /// Lowers them as a block of the current function.
  void block(const std::optional<Place>& steps, const std::optional<Placeholder>& bound = {}) {
    body(steps, sort_, bound);
  }
  [[nodiscard]] Body current_body() const { return sort_; }

  /// The expression for the text at `key`; empty if there is none.
  [[nodiscard]] std::string text(const Step& step, std::string_view key) const;
  /// `ids.name = ` if the step has an id of its own, or else nothing.
  std::string assignment(const Step& step);
  /// The expression for the id of another step.
  std::string variable(const Step& step, const Place& id);
  /// The same for a promise. Awaiting one that is not made yet would pass silently, so that throws.
  std::string promise(const Step& step, const Place& id);

  /// Has the steps lowered after the main ones, for another loop. Gives the expression that tells that loop to run
  /// them.
  std::string add_role(const Place& steps, Role kind);

  SourceWriter out;
  Role role = Role::main;
  int open_handlers = 0;  ///< How many servers' handlers the current step is inside.

 private:
  struct OtherRole {
    Place steps;
    Role kind;
    std::vector<Placeholder> placeholders;  ///< As that loop reads them.
  };

  void run_with_roles(const Place& steps);
  void refuse_placeholders(const Place& id) const;

  ModuleFormat format_;
  Body sort_;
  std::vector<Placeholder> placeholders_;
  std::vector<OtherRole> roles_;
  Ids ids_;
  std::set<std::string_view> surely_made_;  ///< The ids of earlier steps in this list and the lists around it.
};

void lower_step(Lowerer& to, const Step& step);

// Pieces that many steps are made of.
std::string number(const Step& step, std::string_view key, std::string_view if_absent = "");
std::string after_comma(const std::string& argument);
/// The variable that the step's `as` asks for; empty if it has none.
std::string parameter(const Step& step);
/// For a value of any type, such as an error.
std::optional<Placeholder> value_placeholder(Lowerer& to, const Step& step);

}  // namespace loopsim::scenario
