#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <csignal>

#include "cli/commands.h"
#include "cli/huge_pages.h"
#include "sim/core/error.h"
#include "sim/core/leak_check.h"

namespace {

/// Or the next file or pipe would get that number, and be taken for the stream. libuv counts on this too.
void occupy_if_closed(int lowest_unchecked) {
  if (fcntl(lowest_unchecked, F_GETFD) < 0) open("/dev/null", O_RDWR);
}

void add_other_commands(CLI::App& app, int& exit_code) {
  using namespace loopsim;
  cli::add_explore_command(app, exit_code);
  cli::add_check_command(app, exit_code);
  cli::add_verify_command(app, exit_code);
  cli::add_compare_command(app, exit_code);
  cli::add_report_command(app, exit_code);
  cli::add_emit_command(app);
  app.add_subcommand("schema", "Print the JSON Schema of scenario files")->callback([] {
    fmt::print("{}", scenario_schema());
  });
  cli::add_completion_command(app);
}

int run_command_line(int argc, char** argv) {
  using namespace loopsim;
  int exit_code = 0;
  CLI::App app("Predicts the order in which Node or Chrome runs a program's callbacks, on a virtual clock.", "loopsim");
  app.set_version_flag("--version", "loopsim " LOOPSIM_VERSION);
  app.require_subcommand(1);
  cli::add_run_command(app, exit_code);
  // Setting up the others would take a thirtieth of a short run.
  if (argc < 2 || argv[1] != std::string_view("run")) add_other_commands(app, exit_code);
  cli::add_examples(app);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    if (app.get_subcommands().empty() && error.get_exit_code() != 0) {
      throw InputError((argc > 1 ? fmt::format("unknown command {:?}; ", argv[1]) : "") +
                       "the commands are run, explore, check, verify, compare, report, emit, schema and completion, as "
                       "in `loopsim run app.js`. See --help");
    }
    return app.exit(error) == 0 ? 0 : exit_cannot;
  }
  return exit_code;
}

}  // namespace

int main(int argc, char** argv) {
  loopsim::cli::prefer_huge_pages();
  int exit_code = loopsim::exit_cannot;
  std::signal(SIGXFSZ, SIG_IGN);  // A file that may not grow is then an error to report, like a full disk.
  try {
    if (fcntl(STDOUT_FILENO, F_GETFD) < 0) throw loopsim::InputError("stdout is closed");
    occupy_if_closed(STDIN_FILENO);
    occupy_if_closed(STDERR_FILENO);
    const int result = run_command_line(argc, argv);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) throw loopsim::InputError("cannot write the output");
    exit_code = result;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "loopsim: %s\n", error.what());
  }
  // The libraries' destructors have nothing to save, and take a twentieth of a short run.
  std::fflush(nullptr);
  loopsim::leak_check::run();
  std::_Exit(exit_code);
}
