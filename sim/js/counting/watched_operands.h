#pragma once

#include <utility>
#include <vector>

#include "sim/js/counting/counter_sites.h"

namespace loopsim::js {

/// Passes operands through functions that give them back, each with the number of its site.
class WatchedOperands {
 public:
  WatchedOperands(const SyntaxNode& program, std::vector<CounterSite>& sites);

  /// Leaves a constant alone, and whatever a call cannot be put around.
  void watch(const SyntaxNode& expression, std::string_view function);
  /// For one that a comma or a bracket follows, whatever it ends in.
  void watch_enclosed(const SyntaxNode& expression, std::string_view function);
  /// The function gets the right one, and takes the left from sim/js/lib/internal/left_operands.ts. Says whether it
  /// can.
  bool watch_pair(const SyntaxNode& left, const SyntaxNode& right, std::string_view function);

  /// Gives the first of that many new sites.
  std::uint32_t take_sites(std::uint32_t count) { return std::exchange(last_site_, last_site_ + count) + 1; }
  /// `extra` is an argument that goes before the expression. It has no comma.
  void wrap(const SyntaxNode& expression, std::string_view function, std::uint32_t site, std::string_view extra = {});
  void insert(std::uint32_t position, std::string text) { sites_.push_back({position, std::move(text)}); }
  /// A statement that calls the function with a new site.
  void call_at(std::uint32_t position, std::string_view function);

 private:
  std::vector<CounterSite>& sites_;
  std::uint32_t last_site_;
};

bool can_be_an_argument(const SyntaxNode& node);

/// Whether other code may run before it has a value.
inline bool may_pause(const SyntaxNode& node) {
  return node.text().contains(u"await") || node.text().contains(u"yield");
}

/// A call around it would not stop at a `?.`. And the parser takes the start of `await (one).other` for a call.
inline bool must_stay_bare(const SyntaxNode& receiver) {
  return receiver.text().contains(u"?.") || receiver.text().starts_with(u"await");
}

}  // namespace loopsim::js
