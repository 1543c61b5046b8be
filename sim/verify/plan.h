#pragma once

#include "sim/verify/binaries.h"
#include "sim/verify/verify.h"

namespace loopsim::verify {

/// One file to hold against one binary.
struct Pairing {
  std::filesystem::path file;
  Binary binary;
  const RuntimeProfile* profile = nullptr;  ///< Null if the file is for none of the binaries.
};

/// Throws InputError.
std::vector<Pairing> pair_files_with_binaries(const Options& options);

}  // namespace loopsim::verify
