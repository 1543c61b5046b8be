#include "sim/js/native.h"
#include "sim/js/tracing/tracer.h"

namespace loopsim::js {
namespace {

int cores(Realm& realm) { return realm.world().cores; }
std::uint32_t seed(Realm& realm) { return realm.world().seed; }

double elapsed_ms(Realm& realm) { return to_ms(realm.read_clock()); }

double stamp_ms(Realm& realm) { return to_ms(realm.read_clock_as(Look::stamp)); }

double typical_ms(Realm& realm) {
  realm.read_clock_as(Look::idle_round);
  return to_ms(realm.clock().now());
}

void note_stamp_seen(Realm& realm) { realm.note_fine_time(); }

double start_date(Realm& realm) { return static_cast<double>(realm.start_date()); }

void block(Realm& realm, double ms) { realm.clock().block(from_ms(std::min(ms, max_stated_ms))); }

void load_intl(Realm& realm) { realm.clock().spend(realm.world().costs.intl_load); }

// Not a `native`, which would settle the meter where a run without a trace does not.
Value describer(Realm& realm) {
  const auto describe = [](const v8::FunctionCallbackInfo<v8::Value>& info) {
    Realm::of(info.GetIsolate()).tracer()->describe_next(info[0]);
  };
  if (realm.tracer() == nullptr) return v8::Undefined(realm.isolate());
  return v8::Function::New(realm.context(), describe).ToLocalChecked();
}

}  // namespace

Binding run_binding() {
  static constexpr auto natives = std::to_array<Native>({
      {"cores", native<cores>},
      {"seed", native<seed>},
      {"elapsedMs", native<elapsed_ms>},
      {"stampMs", native<stamp_ms>},
      {"typicalMs", native<typical_ms>},
      {"noteStampSeen", native<note_stamp_seen>},
      {"startDate", native<start_date>},
      {"describer", native<describer>},
      {"block", native<block>},
      {"loadIntl", native<load_intl>},
  });
  return natives;
}

}  // namespace loopsim::js
