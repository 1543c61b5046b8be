#include "sim/scenario/scenario.h"

#include <doctest/doctest.h>

#include <algorithm>

#include "sim/core/error.h"
#include "tests/unit/scratch_folder.h"

namespace loopsim {
namespace {

using doctest::Contains;
using Names = std::vector<std::string>;

Scenario load(std::string_view text, const Overrides& overrides = {}) {
  const ScratchFolder folder;
  folder.write("s.json", text);
  return load_scenario("s.json", overrides);
}

doctest::String complaint(std::string_view text) {
  try {
    load(text);
  } catch (const InputError& error) {
    return error.what();
  }
  return "no complaint";
}

std::string with_steps(const std::string& steps) { return R"({"steps": [)" + steps + "]}"; }

TEST_CASE("a mistake gives the file, the place and the nearest name") {
  CHECK(complaint("{\"steps\": [\n {\"op\": \"async\", \"do\": [{\"op\": \"setTimout\"}]}]}") ==
        R"(s.json:2:32: steps[0].do[0]: unknown step "setTimout"; did you mean "setTimeout"?)");
  CHECK(complaint("\xEF\xBB\xBF{/* 字 */ \"world\": {\"poolsize\": 2}, \"steps\": []}") ==
        R"(s.json:1:20: world: unknown key "poolsize"; did you mean "poolSize"?)");
  CHECK(complaint(R"({"steps": [], "runtime": "nod24"})") == Contains(R"(did you mean "node24"?)"));
  CHECK(complaint(R"({"steps": [], "world": {"costs": {"tik": 1}}})") == Contains(R"(did you mean "tick"?)"));
  CHECK(complaint(with_steps(R"({"opp": "log"})")) == Contains(R"(unknown key "opp"; did you mean "op"?)"));
  CHECK(complaint(with_steps(R"({"op": "process.nextTick"})")) == Contains(R"(did you mean "nextTick"?)"));
  CHECK(complaint(with_steps(R"({"op": "setTimeout", "delay": 1})")) == Contains(R"(choose from "ms", "do", "id")"));
}

TEST_CASE("a bad document is refused with its cause") {
  const std::pair<std::string, const char*> cases[] = {
      {"", "expected a value, found end of input"},
      {"[]", "expected an object, found a list"},
      {"{}", R"(needs "steps" or "script")"},
      {R"({"steps": []} x)", "not valid JSON"},
      {R"({"steps": [,]})", "expected a value"},
      {R"({"steps": [] "module": true})", "1:14: not valid JSON: expected ',' or '}'"},
      {R"({"steps": [], "steps": []})", R"(1:15: duplicate key "steps")"},
      {R"({"steps": [], "script": "a.js"})", "not both"},
      {R"({"script": "a.js"})", R"(script: "a.js": No such file)"},
      {R"({"script": "a.js", "module": true})", "module: this is for steps"},
      {R"({"novelty": 1, "version": 2})", "format version 2 needs a newer loopsim"},
      {R"({"steps": [], "runtime": []})", "at least 1"},
      {R"({"steps": [], "world": {"poolSize": 0}})", "from 1 to 1024, found 0"},
      {R"({"steps": [], "world": {"env": {"A B": 1}}})", R"(world.env["A B"]: expected text)"},
      {R"({"steps": [], "world": {"costs": {"tick": {"least": 2, "typical": 1, "most": 3}}}})", "least <= typical"},
      {R"({"steps": [], "expect": {"before": [["a"]]}})", "expect.before[0]: expected a list of exactly 2"},
      {std::string("\xFF\xFE{\0}\0", 6), "UTF-16"},
      {std::string("{\"steps\": []}\0x", 15), "NUL"},
      {"{\"description\": \"caf\xE9\"}", "not valid UTF-8"},
      {std::string(1'000'000, '['), "nested more than"},
      {std::string(33 << 20, ' '), "limit of 32 MiB"},
  };
  for (const auto& [text, cause] : cases) CHECK(complaint(text) == Contains(cause));
}

TEST_CASE("a bad step is refused with its cause") {
  const std::pair<const char*, const char*> cases[] = {
      {R"("log")", "expected a step"},
      {R"({"text": "a"})", R"(needs "op")"},
      {R"({"op": "log"})", R"(log needs "text")"},
      {R"({"op": "block", "ms": "5"})", R"(found the text "5")"},
      {R"({"op": "block", "ms": -1})", "steps[0].ms: expected a number from 0"},
      {R"({"op": "block", "ms": 1e999})", "found inf"},
      {R"({"op": "repeat", "times": 1.5, "do": []})", "a whole number"},
      {R"({"op": "repeat", "times": 1, "as": "a b", "do": []})", "a word"},
      {R"({"op": "promise", "then": [{"op": "await"}]})", "then[0]: expected a list of steps"},
      {R"({"op": "await"})", "inside an async step"},
      {R"({"op": "async", "do": [{"op": "nextTick", "do": [{"op": "await"}]}]})", "no callback in between"},
      {R"({"op": "async", "do": [{"op": "await", "ms": 1, "id": "p"}]})", "not both"},
      {R"({"op": "return"})", "return must be inside"},
      {R"({"op": "promise", "do": [{"op": "return"}]})", "return must be inside"},
      {R"({"op": "setTimeout", "id": "poll"}, {"op": "unref", "id": "pol"})", R"(id "pol"; did you mean "poll"?)"},
      {R"({"op": "setTimeout", "id": "t"}, {"op": "clearImmediate", "id": "t"})", "the id of a setTimeout step"},
      {R"({"op": "promise", "id": "p"}, {"op": "settle", "id": "p"})", "the id of a promise step"},
      {R"({"op": "setTimeout", "id": "t"}, {"op": "promise", "id": "t"})", "already given on line 1"},
      {R"({"op": "repeat", "times": 2, "do": [{"op": "setTimeout", "id": "t{i}"}]})", "{i} is not filled in"},
  };
  for (const auto& [steps, cause] : cases) CHECK(complaint(with_steps(steps)) == Contains(cause));
}

TEST_CASE("a file with a BOM, CRLF, comments and trailing commas is read whole") {
  const Scenario scenario = load(
      "\xEF\xBB\xBF{ // why\r\n\"version\": 1, \"runtime\": [\"node10\", \"node\",], \"steps\": [],\r\n"
      R"("world": {"poolSize": 2, "cores": 3, "untilMs": 1.5, "seed": 4294967295, "files": {"a": "//,]"},
                   "costs": {"tick": 2, "output": {"least": 1, "typical": 2, "most": 3}}},
         "expect": {"stdout": ["a"], "exit": 3, "before": [["a", "b"]], "deterministic": false}, /* end */ })");
  CHECK(scenario.runtimes == Names{"node10", "node"});
  CHECK(scenario.world.pool_size == 2);
  CHECK(scenario.world.cores == 3);
  CHECK(scenario.world.until == from_ms(1.5));
  CHECK(scenario.world.seed == 4294967295);
  CHECK(scenario.world.files.at("a") == "//,]");
  CHECK(scenario.world.costs.tick.least == from_ms(2));
  CHECK(scenario.world.costs.output.most == from_ms(3));
  CHECK(scenario.expect.stdout_lines == Names{"a"});
  CHECK(scenario.expect.exit_code == 3);
  CHECK(scenario.expect.before.at(0).second == "b");
  CHECK(scenario.expect.deterministic == false);
}

