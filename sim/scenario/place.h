#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "sim/scenario/json.h"

namespace loopsim::scenario {

/// A value in a scenario file, with all that a message needs to point at it.
class Place {
 public:
  Place(const Json& json, std::string_view file, std::string path = {});

  const Json* operator->() const { return json_; }
  /// Such as `steps[1].do[0]`.
  [[nodiscard]] const std::string& path() const { return path_; }

  [[nodiscard]] Place child(std::size_t index) const;
  [[nodiscard]] std::optional<Place> find(std::string_view key) const;
  /// For a key that validation has found to be there.
  [[nodiscard]] Place at(std::string_view key) const { return find(key).value(); }

  void for_each(const auto& visit) const {
    for (std::size_t index = 0; index < json_->children.size(); ++index) visit(child(index));
  }

  /// Throws InputError.
  [[noreturn]] void fail(std::string_view message) const { fail(json_->position, message); }
  [[noreturn]] void fail(Position position, std::string_view message) const;

 private:
  const Json* json_;
  std::string_view file_;
  std::string path_;
};

}  // namespace loopsim::scenario
