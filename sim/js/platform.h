#pragma once

namespace loopsim::js {

/// Starts V8, once in a process, with no threads of its own, and with Date on the running realm's clock.
void start_v8();

}  // namespace loopsim::js
