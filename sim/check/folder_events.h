#pragma once

#include <uv.h>

#include <filesystem>
#include <map>
#include <set>
#include <string>

namespace loopsim::check {

/// Wakes when something may have changed on the disk. It watches folders, never files, which editors replace.
class FolderEvents {
 public:
  FolderEvents();
  FolderEvents(const FolderEvents&) = delete;
  ~FolderEvents();

  /// Any name in the folder.
  void watch_inside(const std::filesystem::path& folder);
  /// That name, which need not exist; nor need its folder.
  void watch(const std::filesystem::path& path);

  /// Returns once there has been an event since the watches began, and things have been quiet for a moment.
  void wait();

 private:
  struct Folder {
    uv_fs_event_t handle{};
    std::set<std::string> names;
    bool wants_all = false;
  };

  Folder& folder_at(const std::filesystem::path& path);
  void settle();
  void stop_after(std::uint64_t ms);

  uv_loop_t loop_{};
  uv_timer_t timer_{};
  std::map<std::string, Folder> folders_;
  std::uint64_t first_event_ms_ = 0;
};

}  // namespace loopsim::check
