#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sim/core/program.h"

namespace loopsim::scenario {

/// Something that lowered steps can use, and that is put before them only if they do.
enum class Support : std::uint8_t {
  block,
  pool,
  port_of,
  close,
  role,
  send,
  emitter,
  show,
  ids,
  settlers,
  started,
  find,
  letters,
  window_messages,
  port,
  broadcast
};

/// Where lowered steps get `block` and `pool` from, on their first line.
inline constexpr std::string_view steps_module = "loopsim:steps";

/// How the line begins by which steps with workers find out which loop they are in.
inline constexpr std::string_view role_declaration = "const role =";

/// Collects lines of JavaScript, each with the step that it came from.
class SourceWriter {
 public:
  /// Indents by the braces at the ends of each line.
  void line(std::string_view text);
  /// Continues the last line.
  void append(std::string_view text);

  /// Sets the origin of the lines that follow, and returns the former one.
  StepOrigin set_origin(StepOrigin origin) { return std::exchange(origin_, std::move(origin)); }

  void need(Support support) { needed_.insert(support); }
  /// One of Node's, under its own name, which must outlive this.
  void need_module(std::string_view name) { modules_.insert(name); }

  [[nodiscard]] LoweredSteps finish(ModuleFormat format) &&;

 private:
  std::string source_;
  std::vector<StepOrigin> origins_;
  StepOrigin origin_;
  std::size_t depth_ = 0;
  std::set<Support> needed_;
  std::set<std::string_view> modules_;
};

}  // namespace loopsim::scenario
