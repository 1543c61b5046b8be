#include "cli/completion.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ranges>

namespace loopsim::cli::completion {
namespace {

using Kind = Value::Kind;

std::string with_backslashes(std::string_view text, std::string_view before) {
  std::string escaped;
  for (const char letter : text) escaped.append(before.contains(letter) ? 1 : 0, '\\') += letter;
  return escaped;
}

// bash

constexpr std::string_view bash_frame = R"(# Made by `loopsim completion bash`.
_loopsim_words() {{ mapfile -t COMPREPLY < <(compgen -W "$1" -- "$word"); }}
_loopsim_word_list() {{ mapfile -t COMPREPLY < <(compgen -P "${{word%"${{word##*,}}"}}" -W "$1" -- "${{word##*,}}"); }}

_loopsim() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD - 1]}} command=
  COMPREPLY=()
  ((COMP_CWORD > 1)) && command=${{COMP_WORDS[1]}}
  # bash splits --flag=value into three words.
  if [[ $word == = ]]; then word=; elif [[ $previous == = ]]; then previous=${{COMP_WORDS[COMP_CWORD - 2]}}; fi
  if [[ " ${{COMP_WORDS[*]:0:COMP_CWORD}} " == *" -- "* ]]; then compopt -o default; return; fi
  case $command in
{}  esac
}}
complete -F _loopsim loopsim
)";

std::string bash_action(const Value& value) {
  switch (value.kind) {
    case Kind::file: return "compopt -o default";
    case Kind::folder: return "compopt -o dirnames";
    case Kind::word: return fmt::format("_loopsim_words '{}'", fmt::join(value.words, " "));
    case Kind::word_list: return fmt::format("_loopsim_word_list '{}'", fmt::join(value.words, " "));
    default: return ":";
  }
}

std::string bash_case(std::string_view name, const Command& command, const Value& operands) {
  std::string text = fmt::format("    '{}')\n      case $previous:$word in\n", name);
  Value flags{Kind::word};
  for (const Flag& flag : command.flags) {
    flags.words.append_range(flag.names);
    if (flag.value.kind == Kind::none) continue;
    text += fmt::format("        {}:*) {} ;;\n", fmt::join(flag.names, ":* | "), bash_action(flag.value));
  }
  return text + fmt::format("        *:-*) {} ;;\n        *) {} ;;\n      esac ;;\n", bash_action(flags),
                            bash_action(operands));
}

// zsh

constexpr std::string_view zsh_frame = R"(#compdef loopsim
# Made by `loopsim completion zsh`.

_loopsim() {{
  if ((CURRENT == 2)) && [[ $PREFIX != -* ]]; then
    local -a subcommands=({}
    )
    _describe command subcommands
    return
  fi
  local subcommand=
  if ((CURRENT > 2)); then
    subcommand=$words[2]
    shift words
    ((CURRENT--))
  fi
  case $subcommand in
{}  esac
}}

if [[ $funcstack[1] == _loopsim ]]; then _loopsim "$@"; else compdef _loopsim loopsim; fi
)";

std::string zsh_word(std::string_view text) {
  std::string word = "'";
  for (const char letter : text) word += letter == '\'' ? "'\\''" : std::string(1, letter);
  return word + "'";
}

std::string zsh_action(const Value& value) {
  switch (value.kind) {
    case Kind::none: return "";
    case Kind::file: return fmt::format(":{}:_files", value.name);
    case Kind::folder: return fmt::format(":{}:_files -/", value.name);
    case Kind::word: return fmt::format(":{}:({})", value.name, fmt::join(value.words, " "));
    case Kind::word_list: return fmt::format(":{}:_sequence compadd - {}", value.name, fmt::join(value.words, " "));
    default: return fmt::format(":{}: ", value.name);
  }
}

std::string zsh_case(std::string_view name, const Command& command) {
  std::string text = fmt::format("    '{}')\n      _arguments -S", name);
  const auto add = [&](const std::string& rule) { text += " \\\n        " + zsh_word(rule); };
  for (const Flag& flag : command.flags) {
    for (const std::string& spelling : flag.names) {
      const bool takes_equals = flag.value.kind != Kind::none && spelling.starts_with("--");
      add(fmt::format("{}{}{}[{}]{}", flag.repeats ? "*" : "", spelling, takes_equals ? "=" : "",
                      with_backslashes(flag.description, "\\[]"), zsh_action(flag.value)));
    }
  }
  if (command.operands.kind != Kind::none) add("*" + zsh_action(command.operands));
  return text + " ;;\n";
}

// fish

constexpr std::string_view fish_start = R"(# Made by `loopsim completion fish`.
function __loopsim_command_is
    set -l words (commandline -opc)
    test "$words[2]" = "$argv[1]"
end

function __loopsim_word_list
    set -l earlier (commandline -ct | string replace -r -- '^--[^=]*=' '' | string replace -r -- '[^,]*$' '')
    printf '%s\n' "$earlier"$argv
end

complete -c loopsim -f
)";

std::string fish_word(std::string_view text) { return "'" + with_backslashes(text, "\\'") + "'"; }

std::string fish_action(const Value& value) {
  switch (value.kind) {
    case Kind::file: return " -F";
    case Kind::folder: return " -f -a '(__fish_complete_directories)'";
    case Kind::word: return fmt::format(" -f -a '{}'", fmt::join(value.words, " "));
    case Kind::word_list: return fmt::format(" -f -a '(__loopsim_word_list {})'", fmt::join(value.words, " "));
    default: return " -f";
  }
}

std::string fish_rules(std::string_view name, const Command& command) {
  const std::string rule = fmt::format("complete -c loopsim -n '__loopsim_command_is {}'", name);
  std::string text = "\n";
  for (const Command& each : command.commands) {
    text += fmt::format("{} -a {} -d {}\n", rule, each.name, fish_word(each.description));
  }
  if (command.operands.kind != Kind::none) text += rule + fish_action(command.operands) + '\n';
  for (const Flag& flag : command.flags) {
    text += rule;
    for (const std::string& spelling : flag.names) {
      text += spelling.starts_with("--") ? " -l " + spelling.substr(2) : " -s " + spelling.substr(1);
    }
    if (flag.value.kind != Kind::none) text += " -r" + fish_action(flag.value);
    text += fmt::format(" -d {}\n", fish_word(flag.description));
  }
  return text;
}

}  // namespace

std::string for_bash(const Command& program) {
  Value names{Kind::word};
  names.words.assign_range(program.commands | std::views::transform(&Command::name));
  std::string cases = bash_case("", program, names);
  for (const Command& command : program.commands) cases += bash_case(command.name, command, command.operands);
  return fmt::format(bash_frame, cases);
}

std::string for_zsh(const Command& program) {
  std::string names;
  std::string cases = zsh_case("", program);
  for (const Command& command : program.commands) {
    names += "\n      " + zsh_word(command.name + ':' + command.description);
    cases += zsh_case(command.name, command);
  }
  return fmt::format(zsh_frame, names, cases);
}

std::string for_fish(const Command& program) {
  std::string script = std::string(fish_start) + fish_rules("", program);
  for (const Command& command : program.commands) script += fish_rules(command.name, command);
  return script;
}

}  // namespace loopsim::cli::completion
