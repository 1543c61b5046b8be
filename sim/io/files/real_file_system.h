#pragma once

#include "sim/io/files/file_system.h"

namespace loopsim {

/// The disk itself, through libuv. Any thread may use it.
std::unique_ptr<FileSystem> make_real_file_system(const std::string& directory);

}  // namespace loopsim
