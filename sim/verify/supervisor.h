#pragma once

#include <functional>

namespace loopsim::verify {

/// Does the work in a child process whose TMPDIR is a fresh folder, and gives its exit code. However the work ends,
/// Ctrl-C included, every process that it started is gone by then, and so is the folder.
int supervise(const std::function<int()>& work);

}  // namespace loopsim::verify
