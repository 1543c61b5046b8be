#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace loopsim {

/// Each line keeps its "\n", so a last line without one differs from the same line with it.
std::vector<std::string_view> lines_of(std::string_view text);

std::string_view without_newline(std::string_view line);

/// By its byte order mark. Windows PowerShell saves text so.
inline bool is_utf16(std::string_view bytes) { return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"); }

/// Valid UTF-8 that is safe in a terminal and in XML: all else becomes `\xNN`, byte by byte. Tabs and "\n" stay.
std::string printable(std::string_view bytes);

/// Like printable(), but different bytes never give the same text, and no line ends in a blank that an editor may trim.
std::string escaped(std::string_view bytes);

/// At most `max_lines` lines of bounded length, with a note of what was left out.
std::string clipped(std::string_view text, std::size_t max_lines);

}  // namespace loopsim
