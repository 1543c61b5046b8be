#pragma once

namespace loopsim::js {

/// A code cache fits only the flags that it was made under. The last three keep a short run from compiling in vain.
inline constexpr const char* v8_flags =
    "--single-threaded --random-seed=1 --no-rehash-snapshot --no-flush-bytecode --no-validate-asm "
    "--no-incremental-marking --no-extensible-ro-snapshot --invocation-count-for-maglev=1500 "
    "--invocation-count-for-feedback-allocation=40 --regexp-tier-up-ticks=100";

/// Starts V8, once in a process, with no threads of its own, and with Date on the running realm's clock.
void start_v8();

}  // namespace loopsim::js
