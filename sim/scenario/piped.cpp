#include "sim/scenario/piped.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "sim/core/error.h"
#include "sim/core/limits.h"

namespace loopsim::scenario {
namespace {

std::string_view after_first(std::string_view mark, std::string_view text) {
  const std::size_t found = text.find(mark);
  return found == std::string_view::npos ? "" : text.substr(found + mark.size());
}

std::string_view after_all_of(std::string_view letters, std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(letters), text.size()));
}

std::string_view after_blanks_and_comments(std::string_view text) {
  for (;;) {
    text = after_all_of(" \t\r\n", text);
    if (!text.starts_with("//") && !text.starts_with("/*")) return text;
    text = after_first(text[1] == '/' ? "\n" : "*/", text.substr(2));
  }
}

// A program can start with a block, but hardly with a key in it. A key that is wrongly quoted counts, so that a faulty
// scenario gets its error and is not run as a label.
bool starts_like_an_object(std::string_view text) {
  if (!text.starts_with('{')) return false;
  text = after_blanks_and_comments(text.substr(1));
  if (text.starts_with('}')) return after_blanks_and_comments(text.substr(1)).empty();
  if (text.starts_with('"') || text.starts_with('\'')) {
    return after_blanks_and_comments(after_first(text.substr(0, 1), text.substr(1))).starts_with(':');
  }
  const std::string_view rest = after_blanks_and_comments(after_all_of("abcdefghijklmnopqrstuvwxyz", text));
  if (!rest.starts_with(':')) return false;
  return after_blanks_and_comments(rest.substr(1)).find_first_of("[\"'") == 0;
}

std::string_view type_of_text(std::string_view text) {
  constexpr std::string_view byte_order_mark = "\uFEFF";
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  text = after_blanks_and_comments(text);
  if (text.starts_with('<')) return "html";
  return starts_like_an_object(text) ? "json" : "";
}

std::string all_of_standard_input() {
  std::string text;
  std::array<char, 1 << 16> chunk{};
  while (const ssize_t count = ::read(STDIN_FILENO, chunk.data(), chunk.size())) {
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) throw InputError(fmt::format("standard input: {}", std::strerror(errno)));
    text.append(chunk.data(), count);
    if (text.size() > max_source_mib << 20) {
      throw InputError(fmt::format("standard input: larger than the limit of {} MiB", max_source_mib));
    }
  }
  return text;
}

}  // namespace

Piped Piped::read(std::string_view stated_type) {
  Piped piped{"[stdin]", all_of_standard_input(), std::string(stated_type)};
  const std::string_view type = stated_type.empty() ? type_of_text(piped.text) : stated_type;
  if (const auto* known = std::ranges::find(input_types, type, &InputType::name); known != input_types.end()) {
    piped.name += known->extension;
  }
  return piped;
}

}  // namespace loopsim::scenario
