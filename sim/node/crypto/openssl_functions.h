#pragma once

#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/kdf.h>
#include <openssl/rand.h>

#include "sim/node/late_library.h"

// All that we call of OpenSSL.
namespace loopsim::node {

inline constexpr const char* libcrypto = "libcrypto.so.3";

LOOPSIM_LATE(libcrypto, ERR_clear_error);
LOOPSIM_LATE(libcrypto, ERR_error_string_n);
LOOPSIM_LATE(libcrypto, ERR_get_error);
LOOPSIM_LATE(libcrypto, ERR_lib_error_string);
LOOPSIM_LATE(libcrypto, ERR_reason_error_string);
LOOPSIM_LATE(libcrypto, EVP_CIPHER_CTX_ctrl);
LOOPSIM_LATE(libcrypto, EVP_CIPHER_CTX_free);
LOOPSIM_LATE(libcrypto, EVP_CIPHER_CTX_get_iv_length);
LOOPSIM_LATE(libcrypto, EVP_CIPHER_CTX_get_key_length);
LOOPSIM_LATE(libcrypto, EVP_CIPHER_CTX_new);
LOOPSIM_LATE(libcrypto, EVP_CIPHER_CTX_set_padding);
LOOPSIM_LATE(libcrypto, EVP_CIPHER_do_all_sorted);
LOOPSIM_LATE(libcrypto, EVP_CIPHER_fetch);
LOOPSIM_LATE(libcrypto, EVP_CIPHER_free);
LOOPSIM_LATE(libcrypto, EVP_CIPHER_get0_name);
LOOPSIM_LATE(libcrypto, EVP_CIPHER_get_flags);
LOOPSIM_LATE(libcrypto, EVP_CIPHER_get_iv_length);
LOOPSIM_LATE(libcrypto, EVP_CIPHER_get_key_length);
LOOPSIM_LATE(libcrypto, EVP_CIPHER_get_mode);
LOOPSIM_LATE(libcrypto, EVP_CIPHER_get_nid);
LOOPSIM_LATE(libcrypto, EVP_CipherFinal_ex);
LOOPSIM_LATE(libcrypto, EVP_CipherInit);
LOOPSIM_LATE(libcrypto, EVP_CipherInit_ex);
LOOPSIM_LATE(libcrypto, EVP_CipherUpdate);
LOOPSIM_LATE(libcrypto, EVP_Digest);
LOOPSIM_LATE(libcrypto, EVP_DigestFinalXOF);
LOOPSIM_LATE(libcrypto, EVP_DigestFinal_ex);
LOOPSIM_LATE(libcrypto, EVP_DigestInit_ex);
LOOPSIM_LATE(libcrypto, EVP_DigestUpdate);
LOOPSIM_LATE(libcrypto, EVP_EncryptInit);
LOOPSIM_LATE(libcrypto, EVP_EncryptUpdate);
LOOPSIM_LATE(libcrypto, EVP_KDF_CTX_free);
LOOPSIM_LATE(libcrypto, EVP_KDF_CTX_new);
LOOPSIM_LATE(libcrypto, EVP_KDF_derive);
LOOPSIM_LATE(libcrypto, EVP_KDF_fetch);
LOOPSIM_LATE(libcrypto, EVP_KDF_free);
LOOPSIM_LATE(libcrypto, EVP_MAC_CTX_free);
LOOPSIM_LATE(libcrypto, EVP_MAC_CTX_new);
LOOPSIM_LATE(libcrypto, EVP_MAC_fetch);
LOOPSIM_LATE(libcrypto, EVP_MAC_final);
LOOPSIM_LATE(libcrypto, EVP_MAC_free);
LOOPSIM_LATE(libcrypto, EVP_MAC_init);
LOOPSIM_LATE(libcrypto, EVP_MAC_update);
LOOPSIM_LATE(libcrypto, EVP_MD_CTX_dup);
LOOPSIM_LATE(libcrypto, EVP_MD_CTX_free);
LOOPSIM_LATE(libcrypto, EVP_MD_CTX_new);
LOOPSIM_LATE(libcrypto, EVP_MD_do_all_sorted);
LOOPSIM_LATE(libcrypto, EVP_MD_fetch);
LOOPSIM_LATE(libcrypto, EVP_MD_free);
LOOPSIM_LATE(libcrypto, EVP_MD_get0_name);
LOOPSIM_LATE(libcrypto, EVP_MD_get_flags);
LOOPSIM_LATE(libcrypto, EVP_MD_get_size);
LOOPSIM_LATE(libcrypto, EVP_MD_get_type);
LOOPSIM_LATE(libcrypto, EVP_PBE_scrypt);
LOOPSIM_LATE(libcrypto, EVP_chacha20);
LOOPSIM_LATE(libcrypto, EVP_get_cipherbyname);
LOOPSIM_LATE(libcrypto, EVP_get_digestbyname);
LOOPSIM_LATE(libcrypto, EVP_sha256);
LOOPSIM_LATE(libcrypto, OSSL_PARAM_construct_end);
LOOPSIM_LATE(libcrypto, OSSL_PARAM_construct_octet_string);
LOOPSIM_LATE(libcrypto, OSSL_PARAM_construct_utf8_string);
LOOPSIM_LATE(libcrypto, PKCS5_PBKDF2_HMAC);
LOOPSIM_LATE(libcrypto, RAND_bytes_ex);

}  // namespace loopsim::node
