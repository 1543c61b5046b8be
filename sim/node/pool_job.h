#pragma once

#include <memory>

#include "sim/node/node_realm.h"

namespace loopsim::node {

/// Runs `work` as a pool job. In the poll phase, the library's callback in that slot gets `convert(realm, result)`.
template <class Work, class Convert>
void queue_job(NodeRealm& realm, std::uint32_t slot, JobKind kind, const Cost& cost, Work work, Convert convert) {
  const auto result = std::make_shared<std::optional<std::invoke_result_t<Work&>>>();
  realm.loop.queue_work({kind, cost, [result, work = std::move(work)]() mutable { result->emplace(work()); }},
                        [&realm, slot, result, convert = std::move(convert)]() mutable {
                          const v8::HandleScope scope(realm.isolate());
                          std::array<js::Value, 2> arguments{
                              js::to_js(realm.isolate(), slot),
                              js::to_js(realm.isolate(), convert(realm, std::move(result->value())))};
                          return realm.call(js::Hook::runResult, arguments);
                        });
}

}  // namespace loopsim::node
