#include "sim/threads/transcript.h"

#include <vector>

namespace loopsim::threads {

void Transcript::add(std::uint32_t loop, Moment moment, Output& output, Stream stream, std::string_view bytes) {
  output_ = &output;
  by_loop_[loop].push_back({{moment}, stream, std::string(bytes)});
}

void Transcript::take_back(std::uint32_t loop, Moment moment) {
  std::deque<Piece>& pieces = by_loop_[loop];
  while (!pieces.empty() && !timeline_.has_happened(pieces.back().printed, moment)) pieces.pop_back();
}

void Transcript::flush() {
  for (;;) {
    std::vector<std::deque<Piece>*> printers;
    std::vector<Event> next_lines;
    for (auto& [loop, pieces] : by_loop_) {
      // Only the order on stdout tells one outcome from another.
      for (; !pieces.empty() && pieces.front().stream == Stream::err; pieces.pop_front()) {
        output_->write(Stream::err, pieces.front().bytes);
      }
      if (pieces.empty()) continue;
      printers.push_back(&pieces);
      next_lines.push_back(pieces.front().printed);
    }
    if (printers.empty()) return;
    std::deque<Piece>& first = *printers[timeline_.first_of(next_lines)];
    output_->write(Stream::out, first.front().bytes);
    first.pop_front();
  }
}

}  // namespace loopsim::threads
