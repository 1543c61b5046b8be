#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "sim/core/costs.h"
#include "sim/node/crypto/openssl.h"

namespace loopsim::node::crypto {

/// Bytes that are yet to be made, and what making them takes. It owns its inputs, so it may run on any thread.
struct Recipe {
  using Result = std::optional<std::string>;

  std::function<Cost(const Costs&)> price;
  std::function<Result()> make;
  /// All that the result depends on, if it is worth remembering.
  std::string identity{};
};

struct ScryptParameters {
  std::uint64_t cost;
  std::uint64_t block_size;
  std::uint64_t parallelization;
  std::uint64_t max_memory;

  /// If not, OpenSSL's error says why.
  [[nodiscard]] bool are_valid() const;
};

/// A call that goes through `size` bytes, each taking `weight` times as long as in SHA-256.
Cost bulk_cost(const Costs& costs, std::size_t size, double weight);

Recipe pbkdf2(const EVP_MD* digest, std::string password, std::string salt, int rounds, int size);
Recipe scrypt(const ScryptParameters& parameters, std::string password, std::string salt, std::size_t size);
Recipe hkdf(const EVP_MD* digest, std::string key, std::string salt, std::string info, std::size_t size);
Recipe digest_of(const EVP_MD* digest, std::string data);
Recipe system_random(std::size_t size);
/// The same bytes for the same seed and draw.
Recipe seeded_random(std::size_t size, std::uint32_t seed, std::uint64_t draw);

/// `make`, through a cache that all the runs of this process share. They cannot tell a hit from a miss.
Recipe::Result make_once(const Recipe& recipe);

}  // namespace loopsim::node::crypto
