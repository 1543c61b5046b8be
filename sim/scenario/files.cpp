#include "sim/scenario/files.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "sim/core/error.h"
#include "sim/core/limits.h"
#include "sim/scenario/json.h"

namespace loopsim::scenario {

namespace fs = std::filesystem;

std::string extension_of(const fs::path& file) {
  std::string extension = file.extension().string();
  std::ranges::transform(extension, extension.begin(), [](unsigned char letter) { return std::tolower(letter); });
  return extension;
}

std::string read_file(const fs::path& file, std::uintmax_t max_mib) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(file, error);
  if (error) throw InputError(fmt::format("{}: {}", file.string(), error.message()));
  if (size > max_mib << 20)
    throw InputError(fmt::format("{}: larger than the limit of {} MiB", file.string(), max_mib));
  std::string content(size, '\0');
  std::ifstream stream(file, std::ios::binary);
  if (!stream.read(content.data(), static_cast<std::streamsize>(size))) {
    throw InputError(fmt::format("{}: {}", file.string(), std::generic_category().message(errno)));
  }
  return content;
}

std::optional<fs::path> script_named_by(const fs::path& scenario_file) {
  try {
    const std::string text = read_file(scenario_file, max_source_mib);
    if (!text.contains("\"script\"")) return std::nullopt;
    const Json json = parse_json(text, {});
    const Json* script = json.find("script");
    if (script == nullptr) return std::nullopt;
    return fs::canonical(fs::canonical(scenario_file).parent_path() / script->string);
  } catch (const std::runtime_error&) {
    return std::nullopt;  // Loading the scenario reports what is wrong with it.
  }
}

}  // namespace loopsim::scenario
