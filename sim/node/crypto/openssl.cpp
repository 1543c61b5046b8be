#include "sim/node/crypto/openssl.h"

#include <algorithm>
#include <array>

namespace loopsim::node::openssl {
namespace {

/// OpenSSL lists the names of algorithms that no loaded provider has, too.
template <class Algorithm, auto by_name, auto name_of, auto fetch, auto release>
struct Catalogue {
  static const Algorithm* find(const char* name) {
    const Algorithm* algorithm = by_name(name);
    const bool works = algorithm && Owned<Algorithm, release>(fetch(nullptr, name_of(algorithm), nullptr));
    ERR_clear_error();
    return works ? algorithm : nullptr;
  }

  static std::vector<std::string> names(auto visit_all) {
    std::vector<std::string> found;
    const auto add = [](const Algorithm*, const char* name, const char*, void* list) {
      if (find(name)) static_cast<std::vector<std::string>*>(list)->emplace_back(name);
    };
    visit_all(add, &found);
    return found;
  }
};

using Digests = Catalogue<EVP_MD, EVP_get_digestbyname, EVP_MD_get0_name, EVP_MD_fetch, EVP_MD_free>;
using Ciphers = Catalogue<EVP_CIPHER, EVP_get_cipherbyname, EVP_CIPHER_get0_name, EVP_CIPHER_fetch, EVP_CIPHER_free>;

}  // namespace

const EVP_MD* find_digest(const std::string& name) { return Digests::find(name.c_str()); }
std::vector<std::string> digest_names() { return Digests::names(EVP_MD_do_all_sorted); }
std::vector<std::string> cipher_names() { return Ciphers::names(EVP_CIPHER_do_all_sorted); }

// Measured on a processor with SHA extensions.
DigestWeight weight_of(const EVP_MD* digest) {
  switch (EVP_MD_get_type(digest)) {
    case NID_sha1: return {0.9, 1};
    case NID_sha224:
    case NID_sha256: return {1, 1};
    case NID_md5: return {1.5, 2.2};
    case NID_sha384:
    case NID_sha512:
    case NID_sha512_224:
    case NID_sha512_256: return {2.2, 1.7};
    case NID_ripemd160: return {3, 5.7};
    default: return {4, 3.4};  // SHA3-256's
  }
}

std::vector<std::string> take_error() {
  const auto error = ERR_get_error();
  ERR_clear_error();
  if (error == 0) return {};
  std::array<char, 256> text{};
  ERR_error_string_n(error, text.data(), text.size());
  const auto or_empty = [](const char* words) { return words != nullptr ? words : ""; };
  return {text.data(), or_empty(ERR_lib_error_string(error)), or_empty(ERR_reason_error_string(error))};
}

}  // namespace loopsim::node::openssl
