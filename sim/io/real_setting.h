#pragma once

#include <optional>

#include "sim/core/program.h"
#include "sim/core/world.h"
#include "sim/io/temporary_folder.h"

namespace loopsim {

/// Sets up the process for one run under real I/O, and has the program and world say so until it is destroyed:
/// `world.files` becomes a temporary working folder, and the environment is inherited. Under virtual I/O it does
/// nothing.
class RealSetting {
 public:
  /// Throws InputError.
  RealSetting(Program& program, World& world);
  RealSetting(const RealSetting&) = delete;
  RealSetting& operator=(const RealSetting&) = delete;
  ~RealSetting();

 private:
  struct Former {
    World world;
    std::filesystem::path program_directory;
    std::filesystem::path process_directory;
  };

  Program& program_;
  World& world_;
  std::optional<Former> former_;
  std::optional<TemporaryFolder> folder_;
};

}  // namespace loopsim
