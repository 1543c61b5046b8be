#pragma once

#include <string>
#include <string_view>

#include "sim/verify/stalls.h"

// JavaScript that runs in a real runtime ahead of the program.
namespace loopsim::verify::injected {

/// What `watch_page` says with `console.debug` as the page begins.
inline constexpr std::string_view page_start = "loopsim: started";

/// An expression that settles once the page or worker has no task left to run, with `[busyMs, calls]`: for how long it
/// will have work at least, and how much it has ever scheduled.
inline constexpr std::string_view ask_if_idle = "self[Symbol.for('loopsim.idle')]()";

/// For the last lines of an emitted program's set-up. `steps_offset` is as in `Emitted`.
std::string shake_node(const Stalls& stalls, int steps_offset);

/// For each window and worker. `main_script` is the file that is served as the page.
std::string watch_page(const Stalls& stalls, std::string_view main_script, int steps_offset);

/// An expression for `[x, y]`, the centre of the first match; null if there is none.
std::string centre_of(std::string_view selector);

}  // namespace loopsim::verify::injected
