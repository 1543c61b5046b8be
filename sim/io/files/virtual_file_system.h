#pragma once

#include "sim/io/files/file_system.h"

namespace loopsim {

/// The world's files laid over the disk, which it reads but never changes. Its calls may throw Halt.
std::unique_ptr<FileSystem> make_virtual_file_system(const World& world, const std::string& directory,
                                                     std::function<FileTime()> date);

}  // namespace loopsim
