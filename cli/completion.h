#pragma once

#include <cstdint>
#include <string>
#include <vector>

// The command line as a shell needs to know it, and the scripts that tell each shell.
namespace loopsim::cli::completion {

struct Value {
  enum class Kind : std::uint8_t { none, anything, file, folder, word, word_list };
  Kind kind = Kind::none;
  std::string name;
  std::vector<std::string> words;
};

struct Flag {
  std::vector<std::string> names;  ///< With their dashes.
  std::string description;
  Value value;
  bool repeats = false;
};

struct Command {
  std::string name;
  std::string description;
  std::vector<Flag> flags;
  Value operands;
  std::vector<Command> commands;
};

std::string for_bash(const Command& program);
std::string for_zsh(const Command& program);
std::string for_fish(const Command& program);

}  // namespace loopsim::cli::completion
