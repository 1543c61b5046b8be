#include "sim/verify/user.h"

#include "sim/verify/injected.h"

namespace loopsim::verify {

User::User(DevTools& browser, std::string tab, std::span<const UserInput> input)
    : browser_(browser), tab_(std::move(tab)), input_(input) {}

void User::look() {
  last_look_ = WallClock::now();
  if (next_ == input_.size()) return;
  const std::string& selector = input_[next_].click;
  browser_.send(tab_, "Runtime.evaluate", {{"expression", injected::centre_of(selector)}, {"returnByValue", true}},
                [this, &selector](const Json& reply) {
                  const Json centre = reply.value("/result/value"_json_pointer, Json());
                  if (centre.is_array()) centres_[selector] = centre;
                });
}

void User::send_mouse(std::string_view type) {
  const Json& centre = centres_.at(input_[next_].click);
  ++unanswered_;
  browser_.send(tab_, "Input.dispatchMouseEvent",
                {{"type", type}, {"x", centre[0]}, {"y", centre[1]}, {"button", "left"}, {"clickCount", 1}},
                [this](const Json&) { --unanswered_; });
}

Deadline User::act(Deadline start) {
  constexpr auto between_looks = std::chrono::milliseconds(20);
  constexpr auto longest_press = std::chrono::milliseconds(10);
  const Deadline now = WallClock::now();
  if (pressed_) {
    if (unanswered_ > 0 && now < *pressed_ + longest_press) return *pressed_ + longest_press;
    send_mouse("mouseReleased");
    pressed_.reset();
    ++next_;
    look();
  }
  if (next_ == input_.size()) return Deadline::max();
  const Deadline due = start + input_[next_].at;
  // The target may have moved, or have only just appeared.
  if (now < due - between_looks) return due - between_looks;
  const bool is_found = centres_.contains(input_[next_].click);
  if (is_found && now >= due) {
    send_mouse("mousePressed");
    pressed_ = now;
    return now + longest_press;
  }
  if (now >= last_look_ + between_looks) look();
  return now < due ? due : last_look_ + between_looks;
}

}  // namespace loopsim::verify
