#include "sim/scenario/scenario.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <expected>
#include <system_error>

#include "sim/core/error.h"
#include "sim/core/limits.h"
#include "sim/io/files/footprint.h"
#include "sim/scenario/files.h"
#include "sim/scenario/lower.h"
#include "sim/scenario/outside_world.h"
#include "sim/scenario/validate.h"
#include "sim/scenario/wording.h"

namespace loopsim {
namespace scenario {
namespace {

namespace fs = std::filesystem;

/// The file's real path, or why it cannot be run.
std::expected<fs::path, std::string> locate(const fs::path& file) {
  FootprintRecording::note(file, Footprint::Depth::content);
  std::error_code error;
  const fs::file_status status = fs::status(file, error);
  if (is_fifo(status)) return std::unexpected("is a pipe; give it as standard input, with - for the file");
  fs::path real = fs::canonical(file, error);
  if (error) return std::unexpected(error.message());
  FootprintRecording::note(real, Footprint::Depth::content);
  if (is_directory(status)) return std::unexpected("is a folder, not a file");
  if (!is_regular_file(status)) return std::unexpected("is not a regular file");
  if (fs::file_size(real, error) > max_source_mib << 20U && !error) {
    return std::unexpected(fmt::format("larger than the limit of {} MiB", max_source_mib));
  }
  return real;
}

void require_known_runtime(std::string_view name) {
  const auto names = runtime_names();
  if (!std::ranges::contains(names, name)) throw InputError(unknown_name("runtime", name, names));
}

/// Comes before validation, which would blame a newer file's new keys.
void refuse_later_version(const Place& root) {
  const auto version = root.find("version");
  if (!version || (*version)->number <= format_version) return;
  version->fail(fmt::format("format version {} needs a newer loopsim; this one reads version {}", (*version)->number,
                            format_version));
}

std::vector<std::string> strings(const Json& one_or_list) {
  if (one_or_list.type == Json::Type::string) return {one_or_list.string};
  std::vector<std::string> all;
  all.reserve(one_or_list.children.size());
  for (const Json& item : one_or_list.children) all.push_back(item.string);
  return all;
}

std::map<std::string, std::string> string_map(const Json& object) {
  std::map<std::string, std::string> all;
  for (const Json& member : object.children) all.emplace(member.key, member.string);
  return all;
}

Cost read_cost(const Place& place) {
  const auto part = [&](std::string_view key) {
    return from_ms(place->type == Json::Type::number ? place->number : place->find(key)->number);
  };
  const Cost cost{part("least"), part("typical"), part("most")};
  if (cost.least > cost.typical || cost.typical > cost.most) place.fail("expected least <= typical <= most");
  return cost;
}

World read_world(const Place& place) {
  World world;
  if (const Json* size = place->find("poolSize")) world.pool_size = static_cast<int>(size->number);
  if (const Json* cores = place->find("cores")) world.cores = static_cast<int>(cores->number);
  if (const Json* files = place->find("files")) world.files = string_map(*files);
  if (const Json* env = place->find("env")) world.env = string_map(*env);
  if (const Json* until = place->find("untilMs")) world.until = from_ms(until->number);
  if (const Json* seed = place->find("seed")) world.seed = static_cast<std::uint32_t>(seed->number);
  if (const auto routes = place.find("network")) world.network = read_routes(*routes);
  if (const auto clients = place.find("clients")) world.clients = read_clients(*clients);
  if (const Json* rate = place->find("frameRate")) world.frame_rate = rate->number;
  if (const Json* hidden = place->find("hidden")) world.hidden = hidden->boolean;
  if (const Json* input = place->find("input")) {
    for (const Json& act : input->children)
      world.input.push_back({from_ms(act.find("atMs")->number), act.find("click")->string});
    std::ranges::stable_sort(world.input, {}, &UserInput::at);
  }
  if (const Json* jitter = place->find("jitterMs")) world.jitter = from_ms(jitter->number);
  if (const auto costs = place.find("costs")) {
    for (const NamedCost& named : named_costs()) {
      if (const auto cost = costs->find(named.name)) world.costs.*named.member = read_cost(*cost);
    }
  }
  return world;
}

void read_budget(const BudgetKind& kind, const Json& given, std::vector<Budget>& budgets) {
  const std::string key(kind.key);
  const std::string figure(kind.figure);
  if (given.type == Json::Type::number)
    budgets.push_back({key, kind.is_spread ? figure + ".max" : figure, given.number});
  for (const Json& part : given.children)
    budgets.push_back({key + '.' + part.key, figure + '.' + part.key, part.number});
}

Expectations read_expectations(const Place& place) {
  Expectations expect;
  if (const Json* lines = place->find("stdout")) expect.stdout_lines = strings(*lines);
  if (const Json* code = place->find("exit")) expect.exit_code = static_cast<int>(code->number);
  if (const Json* pairs = place->find("before")) {
    for (const Json& pair : pairs->children)
      expect.before.emplace_back(pair.children[0].string, pair.children[1].string);
  }
  if (const Json* deterministic = place->find("deterministic")) expect.deterministic = deterministic->boolean;
  for (const BudgetKind& kind : budget_kinds()) {
    if (const Json* given = place->find(kind.key)) read_budget(kind, *given, expect.budgets);
  }
  return expect;
}

void read_program(const Place& root, Program& program) {
  program.directory = program.file.parent_path();
  const auto module = root.find("module");
  if (const auto steps = root.find("steps")) {
    program.steps = lower(*steps, module && (*module)->boolean ? ModuleFormat::module : ModuleFormat::commonjs);
    return;
  }
  if (module) module->fail("this is for steps; a script's extension or package.json says what it is");
  const Place script = root.at("script");
  const auto found = locate(program.directory / script->string);
  if (!found) script.fail(fmt::format("{}: {}", quote(script->string), found.error()));
  if (is_scenario(script->string)) script.fail("expected a JavaScript file, found another scenario");
  program.file = *found;
}

void read_scenario(const std::string& text, const std::string& name, Scenario& scenario) {
  const Json json = parse_json(text, name);
  const Place root(json, name);
  refuse_later_version(root);
  validate(root, scenario_shape());
  if (const Json* description = json.find("description")) scenario.description = description->string;
  if (const Json* runtime = json.find("runtime")) scenario.runtimes = strings(*runtime);
  if (const auto world = root.find("world")) scenario.world = read_world(*world);
  if (const auto expect = root.find("expect")) scenario.expect = read_expectations(*expect);
  if (const Json* search = json.find("search")) {
    scenario.search = search->type == Json::Type::number ? Coverage{static_cast<std::uint64_t>(search->number)}
                                                         : *Coverage::parse(search->string);
  }
  read_program(root, scenario.program);
}

Scenario from_file(const fs::path& file) {
  const auto found = locate(file);
  if (!found) throw InputError(fmt::format("{}: {}", file.string(), found.error()));
  Scenario loaded{.program = {.file = *found, .directory = fs::current_path()}};
  if (is_scenario(file)) read_scenario(read_file(file, max_source_mib), file, loaded);
  return loaded;
}

Scenario from_pipe(const Piped& piped) {
  Scenario loaded{.program = {.file = fs::current_path() / piped.name, .directory = fs::current_path()}};
  if (is_scenario(piped.name)) read_scenario(piped.text, piped.name, loaded);
  if (loaded.program.file.filename() == piped.name) loaded.program.piped = piped.text;
  return loaded;
}

void apply_overrides(const Overrides& overrides, Scenario& scenario) {
  std::ranges::for_each(overrides.runtimes, require_known_runtime);
  if (!overrides.runtimes.empty()) scenario.runtimes = overrides.runtimes;
  if (overrides.pool_size) scenario.world.pool_size = overrides.pool_size;
  if (overrides.until) scenario.world.until = overrides.until;
  scenario.world.io = overrides.io;
  if (overrides.jitter) scenario.world.jitter = *overrides.jitter;
  if (overrides.search) scenario.search = *overrides.search;
  if (overrides.seed) scenario.world.seed = *overrides.seed;
  for (const auto& [name, value] : overrides.env) scenario.world.env[name] = value;
}

}  // namespace
}  // namespace scenario

std::optional<Coverage> Coverage::parse(std::string_view text) {
  if (text == "all") return Coverage{};
  if (text == "default") return Coverage{0};
  std::uint64_t samples = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), samples);
  if (error != std::errc{} || end != text.end() || samples == 0 || samples > max_samples) return std::nullopt;
  return Coverage{samples};
}

std::string Coverage::text() const {
  if (!samples) return "all";
  return samples == 0 ? "default" : std::to_string(*samples);
}

Scenario load_scenario(const std::filesystem::path& file, const Overrides& overrides) {
  const scenario::Piped* piped = overrides.piped_as(file);
  Scenario loaded = piped != nullptr ? scenario::from_pipe(*piped) : scenario::from_file(file);
  if (loaded.runtimes.empty()) loaded.runtimes = {scenario::is_page(loaded.program.file) ? "chrome" : "node"};
  scenario::apply_overrides(overrides, loaded);
  return loaded;
}

const RuntimeProfile& profile_for(std::string_view runtime) {
  scenario::require_known_runtime(runtime);
  return *find_runtime(runtime);
}

}  // namespace loopsim
