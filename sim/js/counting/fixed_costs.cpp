#include "sim/js/counting/fixed_costs.h"

#include <array>
#include <ranges>
#include <unordered_map>

#include "sim/js/counting/step_weights.h"

namespace loopsim::js {
namespace {

struct FixedCost {
  int steps;
  std::u16string_view names;
};

// Nanoseconds, as bench/work.mjs measures them in Node 24. A name that starts with a dot is a method of anything.
constexpr auto calls = std::to_array<FixedCost>({
    {8,
     u".get .has .slice .substring .substr .trim .trimStart .trimEnd .toLowerCase .toUpperCase .includes .indexOf "
     u".startsWith .endsWith .concat Object.keys Object.values Math.log Math.log2 Math.log10 Math.log1p Math.exp "
     u"Math.expm1 Math.hypot Math.cbrt"},
    {20,
     u".set .add .delete .test .shift .unshift .splice .subarray .padStart .padEnd .repeat .split .join String "
     u"parseInt "
     u"Number.parseInt Object.entries Object.assign Object.freeze Reflect.get Reflect.set Reflect.has Math.pow "
     u"Math.sin "
     u"Math.cos Math.tan Math.asin Math.acos Math.atan Math.atan2 Math.sinh Math.cosh Math.tanh Math.asinh Math.acosh "
     u"Math.atanh .emit .listeners .listenerCount .on .addListener .prependListener .off .removeListener"},
    {50,
     u".toString .toFixed .toPrecision .toExponential .exec .match .search .replace .replaceAll .sort .toSorted "
     u".setFullYear .setMonth .setDate .setHours .setMinutes .setSeconds .setMilliseconds parseFloat Number.parseFloat "
     u"Symbol Symbol.for RegExp Array.from Object.setPrototypeOf Reflect.setPrototypeOf Reflect.deleteProperty "
     u"Reflect.construct Object.getOwnPropertyDescriptor Reflect.getOwnPropertyDescriptor encodeURI encodeURIComponent "
     u"decodeURI decodeURIComponent Date.UTC"},
    {120,
     u".once .prependOnceListener .matchAll Object.defineProperty Reflect.defineProperty Date.parse JSON.parse "
     u"JSON.stringify"},
    {400, u".toDateString .toTimeString .toUTCString .toGMTString"},
    {2000, u"promisify .promisify"},
    {3000, u"Error Error.captureStackTrace structuredClone eval"},
});

constexpr auto constructions = std::to_array<FixedCost>({
    {60, u"RegExp Date WeakRef"},
    {200,
     u"ArrayBuffer Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array Int32Array Uint32Array Float32Array "
     u"Float64Array BigInt64Array BigUint64Array"},
    {1000, u"Function"},
});

using StepsByName = std::unordered_map<std::u16string_view, int>;

StepsByName by_name(const auto& rows) {
  StepsByName steps;
  for (const FixedCost& row : rows) {
    for (const auto name : row.names | std::views::split(u' ')) steps.emplace(name, row.steps);
  }
  return steps;
}

int steps_named(const StepsByName& steps, std::u16string_view name) {
  constexpr std::size_t longest_name = 40;  // Hashing each link of a long chain would take quadratic time.
  const auto found = name.size() > longest_name ? steps.end() : steps.find(name);
  return found == steps.end() ? 0 : found->second;
}

int steps_of_callee(std::u16string_view name) {
  static const StepsByName steps = by_name(calls);
  return steps_named(steps, name);
}

}  // namespace

int fixed_steps_of_call(const SyntaxNode& callee) {
  const std::u16string_view text = callee.text();
  if (const int steps = steps_of_callee(text)) return steps;
  const std::size_t method = callee.field("property").text().size();
  return method == 0 ? 0 : steps_of_callee(text.substr(text.size() - method - 1));
}

int fixed_steps_as_callback(const SyntaxNode& callback) {
  const std::u16string_view name = callback.text();
  const bool is_cheap = is_one_of(name, {u"Number", u"Boolean", u"BigInt", u"isNaN", u"isFinite", u"Array.isArray"}) ||
                        is_one_of(callback.field("object").text(), {u"Math", u"Number"});
  const int steps = steps_of_callee(name);
  return steps > 0 || is_cheap ? std::max(steps, callback_steps) : 0;
}

int fixed_steps_of_new(const SyntaxNode& expression) {
  static const StepsByName steps = by_name(constructions);
  const std::u16string_view name = expression.field("constructor").text();
  if (name.ends_with(u"Error")) return steps_of_callee(u"Error");
  // `new Date()` is charged as a reading of the clock.
  return expression.field("arguments").child_count() == 0 ? 0 : steps_named(steps, name);
}

}  // namespace loopsim::js
