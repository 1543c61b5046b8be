// Compiles the JavaScript library ahead of time, into a C++ table of V8 code caches: precompile OUT_DIR

#include <libplatform/libplatform.h>
#include <v8.h>

#include <memory>
#include <string>

#include "sim/js/code_cache.h"
#include "sim/js/platform.h"
#include "tools/compile/byte_table.h"

namespace {

void write_tables(v8::Isolate* isolate, const std::string& directory) {
  std::vector<std::string> caches;
  for (const auto& unit : loopsim::js::builtin_sources()) caches.push_back(loopsim::js::make_code_cache(isolate, unit));
  write_byte_table(directory, "builtin_code", std::move(caches), R"(#include "sim/js/builtin_sources.h"
std::span<const unsigned char> loopsim::js::builtin_code(std::size_t index) { return table[index]; })");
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
