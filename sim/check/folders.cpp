#include "sim/check/folders.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <functional>

#include "sim/core/text.h"

namespace loopsim::check {
namespace {

namespace fs = std::filesystem;

/// As Node's pathToFileURL spells it.
std::string file_url(const fs::path& folder) {
  std::string url = "file://";
  for (const char letter : folder.native()) {
    const bool plain =
        std::isalnum(static_cast<unsigned char>(letter)) != 0 || std::string_view("/!$&'()*+,-.:;=@_").contains(letter);
    url += plain ? std::string(1, letter) : fmt::format("%{:02X}", static_cast<unsigned char>(letter));
  }
  return url;
}

bool is_name_letter(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' || letter == '-';
}

}  // namespace

bool is_within(const fs::path& path, const fs::path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

Folders::Folders(const fs::path& working_folder, const fs::path& program_folder) {
  // Every absolute path starts with "/", so that folder gets no name.
  const bool has_root = working_folder.has_relative_path();
  if (has_root) add("root", working_folder);
  if (program_folder.has_relative_path() && !(has_root && is_within(program_folder, working_folder))) {
    add("folder", program_folder);
  }
  std::ranges::stable_sort(aliases_, std::greater{}, [](const Alias& alias) { return alias.text.size(); });
}

void Folders::add(std::string_view name, const fs::path& folder) {
  aliases_.push_back({fmt::format("\\{{{}}}", name), escaped(folder.native())});
  aliases_.push_back({fmt::format("\\{{{}-url}}", name), file_url(folder)});
}

std::string Folders::abbreviate(std::string_view text) const {
  std::string out;
  while (!text.empty()) {
    const auto starts_here = [&](const Alias& alias) {
      return text.starts_with(alias.text) &&
             (text.size() == alias.text.size() || !is_name_letter(text[alias.text.size()]));
    };
    // A colour code, such as the one before a path in an inspected stack, ends in "m".
    const bool inside_a_name = !out.empty() && is_name_letter(out.back()) && !out.ends_with("[90m");
    const auto alias = inside_a_name ? aliases_.end() : std::ranges::find_if(aliases_, starts_here);
    out += alias == aliases_.end() ? text.substr(0, 1) : alias->name;
    text.remove_prefix(alias == aliases_.end() ? 1 : alias->text.size());
  }
  return out;
}

std::string Folders::expand(std::string_view text) const {
  std::string out;
  for (std::size_t escape = 0; (escape = text.find('\\')) != std::string_view::npos;) {
    out += text.substr(0, escape);
    text.remove_prefix(escape);
    const auto alias = std::ranges::find_if(aliases_, [&](const Alias& one) { return text.starts_with(one.name); });
    const std::string_view taken = text.substr(0, alias == aliases_.end() ? 2 : alias->name.size());
    out += alias == aliases_.end() ? taken : alias->text;
    text.remove_prefix(taken.size());
  }
  return out += text;
}

}  // namespace loopsim::check
