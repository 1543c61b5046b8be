// What the module loader asks of files.

#include "sim/core/text.h"
#include "sim/js/native.h"
#include "sim/node/node_realm.h"
#include "sim/threads/thread.h"

namespace loopsim::node {
namespace {

using js::native;

FileSystem& files_of(NodeRealm& realm) {
  // Towards the limit: a look at the disk takes real time.
  constexpr std::uint64_t steps = 10'000;
  realm.meter().count(steps);
  // To wait for other loops at each look would multiply a search, for the sake of programs that rewrite their code.
  if (realm.thread.is_alone()) realm.backend->catch_up();
  return *realm.files;
}

std::optional<std::string> if_found(FileSystem::Result<std::string> text) {
  return text ? std::optional(std::move(*text)) : std::nullopt;
}

std::optional<std::string_view> kind(NodeRealm& realm, const std::string& path) {
  const auto status = files_of(realm).status(path);
  if (!status) return std::nullopt;
  return kind_of(*status) == FileKind::directory ? "directory" : "file";
}

std::optional<std::string> read_text(NodeRealm& realm, const std::string& path) {
  auto text = if_found(files_of(realm).read_file(path));
  if (text && is_utf16(*text)) realm.hint(path + " is UTF-16, which Node does not read; save it as UTF-8");
  return text;
}

auto real_path(NodeRealm& realm, const std::string& path) { return if_found(files_of(realm).real_path(path)); }

}  // namespace

js::Binding files_binding() {
  static constexpr auto natives = std::to_array<js::Native>({
      {"kind", native<kind>},
      {"readText", native<read_text>},
      {"realPath", native<real_path>},
  });
  return natives;
}

}  // namespace loopsim::node
