#include "cli/result_file.h"

#include <fmt/format.h>

#include "sim/core/error.h"

namespace loopsim::cli {

std::unique_ptr<WholeFile> open_result_file(std::string_view flag, const std::string& path,
                                            std::initializer_list<std::filesystem::path> inputs) {
  for (const std::filesystem::path& input : inputs) {
    if (std::error_code is_new; equivalent(input, path, is_new)) {
      throw InputError(fmt::format("{} {}: that would overwrite the file that is being run", flag, path));
    }
  }
  return std::make_unique<WholeFile>(path, fmt::format("{} {}", flag, path));
}

}  // namespace loopsim::cli
