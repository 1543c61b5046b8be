#include "sim/js/native.h"
#include "sim/node/node_realm.h"
#include "sim/node/workers.h"
#include "sim/threads/thread.h"

namespace loopsim::node {
namespace {

using js::native;

int major_version(NodeRealm& realm) { return realm.profile.major; }
bool has_real_io(NodeRealm& realm) { return realm.clock().is_real(); }
std::uint32_t pid(NodeRealm& realm) { return pid_of(realm, realm.thread.process()); }
bool is_main_loop(NodeRealm& realm) { return realm.thread.number() == 0; }
std::string directory(NodeRealm& realm) { return realm.program.directory; }

std::vector<std::string> arguments(NodeRealm& realm) {
  std::vector<std::string> all{realm.program.file};
  all.append_range(realm.program.arguments);
  return all;
}

std::vector<std::vector<std::string>> environment(NodeRealm& realm) {
  std::vector<std::vector<std::string>> pairs;
  for (const auto& [name, value] : realm.world().env) pairs.push_back({name, value});
  return pairs;
}

std::optional<std::vector<std::string>> steps(NodeRealm& realm) {
  const auto& lowered = realm.program.steps;
  if (!lowered) return std::nullopt;
  return {{lowered->source, lowered->format == ModuleFormat::module ? "module" : "commonjs"}};
}

std::optional<std::string> piped(NodeRealm& realm) { return realm.program.steps ? std::nullopt : realm.program.piped; }

std::size_t print(NodeRealm& realm, int fd, js::Value data) {
  std::string bytes;
  if (data->IsString()) {
    const auto text = data.As<v8::String>();
    bytes.resize(text->Utf8LengthV2(realm.isolate()));
    text->WriteUtf8V2(realm.isolate(), bytes.data(), bytes.size(), v8::String::WriteFlags::kReplaceInvalidUtf8);
  } else {
    bytes.resize(data.As<v8::ArrayBufferView>()->ByteLength());
    data.As<v8::ArrayBufferView>()->CopyContents(bytes.data(), bytes.size());
  }
  realm.print_pooled_output();
  realm.print(fd == 1 ? Stream::out : Stream::err, bytes);
  return bytes.size();
}

void end_process(NodeRealm& realm, int code) {
  realm.print_pooled_output();
  throw Halt::exit(code);
}

}  // namespace

js::Binding process_binding() {
  static constexpr auto natives = std::to_array<js::Native>({
      {"major", native<major_version>},
      {"piped", native<piped>},
      {"hasRealIo", native<has_real_io>},
      {"isMainLoop", native<is_main_loop>},
      {"pid", native<pid>},
      {"directory", native<directory>},
      {"arguments", native<arguments>},
      {"environment", native<environment>},
      {"steps", native<steps>},
      {"print", native<print>},
      {"exit", native<end_process>},
  });
  return natives;
}

}  // namespace loopsim::node
