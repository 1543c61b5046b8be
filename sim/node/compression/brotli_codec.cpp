#include <brotli/decode.h>
#include <brotli/encode.h>
#include <zlib.h>

#include <algorithm>
#include <array>

#include "sim/node/compression/codec.h"
#include "sim/node/late_library.h"

namespace loopsim::node {
namespace {

constexpr const char* libbrotlienc = "libbrotlienc.so.1";
constexpr const char* libbrotlidec = "libbrotlidec.so.1";
LOOPSIM_LATE(libbrotlidec, BrotliDecoderCreateInstance);
LOOPSIM_LATE(libbrotlidec, BrotliDecoderDecompressStream);
LOOPSIM_LATE(libbrotlidec, BrotliDecoderDestroyInstance);
LOOPSIM_LATE(libbrotlidec, BrotliDecoderErrorString);
LOOPSIM_LATE(libbrotlidec, BrotliDecoderGetErrorCode);
LOOPSIM_LATE(libbrotlidec, BrotliDecoderSetParameter);
LOOPSIM_LATE(libbrotlienc, BrotliEncoderCompressStream);
LOOPSIM_LATE(libbrotlienc, BrotliEncoderCreateInstance);
LOOPSIM_LATE(libbrotlienc, BrotliEncoderDestroyInstance);
LOOPSIM_LATE(libbrotlienc, BrotliEncoderSetParameter);

constexpr int unset = -1;

/// What the encoder and the decoder share: a state that is made afresh from the parameters.
template <class State, class Parameter, auto create, auto set_parameter, auto destroy>
class BrotliCodec : public Codec {
 public:
  explicit BrotliCodec(std::vector<int> parameters) : parameters_(std::move(parameters)) {}

  bool start() {
    state_.reset(create(nullptr, nullptr, nullptr));
    for (std::size_t key = 0; state_ && key < parameters_.size(); ++key) {
      if (parameters_[key] != unset && !set_parameter(state_.get(), static_cast<Parameter>(key), parameters_[key])) {
        return false;
      }
    }
    return state_ != nullptr;
  }

  void reset() final { start(); }

  std::optional<CodecError> run(int flush, std::span<const std::uint8_t>& input,
                                std::span<std::uint8_t>& output) final {
    Cursor cursor{input.size(), input.data(), output.size(), output.data()};
    auto error = step(flush, cursor);
    input = input.last(cursor.input_left);
    output = output.last(cursor.output_left);
    return error;
  }

 protected:
  struct Cursor {
    std::size_t input_left;
    const std::uint8_t* input;
    std::size_t output_left;
    std::uint8_t* output;
  };

  virtual std::optional<CodecError> step(int flush, Cursor& cursor) = 0;

  std::vector<int> parameters_;
  std::unique_ptr<State, decltype(destroy)> state_{nullptr, destroy};
};

class Encoder final : public BrotliCodec<BrotliEncoderState, BrotliEncoderParameter, BrotliEncoderCreateInstance,
                                         BrotliEncoderSetParameter, BrotliEncoderDestroyInstance> {
 public:
  using BrotliCodec::BrotliCodec;

  [[nodiscard]] std::optional<double> effort() const override {
    static constexpr std::array by_quality{0.15, 0.2, 0.3, 0.35, 0.5, 0.75, 0.9, 1.2, 1.5, 2.0, 15.0, 38.0};
    const int quality = parameters_.at(BROTLI_PARAM_QUALITY);
    return by_quality.at(quality == unset ? BROTLI_DEFAULT_QUALITY : std::clamp(quality, 0, BROTLI_MAX_QUALITY));
  }

 private:
  std::optional<CodecError> step(int flush, Cursor& at) override {
    if (flush <= BROTLI_OPERATION_EMIT_METADATA &&
        BrotliEncoderCompressStream(state_.get(), static_cast<BrotliEncoderOperation>(flush), &at.input_left, &at.input,
                                    &at.output_left, &at.output, nullptr) == BROTLI_TRUE) {
      return std::nullopt;
    }
    return CodecError{"Compression failed", -1, "ERR_BROTLI_COMPRESSION_FAILED"};
  }
};

class Decoder final : public BrotliCodec<BrotliDecoderState, BrotliDecoderParameter, BrotliDecoderCreateInstance,
                                         BrotliDecoderSetParameter, BrotliDecoderDestroyInstance> {
 public:
  using BrotliCodec::BrotliCodec;

 private:
  std::optional<CodecError> step(int flush, Cursor& at) override {
    const BrotliDecoderResult result =
        BrotliDecoderDecompressStream(state_.get(), &at.input_left, &at.input, &at.output_left, &at.output, nullptr);
    if (result == BROTLI_DECODER_RESULT_ERROR) {
      const BrotliDecoderErrorCode code = BrotliDecoderGetErrorCode(state_.get());
      return CodecError{"Decompression failed", code, std::string("ERR_") + BrotliDecoderErrorString(code)};
    }
    if (result == BROTLI_DECODER_RESULT_NEEDS_MORE_INPUT && flush == BROTLI_OPERATION_FINISH) {
      return CodecError{"unexpected end of file", Z_BUF_ERROR, {}};
    }
    return std::nullopt;
  }
};

template <class Kind>
std::unique_ptr<Codec> started(std::vector<int> parameters) {
  auto codec = std::make_unique<Kind>(std::move(parameters));
  if (!codec->start()) return nullptr;
  return codec;
}

}  // namespace

std::unique_ptr<Codec> make_brotli_codec(Format format, std::vector<int> parameters) {
  return format == Format::brotli_encode ? started<Encoder>(std::move(parameters))
                                         : started<Decoder>(std::move(parameters));
}

}  // namespace loopsim::node
