#include "sim/node/crypto/recipes.h"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <map>
#include <mutex>

namespace loopsim::node::crypto {
namespace {

using openssl::in;
using openssl::out;

constexpr double random_weight = 0.3;
constexpr double default_scrypt_blocks = 16384 * 8;

/// `fill` is one of OpenSSL's calls, which return 1 for success.
Recipe::Result filled(std::size_t size, auto fill) {
  std::string bytes(size, '\0');
  if (fill(out(bytes)) != 1) return std::nullopt;
  return bytes;
}

int int_size(const std::string& bytes) { return static_cast<int>(bytes.size()); }

auto bulk_price(std::size_t size, double weight) {
  return [size, weight](const Costs& costs) { return bulk_cost(costs, size, weight); };
}

/// A key that is longer than the digest is made block by block.
double blocks_in(std::size_t size, const EVP_MD* digest) {
  return std::ceil(static_cast<double>(size) / std::max(EVP_MD_get_size(digest), 1));
}

auto rounds_price(const EVP_MD* digest, double rounds, std::size_t input_size) {
  return [weight = openssl::weight_of(digest), rounds, input_size](const Costs& costs) {
    return bulk_cost(costs, input_size, weight.per_byte) + costs.pbkdf2_rounds * (rounds * weight.per_round / 1000);
  };
}

}  // namespace

Cost bulk_cost(const Costs& costs, std::size_t size, double weight) {
  return costs.crypto_call + costs.hash_megabyte * (static_cast<double>(size) * weight / 1e6);
}

Recipe pbkdf2(const EVP_MD* digest, std::string password, std::string salt, int rounds, int size) {
  Recipe recipe{.price = rounds_price(digest, rounds * blocks_in(size, digest), password.size() + salt.size()),
                .identity = fmt::format("pbkdf2 {} {} {} {} {}{}", EVP_MD_get_type(digest), rounds, size, salt.size(),
                                        salt, password)};
  recipe.make = [=, password = std::move(password), salt = std::move(salt)] {
    return filled(size, [&](unsigned char* key) {
      return PKCS5_PBKDF2_HMAC(password.data(), int_size(password), in(salt), int_size(salt), rounds, digest, size,
                               key);
    });
  };
  return recipe;
}

bool ScryptParameters::are_valid() const {
  return EVP_PBE_scrypt(nullptr, 0, nullptr, 0, cost, block_size, parallelization, max_memory, nullptr, 0) == 1;
}

Recipe scrypt(const ScryptParameters& parameters, std::string password, std::string salt, std::size_t size) {
  const auto [n, r, p, max_memory] = parameters;
  const double share = static_cast<double>(n) * static_cast<double>(r * p) / default_scrypt_blocks;
  const auto outer_price = rounds_price(EVP_sha256(), blocks_in(size, EVP_sha256()), password.size() + salt.size());
  Recipe recipe{.price = [=](const Costs& costs) { return outer_price(costs) + costs.scrypt * share; },
                .identity = fmt::format("scrypt {} {} {} {} {} {}{}", n, r, p, size, salt.size(), salt, password)};
  recipe.make = [=, password = std::move(password), salt = std::move(salt)] {
    return filled(size, [&](unsigned char* key) {
      if (size == 0) return 1;
      return EVP_PBE_scrypt(password.data(), password.size(), in(salt), salt.size(), n, r, p, max_memory, key, size);
    });
  };
  return recipe;
}

Recipe hkdf(const EVP_MD* digest, std::string key, std::string salt, std::string info, std::size_t size) {
  Recipe recipe{.price = rounds_price(digest, blocks_in(size, digest) + 1, key.size() + salt.size())};
  recipe.make = [=, key = std::move(key), salt = std::move(salt), info = std::move(info)]() mutable {
    const openssl::Owned<EVP_KDF, EVP_KDF_free> kdf(EVP_KDF_fetch(nullptr, "HKDF", nullptr));
    const openssl::Owned<EVP_KDF_CTX, EVP_KDF_CTX_free> context(EVP_KDF_CTX_new(kdf.get()));
    std::string name = EVP_MD_get0_name(digest);
    const std::array inputs{OSSL_PARAM_construct_utf8_string("digest", name.data(), 0),
                            OSSL_PARAM_construct_octet_string("key", key.data(), key.size()),
                            OSSL_PARAM_construct_octet_string("salt", salt.data(), salt.size()),
                            OSSL_PARAM_construct_octet_string("info", info.data(), info.size()),
                            OSSL_PARAM_construct_end()};
    return filled(size, [&](unsigned char* bits) { return EVP_KDF_derive(context.get(), bits, size, inputs.data()); });
  };
  return recipe;
}

Recipe digest_of(const EVP_MD* digest, std::string data) {
  Recipe recipe{.price = bulk_price(data.size(), openssl::weight_of(digest).per_byte)};
  recipe.make = [digest, data = std::move(data)] {
    return filled(EVP_MD_get_size(digest), [&](unsigned char* sum) {
      return EVP_Digest(data.data(), data.size(), sum, nullptr, digest, nullptr);
    });
  };
  return recipe;
}

Recipe system_random(std::size_t size) {
  return {bulk_price(size, random_weight), [size] {
            return filled(size, [&](unsigned char* bytes) { return RAND_bytes_ex(nullptr, bytes, size, 0); });
          }};
}

// ChaCha20's key stream, under a key that spells out the seed and the draw.
Recipe seeded_random(std::size_t size, std::uint32_t seed, std::uint64_t draw) {
  return {bulk_price(size, random_weight), [=] {
            const std::string key = fmt::format("{:016x}{:016x}", seed, draw);
            const std::array<unsigned char, 16> nonce{};
            const openssl::Owned<EVP_CIPHER_CTX, EVP_CIPHER_CTX_free> context(EVP_CIPHER_CTX_new());
            EVP_EncryptInit(context.get(), EVP_chacha20(), in(key), nonce.data());
            return filled(size, [&](unsigned char* bytes) {
              int written = 0;
              return EVP_EncryptUpdate(context.get(), bytes, &written, bytes, static_cast<int>(size));
            });
          }};
}

Recipe::Result make_once(const Recipe& recipe) {
  if (recipe.identity.empty()) return recipe.make();
  constexpr std::size_t room = std::size_t{32} << 20;
  static std::mutex mutex;
  static std::map<std::string, Recipe::Result> results;
  static std::size_t used = 0;

  const std::scoped_lock lock(mutex);
  if (const auto found = results.find(recipe.identity); found != results.end()) return found->second;
  if (used > room) {
    results.clear();
    used = 0;
  }
  const Recipe::Result& result = results[recipe.identity] = recipe.make();
  used += sizeof(*results.begin()) + recipe.identity.size() + (result ? result->size() : 0);
  return result;
}

}  // namespace loopsim::node::crypto
