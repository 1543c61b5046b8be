#include "cli/result_file.h"

#include <fmt/format.h>

#include <cerrno>
#include <cstring>

#include "sim/core/error.h"

namespace loopsim::cli {

std::ofstream open_result_file(std::string_view flag, const std::string& path,
                               std::initializer_list<std::filesystem::path> inputs) {
  for (const std::filesystem::path& input : inputs) {
    if (std::error_code is_new; equivalent(input, path, is_new)) {
      throw InputError(fmt::format("{} {}: that would overwrite the file that is being run", flag, path));
    }
  }
  std::ofstream file(path);
  require_sound_file(file, flag, path);
  return file;
}

void require_sound_file(const std::ofstream& file, std::string_view flag, const std::string& path) {
  if (!file) throw InputError(fmt::format("{} {}: {}", flag, path, std::strerror(errno)));
}

}  // namespace loopsim::cli
