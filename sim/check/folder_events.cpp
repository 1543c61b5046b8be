#include "sim/check/folder_events.h"

#include <system_error>

namespace loopsim::check {
namespace {

constexpr std::uint64_t quiet_ms = 50;  // A save is several events, and a checkout many.
constexpr std::uint64_t longest_burst_ms = 1000;
constexpr std::uint64_t polling_ms = 1000;

}  // namespace

FolderEvents::FolderEvents() {
  if (const int error = uv_loop_init(&loop_)) throw std::system_error(-error, std::generic_category(), "cannot watch");
  loop_.data = this;
  uv_timer_init(&loop_, &timer_);
}

FolderEvents::~FolderEvents() {
  uv_walk(&loop_, [](uv_handle_t* handle, void*) { uv_close(handle, nullptr); }, nullptr);
  uv_run(&loop_, UV_RUN_DEFAULT);
  uv_loop_close(&loop_);
}

void FolderEvents::watch_inside(const std::filesystem::path& folder) { folder_at(folder).wants_all = true; }

void FolderEvents::watch(const std::filesystem::path& path) {
  if (!path.has_relative_path()) return;
  const std::filesystem::path parent = path.parent_path();
  if (std::error_code missing; !folders_.contains(parent) && !is_directory(parent, missing)) return watch(parent);
  // The second is for the folder itself, which may be moved or removed.
  folder_at(parent).names.insert({path.filename(), parent.filename()});
}

FolderEvents::Folder& FolderEvents::folder_at(const std::filesystem::path& path) {
  const auto [entry, is_new] = folders_.try_emplace(path);
  Folder& folder = entry->second;
  if (!is_new) return folder;
  const auto on_event = [](uv_fs_event_t* handle, const char* name, int, int) {
    const auto& watched = *static_cast<Folder*>(handle->data);
    if (watched.wants_all || name == nullptr || watched.names.contains(name)) {
      static_cast<FolderEvents*>(handle->loop->data)->settle();
    }
  };
  uv_fs_event_init(&loop_, &folder.handle);
  folder.handle.data = &folder;
  // The system may have no watches left, or the folder may be closed to us.
  if (uv_fs_event_start(&folder.handle, on_event, path.c_str(), 0) != 0) stop_after(polling_ms);
  return folder;
}

void FolderEvents::settle() {
  if (first_event_ms_ == 0) first_event_ms_ = uv_now(&loop_);
  if (uv_now(&loop_) - first_event_ms_ < longest_burst_ms) stop_after(quiet_ms);
}

void FolderEvents::stop_after(std::uint64_t ms) {
  uv_update_time(&loop_);
  uv_timer_start(&timer_, [](uv_timer_t* timer) { uv_stop(timer->loop); }, ms, 0);
}

void FolderEvents::wait() { uv_run(&loop_, UV_RUN_DEFAULT); }

}  // namespace loopsim::check
