#include "sim/js/library.h"
#include "sim/node/node_realm.h"

namespace loopsim::node {

// Each is defined in the file of its name under bindings/.
js::Binding ciphers_binding();
js::Binding crypto_jobs_binding();
js::Binding files_binding();
js::Binding fs_binding();
js::Binding hashes_binding();
js::Binding health_binding();
js::Binding loop_binding();
js::Binding process_binding();
js::Binding signals_binding();
js::Binding sockets_binding();
js::Binding workers_binding();
js::Binding zlib_binding();

const js::BindingTable& NodeRealm::bindings() {
  static const js::BindingTable bindings = {
      {"ciphers", ciphers_binding},         //
      {"cryptoJobs", crypto_jobs_binding},  //
      {"files", files_binding},             //
      {"fs", fs_binding},                   //
      {"hashes", hashes_binding},           //
      {"health", health_binding},           //
      {"loop", loop_binding},               //
      {"process", process_binding},         //
      {"signals", signals_binding},         //
      {"sockets", sockets_binding},         //
      {"workers", workers_binding},         //
      {"zlib", zlib_binding},               //
  };
  return bindings;
}

std::optional<js::Binding> NodeRealm::own_binding(std::string_view name) const {
  return js::find_binding(bindings(), name);
}

}  // namespace loopsim::node
