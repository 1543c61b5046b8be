#pragma once

#include <string>
#include <string_view>

namespace loopsim {

/// Bytes that are added at the back and taken from the front, in time that is linear in their number.
class ByteQueue {
 public:
  [[nodiscard]] std::string_view view() const { return std::string_view(bytes_).substr(taken_); }
  [[nodiscard]] std::size_t size() const { return bytes_.size() - taken_; }
  [[nodiscard]] bool empty() const { return size() == 0; }

  void append(std::string_view bytes) { bytes_ += bytes; }
  void drop(std::size_t count) {
    taken_ += count;
    if (taken_ < size()) return;
    bytes_.erase(0, taken_);
    taken_ = 0;
  }

 private:
  std::string bytes_;
  std::size_t taken_ = 0;
};

}  // namespace loopsim
