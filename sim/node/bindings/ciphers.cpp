#include "sim/node/crypto/crossing.h"

namespace loopsim::node {
namespace {

using crypto::ByteArray;
using crypto::view_of;
using js::native;
using js::Realm;
using js::Value;
using openssl::in;

using Context = openssl::Owned<EVP_CIPHER_CTX, EVP_CIPHER_CTX_free>;

// Against SHA-256: AES-256-GCM and ChaCha20 are a little quicker or slower, and AES-256-CBC takes 2.5 times as long.
constexpr double cipher_weight = 1.5;

/// A failure's reason must be the only error in OpenSSL's queue.
EVP_CIPHER_CTX* context_of(Value handle) {
  ERR_clear_error();
  return crypto::from_handle<Context>(handle).get();
}

int int_size(ByteArray bytes) { return static_cast<int>(bytes->ByteLength()); }

std::string_view mode_of(const EVP_CIPHER* cipher) {
  if (EVP_CIPHER_get_nid(cipher) == NID_chacha20_poly1305) return "poly1305";
  switch (EVP_CIPHER_get_mode(cipher)) {
    case EVP_CIPH_GCM_MODE: return "gcm";
    case EVP_CIPH_STREAM_CIPHER:
    case EVP_CIPH_ECB_MODE:
    case EVP_CIPH_CBC_MODE:
    case EVP_CIPH_CFB_MODE:
    case EVP_CIPH_OFB_MODE:
    case EVP_CIPH_CTR_MODE: return (EVP_CIPHER_get_flags(cipher) & EVP_CIPH_FLAG_AEAD_CIPHER) != 0 ? "other" : "plain";
    default: return "other";
  }
}

std::optional<std::vector<Value>> describe_cipher(Realm& realm, const std::string& name) {
  const EVP_CIPHER* cipher = EVP_get_cipherbyname(name.c_str());
  if (cipher == nullptr) return std::nullopt;
  v8::Isolate* isolate = realm.isolate();
  return {{js::to_js(isolate, mode_of(cipher)), js::to_js(isolate, EVP_CIPHER_get_key_length(cipher)),
           js::to_js(isolate, EVP_CIPHER_get_iv_length(cipher))}};
}

std::optional<Value> start_cipher(Realm& realm, const std::string& name, bool encrypts) {
  ERR_clear_error();
  Context context(EVP_CIPHER_CTX_new());
  if (EVP_CipherInit(context.get(), EVP_get_cipherbyname(name.c_str()), nullptr, nullptr, encrypts ? 1 : 0) != 1) {
    return std::nullopt;
  }
  return crypto::to_handle(realm, std::move(context));
}

bool set_iv_size(Realm&, Value handle, int size) {
  return EVP_CIPHER_CTX_ctrl(context_of(handle), EVP_CTRL_AEAD_SET_IVLEN, size, nullptr) == 1;
}

bool set_key(Realm&, Value handle, ByteArray key, ByteArray iv) {
  EVP_CIPHER_CTX* context = context_of(handle);
  return int_size(key) == EVP_CIPHER_CTX_get_key_length(context) &&
         int_size(iv) == EVP_CIPHER_CTX_get_iv_length(context) &&
         EVP_CipherInit_ex(context, nullptr, nullptr, in(view_of(key)), in(view_of(iv)), -1) == 1;
}

void set_padding(Realm&, Value handle, bool pads) { EVP_CIPHER_CTX_set_padding(context_of(handle), pads ? 1 : 0); }

bool authenticate(Realm& realm, Value handle, ByteArray data) {
  crypto::charge_bulk(realm, data->ByteLength(), cipher_weight);
  int written = 0;
  return EVP_CipherUpdate(context_of(handle), nullptr, &written, in(view_of(data)), int_size(data)) == 1;
}

/// `step` is one of OpenSSL's calls that write at most a block more than they read.
Value output_of(Realm& realm, std::size_t input_size, auto step) {
  crypto::charge_bulk(realm, input_size, cipher_weight);
  std::string output(input_size + EVP_MAX_BLOCK_LENGTH, '\0');
  int written = 0;
  if (step(openssl::out(output), &written) != 1) return v8::Undefined(realm.isolate());
  output.resize(written);
  return crypto::to_buffer(realm, std::move(output));
}

Value update_cipher(Realm& realm, Value handle, ByteArray data) {
  return output_of(realm, data->ByteLength(), [&](unsigned char* output, int* written) {
    return EVP_CipherUpdate(context_of(handle), output, written, in(view_of(data)), int_size(data));
  });
}

Value finish_cipher(Realm& realm, Value handle) {
  return output_of(realm, 0, [&](unsigned char* output, int* written) {
    return EVP_CipherFinal_ex(context_of(handle), output, written);
  });
}

Value get_tag(Realm& realm, Value handle, int size) {
  std::string tag(size, '\0');
  EVP_CIPHER_CTX_ctrl(context_of(handle), EVP_CTRL_AEAD_GET_TAG, size, tag.data());
  return crypto::to_buffer(realm, std::move(tag));
}

void set_tag(Realm&, Value handle, ByteArray given) {
  std::string tag(view_of(given));
  EVP_CIPHER_CTX_ctrl(context_of(handle), EVP_CTRL_AEAD_SET_TAG, int_size(given), tag.data());
}

std::vector<std::string> list_ciphers(Realm&) { return openssl::cipher_names(); }

}  // namespace

js::Binding ciphers_binding() {
  static constexpr auto natives = std::to_array<js::Native>({
      {"describe", native<describe_cipher>},
      {"start", native<start_cipher>},
      {"setIvSize", native<set_iv_size>},
      {"setKey", native<set_key>},
      {"setPadding", native<set_padding>},
      {"authenticate", native<authenticate>},
      {"update", native<update_cipher>},
      {"finish", native<finish_cipher>},
      {"getTag", native<get_tag>},
      {"setTag", native<set_tag>},
      {"names", native<list_ciphers>},
  });
  return natives;
}

}  // namespace loopsim::node
