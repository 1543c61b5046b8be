#include <algorithm>
#include <array>

#include "cli/commands.h"

namespace loopsim::cli {
namespace {

struct Examples {
  std::string_view command;
  std::string_view text;
};

// tests/help.test.mjs runs every one of these.
constexpr auto all_examples = std::to_array<Examples>({
    {"loopsim", R"(
  loopsim run app.js                       print what Node 24 would print
  loopsim run app.js --runtime node10      ... or what Node 10 would
  loopsim run poller.js --until 5000       stop after five virtual seconds
  loopsim explore app.js                   list every order that it can print
  loopsim report app.js -o app.html        step through it in a browser
  loopsim check scenarios --update         write golden files, then commit them
  loopsim check scenarios                  fail if any order has changed
  loopsim verify scenarios                 fail if real Node or Chrome disagrees
  loopsim compare app.js --pool-size 4,16  see what more threads would buy
  loopsim run --help                       a command's own flags and examples

Exit codes, apart from a program's own under run:
  0 fine, 1 a check failed, 124 a limit was reached, 125 bad usage, bad input or not modelled)"},
    {"run", R"(
  loopsim run app.js                     print what Node 24 would print
  loopsim run page.html                  ... or what Chrome would log
  loopsim run app.js --explain           say why each line came when it did
  loopsim run poller.js --until 5000     stop after five virtual seconds
  loopsim run app.js --shuffle 3         take another possible order
  loopsim run app.js --io real           use the real clock, files and sockets
  loopsim run app.js --stats -           print loop delay and the pool's figures
  loopsim run app.js -- --verbose        pass an argument to the program
  echo 'console.log(1)' | loopsim run -  take the program from standard input)"},
    {"explore", R"(
  loopsim explore app.js                      list every order, and its cause
  loopsim explore app.js --jitter 50          ... on a machine that stalls more
  loopsim explore page.html --runtime browser  all that the HTML standard allows
  loopsim explore app.js --json               for another program to read)"},
    {"check", R"(
  loopsim check scenarios --update         write golden files, then commit them
  loopsim check scenarios                  fail if any order has changed
  loopsim check scenarios --watch          check again whenever a file is saved
  loopsim check scenarios --junit out.xml  also write a report for CI
  loopsim check scenarios --shard 2/4      be the second of four CI machines
  loopsim check - < scenario.json          hold standard input to its "expect")"},
    {"verify", R"(
  loopsim verify scenarios                 fail if real Node or Chrome disagrees
  loopsim verify app.js --runs 10          give a rare order more chances
  loopsim verify app.js --shake            stall Node, to bring other orders about
  loopsim verify app.js --with node        name the binary to run)"},
    {"compare", R"(
  loopsim compare app.js --runtime node10,node24     outputs side by side
  loopsim compare app.js --pool-size 4,16            what more threads would buy
  loopsim compare scenarios --runtime node20,node24  what an upgrade would change)"},
    {"report", R"(
  loopsim report app.js -o app.html              a page to open in a browser
  loopsim report app.js --shuffle 3 -o app.html  start at another order
  loopsim report - -o - < app.js > app.html      as part of a pipeline)"},
    {"emit", R"(
  loopsim emit scenario.json > out.cjs                     a program for Node
  loopsim emit scenario.json --runtime chrome > out.html   a page for Chrome
  loopsim emit - < scenario.json | node                    run it at once)"},
    {"schema", R"(
  loopsim schema > scenario.schema.json  for an editor to complete and check with)"},
    {"completion", R"(
  source <(loopsim completion bash)       in ~/.bashrc
  loopsim completion zsh > _loopsim       in a folder on $fpath
  loopsim completion fish > loopsim.fish  in ~/.config/fish/completions)"},
});

void add_own_examples(CLI::App& command) {
  command.footer([&command] {
    const auto* found = std::ranges::find(all_examples, command.get_name(), &Examples::command);
    return found == all_examples.end() ? "" : "Examples:" + std::string(found->text);
  });
}

}  // namespace

void add_examples(CLI::App& app) {
  for (CLI::App* command : app.get_subcommands({})) add_own_examples(*command);
  add_own_examples(app);
  app.get_formatter()->enable_footer_formatting(false);
}

}  // namespace loopsim::cli
