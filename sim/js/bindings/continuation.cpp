// The one value that V8 carries from where a microtask is set up to where it runs. A realm clears it whenever a call
// from the loop returns, so a callback starts with none, and the handler of a throw sees the thrower's.
#include "sim/js/native.h"

namespace loopsim::js {
namespace {

Value get_continuation(Realm& realm) { return realm.isolate()->GetContinuationPreservedEmbedderData(); }
void set_continuation(Realm& realm, Value value) { realm.isolate()->SetContinuationPreservedEmbedderData(value); }

}  // namespace

Binding continuation_binding() {
  static constexpr auto natives =
      std::to_array<Native>({{"get", native<get_continuation>}, {"set", native<set_continuation>}});
  return natives;
}

}  // namespace loopsim::js
