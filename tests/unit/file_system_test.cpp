#include "sim/io/files/file_system.h"

#include <doctest/doctest.h>
#include <fcntl.h>
#include <unistd.h>
#include <uv.h>

#include "sim/core/world.h"
#include "tests/unit/scratch_folder.h"

namespace loopsim {
namespace {

using enum std::errc;
using namespace std::chrono_literals;
using namespace std::string_literals;
using Entries = std::vector<DirectoryEntry>;

template <class T>
std::errc error_of(const FileSystem::Result<T>& result) {
  return result.error_or(std::errc{});
}

template <IoMode mode>
struct Setting {
  Setting() {
    folder.write("file", "on disk");
    folder.write("folder/inner", "below");
  }

  static World world() {
    World world;
    world.io = mode;
    return world;
  }

  [[nodiscard]] std::string text(const std::string& path) const {
    return files->read_file(path).value_or("unreadable");
  }

  ScratchFolder folder;
  std::unique_ptr<FileSystem> files = FileSystem::create(world(), folder.path(), [] { return FileTime(1000h); });
};
using Virtual = Setting<IoMode::simulated>;
using Real = Setting<IoMode::real>;

TEST_CASE_TEMPLATE("a file system's descriptors keep a position and an access mode", Kind, Virtual, Real) {
  const Kind setting;
  FileSystem& files = *setting.files;
  const int file = files.open("file", O_RDWR, 0).value();
  std::string bytes(3, '.');
  CHECK(files.read(file, bytes, {}) == 3U);
  CHECK(bytes == "on ");
  CHECK(files.write(file, "DI"s, {}) == 2U);
  CHECK(files.write(file, "!"s, 8) == 1U);
  CHECK(setting.text("file") == "on DIsk\0!"s);
  CHECK(files.truncate(file, 2));
  CHECK(files.read(file, bytes, {}) == 0U);

  const int log = files.open("file", O_WRONLY | O_APPEND, 0).value();
  CHECK(files.write(log, "ce"s, 0) == 2U);
  CHECK(setting.text("file") == "once");
  CHECK(error_of(files.read(log, bytes, {})) == bad_file_descriptor);
  CHECK(files.sync(log));
  CHECK(files.close(log));
  CHECK(error_of(files.close(log)) == bad_file_descriptor);

  CHECK(files.unlink("file"));
  CHECK(files.status(file)->links == 0);
  CHECK(files.read(file, bytes, 1) == 3U);
  CHECK(bytes == "nce");
}

TEST_CASE_TEMPLATE("a file system fails as Linux does", Kind, Virtual, Real) {
  const Kind setting;
  FileSystem& files = *setting.files;
  CHECK(error_of(files.open("", O_RDONLY, 0)) == no_such_file_or_directory);
  CHECK(error_of(files.open("file", O_CREAT | O_EXCL, 0600)) == file_exists);
  CHECK(error_of(files.open("folder", O_WRONLY, 0)) == is_a_directory);
  CHECK(error_of(files.read_file("folder")) == is_a_directory);
  CHECK(error_of(files.status("file/")) == not_a_directory);
  CHECK(error_of(files.status(std::string(256, 'x'))) == filename_too_long);
  CHECK(error_of(files.access("file", X_OK)) == permission_denied);
  CHECK(error_of(files.make_directory("missing/new", 0777)) == no_such_file_or_directory);
  CHECK(error_of(files.remove_directory("folder")) == directory_not_empty);
  CHECK(error_of(files.remove_directory("folder/.")) == invalid_argument);
  CHECK(error_of(files.unlink("folder")) == is_a_directory);
  CHECK(error_of(files.rename("folder", "folder/deeper")) == invalid_argument);
  CHECK(error_of(files.rename("folder", "file")) == not_a_directory);
  CHECK(error_of(files.link("folder", "other")) == operation_not_permitted);
  CHECK(error_of(files.read_link("file")) == invalid_argument);
  CHECK(error_of(files.copy("file", "folder/inner", UV_FS_COPYFILE_EXCL)) == file_exists);
  CHECK(files.symlink("loop", "loop"));
  CHECK(error_of(files.status("loop")) == too_many_symbolic_link_levels);
}

TEST_CASE_TEMPLATE("a file system moves, links and lists", Kind, Virtual, Real) {
  const Kind setting;
  FileSystem& files = *setting.files;
  CHECK(files.rename("folder", "moved"));
  CHECK(files.make_directory("folder", 0777));
  CHECK(files.symlink("../moved", "folder/link"));
  CHECK(files.link("file", "moved/hard"));
  CHECK(files.copy("folder/link/inner", "file", 0));
  CHECK(setting.text("moved/hard") == "below");
  CHECK(files.real_path("folder/link/../file") == (setting.folder.path() / "file").native());
  CHECK(kind_of(files.status(FileSystem::Link{"folder/link"}).value()) == FileKind::link);
  CHECK(files.list_tree("folder") ==
        Entries{{"link", FileKind::link}, {"link/hard", FileKind::file}, {"link/inner", FileKind::file}});

  CHECK(files.set_mode("file", 0600));
  CHECK(files.set_times("file", 1, 2.5));
  CHECK(files.set_owner("file", FileSystem::same_id, FileSystem::same_id));
  CHECK(files.status("moved/hard")->mode == 0100600);
  CHECK((files.status("moved/hard")->modified == 2500ms));

  const std::string made = files.make_temporary_directory("folder/t-").value();
  CHECK(made.size() == "folder/t-XXXXXX"s.size());
  CHECK(files.remove_directory(made));
}

TEST_CASE("the virtual file system lays the world's files over the disk, and leaves the disk alone") {
  const Real disk;
  World world;
  world.files = {{"file", "from the world"}, {"./folder/new/deep", "deep"}};
  const auto files = FileSystem::create(world, disk.folder.path(), [] { return FileTime(1000h); });
  CHECK(files->read_file("file") == "from the world");
  CHECK(files->list("folder") == Entries{{"inner", FileKind::file}, {"new", FileKind::directory}});
  CHECK(files->copy("folder/new/deep", "folder/inner", 0));
  CHECK((files->status("folder/inner")->modified == 1000h));
  CHECK(files->rename("folder", "moved"));
  CHECK(files->unlink("file"));
  CHECK(files->list(".") == Entries{{"moved", FileKind::directory}});
  CHECK(disk.text("file") == "on disk");
  CHECK(disk.text("folder/inner") == "below");
  CHECK(disk.files->list_tree(".")->size() == 3);
}

}  // namespace
}  // namespace loopsim
