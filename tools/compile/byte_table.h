#pragma once

#include <fmt/os.h>

#include <string>
#include <string_view>
#include <vector>

/// Writes NAME.bin with the parts, and NAME.cpp, which embeds them as `table` and ends with `accessor`.
inline void write_byte_table(const std::string& directory, std::string_view name, std::vector<std::string> parts,
                             std::string_view accessor) {
  auto bytes = fmt::output_file(fmt::format("{}/{}.bin", directory, name));
  auto table = fmt::output_file(fmt::format("{}/{}.cpp", directory, name));
  table.print("#include <span>\n");
  table.print("alignas(8) static const unsigned char bytes[] = {{\n#embed \"{}.bin\"\n}};\n", name);
  table.print("static const std::span<const unsigned char> table[] = {{\n");
  std::size_t offset = 0;
  for (std::string& part : parts) {
    table.print("{{bytes + {}, {}}},\n", offset, part.size());
    part.resize((part.size() + 7) / 8 * 8);  // V8 copies what is not aligned.
    bytes.print("{}", part);
    offset += part.size();
  }
  table.print("}};\n{}\n", accessor);
}
