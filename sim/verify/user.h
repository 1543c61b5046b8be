#pragma once

#include "sim/core/world.h"
#include "sim/verify/devtools.h"

namespace loopsim::verify {

/// Plays `world.input` with real mouse events.
class User {
 public:
  User(DevTools& browser, std::string tab, std::span<const UserInput> input);

  /// Does what is due in a page that began at `start`, and says when to be called again at the latest.
  Deadline act(Deadline start);
  /// Finds the next target now. A page that is busy when the click is due cannot say where it is.
  void look();
  [[nodiscard]] bool is_done() const { return next_ == input_.size() && unanswered_ == 0; }

 private:
  void send_mouse(std::string_view type);

  DevTools& browser_;
  std::string tab_;
  std::span<const UserInput> input_;
  std::map<std::string, Json> centres_;  // By selector.
  std::size_t next_ = 0;
  Deadline last_look_;
  std::optional<Deadline> pressed_;
  int unanswered_ = 0;
};

}  // namespace loopsim::verify
