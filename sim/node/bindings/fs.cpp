// The system calls behind `fs`. Each takes a slot first, and is a pool job if that is a number.

#include <uv.h>

#include <algorithm>

#include "sim/io/files/copy_tree.h"
#include "sim/js/native.h"
#include "sim/node/pool_job.h"

namespace loopsim::node {
namespace {

using js::native;
using js::to_js;
using js::Value;
using Path = const std::string&;
using View = v8::Local<v8::ArrayBufferView>;

struct Bytes {
  std::string content;
};
using Numbers = std::vector<double>;
using Entries = std::vector<DirectoryEntry>;
/// A failure is a negative number.
using Reply = std::variant<double, std::string, Bytes, Numbers, Entries>;

double negated(std::errc error) { return -static_cast<int>(error); }

template <class T>
Reply reply(FileSystem::Result<T> result) {
  if (!result) return negated(result.error());
  if constexpr (std::is_void_v<T>) {
    return 0.0;
  } else if constexpr (std::is_arithmetic_v<T>) {
    return static_cast<double>(*result);
  } else {
    return std::move(*result);
  }
}

Value convert(NodeRealm& realm, const Reply& reply) {
  v8::Isolate* isolate = realm.isolate();
  if (const auto* number = std::get_if<double>(&reply)) return to_js(isolate, *number);
  if (const auto* text = std::get_if<std::string>(&reply)) return to_js(isolate, *text);
  if (const auto* numbers = std::get_if<Numbers>(&reply)) return to_js(isolate, *numbers);
  if (const auto* bytes = std::get_if<Bytes>(&reply)) return realm.buffer_of(bytes->content);
  std::vector<std::vector<Value>> rows;
  for (const auto& [name, kind] : std::get<Entries>(reply)) {
    rows.push_back({to_js(isolate, name), to_js(isolate, static_cast<int>(kind))});
  }
  return to_js(isolate, rows);
}

/// `more` is what the call costs beyond any file operation.
Value request(NodeRealm& realm, Value slot, std::function<Reply(FileSystem&)> work, const Cost& more = {}) {
  // Towards the limit, so that a program which does little else still reaches it in seconds.
  constexpr std::uint64_t steps = 2000;
  realm.meter().count(steps + more.typical.count());
  const Cost& base = realm.world().costs.file_operation;
  if (slot->IsNumber()) {
    queue_job(
        realm, js::from_js<std::uint32_t>(realm.isolate(), slot), JobKind::file, base + more,
        [&files = *realm.files, work = std::move(work)] { return work(files); }, convert);
    return v8::Undefined(realm.isolate());
  }
  realm.backend->catch_up();
  realm.meter().note_clock_read();  // A loop may be waiting for a job to change the file.
  const Reply answer = work(*realm.files);
  realm.clock().spend(Cost{base.least, base.least, base.typical} + more);  // No thread has to wake.
  return convert(realm, answer);
}

Cost moving(NodeRealm& realm, std::size_t bytes) {
  return realm.world().costs.file_megabyte * (static_cast<double>(bytes) / (1U << 20U));
}

/// The cost of reading up to `most` bytes of the file, as it is now.
Cost reading(NodeRealm& realm, const FileSystem::Target& target, std::size_t most = SIZE_MAX) {
  if (realm.clock().is_real()) return {};
  return moving(realm, std::min(most, realm.files->status(target).value_or(FileStatus{}).size));
}

/// A view's memory, which a job uses when it runs: a program that reuses a buffer too early sees that, as for real.
class Memory {
 public:
  explicit Memory(View view)
      : store_(view->Buffer()->GetBackingStore()), start_(view->ByteOffset()), size_(view->ByteLength()) {}

  [[nodiscard]] std::span<char> bytes() const {
    if (start_ + size_ > store_->ByteLength()) return {};  // It has been shrunk.
    return {static_cast<char*>(store_->Data()) + start_, size_};
  }

