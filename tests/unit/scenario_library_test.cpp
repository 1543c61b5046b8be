// tests/emit.test.mjs holds the library's goldens against the real Node.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include "sim/scenario/files.h"
#include "sim/scenario/scenario.h"
#include "sim/scenario/vocabulary.h"

namespace loopsim {
namespace {

namespace fs = std::filesystem;

fs::path project() { return LOOPSIM_SOURCE_DIR; }

std::vector<fs::path> library() {
  std::vector<fs::path> files;
  for (const auto& entry : fs::recursive_directory_iterator(project() / "scenarios")) {
    if (scenario::is_scenario(entry.path())) files.push_back(entry.path());
  }
  REQUIRE(!files.empty());
  return files;
}

TEST_CASE("the library describes each scenario, and shows every step") {
  std::string all;
  for (const fs::path& file : library()) {
    CHECK_MESSAGE(!load_scenario(file).description.empty(), file);
    all += scenario::read_file(file, 1);
  }
  for (const std::string_view step : scenario::step_names()) {
    CHECK_MESSAGE(all.contains(fmt::format(R"("op": "{}")", step)), step);
  }
}

}  // namespace
}  // namespace loopsim
