#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace loopsim {

/// The scenario step that a line of lowered JavaScript came from.
struct StepOrigin {
  std::string name;  ///< Such as `steps[2].do[0] (throw)`; empty for a line that belongs to no step.
  int line = 0;      ///< In the scenario file, from 1.
  int column = 0;
};

enum class ModuleFormat : std::uint8_t { commonjs, module };

/// A scenario's steps as JavaScript.
struct LoweredSteps {
  std::string source;
  ModuleFormat format = ModuleFormat::commonjs;
  std::vector<StepOrigin> origins;  ///< One for each line of `source`.
};

struct Program {
  std::filesystem::path file;         ///< Absolute: the script, or the scenario that `steps` came from.
  std::optional<LoweredSteps> steps;  ///< Runs in place of the file's own content.
  std::filesystem::path directory;    ///< Absolute: the working directory.
  std::vector<std::string> arguments;
  std::optional<std::string> piped;  ///< Standard input, as the content of `file`, which then does not exist.
};

}  // namespace loopsim
