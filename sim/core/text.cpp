#include "sim/core/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <iterator>

namespace loopsim {
namespace {

bool is_printable(std::uint32_t code) {
  const bool control = code < 0x20 ? code != '\t' && code != '\n' : code >= 0x7F && code < 0xA0;
  const bool breaks_or_reorders_a_line = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
  const bool no_character = code == 0xFEFF || code == 0xFFFE || code == 0xFFFF || code > 0x10FFFF;
  return !control && !breaks_or_reorders_a_line && !no_character;
}

void append_hex(std::string& out, unsigned char byte) { fmt::format_to(std::back_inserter(out), "\\x{:02X}", byte); }

}  // namespace

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size()) + 1));
    text.remove_prefix(lines.back().size());
  }
  return lines;
}

std::string_view without_newline(std::string_view line) {
  if (line.ends_with('\n')) line.remove_suffix(1);
  return line;
}

std::string printable(std::string_view bytes) {
  std::string out;
  out.reserve(bytes.size());
  fmt::detail::for_each_codepoint(bytes, [&](std::uint32_t code, fmt::string_view spelling) {
    if (is_printable(code)) {
      out.append(spelling.data(), spelling.size());
    } else {
      for (const char byte : spelling) append_hex(out, byte);
    }
    return true;
  });
  return out;
}

std::string escaped(std::string_view bytes) {
  std::string out;
  out.reserve(bytes.size());
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    const char byte = bytes[at];
    const bool ends_line = at + 1 == bytes.size() || bytes[at + 1] == '\n';
    if (ends_line && (byte == ' ' || byte == '\t')) {
      append_hex(out, byte);
    } else {
      out.append(byte == '\\' ? 2 : 1, byte);
    }
  }
  return printable(out);
}

std::string clipped(std::string_view text, std::size_t max_lines) {
  constexpr std::size_t longest_line = 2000;
  const auto lines = lines_of(text);
  std::string out;
  for (std::size_t at = 0; at < std::min(lines.size(), max_lines); ++at) {
    const std::string_view line = without_newline(lines[at]);
    out += line.substr(0, longest_line);
    out += line.size() > longest_line ? fmt::format("... ({} more bytes)\n", line.size() - longest_line) : "\n";
  }
  if (lines.size() > max_lines) out += fmt::format("... ({} more lines)\n", lines.size() - max_lines);
  return out;
}

}  // namespace loopsim
