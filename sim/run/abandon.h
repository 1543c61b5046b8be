#pragma once

namespace loopsim {

/// For a TraceSink that has seen enough: the loop that is reporting soon ends, as at a limit. Call it once for a loop.
void abandon_run();

}  // namespace loopsim
