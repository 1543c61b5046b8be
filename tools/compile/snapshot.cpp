// Loads the JavaScript library ahead of time, into a C++ table of V8 snapshots: snapshot OUT_DIR

#include <fmt/os.h>

#include "sim/core/halt.h"
#include "sim/run/snapshots.h"

// This program runs before there are any.
std::span<const char> loopsim::snapshot_bytes(std::size_t) { return {}; }

int main(int argc, char** argv) try {
  if (argc != 2) return 1;
  const std::string directory = argv[1];
  auto bytes = fmt::output_file(directory + "/builtin_snapshots.bin");
  auto table = fmt::output_file(directory + "/builtin_snapshots.cpp");
  table.print("#include <span>\n");
  table.print("alignas(8) static const unsigned char bytes[] = {{\n#embed \"builtin_snapshots.bin\"\n}};\n");
  table.print("static const std::span<const unsigned char> table[] = {{\n");
  std::size_t offset = 0;
  for (std::string& snapshot : loopsim::make_snapshots()) {
    table.print("{{bytes + {}, {}}},\n", offset, snapshot.size());
    snapshot.resize((snapshot.size() + 7) / 8 * 8);
    bytes.print("{}", snapshot);
    offset += snapshot.size();
  }
  table.print(
      "}};\nnamespace loopsim {{\nstd::span<const char> snapshot_bytes(std::size_t index) {{\n"
      "return {{reinterpret_cast<const char*>(table[index].data()), table[index].size()}};\n}}\n}}\n");
} catch (const loopsim::Halt& halt) {
  std::fprintf(stderr, "snapshot: %s\n", halt.message.c_str());
  return 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "snapshot: %s\n", error.what());
  return 1;
}
