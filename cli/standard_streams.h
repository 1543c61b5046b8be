#pragma once

#include "sim/core/outcome.h"
#include "sim/core/world.h"

namespace loopsim::cli {

/// A program's output, on the process's own streams. Stdout is buffered unless it is a terminal or I/O is real, and
/// what was printed still comes out if the process is interrupted.
class StandardStreams final : public Output {
 public:
  explicit StandardStreams(IoMode io);
  void write(Stream stream, std::string_view bytes) override;
  /// Throws InputError if stdout could not be written.
  void finish() const;

 private:
  bool is_buffered_;
};

}  // namespace loopsim::cli
