#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace loopsim::node {

/// Numbered as in Node's `zlib.constants`.
enum class Format : std::uint8_t {
  deflate = 1,
  inflate,
  gzip,
  gunzip,
  deflate_raw,
  inflate_raw,
  unzip,
  brotli_decode,
  brotli_encode,
};

/// In the words of Node's errors.
struct CodecError {
  std::string message;
  int number;
  std::string code;  ///< Empty for zlib's own numbers, whose names the library knows.
};

/// One compression or decompression under way. It touches neither V8 nor the loop, so a pool thread may run it.
class Codec {
 public:
  virtual ~Codec() = default;

  /// Works until the input is used up or the output is full, and leaves in each span what remains of it.
  virtual std::optional<CodecError> run(int flush, std::span<const std::uint8_t>& input,
                                        std::span<std::uint8_t>& output) = 0;
  virtual void reset() = 0;
  virtual void tune(int /*level*/, int /*strategy*/) {}
  /// The time that compressing takes, as a multiple of zlib's at its default level. Nothing for a decompressor.
  [[nodiscard]] virtual std::optional<double> effort() const { return std::nullopt; }
};

struct ZlibSettings {
  int window_bits;
  int level;
  int memory_level;
  int strategy;
  std::vector<std::uint8_t> dictionary;
};

// Each gives null if the library turns the settings down.
std::unique_ptr<Codec> make_zlib_codec(Format format, ZlibSettings settings);
/// `parameters` is indexed by brotli's own numbers; -1 leaves one as it is.
std::unique_ptr<Codec> make_brotli_codec(Format format, std::vector<int> parameters);

}  // namespace loopsim::node
