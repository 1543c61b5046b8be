#pragma once

#include <deque>
#include <map>

#include "sim/core/outcome.h"
#include "sim/core/timeline.h"

namespace loopsim::threads {

/// What several processes print during a search. If each waited for the others before it printed, a search would have
/// to order its lines against all that they do. Held back until the end, the lines race only each other.
class Transcript {
 public:
  explicit Transcript(const Timeline& timeline) : timeline_(timeline) {}

  void add(std::uint32_t loop, Moment moment, Output& output, Stream stream, std::string_view bytes);
  /// Drops what that loop would have printed after that moment.
  void take_back(std::uint32_t loop, Moment moment);
  /// Writes it all out, in order of time. May throw Halt.
  void flush();

 private:
  struct Piece {
    Event printed;
    Stream stream;
    std::string bytes;
  };

  const Timeline& timeline_;
  Output* output_ = nullptr;
  std::map<std::uint32_t, std::deque<Piece>> by_loop_;
};

}  // namespace loopsim::threads
