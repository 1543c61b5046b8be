#include "sim/scenario/validate.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

#include "sim/scenario/wording.h"

namespace loopsim::scenario {
namespace {

using Kind = Shape::Kind;

bool has_type_of(const Shape& shape, Json::Type type) {
  switch (shape.kind) {
    case Kind::text:
    case Kind::word:
    case Kind::choice: return type == Json::Type::string;
    case Kind::flag: return type == Json::Type::boolean;
    case Kind::number:
    case Kind::integer: return type == Json::Type::number;
    case Kind::list: return type == Json::Type::array;
    case Kind::map:
    case Kind::object:
    case Kind::step: return type == Json::Type::object;
    case Kind::either:
      return std::ranges::any_of(shape.parts, [&](const Shape& part) { return has_type_of(part, type); });
  }
  std::unreachable();
}

std::string describe(const Shape& shape) {
  switch (shape.kind) {
    case Kind::text: return "text";
    case Kind::word: return "a word of letters and digits, a letter first";
    case Kind::choice: return "a name";
    case Kind::flag: return "true or false";
    case Kind::number: return fmt::format("a number from {} to {}", shape.least, shape.most);
    case Kind::integer: return fmt::format("a whole number from {} to {}", shape.least, shape.most);
    case Kind::list: return shape.parts[0].kind == Kind::step ? "a list of steps" : "a list";
    case Kind::map:
    case Kind::object: return "an object";
    case Kind::step: return R"(a step, such as { "op": "log", "text": "hi" })";
    case Kind::either: return fmt::to_string(fmt::join(shape.parts | std::views::transform(describe), ", or "));
  }
  std::unreachable();
}

std::string describe_found(const Place& place) {
  switch (place->type) {
    case Json::Type::null: return "null";
    case Json::Type::boolean: return place->boolean ? "true" : "false";
    case Json::Type::number: return fmt::to_string(place->number);
    case Json::Type::string: return "the text " + quote(place->string);
    case Json::Type::array: return "a list";
    case Json::Type::object: return "an object";
  }
  std::unreachable();
}

[[noreturn]] void mismatch(const Place& place, const Shape& shape) {
  place.fail(fmt::format("expected {}, found {}", describe(shape), describe_found(place)));
}

void validate_length(const Place& list, const Shape& shape) {
  const auto length = static_cast<double>(list->children.size());
  if (length >= shape.least && length <= shape.most) return;
  const bool too_short = length < shape.least;
  const std::string_view bound = shape.least == shape.most ? "exactly" : too_short ? "at least" : "at most";
  list.fail(fmt::format("expected a list of {} {}, found {}", bound, too_short ? shape.least : shape.most, length));
}

void validate_needs(const Place& object, std::span<const Key> keys, std::string_view owner) {
  const Key* chosen = nullptr;
  std::vector<std::string_view> alternatives;
  for (const Key& key : keys) {
    const Json* member = object->find(key.name);
    if (key.need == Need::required && member == nullptr) object.fail(fmt::format("{} needs {:?}", owner, key.name));
    if (key.need == Need::alternative) alternatives.push_back(key.name);
    if (member == nullptr || (key.need != Need::exclusive && key.need != Need::alternative)) continue;
    if (chosen != nullptr) {
      object.fail(member->key_position, fmt::format("{} takes {:?} or {:?}, not both", owner, chosen->name, key.name));
    }
    chosen = &key;
  }
  if (chosen == nullptr && !alternatives.empty()) {
    object.fail(fmt::format("{} needs {:?}", owner, fmt::join(alternatives, " or ")));
  }
}

void validate_members(const Place& object, std::span<const Key> keys, std::string_view owner, bool is_step) {
  object.for_each([&](const Place& member) {
    if (is_step && member->key == "op") return;
    const auto key = std::ranges::find(keys, member->key, &Key::name);
    if (key == keys.end()) {
      const auto names = keys | std::views::transform(&Key::name) | std::ranges::to<std::vector>();
      object.fail(member->key_position, unknown_name("key", member->key, names));
    }
    validate(member, key->shape);
  });
  validate_needs(object, keys, owner);
}

void validate_step(const Place& step) {
  const auto op = step.find("op");
  if (!op) {
    step.for_each([&](const Place& member) {
      const bool names_a_step = member->type == Json::Type::string && find_step_kind(member->string) != nullptr;
      if (names_a_step)
        step.fail(member->key_position, fmt::format(R"(unknown key {}; did you mean "op"?)", quote(member->key)));
    });
  }
  if (!op) step.fail(R"(a step needs "op", as in { "op": "log", "text": "hi" })");
  validate(*op, {Kind::text});
  const StepKind* kind = find_step_kind((*op)->string);
  if (kind == nullptr) step.fail((*op)->position, unknown_name("step", (*op)->string, step_names()));
  validate_members(step, kind->keys, kind->name, true);
}

}  // namespace

void validate(const Place& place, const Shape& shape) {
  if (!has_type_of(shape, place->type)) mismatch(place, shape);
  switch (shape.kind) {
    case Kind::text:
    case Kind::flag: break;
    case Kind::word:
      if (!is_word(place->string)) mismatch(place, shape);
      break;
    case Kind::choice:
      if (std::ranges::contains(shape.choices, place->string)) break;
      place.fail(unknown_name("name", place->string, shape.choices));
    case Kind::integer:
      if (place->number != std::floor(place->number)) mismatch(place, shape);
      [[fallthrough]];
    case Kind::number:
      if (place->number < shape.least || place->number > shape.most) mismatch(place, shape);
      break;
    case Kind::list: validate_length(place, shape); [[fallthrough]];
    case Kind::map: place.for_each([&](const Place& item) { validate(item, shape.parts[0]); }); break;
    case Kind::object: validate_members(place, shape.keys, place.path().empty() ? "a scenario" : "this", false); break;
    case Kind::either:
      for (const Shape& part : shape.parts) {
        if (has_type_of(part, place->type)) validate(place, part);
      }
      break;
    case Kind::step: validate_step(place); break;
  }
}

}  // namespace loopsim::scenario
