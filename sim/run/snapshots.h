#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/loop/run_request.h"

namespace loopsim {

namespace js {
struct Snapshot;
}

/// The one that starts the run soonest; the run cannot tell which it got. It lasts as long as the process.
const js::Snapshot& snapshot_for(const RunRequest& request);

/// For the build: each heap, followed by a code cache for every file of the library. Throws Halt.
std::vector<std::string> make_snapshots();

/// What `make_snapshots` gave. tools/compile/snapshot.cpp writes the definition.
std::span<const char> snapshot_bytes(std::size_t index);

}  // namespace loopsim
