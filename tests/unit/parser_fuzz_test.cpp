// Damages real inputs at random. A parser must refuse the result with its place, or read it whole.
// LOOPSIM_FUZZ_ROUNDS and LOOPSIM_FUZZ_SEED make a longer or another run.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <random>

#include "sim/check/golden.h"
#include "sim/core/text.h"
#include "sim/explore/schedule.h"
#include "sim/run/simulator.h"
#include "sim/scenario/files.h"
#include "sim/scenario/json.h"
#include "tests/unit/scratch_folder.h"

namespace loopsim {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

unsigned long setting(const char* name, unsigned long usual) {
  const char* value = std::getenv(name);
  return value != nullptr ? std::stoul(value) : usual;
}

unsigned long rounds() { return setting("LOOPSIM_FUZZ_ROUNDS", 1500); }

std::vector<std::string> samples_in(const char* folder) {
  std::vector<std::string> samples;
  for (const auto& entry : fs::recursive_directory_iterator(fs::path(LOOPSIM_SOURCE_DIR) / folder)) {
    if (entry.is_regular_file()) samples.push_back(scenario::read_file(entry.path(), 1).substr(0, 4096));
  }
  std::ranges::sort(samples);
  return samples;
}

class Mutator {
 public:
  explicit Mutator(std::vector<std::string> samples) : samples_(std::move(samples)) {}

  std::string next() {
    std::string text = pick(samples_);
    do damage(text);
    while (below(3) == 0);
    return text;
  }

 private:
  std::size_t below(std::size_t bound) { return random_() % bound; }
  template <class List>
  const List::value_type& pick(const List& list) {
    return list[below(list.size())];
  }

  /// The start and length of the first stretch that begins with one of `first`, from some place on, and runs until one
  /// of `after`.
  std::pair<std::size_t, std::size_t> stretch(std::string_view text, std::string_view first, std::string_view after) {
    const std::size_t start = std::min(text.find_first_of(first, below(text.size() + 1)), text.size());
    return {start, std::min(text.find_first_of(after, start + 1), text.size()) - start};
  }

  /// Most damage keeps the syntax, so as to reach what lies behind it.
  void damage(std::string& text) {
    static constexpr std::array numbers{
        "0",    "-1", "0.5", "1e12", "1e-320", "1e400", "4294967296", "99999999999999999999",
        "null", "[]", "{}",  "\"\"", "true",   "nan",   "-0"};
    static constexpr std::array oddities{"\0"sv,      "\xFF"sv, "\r"sv,   "\n"sv,   "\uFEFF"sv,    "\\u2028"sv,
                                         "\\ud800"sv, "\\n"sv,  "\\\""sv, "\\\\"sv, "/*"sv,        "//"sv,
                                         "{i}"sv,     "${"sv,   "`"sv,    "'"sv,    "</script>"sv, "字"sv};
    const auto splice = [&](std::string_view first, std::string_view after) {
      const std::string& donor = pick(samples_);
      const auto [from, length] = stretch(donor, first, after);
      const auto [at, replaced] = stretch(text, first, after);
      text.replace(at, replaced, donor, from, length);
    };
    const std::size_t anywhere = below(text.size() + 1);
    switch (below(9)) {
      case 0: text.erase(anywhere, below(2) == 0 ? below(8) : std::string::npos); break;
      case 1: text.insert(anywhere, 1, static_cast<char>(below(256))); break;
      case 2:
      case 3: text.insert(anywhere, pick(oddities)); break;
      case 4:
      case 5: {
        const auto [at, length] = stretch(text, "0123456789", ",} \n.-j");
        text.replace(at, length, pick(numbers));
        break;
      }
      case 6: splice("\n", "\n"); break;
      case 7: splice(":", ",}"); break;
      default: splice("{-", "}-"); break;
    }
  }

