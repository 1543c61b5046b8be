#include "sim/node/crypto/crossing.h"

namespace loopsim::node {
namespace {

using crypto::ByteArray;
using js::native;
using js::Realm;
using js::Value;

/// It has one of the two contexts.
struct Hasher {
  const EVP_MD* digest;
  openssl::Owned<EVP_MD_CTX, EVP_MD_CTX_free> plain{};
  openssl::Owned<EVP_MAC_CTX, EVP_MAC_CTX_free> keyed{};
};

bool is_extendable(const EVP_MD* digest) { return (EVP_MD_get_flags(digest) & EVP_MD_FLAG_XOF) != 0; }

std::optional<std::vector<int>> describe_digest(Realm&, const std::string& name) {
  const EVP_MD* digest = openssl::find_digest(name);
  if (digest == nullptr) return std::nullopt;
  // OpenSSL 3.4 took away the default sizes that Node keeps.
  if (is_extendable(digest)) return std::vector{EVP_MD_get_type(digest) == NID_shake128 ? 16 : 32, 1};
  return std::vector{EVP_MD_get_size(digest), 0};
}

Value start_hash(Realm& realm, const std::string& name) {
  Hasher hasher{.digest = openssl::find_digest(name)};
  hasher.plain.reset(EVP_MD_CTX_new());
  EVP_DigestInit_ex(hasher.plain.get(), hasher.digest, nullptr);
  return crypto::to_handle(realm, std::move(hasher));
}

std::optional<Value> start_keyed(Realm& realm, const std::string& name, ByteArray key) {
  const openssl::Owned<EVP_MAC, EVP_MAC_free> hmac(EVP_MAC_fetch(nullptr, "HMAC", nullptr));
  Hasher hasher{.digest = openssl::find_digest(name)};
  hasher.keyed.reset(EVP_MAC_CTX_new(hmac.get()));
  std::string own_name = EVP_MD_get0_name(hasher.digest);
  const std::array settings{OSSL_PARAM_construct_utf8_string("digest", own_name.data(), 0), OSSL_PARAM_construct_end()};
  const std::string_view secret = crypto::view_of(key);
  if (EVP_MAC_init(hasher.keyed.get(), openssl::in(secret), secret.size(), settings.data()) != 1) return std::nullopt;
  return crypto::to_handle(realm, std::move(hasher));
}

Value copy_hash(Realm& realm, Value handle) {
  const auto& original = crypto::from_handle<Hasher>(handle);
  Hasher hasher{.digest = original.digest};
  hasher.plain.reset(EVP_MD_CTX_dup(original.plain.get()));
  return crypto::to_handle(realm, std::move(hasher));
}

void update_hash(Realm& realm, Value handle, ByteArray data) {
  const auto& hasher = crypto::from_handle<Hasher>(handle);
  const std::string_view bytes = crypto::view_of(data);
  crypto::charge_bulk(realm, bytes.size(), openssl::weight_of(hasher.digest).per_byte);
  if (hasher.keyed) {
    EVP_MAC_update(hasher.keyed.get(), openssl::in(bytes), bytes.size());
  } else {
    EVP_DigestUpdate(hasher.plain.get(), bytes.data(), bytes.size());
  }
}

Value finish_hash(Realm& realm, Value handle, std::size_t size) {
  const auto& hasher = crypto::from_handle<Hasher>(handle);
  crypto::charge_bulk(realm, size, openssl::weight_of(hasher.digest).per_byte);
  std::string sum(std::max<std::size_t>(size, EVP_MAX_MD_SIZE), '\0');
  if (hasher.keyed) {
    std::size_t written = 0;
    EVP_MAC_final(hasher.keyed.get(), openssl::out(sum), &written, sum.size());
  } else if (is_extendable(hasher.digest)) {
    EVP_DigestFinalXOF(hasher.plain.get(), openssl::out(sum), sum.size());
  } else {
    EVP_DigestFinal_ex(hasher.plain.get(), openssl::out(sum), nullptr);
  }
  sum.resize(size);
  return crypto::to_buffer(realm, std::move(sum));
}

std::vector<std::string> list_digests(Realm&) { return openssl::digest_names(); }
std::vector<std::string> take_error(Realm&) { return openssl::take_error(); }

}  // namespace

js::Binding hashes_binding() {
  static constexpr auto natives = std::to_array<js::Native>({
      {"describe", native<describe_digest>},
      {"start", native<start_hash>},
      {"startKeyed", native<start_keyed>},
      {"copy", native<copy_hash>},
      {"update", native<update_hash>},
      {"finish", native<finish_hash>},
      {"names", native<list_digests>},
      {"takeError", native<take_error>},
  });
  return natives;
}

}  // namespace loopsim::node