TEST_CASE("the command line beats the scenario") {
  const Scenario scenario =
      load(R"({"runtime": "chrome", "steps": [], "world": {"seed": 2, "env": {"A": "1", "B": "1"}}})",
           {.runtimes = {"node18"}, .seed = 3, .env = {{"B", "2"}}});
  CHECK(scenario.runtimes == Names{"node18"});
  CHECK(scenario.world.seed == 3);
  CHECK(scenario.world.env == std::map<std::string, std::string>{{"A", "1"}, {"B", "2"}});
}

TEST_CASE("a scenario works in its own folder, and a bare program in the caller's") {
  const ScratchFolder folder;
  folder.write("cases/s.json", R"({"script": "../src/app.js"})");
  folder.write("src/app.js", "");
  const Program named = load_scenario("cases/s.json").program;
  CHECK(named.file == folder.path() / "src/app.js");
  CHECK(named.directory == folder.path() / "cases");
  CHECK(load_scenario("src/app.js").program.directory == folder.path());
  CHECK_THROWS_WITH_AS(load_scenario("src"), Contains("is a folder"), InputError);
}

TEST_CASE("a page runs in chrome, and a misspelt runtime gets a suggestion") {
  const ScratchFolder folder;
  folder.write("page.html", "");
  CHECK(load_scenario("page.html").runtimes == Names{"chrome"});
  CHECK_THROWS_WITH_AS(profile_for("Node18"), Contains("did you mean \"node18\""), InputError);
}

TEST_CASE("lowering gives plain JavaScript, and an origin for each line") {
  const LoweredSteps steps = *load(R"({"steps": [
    {"op": "repeat", "times": 1000000, "do": [
      {"op": "pool", "ms": 1.5, "do": [{"op": "throw", "message": "job {i}\u2028</script>"}]}]}]})")
                                  .program.steps;
  CHECK(steps.source == R"(const { pool } = require('loopsim:steps');
for (let i = 0; i < 1000000; i++) {
  pool(1.5, () => {
    throw new Error(`job ${i}\u2028\x3C/script>`);
  });
}
)");
  REQUIRE(std::ssize(steps.origins) == std::ranges::count(steps.source, '\n'));
  CHECK(steps.origins[0].name.empty());
  CHECK(steps.origins[3].name == "steps[0].do[0].do[0] (throw)");
  CHECK(steps.origins[3].line == 3);
  CHECK(steps.origins[3].column == 40);
  CHECK(steps.origins[4].name == "steps[0].do[0] (pool)");
}

}  // namespace
}  // namespace loopsim
