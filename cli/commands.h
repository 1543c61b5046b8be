#pragma once

#include <CLI/CLI.hpp>
#include <span>

#include "sim/core/limits.h"
#include "sim/scenario/scenario.h"

namespace loopsim::cli {

struct CommonOptions {
  Overrides overrides;
  Limits limits;
  std::string input_type;
};

/// Adds the flags that every command which runs programs takes.
void add_common_options(CLI::App& command, CommonOptions& options);
/// Adds `--timeout`, for commands that run files in child processes.
void add_timeout_option(CLI::App& command, std::chrono::seconds& timeout);
CLI::Option* add_limit(CLI::App& command, const std::string& flag, std::uint64_t& limit, std::uint64_t least,
                       std::uint64_t most, const std::string& description);
/// Adds `--search`.
void add_coverage_option(CLI::App& command, std::optional<Coverage>& coverage);
void add_search_budget(CLI::App& command, std::uint64_t& max_schedules);

/// If one of the paths is `-`, reads it into the overrides. Throws InputError.
void take_standard_input(CommonOptions& options, std::span<const std::filesystem::path> paths);

/// For a command that uses only the scenario's first runtime, and says so. Throws InputError.
Scenario load_for_one_runtime(const std::filesystem::path& file, const Overrides& overrides, std::string_view command);

// Each adds one subcommand, whose callback sets `exit_code` or throws InputError.
void add_run_command(CLI::App& app, int& exit_code);
void add_explore_command(CLI::App& app, int& exit_code);
void add_check_command(CLI::App& app, int& exit_code);
void add_verify_command(CLI::App& app, int& exit_code);
void add_compare_command(CLI::App& app, int& exit_code);
void add_report_command(CLI::App& app, int& exit_code);
void add_emit_command(CLI::App& app);
void add_completion_command(CLI::App& app);

/// Ends the help of the program, and of each command that it has by now, with examples.
void add_examples(CLI::App& app);

}  // namespace loopsim::cli
