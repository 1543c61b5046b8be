#include "sim/run/snapshots.h"

#include <fstream>
#include <ranges>

#include "sim/js/code_cache.h"
#include "sim/js/library.h"
#include "sim/js/snapshot.h"
#include "sim/node/node_realm.h"
#include "sim/threads/crew.h"
#include "sim/threads/group.h"
#include "sim/web/web_realm.h"

namespace loopsim {
namespace {

struct SnapshotPlan {
  std::string_view runtime;
  /// The program's text must have one of these, if there are any.
  std::vector<std::string_view> signs;
  /// The library's files to hold besides those that every run loads. Restoring takes time for each, used or not.
  std::string units;
};

/// The first that fits is taken.
const std::vector<SnapshotPlan>& snapshot_plans() {
  static const std::string for_a_page =
      "internal/entry internal/scripts page/downloads page/parser page/scripts dom/reflection dom/wrappers";
  static const std::vector<SnapshotPlan> plans = {
      {"node", {"fs'", "fs\"", "fs/promises"}, "internal/inspect fs fs/promises"},
      {"node", {}, "internal/inspect"},
      {"chrome",
       {"document", "src="},
       for_a_page + " dom/common_interfaces dom/selectors dom/surface/tags dom/activation"},
      {"chrome", {}, for_a_page},
  };
  return plans;
}

js::Snapshot snapshot_of(std::span<const char> bytes) {
  return {js::list_natives({&node::NodeRealm::bindings(), &web::WebRealm::bindings()}),
          {bytes.data(), static_cast<int>(bytes.size())}};
}

js::Snapshot saved_snapshot(std::size_t plan) {
  const std::size_t first = plan * (1 + js::builtin_sources().size());
  js::Snapshot snapshot = snapshot_of(snapshot_bytes(first));
  snapshot.code = [first](std::size_t unit) {
    const std::span<const char> bytes = snapshot_bytes(first + 1 + unit);
    return std::span(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
  };
  return snapshot;
}

std::string opening_of(const Program& program) {
  constexpr std::size_t size = 4096;
  if (program.steps) return program.steps->source.substr(0, size);
  if (program.piped) return program.piped->substr(0, size);
  if (std::error_code error; !is_regular_file(program.file, error)) return {};  // A pipe can be read only once.
  std::string text(size, '\0');
  text.resize(std::ifstream(program.file).read(text.data(), size).gcount());
  return text;
}

bool fits(const SnapshotPlan& plan, const RunRequest& request) {
  const RuntimeProfile* profile = find_runtime(plan.runtime);
  if (profile->is_browser() ? !request.profile.is_browser() : profile != &request.profile) return false;
  if (plan.signs.empty()) return true;
  const std::string opening = opening_of(request.program);
  return std::ranges::any_of(plan.signs, [&](std::string_view sign) { return opening.contains(sign); });
}

std::string make_snapshot(const SnapshotPlan& plan) {
  const Limits limits;
  const js::Snapshot to_be_made = snapshot_of({});
  js::Engine engine(limits.memory_mb << 20, to_be_made);
  {
    const v8::HandleScope handle_scope(engine.isolate());
    const Program program;
    const World world;
    CapturedOutput output;
    Clock clock;
    threads::Crew crew;
    threads::Group group(clock, world, crew);
    RunRequest request{program, world, *find_runtime(plan.runtime), output};
    request.thread = &group.main();
    const auto units = plan.units | std::views::split(' ') | std::ranges::to<std::vector<std::string>>();
    if (request.profile.is_browser()) {
      web::WebRealm(engine, clock, request, limits).save_library(units);
    } else {
      node::NodeRealm(engine, clock, request, limits).save_library(units);
    }
  }
  return engine.finish_snapshot();
}

void add_code_caches(const std::string& heap, std::vector<std::string>& parts) {
  const js::Snapshot snapshot = snapshot_of(heap);
  const js::Engine engine(Limits().memory_mb << 20, snapshot);
  const v8::Isolate::Scope isolate_scope(engine.isolate());
  const v8::HandleScope handle_scope(engine.isolate());
  const v8::Context::Scope context(v8::Context::New(engine.isolate()));
  for (const js::BuiltinSource& unit : js::builtin_sources()) parts.push_back(make_code_cache(engine.isolate(), unit));
}

}  // namespace

const js::Snapshot& snapshot_for(const RunRequest& request) {
  static const auto saved = std::views::iota(0UZ, snapshot_plans().size()) | std::views::transform(saved_snapshot) |
                            std::ranges::to<std::vector>();
  for (std::size_t index = 0; index < saved.size(); ++index) {
    if (fits(snapshot_plans()[index], request)) return saved[index];
  }
  return js::Snapshot::none();
}

std::vector<std::string> make_snapshots() {
  std::vector<std::string> parts;
  for (const SnapshotPlan& plan : snapshot_plans()) {
    const std::string heap = make_snapshot(plan);
    parts.push_back(heap);
    add_code_caches(heap, parts);
  }
  return parts;
}

}  // namespace loopsim
