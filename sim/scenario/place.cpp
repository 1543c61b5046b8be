#include "sim/scenario/place.h"

#include <fmt/format.h>

#include <utility>

#include "sim/scenario/wording.h"

namespace loopsim::scenario {
namespace {

/// Drops the middle of a very long path, which nobody reads and which would make deep files cost quadratic memory.
std::string shortened(std::string path) {
  constexpr std::size_t kept_at_each_end = 80;
  if (path.size() < 3 * kept_at_each_end) return path;
  const std::size_t from = path.find('.', kept_at_each_end);
  const std::size_t to = path.rfind('.', path.size() - kept_at_each_end);
  if (from < to && to != std::string::npos) path.replace(from, to - from, "..");
  return path;
}

}  // namespace

Place::Place(const Json& json, std::string_view file, std::string path)
    : json_(&json), file_(file), path_(shortened(std::move(path))) {}

Place Place::child(std::size_t index) const {
  const Json& child = json_->children[index];
  if (json_->type == Json::Type::array) return {child, file_, fmt::format("{}[{}]", path_, index)};
  if (!is_word(child.key)) return {child, file_, fmt::format("{}[{}]", path_, quote(child.key))};
  return {child, file_, path_.empty() ? child.key : path_ + "." + child.key};
}

std::optional<Place> Place::find(std::string_view key) const {
  const Json* member = json_->find(key);
  if (member == nullptr) return std::nullopt;
  return child(static_cast<std::size_t>(member - json_->children.data()));
}

void Place::fail(Position position, std::string_view message) const {
  fail_at(file_, position, path_.empty() ? std::string(message) : fmt::format("{}: {}", path_, message));
}

}  // namespace loopsim::scenario
