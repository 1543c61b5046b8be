#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

#include "sim/scenario/scenario.h"
#include "sim/scenario/vocabulary.h"

namespace loopsim {
namespace scenario {
namespace {

using Schema = nlohmann::ordered_json;
using Kind = Shape::Kind;

Schema schema_of(const Shape& shape);

Schema bound(double value) { return static_cast<std::int64_t>(value); }

Schema object_schema(std::span<const Key> keys, Schema properties = Schema::object()) {
  Schema schema{{"type", "object"}, {"additionalProperties", false}};
  for (const Key& key : keys) {
    Schema& property = properties[key.name] = {{"description", key.meaning}};
    property.update(schema_of(key.shape));
    if (key.need == Need::required) schema["required"].push_back(key.name);
    if (key.need == Need::exclusive) schema["not"]["required"].push_back(key.name);  // They come in pairs.
    if (key.need == Need::alternative) schema["oneOf"].push_back({{"required", Schema::array({key.name})}});
  }
  schema["properties"] = std::move(properties);
  return schema;
}

Schema list_schema(const Shape& shape) {
  Schema schema{{"type", "array"}, {"items", schema_of(shape.parts[0])}};
  if (shape.least > 0) schema["minItems"] = bound(shape.least);
  if (std::isfinite(shape.most)) schema["maxItems"] = bound(shape.most);
  return schema;
}

Schema schema_of(const Shape& shape) {
  switch (shape.kind) {
    case Kind::text: return {{"type", "string"}};
    case Kind::word: return {{"type", "string"}, {"pattern", "^[A-Za-z][A-Za-z0-9]*$"}};
    case Kind::choice: return {{"enum", shape.choices}};
    case Kind::flag: return {{"type", "boolean"}};
    case Kind::number:
    case Kind::integer:
      return {{"type", shape.kind == Kind::number ? "number" : "integer"},
              {"minimum", bound(shape.least)},
              {"maximum", bound(shape.most)}};
    case Kind::list: return list_schema(shape);
    case Kind::map: return {{"type", "object"}, {"additionalProperties", schema_of(shape.parts[0])}};
    case Kind::object: return object_schema(shape.keys);
    case Kind::either: {
      Schema schema;
      for (const Shape& part : shape.parts) schema["anyOf"].push_back(schema_of(part));
      return schema;
    }
    case Kind::step: return {{"$ref", "#/definitions/step"}};
  }
  std::unreachable();
}

// With if and then, unlike oneOf, an editor completes and complains about the one step that `op` names.
Schema step_schema() {
  const Schema needs_op = Schema::array({"op"});
  Schema schema{{"type", "object"}, {"required", needs_op}};
  schema["properties"]["op"]["enum"] = step_names();
  for (const StepKind& kind : step_kinds()) {
    Schema branch;
    branch["if"]["required"] = needs_op;
    branch["if"]["properties"]["op"]["const"] = kind.name;
    branch["then"] = object_schema(kind.keys, {{"op", {{"description", kind.meaning}}}});
    schema["allOf"].push_back(std::move(branch));
  }
  return schema;
}

}  // namespace
}  // namespace scenario

std::string scenario_schema() {
  scenario::Schema schema{{"$schema", "http://json-schema.org/draft-07/schema#"},
                          {"title", "loopsim scenario"},
                          {"allowComments", true},
                          {"allowTrailingCommas", true}};
  schema.update(scenario::schema_of(scenario::scenario_shape()));
  schema["definitions"]["step"] = scenario::step_schema();
  return schema.dump(2) + "\n";
}

}  // namespace loopsim
