#include "sim/js/counting/rereading.h"

#include <fmt/format.h>

namespace loopsim::js {
namespace {

constexpr int most_keys = 4;

/// A name, a string or a regular expression, with escapes for what is not ASCII.
std::string in_ascii(std::u16string_view text) {
  std::string ascii;
  bool is_escaped = false;
  for (const char16_t unit : text) {
    if (unit <= '~') {
      ascii += static_cast<char>(unit);
    } else {
      ascii += fmt::format("{}u{:04x}", is_escaped ? "" : "\\", static_cast<unsigned>(unit));
    }
    is_escaped = unit == '\\' && !is_escaped;
  }
  return ascii;
}

std::optional<std::string> reread_operand(const SyntaxNode& operand, Ancestors& ancestors, Globals globals) {
  const std::u16string_view text = operand.text();
  const std::string_view type = operand.type();
  if (is_one_of(type, {"this", "number", "regex"})) return in_ascii(text);
  if (type == "string") return text.contains(u'\\') ? std::nullopt : std::optional(in_ascii(text));
  // In a name, half of a surrogate pair has no escape.
  if (type != "identifier" || std::ranges::any_of(text, [](char16_t unit) { return unit >> 11U == 0xd800U >> 11U; }))
    return std::nullopt;
  if (ancestors.declares(text)) return in_ascii(text);
  if (globals == Globals::left_out) return std::nullopt;
  return fmt::format(R"(__steps.isVariable("{0}")&&{0})", in_ascii(text));
}

}  // namespace

std::optional<std::string> rereading_of(SyntaxNode expression, Ancestors& ancestors, Globals globals) {
  std::string keys;
  for (int count = 0; count < most_keys && expression.field("object"); ++count) {
    if (const SyntaxNode property = expression.field("property"); property.type() == "property_identifier") {
      keys.insert(0, fmt::format(R"(,"{}")", in_ascii(property.text())));
    } else if (const auto index = reread_operand(expression.field("index"), ancestors, Globals::left_out);
               index && !expression.text().contains(u"?.")) {
      keys.insert(0, ',' + *index);
    } else {
      return std::nullopt;
    }
    expression = expression.field("object");
  }
  return reread_operand(expression, ancestors, globals).transform([&](const std::string& root) {
    return ',' + root + keys;
  });
}

}  // namespace loopsim::js
