#include "sim/explore/replay.h"

#include <fmt/format.h>

namespace loopsim::explore {
namespace {

std::string shell_word(std::string_view text) {
  constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./=@:,+";
  if (!text.empty() && text.find_first_not_of(plain) == std::string_view::npos) return std::string(text);
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? std::string_view("'\\''") : std::string_view(&c, 1);
  return word + "'";
}

}  // namespace

std::string Invocation::replay(const std::string& token) const {
  const scenario::Piped* piped = overrides.piped_as(file);
  const bool looks_like_flag = piped == nullptr && file.native().starts_with('-');
  std::string command = "loopsim run " + shell_word(looks_like_flag ? ("." / file).native() : file.native());
  if (piped != nullptr && !piped->stated_type.empty()) command += " --input-type " + piped->stated_type;
  if (!overrides.runtimes.empty()) command += " --runtime " + overrides.runtimes.front();
  if (overrides.pool_size) command += fmt::format(" --pool-size {}", *overrides.pool_size);
  if (overrides.until) command += fmt::format(" --until {}", to_ms(*overrides.until));
  for (const auto& [name, value] : overrides.env) command += " --env " + shell_word(fmt::format("{}={}", name, value));
  command += " --schedule " + token;
  if (!arguments.empty()) command += " --";
  for (const std::string& argument : arguments) command += ' ' + shell_word(argument);
  return command;
}

}  // namespace loopsim::explore
