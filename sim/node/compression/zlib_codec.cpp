#include <zlib.h>

#include <algorithm>
#include <array>
#include <climits>

#include "sim/node/compression/codec.h"

namespace loopsim::node {
namespace {

/// zlib reads the wrapper off the window size.
int window_bits_for(Format format, int bits) {
  switch (format) {
    case Format::gzip:
    case Format::gunzip: return bits + 16;
    case Format::unzip: return bits + 32;
    case Format::deflate_raw:
    case Format::inflate_raw: return -bits;
    default: return bits;
  }
}

uInt size_of(const auto& bytes) { return static_cast<uInt>(std::min<std::size_t>(bytes.size(), UINT_MAX)); }

class ZlibCodec : public Codec {
 public:
  ZlibCodec(Format format, ZlibSettings settings) : format_(format), settings_(std::move(settings)) {}
  // zlib's state points back at the stream.
  ZlibCodec(const ZlibCodec&) = delete;
  ZlibCodec& operator=(const ZlibCodec&) = delete;

  virtual bool start() = 0;

  std::optional<CodecError> run(int flush, std::span<const std::uint8_t>& input,
                                std::span<std::uint8_t>& output) final {
    stream_.next_in = input.data();
    stream_.avail_in = size_of(input);
    stream_.next_out = output.data();
    stream_.avail_out = size_of(output);
    const int status = step(flush);
    input = input.subspan(size_of(input) - stream_.avail_in);
    output = output.subspan(size_of(output) - stream_.avail_out);

    const char* problem = problem_with(status, flush);
    if (problem == nullptr) return std::nullopt;
    return CodecError{stream_.msg != nullptr ? stream_.msg : problem, status, {}};
  }

 protected:
  virtual int step(int flush) = 0;

  Format format_;
  ZlibSettings settings_;
  z_stream stream_{};

 private:
  [[nodiscard]] const char* problem_with(int status, int flush) const {
    switch (status) {
      case Z_STREAM_END: return nullptr;
      case Z_OK:
      case Z_BUF_ERROR: return flush == Z_FINISH && stream_.avail_out > 0 ? "unexpected end of file" : nullptr;
      case Z_NEED_DICT: return settings_.dictionary.empty() ? "Missing dictionary" : "Bad dictionary";
      default: return "zlib error";
    }
  }
};

class Deflater final : public ZlibCodec {
 public:
  using ZlibCodec::ZlibCodec;
  ~Deflater() override { deflateEnd(&stream_); }

  bool start() override {
    const int status =
        deflateInit2(&stream_, settings_.level, Z_DEFLATED, window_bits_for(format_, settings_.window_bits),
                     settings_.memory_level, settings_.strategy);
    if (status == Z_OK) load_dictionary();
    return status == Z_OK;
  }

  void reset() override {
    deflateReset(&stream_);
    load_dictionary();
  }

  void tune(int level, int strategy) override {
    if (format_ == Format::gzip) return;  // Node leaves it as it is.
    // The library has just flushed, so nothing is written, but zlib must not see the last call's buffers.
    stream_.avail_in = stream_.avail_out = 0;
    deflateParams(&stream_, level, strategy);
    settings_.level = level;
  }

  [[nodiscard]] std::optional<double> effort() const override {
    static constexpr std::array by_level{0.1, 0.3, 0.35, 0.45, 0.5, 0.7, 1.0, 1.2, 1.8, 2.2};
    return settings_.level == Z_DEFAULT_COMPRESSION ? 1.0 : by_level.at(settings_.level);
  }

 private:
  int step(int flush) override { return deflate(&stream_, flush); }

  void load_dictionary() {
    if (format_ == Format::gzip || settings_.dictionary.empty()) return;
    deflateSetDictionary(&stream_, settings_.dictionary.data(), size_of(settings_.dictionary));
  }
};

class Inflater final : public ZlibCodec {
 public:
  using ZlibCodec::ZlibCodec;
  ~Inflater() override { inflateEnd(&stream_); }

  bool start() override {
    if (inflateInit2(&stream_, window_bits_for(format_, settings_.window_bits)) != Z_OK) return false;
    reset();
    return true;
  }

  void reset() override {
    inflateReset(&stream_);
    if (format_ == Format::inflate_raw) load_dictionary();
  }

 private:
  int step(int flush) override {
    constexpr std::uint8_t gzip_magic = 0x1f;  // No zlib header starts with it.
    if (format_ == Format::unzip && stream_.avail_in > 0) {
      format_ = *stream_.next_in == gzip_magic ? Format::gunzip : Format::inflate;
    }
    int status = inflate(&stream_, flush);
    if (status == Z_NEED_DICT && load_dictionary()) status = inflate(&stream_, flush);
    // A gzip file may have several members, and zeros after the last.
    while (format_ == Format::gunzip && status == Z_STREAM_END && stream_.avail_in > 0 && *stream_.next_in != 0) {
      reset();
      status = inflate(&stream_, flush);
    }
    return status;
  }

  bool load_dictionary() {
    return !settings_.dictionary.empty() &&
           inflateSetDictionary(&stream_, settings_.dictionary.data(), size_of(settings_.dictionary)) == Z_OK;
  }
};

}  // namespace

std::unique_ptr<Codec> make_zlib_codec(Format format, ZlibSettings settings) {
  std::unique_ptr<ZlibCodec> codec;
  if (format == Format::deflate || format == Format::gzip || format == Format::deflate_raw) {
    codec = std::make_unique<Deflater>(format, std::move(settings));
  } else {
    codec = std::make_unique<Inflater>(format, std::move(settings));
  }
  if (!codec->start()) return nullptr;
  return codec;
}

}  // namespace loopsim::node
