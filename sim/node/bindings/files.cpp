#include <algorithm>

#include "sim/js/native.h"
#include "sim/node/node_realm.h"

namespace loopsim::node {
namespace {

using js::native;
using js::to_js;

/// The converted value, or the errno as a number.
template <class T, class Convert = std::identity>
js::Value or_errno(NodeRealm& realm, const Files::Result<T>& result, Convert convert = {}) {
  if (!result) return to_js(realm.isolate(), result.error().value());
  return to_js(realm.isolate(), convert(*result));
}

std::string_view name_of(std::filesystem::file_type type) {
  using enum std::filesystem::file_type;
  switch (type) {
    case regular: return "file";
    case directory: return "directory";
    case symlink: return "link";
    case character: return "character";
    case block: return "block";
    case fifo: return "fifo";
    default: return "socket";
  }
}

// Towards the limit: a look at the disk takes real time.
const Files& files_of(NodeRealm& realm) {
  constexpr std::uint64_t steps = 10'000;
  realm.meter().count(steps);
  return realm.files;
}

js::Value status(NodeRealm& realm, const std::string& path, bool follow_links) {
  return or_errno(realm, files_of(realm).status(path, follow_links), [&](const FileStatus& found) {
    return std::vector<js::Value>{to_js(realm.isolate(), name_of(found.type)), to_js(realm.isolate(), found.size)};
  });
}

js::Value read_bytes(NodeRealm& realm, const std::string& path) {
  return or_errno(realm, files_of(realm).read(path), [&](const std::string& content) {
    const v8::MaybeLocal<v8::ArrayBuffer> made = v8::ArrayBuffer::MaybeNew(realm.isolate(), content.size());
    if (v8::Local<v8::ArrayBuffer> bytes; made.ToLocal(&bytes))
      std::ranges::copy(content, static_cast<char*>(bytes->Data()));
    return made;
  });
}

std::optional<std::string> read_text(NodeRealm& realm, const std::string& path) {
  auto content = files_of(realm).read(path);
  return content ? std::optional(std::move(*content)) : std::nullopt;
}

js::Value real_path(NodeRealm& realm, const std::string& path) {
  return or_errno(realm, files_of(realm).real_path(path));
}

js::Value list(NodeRealm& realm, const std::string& path) { return or_errno(realm, files_of(realm).list(path)); }

void charge_operations(NodeRealm& realm, int count) {
  realm.clock().advance(realm.world().costs.file_operation.least * count);
}

}  // namespace

js::Binding files_binding() {
  static constexpr auto natives = std::to_array<js::Native>({
      {"status", native<status>},
      {"readBytes", native<read_bytes>},
      {"readText", native<read_text>},
      {"realPath", native<real_path>},
      {"list", native<list>},
      {"chargeOperations", native<charge_operations>},
  });
  return natives;
}

}  // namespace loopsim::node
