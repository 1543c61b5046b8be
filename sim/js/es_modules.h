#pragma once

#include <v8.h>

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

namespace loopsim::js {

class Realm;

/// A realm's ES module records, by number. Finding and loading them, and when, is up to the runtime's loader.
class EsModules {
 public:
  using Id = std::uint32_t;

  explicit EsModules(Realm& realm) : realm_(realm) {}

  static void install_callbacks(v8::Isolate* isolate);

  Id add(v8::Local<v8::Module> module);
  /// A module whose exports the evaluateSynthetic hook supplies.
  Id add_synthetic(v8::Local<v8::String> name, const std::vector<v8::Local<v8::String>>& exports);
  void link(Id importer, const std::string& specifier, Id imported) { records_[importer].links[specifier] = imported; }
  v8::Maybe<bool> instantiate(Id id) const;

  v8::Local<v8::Module> operator[](Id id) const;

 private:
  struct Record {
    v8::Global<v8::Module> module;
    std::map<std::string, Id> links;
  };

  [[nodiscard]] Id id_of(v8::Local<v8::Module> module) const;

  Realm& realm_;
  std::vector<Record> records_;
  std::unordered_multimap<int, Id> by_hash_;
};

}  // namespace loopsim::js
