#include "sim/check/golden.h"

#include <doctest/doctest.h>

#include <random>
#include <set>

#include "sim/check/folders.h"
#include "sim/check/golden_store.h"
#include "sim/core/text.h"
#include "tests/unit/scratch_folder.h"

namespace loopsim::check {
namespace {

using doctest::Contains;
using namespace std::string_view_literals;

std::string awkward_bytes(std::mt19937& random) {
  static constexpr std::array pieces{
      "\n"sv,          "\r"sv,    " "sv,         "\t"sv,      "\\"sv,       "\\x0D"sv,   "\0"sv,
      "\x1B[1m"sv,     "\xFF"sv,  "\xE5\xAD"sv,  "字"sv,      "😀"sv,       "\uFEFF"sv,  "| "sv,
      "exit 0"sv,      "order"sv, "runtime x"sv, "/home/a"sv, "\\{root}"sv, "file://"sv, "no final newline"sv,
      "\xED\xA0\x80"sv};
  std::string bytes;
  for (auto count = random() % 12; count > 0; --count) bytes += pieces.at(random() % pieces.size());
  return bytes;
}

std::string unescaped(std::string_view text) {
  std::string bytes;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool escape = text[at] == '\\';
    if (escape) ++at;
    if (!escape || text[at] == '\\') {
      bytes += text[at];
    } else {
      bytes += static_cast<char>(std::stoi(std::string(text.substr(at + 1, 2)), nullptr, 16));
      at += 2;
    }
  }
  return bytes;
}

std::string as_windows_saves_it(std::string_view text) {
  std::string converted = "\xEF\xBB\xBF";
  for (const std::string_view line : lines_of(text)) converted.append(without_newline(line)).append("\r\n");
  return converted;
}

TEST_CASE("a golden is plain to read") {
  const Golden golden{{"node24", {{{escaped("a\n\nb \n"), 0}, {escaped("b\r"), 3}}, Coverage{}}},
                      {"node10", {{{"", 0, true}}}}};
  CHECK(format_golden(golden) == R"(loopsim golden 2

runtime node10
order
stopped at until
exit 0

runtime node24
search all
order
| a
|
| b\x20
exit 0
order
| b\x0D
no final newline
exit 3
)");
  CHECK(parse_golden(format_golden(golden), "g") == golden);
}

TEST_CASE("any bytes come back from a golden, also after CRLF conversion") {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): a failure must be repeatable.
  const Folders folders("/home/a", "/home/a");
  for (int round = 0; round < 3000; ++round) {
    const std::string bytes = awkward_bytes(random);
    const std::string text = format_golden({{"node24", {{{folders.abbreviate(escaped(bytes)), round % 256}}}}});
    REQUIRE(printable(text) == text);
    const Order order = parse_golden(round % 2 == 0 ? text : as_windows_saves_it(text), "g").at("node24").orders.at(0);
    REQUIRE(unescaped(folders.expand(order.output)) == bytes);
    REQUIRE(order.exit_code == round % 256);
  }
}

TEST_CASE("a damaged golden is refused with its line") {
  const std::string start = "loopsim golden 1\nruntime node24\norder\n";
  CHECK_THROWS_WITH_AS(parse_golden("", "g"), Contains("g:1:"), DamagedGolden);
  CHECK_THROWS_WITH_AS(parse_golden(start + "| cut short", "g"), Contains("g:4:"), DamagedGolden);
  CHECK_THROWS_WITH_AS(parse_golden(start + "<<<<<<< ours\nexit 0", "g"), Contains("g:4:"), DamagedGolden);
  CHECK_THROWS_WITH_AS(parse_golden(start + "exit 0\nmore", "g"), Contains("g:5:"), DamagedGolden);
  CHECK_THROWS_WITH_AS(parse_golden(start + "exit 0\nruntime node24", "g"), Contains("once"), DamagedGolden);
  CHECK_THROWS_WITH_AS(parse_golden("loopsim golden 3\n", "g"), Contains("newer loopsim"), InputError);
}

TEST_CASE("folders that differ between checkouts get names") {
  const Folders here("/a/app", "/tmp/x");
  const std::string text = here.abbreviate("/a/app/m.js file:///a/app/m.js /a/apple /b/a/app /tmp/x");
  CHECK(text == R"(\{root}/m.js \{root-url}/m.js /a/apple /b/a/app \{folder})");
  CHECK(Folders("/my app", "/y").expand(text) == "/my app/m.js file:///my%20app/m.js /a/apple /b/a/app /y");
  CHECK(Folders("/", "/").abbreviate("1 / 2") == "1 / 2");
}

TEST_CASE("each source has its own golden, inside the golden folder") {
  const ScratchFolder folder;
  const GoldenStore store("golden");
  const std::set<std::filesystem::path> sources{"a.js", "a.json", "../a.js", "../../a.js", "@up/a.js", "@@up/a.js"};
  for (const auto& source : sources) {
    CHECK(is_within((folder.path() / store.golden_of(source)).lexically_normal(), folder.path() / "golden"));
    store.write(source, "text");
  }
  CHECK(store.sources() == std::vector(sources.begin(), sources.end()));
}

TEST_CASE("a write that fails says so, and leaves nothing behind") {
  const ScratchFolder folder;
  folder.write("golden/a.js.golden/in-the-way", "");
  CHECK_THROWS_WITH_AS(GoldenStore("golden").write("a.js", "text"), Contains("cannot write"), InputError);
  CHECK(std::ranges::distance(std::filesystem::directory_iterator("golden")) == 1);
}

}  // namespace
}  // namespace loopsim::check
