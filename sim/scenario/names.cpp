#include "sim/scenario/names.h"

#include <fmt/format.h>

#include <cctype>
#include <ranges>

#include "sim/scenario/wording.h"

namespace loopsim::scenario {
namespace {

/// Moves the first character of `text` to `out`, in a form that is safe between `delimiter`s.
void escape_one(std::string_view& text, char delimiter, std::string& out) {
  const char letter = text[0];
  // U+2028 and U+2029 end a line in JavaScript.
  if (text.starts_with("\u2028") || text.starts_with("\u2029")) {
    out += text.starts_with("\u2028") ? "\\u2028" : "\\u2029";
    text.remove_prefix(3);
    return;
  }
  const bool upsets_html = text.starts_with("</") || text.starts_with("<!");
  if (letter == '\n') {
    out += "\\n";
  } else if (std::iscntrl(static_cast<unsigned char>(letter)) != 0 || upsets_html) {
    out += fmt::format("\\x{:02X}", letter);
  } else {
    if (letter == '\\' || letter == delimiter || (delimiter == '`' && letter == '$')) out += '\\';
    out += letter;
  }
  text.remove_prefix(1);
}

}  // namespace

std::string placeholder_variable(std::string_view name) {
  return fmt::format("{}{}", name, name.size() > 1 ? "_" : "");
}

const Placeholder* placeholder_at(std::string_view text, std::span<const Placeholder> placeholders) {
  if (!text.starts_with('{')) return nullptr;
  text.remove_prefix(1);
  for (const Placeholder& candidate : placeholders | std::views::reverse) {
    if (text.starts_with(candidate.name) && text.substr(candidate.name.size()).starts_with('}')) return &candidate;
  }
  return nullptr;
}

std::string string_literal(std::string_view text, std::span<const Placeholder> placeholders) {
  const char delimiter = !placeholders.empty() && text.contains('{') ? '`' : '\'';
  std::string literal{delimiter};
  while (!text.empty()) {
    if (const Placeholder* placeholder = placeholder_at(text, placeholders)) {
      literal += "${" + placeholder->expression + "}";
      text.remove_prefix(placeholder->name.size() + 2);
    } else {
      escape_one(text, delimiter, literal);
    }
  }
  return literal + delimiter;
}

std::string id_property(std::string_view holder, std::string_view id) {
  return is_word(id) ? fmt::format("{}.{}", holder, id) : fmt::format("{}[{}]", holder, string_literal(id));
}

void Ids::give(const Place& id, const StepKind& giver) {
  if (id->string.empty()) id.fail("an id cannot be empty");
  const auto [first, is_new] = given_.insert({id->string, {id, &giver}});
  if (is_new) return;
  id.fail(fmt::format("the id {} is already given on line {}", quote(id->string), first->second.id->position.line));
}

void Ids::check_uses() const {
  for (const auto& [id, user] : uses_) {
    const auto found = given_.find(id->string);
    if (found == given_.end()) {
      id.fail(unknown_name("id", id->string, given_ | std::views::keys | std::ranges::to<std::vector>()));
    }
    const StepKind& giver = *found->second.step;
    if ((giver.gives & user->takes) != 0) continue;
    id.fail(fmt::format("{} cannot take {}, which is the id of a {} step", user->name, quote(id->string), giver.name));
  }
}

}  // namespace loopsim::scenario