 private:
  std::shared_ptr<v8::BackingStore> store_;
  std::size_t start_;
  std::size_t size_;
};

FileSystem::Target target_of(NodeRealm& realm, Value target, bool follow) {
  if (target->IsNumber()) return js::from_js<int>(realm.isolate(), target);
  auto path = js::from_js<std::string>(realm.isolate(), target);
  return follow ? FileSystem::Target(std::move(path)) : FileSystem::Link{std::move(path)};
}

FileSystem::Position position_of(double position) {
  constexpr double furthest = 0x1p62;
  return position >= 0 ? FileSystem::Position(std::min(position, furthest)) : std::nullopt;
}

/// For a call whose arguments need no converting.
template <auto method, class... Args>
Value plain(NodeRealm& realm, Value slot, Args... args) {
  return request(realm, slot,
                 [... args = std::move(args)](FileSystem& files) { return reply((files.*method)(args...)); });
}

Value read(NodeRealm& realm, Value slot, int file, View view, double position) {
  const auto work = [=, memory = Memory(view)](FileSystem& files) {
    return reply(files.read(file, memory.bytes(), position_of(position)));
  };
  return request(realm, slot, work, reading(realm, file, view->ByteLength()));
}

Value write(NodeRealm& realm, Value slot, int file, View view, double position) {
  const auto work = [=, memory = Memory(view)](FileSystem& files) {
    return reply(files.write(file, memory.bytes(), position_of(position)));
  };
  return request(realm, slot, work, moving(realm, view->ByteLength()));
}

void print_to_descriptor(NodeRealm& realm, std::uint32_t slot, int file, View view) {
  realm.pooled_output.expect();
  const auto work = [&output = realm.pooled_output, file, memory = Memory(view)] {
    const std::span<char> bytes = memory.bytes();
    output.add(file == 1 ? Stream::out : Stream::err, {bytes.begin(), bytes.end()});
    return bytes.size();
  };
  queue_job(realm, slot, JobKind::file, realm.world().costs.file_operation, work,
            [](NodeRealm& same_realm, std::size_t count) {
              same_realm.print_pooled_output();
              return count;
            });
}

Value sync(NodeRealm& realm, Value slot, int file) {
  const auto work = [file](FileSystem& files) { return reply(files.sync(file)); };
  return request(realm, slot, work, realm.world().costs.file_flush);
}

Numbers fields_of(const FileStatus& status) {
  Numbers fields;
  for (const std::uint64_t field :
       {status.device, status.mode, status.links, status.user, status.group, status.special_device, status.block_size,
        status.inode, status.size, status.blocks}) {
    fields.push_back(static_cast<double>(field));
  }
  for (const FileTime time : {status.accessed, status.modified, status.changed, status.born}) {
    const auto seconds = std::chrono::floor<std::chrono::seconds>(time);
    fields.push_back(static_cast<double>(seconds.count()));
    fields.push_back(static_cast<double>((time - seconds).count()));
  }
  return fields;
}

Value status(NodeRealm& realm, Value slot, Value target, bool follow) {
  return request(realm, slot, [found = target_of(realm, target, follow)](FileSystem& files) {
    return reply(files.status(found).transform(fields_of));
  });
}

template <auto method, class... Args>
Value change(NodeRealm& realm, Value slot, Value target, bool follow, Args... args) {
  return plain<method>(realm, slot, target_of(realm, target, follow), args...);
}

Value copy(NodeRealm& realm, Value slot, Path from, Path to, int flags) {
  const auto work = [=](FileSystem& files) { return reply(files.copy(from, to, flags)); };
  return request(realm, slot, work, reading(realm, from));
}

/// What copying each thing in a directory would cost.
Cost copying_entries(NodeRealm& realm, Path directory) {
  Cost sum{};
  if (realm.clock().is_real()) return sum;
  for (const auto& [name, kind] : realm.files->list(directory).value_or(Entries())) {
    const std::string path = (directory + '/').append(name);
    sum = sum + realm.world().costs.file_operation +
          (kind == FileKind::directory ? copying_entries(realm, path) : reading(realm, FileSystem::Link{path}));
  }
  return sum;
}

Value copy_directory(NodeRealm& realm, Value slot, Path from, Path to, int flags, bool keeps_times, bool keeps_links) {
  const TreeCopy how{flags, keeps_times, keeps_links, realm.program.directory};
  const auto work = [=](FileSystem& files) { return reply(copy_tree(files, from, to, how)); };
  return request(realm, slot, work, copying_entries(realm, from));
}

Value read_whole(NodeRealm& realm, Value slot, Path path, int flags, std::size_t most) {
  const auto work = [=](FileSystem& files) -> Reply {
    const auto file = files.open(path, flags, 0666);
    if (!file) return reply(file);
    const FileStatus found = files.status(*file).value_or(FileStatus{});
    if (kind_of(found) == FileKind::file && found.size > most) {
      return Numbers{static_cast<double>(*file), static_cast<double>(found.size)};
    }
    auto content = files.read_to_end(*file);
    std::ignore = files.close(*file);
    return content ? Reply(Bytes{std::move(*content)}) : Numbers{negated(content.error())};
  };
  return request(realm, slot, work, reading(realm, path, most));
}

Value write_whole(NodeRealm& realm, Value slot, Path path, int flags, int mode, View view) {
  const auto work = [=, memory = Memory(view)](FileSystem& files) -> Reply {
    const auto file = files.open(path, flags, mode);
    if (!file) return reply(file);
    const auto written = files.write_all(*file, memory.bytes());
    std::ignore = files.close(*file);
    return Numbers{written ? 0 : negated(written.error())};
  };
  return request(realm, slot, work, moving(realm, view->ByteLength()));
}

Value idle(NodeRealm& realm, Value slot) {
  return request(realm, slot, [](FileSystem&) { return 0.0; });
}

std::vector<std::string> describe_error(NodeRealm&, int error) {
  std::array<char, 128> code{};
  std::array<char, 128> text{};
  return {uv_err_name_r(error, code.data(), code.size()), uv_strerror_r(error, text.data(), text.size())};
}

}  // namespace

js::Binding fs_binding() {
  using Files = FileSystem;
  using std::string;
  static constexpr auto natives = std::to_array<js::Native>({
      {"open", native<plain<&Files::open, string, int, int>>},
      {"close", native<plain<&Files::close, int>>},
      {"read", native<read>},
      {"write", native<write>},
      {"print", native<print_to_descriptor>},
      {"truncate", native<plain<&Files::truncate, int, std::uint64_t>>},
      {"sync", native<sync>},
      {"status", native<status>},
      {"access", native<plain<&Files::access, string, int>>},
      {"setMode", native<change<&Files::set_mode, int>>},
      {"setOwner", native<change<&Files::set_owner, std::uint32_t, std::uint32_t>>},
      {"setTimes", native<change<&Files::set_times, double, double>>},
      {"makeDirectory", native<plain<&Files::make_directory, string, int>>},
      {"makeTemporaryDirectory", native<plain<&Files::make_temporary_directory, string>>},
      {"removeDirectory", native<plain<&Files::remove_directory, string>>},
      {"list", native<plain<&Files::list, string>>},
      {"listTree", native<plain<&Files::list_tree, string>>},
      {"unlink", native<plain<&Files::unlink, string>>},
      {"rename", native<plain<&Files::rename, string, string>>},
      {"link", native<plain<&Files::link, string, string>>},
      {"symlink", native<plain<&Files::symlink, string, string>>},
      {"readLink", native<plain<&Files::read_link, string>>},
      {"realPath", native<plain<&Files::real_path, string>>},
      {"copy", native<copy>},
      {"copyDirectory", native<copy_directory>},
      {"readWhole", native<read_whole>},
      {"writeWhole", native<write_whole>},
      {"idle", native<idle>},
      {"describeError", native<describe_error>},
  });
  return natives;
}

}  // namespace loopsim::node
