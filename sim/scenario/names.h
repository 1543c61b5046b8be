#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/scenario/place.h"
#include "sim/scenario/vocabulary.h"

// How a scenario's text and names are spelled in JavaScript.
namespace loopsim::scenario {

/// A name that `{name}` stands for in the text of the steps inside another.
struct Placeholder {
  std::string name;
  std::string expression;
};

/// The variable behind a placeholder; never a keyword or a global.
std::string placeholder_variable(std::string_view name);

/// The innermost placeholder that `text` starts with, braces included.
const Placeholder* placeholder_at(std::string_view text, std::span<const Placeholder> placeholders);

/// A one-line expression for `text`, with the placeholders filled in.
std::string string_literal(std::string_view text, std::span<const Placeholder> placeholders = {});

/// The property of `holder` that stands for `id`, which may be any text.
std::string id_property(std::string_view holder, std::string_view id);

/// The ids that steps give and use. A callback may use one that a later step gives, so uses are checked at the end.
class Ids {
 public:
  void give(const Place& id, const StepKind& giver);
  void use(const Place& id, const StepKind& user) { uses_.push_back({id, &user}); }
  void check_uses() const;

 private:
  struct Mention {
    Place id;
    const StepKind* step;
  };

  std::map<std::string_view, Mention> given_;
  std::vector<Mention> uses_;
};

}  // namespace loopsim::scenario
