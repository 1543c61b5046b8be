#include "sim/check/discover.h"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <array>
#include <system_error>

#include "sim/check/folders.h"
#include "sim/core/error.h"
#include "sim/scenario/files.h"
#include "sim/scenario/piped.h"

namespace loopsim::check {
namespace {

namespace fs = std::filesystem;

constexpr std::array passed_over{
    ".*",
    "_*",
    "node_modules",
    "package.json",
    "package-lock.json",
    "npm-shrinkwrap.json",
    "tsconfig*.json",
    "jsconfig*.json",
    "deno.json",
    "*.schema.json",
    "*.config.json",
    "*.config.js",
    "*.config.[cm]js",
};

bool is_passed_over(const fs::path& name) {
  return std::ranges::any_of(passed_over, [&](const char* pattern) { return fnmatch(pattern, name.c_str(), 0) == 0; });
}

bool is_program(const fs::path& file) {
  const std::string extension = scenario::extension_of(file);
  return extension == ".js" || extension == ".mjs" || extension == ".cjs" || scenario::is_page(file);
}

}  // namespace

Discovery::Discovery(std::span<const fs::path> paths) {
  for (const fs::path& path : paths) {
    try {
      add(path);
    } catch (const fs::filesystem_error& error) {
      const fs::path& at_fault = error.path1().empty() ? path : error.path1();
      throw InputError(fmt::format("{}: {}", at_fault.string(), error.code().message()));
    }
  }
  for (const fs::path& file : files_) {
    if (!scenario::is_scenario(file)) continue;
    if (auto script = scenario::script_named_by(file)) scripts_.insert(*std::move(script));
  }
  for (const fs::path& program : programs_) {
    if (!is_script(program)) files_.insert(program);
  }
}

void Discovery::add(const fs::path& path) {
  if (path == scenario::piped_path) {
    files_.insert(path);
    return;
  }
  const fs::path real = fs::canonical(path);
  if (fs::is_directory(real)) return walk(folders_.emplace_back(real));
  // A link to a file keeps its own name, as it does when its folder is walked.
  files_.insert((fs::canonical(fs::absolute(path).parent_path()) / path.filename()).lexically_relative(root_));
}

void Discovery::walk(const fs::path& folder) {
  searched_.insert(folder);
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const fs::path& path = entry.path();
    if (is_passed_over(path.filename())) continue;
    std::error_code broken_link;  // Taken for a file, which then fails alone.
    if (entry.is_directory(broken_link)) {
      if (!entry.is_symlink()) walk(path);
    } else if (scenario::is_scenario(path)) {
      files_.insert(path.lexically_relative(root_));
    } else if (is_program(path)) {
      programs_.push_back(path.lexically_relative(root_));
    }
  }
}

bool Discovery::is_script(const fs::path& file) const {
  std::error_code missing;
  return !scripts_.empty() && scripts_.contains(fs::canonical(file, missing));
}

bool Discovery::is_abandoned(const fs::path& source) const {
  if (files_.contains(source)) return false;
  const fs::path absolute = (root_ / source).lexically_normal();
  if (std::ranges::none_of(folders_, [&](const fs::path& folder) { return is_within(absolute, folder); })) return false;
  std::error_code missing;
  return !fs::exists(source, missing) || is_script(source);
}

}  // namespace loopsim::check
