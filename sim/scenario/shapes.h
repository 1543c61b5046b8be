#pragma once

#include <limits>
#include <utility>

#include "sim/core/time.h"
#include "sim/scenario/vocabulary.h"

// Shorthand for the vocabulary's tables.
namespace loopsim::scenario::shapes {

inline constexpr double unbounded = std::numeric_limits<double>::infinity();

inline Shape text() { return {Shape::Kind::text}; }
inline Shape flag() { return {Shape::Kind::flag}; }
inline Shape number(double least, double most) { return {Shape::Kind::number, least, most}; }
inline Shape integer(double least, double most) { return {Shape::Kind::integer, least, most}; }
inline Shape milliseconds() { return number(0, max_stated_ms); }
inline Shape exit_code() { return integer(0, 255); }
inline Shape choice(std::vector<std::string_view> names) {
  return {.kind = Shape::Kind::choice, .choices = std::move(names)};
}
inline Shape list(Shape item, double least = 0, double most = unbounded) {
  return {.kind = Shape::Kind::list, .least = least, .most = most, .parts = {std::move(item)}};
}
inline Shape map(Shape value) { return {.kind = Shape::Kind::map, .parts = {std::move(value)}}; }
inline Shape object(std::vector<Key> keys) { return {.kind = Shape::Kind::object, .keys = std::move(keys)}; }
inline Shape either(std::vector<Shape> parts) { return {.kind = Shape::Kind::either, .parts = std::move(parts)}; }
inline Shape steps() { return list({Shape::Kind::step}); }

}  // namespace loopsim::scenario::shapes
