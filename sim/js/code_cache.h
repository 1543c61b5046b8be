#pragma once

#include <memory>
#include <string>

#include "sim/js/builtin_sources.h"
#include "sim/js/convert.h"

namespace loopsim::js {

/// V8's bytecode for a file of the library. It fits only isolates that start from the same snapshot as this one.
inline std::string make_code_cache(v8::Isolate* isolate, const BuiltinSource& unit) {
  const v8::HandleScope scope(isolate);
  v8::ScriptCompiler::Source source(to_js(isolate, unit.text),
                                    v8::ScriptOrigin(to_js(isolate, "node:" + std::string(unit.id))));
  auto script = v8::ScriptCompiler::CompileUnboundScript(isolate, &source, v8::ScriptCompiler::kEagerCompile);
  const std::unique_ptr<v8::ScriptCompiler::CachedData> cache(
      v8::ScriptCompiler::CreateCodeCache(script.ToLocalChecked()));
  return {cache->data, cache->data + cache->length};
}

}  // namespace loopsim::js
