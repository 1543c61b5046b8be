#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/schedule_options.h"
#include "sim/core/error.h"
#include "sim/core/interrupt.h"
#include "sim/core/whole_file.h"
#include "sim/io/real_setting.h"
#include "sim/report/report.h"

namespace loopsim::cli {
namespace {

struct ReportCommand : CommonOptions {
  std::filesystem::path file;
  std::vector<std::string> arguments;
  std::filesystem::path out;
  ScheduleOptions schedule;
  report::Options page;
};

void require_other_file(const std::filesystem::path& out, const std::filesystem::path& input) {
  std::error_code is_new;
  if (equivalent(out, input, is_new)) {
    throw InputError(fmt::format("-o {}: that would overwrite a file that is being run", out.native()));
  }
}

void write_page(const std::filesystem::path& out, std::string_view html) {
  if (out == "-") return fmt::print("{}", html);
  WholeFile file(out, "-o " + out.native());
  file.stream() << html;
  file.commit();
}

report::Page page_for(Scenario& scenario, ReportCommand& options) {
  const RealSetting setting(scenario.program, scenario.world);
  if (scenario.world.io == IoMode::real) interrupt::start_catching();
  static auto* simulator = new Simulator(options.limits);  // The operating system clears it away faster than V8.
  const explore::Subject subject{*simulator, scenario.program, scenario.world, profile_for(scenario.runtimes.front())};
  options.page.invocation = {options.file, options.overrides, options.arguments};
  options.page.description = scenario.description;
  options.page.schedule = asked_schedule(options.schedule, options.overrides, scenario.world, subject);
  return report::make_page(subject, options.page);
}

int run_report(ReportCommand& options) {
  take_standard_input(options, {&options.file, 1});
  Scenario scenario = load_for_one_runtime(options.file, options.overrides, "report");
  scenario.program.arguments = options.arguments;
  require_other_file(options.out, options.file);
  require_other_file(options.out, scenario.program.file);
  const report::Page page = page_for(scenario, options);
  for (const std::string& file : page.files)
    require_other_file(options.out, scenario.program.file.parent_path() / file);
  write_page(options.out, page.html);

  if (page.is_cut) {
    fmt::print(stderr, "loopsim: the page holds only the first {} events; raise --max-events for more\n",
               fmt::group_digits(options.page.max_events));
  }
  if (!page.outcome.was_cut_off()) return 0;
  fmt::print(stderr, "loopsim: {}\n", page.outcome.message);
  return page.outcome.exit_code;
}

}  // namespace

void add_report_command(CLI::App& app, int& exit_code) {
  constexpr std::uint64_t most_events = 1'000'000;
  const auto options = std::make_shared<ReportCommand>();
  CLI::App& command = *app.add_subcommand("report", "Write one self-contained page that steps through a run");
  command.add_option("FILE", options->file, "A JSON scenario, or a program; - is standard input")
      ->required()
      ->type_name("");
  command.add_option("ARGS", options->arguments, "The program's own arguments")->type_name("");
  command.add_option("-o,--output", options->out, "The page to write; - is stdout")->required()->type_name("OUT.html");
  add_limit(command, "--max-events", options->page.max_events, 1, most_events,
            "Events that the page holds of an order");
  add_search_budget(command, options->page.max_schedules);
  add_schedule_options(command, options->schedule);
  add_common_options(command, *options);
  command.callback([options, &exit_code] {
    exit_code = run_report(*options);
    interrupt::die_if_received();
  });
}

}  // namespace loopsim::cli
