#include "sim/verify/working_copy.h"

#include <deque>

#include "sim/check/folders.h"

namespace loopsim::verify {

void fill_working_copy(const std::filesystem::path& original, const std::filesystem::path& copy) {
  namespace fs = std::filesystem;
  int entries_left = 300;
  std::uintmax_t bytes_left = 16 << 20;
  std::error_code ignored;  // What cannot be read here could not be read there.
  for (std::deque<fs::path> folders{""}; !folders.empty(); folders.pop_front()) {
    for (const fs::directory_entry& entry : fs::directory_iterator(original / folders.front(), ignored)) {
      const fs::path name = folders.front() / entry.path().filename();
      const fs::file_status status = entry.symlink_status(ignored);
      if (fs::exists(copy / name, ignored)) {
        if (fs::is_directory(copy / name, ignored)) folders.push_back(name);
        continue;
      }
      if (check::is_within(copy, entry.path())) continue;
      const bool is_copied = entries_left-- > 0 && name.filename() != "node_modules" && name.filename() != ".git";
      if (is_copied && fs::is_directory(status)) {
        fs::create_directory(copy / name, ignored);
        folders.push_back(name);
      } else if (is_copied && fs::is_regular_file(status) && entry.file_size(ignored) <= bytes_left) {
        bytes_left -= entry.file_size(ignored);
        fs::copy_file(entry.path(), copy / name, ignored);
      } else {
        fs::create_symlink(entry.path(), copy / name, ignored);
      }
    }
  }
}

}  // namespace loopsim::verify
