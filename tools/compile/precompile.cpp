// Compiles the JavaScript library ahead of time, into a C++ table of V8 code caches: precompile OUT_DIR

#include <fmt/os.h>
#include <libplatform/libplatform.h>
#include <v8.h>

#include <memory>
#include <string>

#include "sim/js/code_cache.h"
#include "sim/js/platform.h"

namespace {

void write_tables(v8::Isolate* isolate, const std::string& directory) {
  auto bytes = fmt::output_file(directory + "/builtin_code.bin");
  auto table = fmt::output_file(directory + "/builtin_code.cpp");
  table.print("#include \"sim/js/builtin_sources.h\"\n");
  table.print("alignas(8) static const unsigned char bytes[] = {{\n#embed \"builtin_code.bin\"\n}};\n");
  table.print("static const std::span<const unsigned char> table[] = {{\n");
  std::size_t offset = 0;
  for (const auto& unit : loopsim::js::builtin_sources()) {
    std::string cache = loopsim::js::make_code_cache(isolate, unit);
    table.print("{{bytes + {}, {}}},\n", offset, cache.size());
    cache.resize((cache.size() + 7) / 8 * 8);  // V8 copies a cache that is not aligned.
    bytes.print("{}", cache);
    offset += cache.size();
  }
  table.print(
      "}};\nstd::span<const unsigned char> loopsim::js::builtin_code(std::size_t index) {{ return table[index]; "
      "}}\n");
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) return 1;
  v8::V8::SetFlagsFromString(loopsim::js::v8_flags);
  const auto platform = v8::platform::NewSingleThreadedDefaultPlatform();
  v8::V8::InitializePlatform(platform.get());
  v8::V8::Initialize();
  v8::Isolate::CreateParams params;
  params.array_buffer_allocator_shared.reset(v8::ArrayBuffer::Allocator::NewDefaultAllocator());
  v8::Isolate* isolate = v8::Isolate::New(params);
  {
    const v8::Isolate::Scope entered(isolate);
    const v8::HandleScope handles(isolate);
    const v8::Context::Scope context(v8::Context::New(isolate));
    write_tables(isolate, argv[1]);
  }
  isolate->Dispose();
} catch (const std::exception& error) {
  std::fprintf(stderr, "precompile: %s\n", error.what());
  return 1;
}
