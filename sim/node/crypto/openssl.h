#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "sim/node/crypto/openssl_functions.h"

// What the crypto bindings share of OpenSSL. Bytes travel as strings.
namespace loopsim::node::openssl {

template <auto release>
struct Releaser {
  void operator()(auto* object) const { release(object); }
};

template <class T, auto release>
using Owned = std::unique_ptr<T, Releaser<release>>;

inline const unsigned char* in(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.empty() ? "" : bytes.data());
}
inline unsigned char* out(std::string& bytes) { return reinterpret_cast<unsigned char*>(bytes.data()); }

/// Null unless a loaded provider implements it.
const EVP_MD* find_digest(const std::string& name);
std::vector<std::string> digest_names();
std::vector<std::string> cipher_names();

/// How many times as long as SHA-256 a digest takes.
struct DigestWeight {
  double per_round;
  double per_byte;
};

DigestWeight weight_of(const EVP_MD* digest);

/// The text, library and reason of this thread's first error, if any. It empties the queue.
std::vector<std::string> take_error();

}  // namespace loopsim::node::openssl