  std::vector<std::string> samples_;
  std::mt19937_64 random_{setting("LOOPSIM_FUZZ_SEED", 1)};
};

/// Runs the property on each mutant. It throws InputError for one that is refused, and `is_clear` judges the message.
void fuzz(std::vector<std::string> samples, auto property, auto is_clear) {
  Mutator mutator(std::move(samples));
  unsigned long refused = 0;
  for (unsigned long round = 0; round < rounds(); ++round) {
    const std::string text = mutator.next();
    INFO(printable(text));
    try {
      property(text);
    } catch (const InputError& error) {
      ++refused;
      REQUIRE_MESSAGE(is_clear(std::string_view(error.what()), text), std::string(error.what()));
    }
  }
  // Both kinds must be common, or the test shows little.
  CHECK(refused > rounds() / 20);
  CHECK(refused < rounds() - rounds() / 20);
}

/// For a file named "f" or "f.json".
bool names_a_line_of(std::string_view message, std::string_view text) {
  if (!message.starts_with("f:") && !message.starts_with("f.json:")) return false;
  const long line = std::strtol(message.data() + message.find(':') + 1, nullptr, 10);
  return line >= 1 && line <= std::ranges::count(text, '\n') + 1;
}

nlohmann::json as_library_value(const scenario::Json& json) {
  using enum scenario::Json::Type;
  if (json.type == string) return json.string;
  if (json.type == number) return json.number;
  if (json.type == boolean) return json.boolean;
  if (json.type != array && json.type != object) return nullptr;
  nlohmann::json value = json.type == array ? nlohmann::json::array() : nlohmann::json::object();
  for (const scenario::Json& child : json.children) {
    (json.type == array ? value.emplace_back() : value[child.key]) = as_library_value(child);
  }
  return value;
}

TEST_CASE("fuzz: JSON is refused at a line, or read as another parser reads it") {
  const auto agrees = [](const std::string& text) {
    const nlohmann::json ours = as_library_value(scenario::parse_json(text, "f"));
    const auto theirs = nlohmann::json::parse(text, nullptr, /*allow_exceptions=*/false, /*ignore_comments=*/true);
    // Trailing commas are ours alone.
    if (!theirs.is_discarded()) REQUIRE(ours == theirs);
  };
  fuzz(samples_in("scenarios"), agrees, names_a_line_of);
}

TEST_CASE("fuzz: a scenario is refused at a line, or becomes a program that compiles and runs") {
  const ScratchFolder folder;
  Simulator simulator({.callbacks = 300, .steps = 20'000'000, .cpu_seconds = 4});
  const auto runs = [&](const std::string& text) {
    folder.write("f.json", text);
    const Scenario scenario = load_scenario("f.json");
    CapturedOutput output;
    const Outcome outcome =
        simulator.run({scenario.program, scenario.world, profile_for(scenario.runtimes.front()), output});
    REQUIRE_MESSAGE(!outcome.message.contains("internal error"), outcome.message);
    // A selector may be malformed, but never the program.
    REQUIRE_MESSAGE((!output.err.contains("SyntaxError") || output.err.contains("selector")), output.err);
  };
  fuzz(samples_in("scenarios"), runs, names_a_line_of);
}

TEST_CASE("fuzz: a golden is refused at a line, or comes back from being written") {
  const auto comes_back = [](const std::string& text) {
    const check::Golden golden = check::parse_golden(text, "f");
    check::Golden again;
    REQUIRE_NOTHROW(again = check::parse_golden(check::format_golden(golden), "f"));
    REQUIRE((again == golden));
  };
  fuzz(samples_in("golden"), comes_back, names_a_line_of);
}

TEST_CASE("fuzz: a schedule is refused by its flag, or comes back from being written") {
  const auto comes_back = [](const std::string& text) {
    const explore::Schedule schedule = explore::parse_token(text);
    explore::Schedule again;
    REQUIRE_NOTHROW(again = explore::parse_token(explore::format_token(schedule)));
    REQUIRE((again == schedule));
  };
  const auto names_the_flag = [](std::string_view message, std::string_view) {
    return message.starts_with("--schedule ");
  };
  fuzz({"s1j5", "s4294967295j0.000001", "s7j25-0.1-4.2-9f3c", "s0j1000-3.1-70.12-4000000000.1-0000"}, comes_back,
       names_the_flag);
}

}  // namespace
}  // namespace loopsim
