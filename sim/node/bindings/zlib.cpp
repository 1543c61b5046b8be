#include <zlib.h>

#include <algorithm>
#include <array>
#include <mutex>

#include "sim/js/native.h"
#include "sim/node/compression/codec.h"
#include "sim/node/pool_job.h"

namespace loopsim::node {
namespace {

using js::native;
using js::to_js;
using ByteArray = v8::Local<v8::Uint8Array>;

/// A typed array's memory, kept alive for as long as a pool thread may use it.
struct HeldBytes {
  explicit HeldBytes(ByteArray array) : store(array->Buffer()->GetBackingStore()) {
    if (array->ByteLength() == 0) return;
    bytes = {static_cast<std::uint8_t*>(store->Data()) + array->ByteOffset(), array->ByteLength()};
  }

  std::shared_ptr<v8::BackingStore> store;
  std::span<std::uint8_t> bytes;
};

struct Progress {
  std::size_t read = 0;
  std::size_t written = 0;
  std::optional<CodecError> error;
  Cost cost{};
};

/// A codec, with the account of its work. Under real I/O the loop and a pool thread may both reach it.
class Session {
 public:
  Session(std::unique_ptr<Codec> codec, const Costs& costs)
      : codec_(std::move(codec)),
        megabyte_cost_(codec_->effort() ? costs.compress_megabyte : costs.decompress_megabyte) {}

  Progress run(int flush, const HeldBytes& input, const HeldBytes& output) {
    const std::scoped_lock lock(mutex_);
    std::span<const std::uint8_t> unread = input.bytes;
    std::span<std::uint8_t> room = output.bytes;
    Progress progress;
    progress.error = codec_->run(flush, unread, room);
    progress.read = input.bytes.size() - unread.size();
    progress.written = output.bytes.size() - room.size();

    const double before = weight();
    read_ += static_cast<double>(progress.read);
    written_ += static_cast<double>(progress.written);
    progress.cost = megabyte_cost_ * ((weight() - before) / 1e6 * codec_->effort().value_or(1));
    return progress;
  }

  void adjust(const auto& change) {
    const std::scoped_lock lock(mutex_);
    change(*codec_);
  }

 private:
  /// The bytes of ordinary text that would have taken as long. A run of one byte compresses twelve times as fast.
  [[nodiscard]] double weight() const {
    return codec_->effort() ? std::min(read_, read_ / 12 + written_ * 4) : written_;
  }

  std::mutex mutex_;
  std::unique_ptr<Codec> codec_;
  Cost megabyte_cost_;
  double read_ = 0;
  double written_ = 0;
};

using SessionPointer = std::shared_ptr<Session>;

/// An ArrayBuffer that owns the session, so that the collector frees a stream that was never closed.
using Handle = v8::Local<v8::ArrayBuffer>;

js::Value handle_for(NodeRealm& realm, std::unique_ptr<Codec> codec) {
  if (!codec) return v8::Undefined(realm.isolate());
  auto owner = std::make_unique<SessionPointer>(std::make_shared<Session>(std::move(codec), realm.world().costs));
  const auto release = [](void* data, std::size_t, void*) { delete static_cast<SessionPointer*>(data); };
  return v8::ArrayBuffer::New(
      realm.isolate(), v8::ArrayBuffer::NewBackingStore(owner.release(), sizeof(SessionPointer), release, nullptr));
}

SessionPointer& session_of(Handle handle) { return *static_cast<SessionPointer*>(handle->Data()); }

js::Value open_zlib(NodeRealm& realm, int format, int window_bits, int level, int memory_level, int strategy,
                    ByteArray dictionary) {
  const HeldBytes words(dictionary);
  return handle_for(
      realm, make_zlib_codec(static_cast<Format>(format),
                             {window_bits, level, memory_level, strategy, {words.bytes.begin(), words.bytes.end()}}));
}

js::Value open_brotli(NodeRealm& realm, int format, v8::Local<v8::ArrayBufferView> given) {
  std::vector<int> parameters(given->ByteLength() / sizeof(int));
  given->CopyContents(parameters.data(), parameters.size() * sizeof(int));
  return handle_for(realm, make_brotli_codec(static_cast<Format>(format), std::move(parameters)));
}

std::vector<js::Value> describe(NodeRealm& realm, const Progress& progress) {
  v8::Isolate* isolate = realm.isolate();
  // Towards the limit: this work takes real time too.
  realm.meter().count(progress.read + progress.written);
  std::vector<js::Value> fields{to_js(isolate, progress.read), to_js(isolate, progress.written)};
  if (const auto& error = progress.error) {
    fields.insert(fields.end(),
                  {to_js(isolate, error->message), to_js(isolate, error->number), to_js(isolate, error->code)});
  }
  return fields;
}

std::vector<js::Value> run_now(NodeRealm& realm, Handle handle, int flush, ByteArray input, ByteArray output) {
  const Progress progress = session_of(handle)->run(flush, HeldBytes(input), HeldBytes(output));
  realm.clock().spend(progress.cost);
  return describe(realm, progress);
}

void run_on_pool(NodeRealm& realm, std::uint32_t slot, Handle handle, int flush, ByteArray input, ByteArray output) {
  auto work = [session = session_of(handle), flush, input = HeldBytes(input), output = HeldBytes(output)] {
    return session->run(flush, input, output);
  };
  const Cost& trip = realm.world().costs.file_operation;
  if (realm.world().io == IoMode::real) {
    queue_job(realm, slot, JobKind::compute, trip, std::move(work), describe);
    return;
  }
  // How far a trip gets, and so how long it holds a virtual thread, is known only once it is made.
  const Progress progress = work();
  queue_job(realm, slot, JobKind::compute, trip + progress.cost, [progress] { return Progress(progress); }, describe);
}

void reset(NodeRealm&, Handle handle) {
  session_of(handle)->adjust([](Codec& codec) { codec.reset(); });
}

void tune(NodeRealm&, Handle handle, int level, int strategy) {
  session_of(handle)->adjust([&](Codec& codec) { codec.tune(level, strategy); });
}

void close_session(NodeRealm&, Handle handle) { session_of(handle).reset(); }

double checksum(NodeRealm&, ByteArray data, std::uint32_t start) {
  const HeldBytes held(data);
  return held.bytes.empty() ? start : static_cast<double>(crc32_z(start, held.bytes.data(), held.bytes.size()));
}

}  // namespace

js::Binding zlib_binding() {
  static constexpr auto natives = std::to_array<js::Native>({
      {"openZlib", native<open_zlib>},
      {"openBrotli", native<open_brotli>},
      {"runNow", native<run_now>},
      {"runOnPool", native<run_on_pool>},
      {"reset", native<reset>},
      {"tune", native<tune>},
      {"close", native<close_session>},
      {"crc32", native<checksum>},
  });
  return natives;
}

}  // namespace loopsim::node
