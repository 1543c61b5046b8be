// Loads the JavaScript library ahead of time, into a C++ table of V8 snapshots: snapshot OUT_DIR

#include "sim/core/halt.h"
#include "sim/run/snapshots.h"
#include "tools/compile/byte_table.h"

// This program runs before there are any.
std::span<const char> loopsim::snapshot_bytes(std::size_t) { return {}; }

int main(int argc, char** argv) try {
  if (argc != 2) return 1;
  write_byte_table(argv[1], "builtin_snapshots", loopsim::make_snapshots(), R"(namespace loopsim {
std::span<const char> snapshot_bytes(std::size_t index) {
  return {reinterpret_cast<const char*>(table[index].data()), table[index].size()};
}
})");
} catch (const loopsim::Halt& halt) {
  std::fprintf(stderr, "snapshot: %s\n", halt.message.c_str());
  return 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "snapshot: %s\n", error.what());
  return 1;
}
