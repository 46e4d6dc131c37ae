#include "elsewhen/certificate.h"

#include <array>
#include <memory>

#include <fmt/format.h>
#include <openssl/ec.h>
#include <openssl/pem.h>
#include <openssl/sha.h>
#include <openssl/x509.h>

#include "elsewhen/error.h"

#include "fingerprint.h"

namespace elsewhen::net {
namespace {

using Buffer = std::unique_ptr<BIO, decltype(&BIO_free)>;
using KeyPair = std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)>;
using Signed = std::unique_ptr<X509, decltype(&X509_free)>;

void require(bool has_worked) {
  if (!has_worked) {
    throw Error(ErrorKind::storage, "a certificate could not be made");
  }
}

template <typename Write>
std::string written_by(const Write& write) {
  const Buffer buffer(BIO_new(BIO_s_mem()), BIO_free);
  require(buffer && write(buffer.get()) == 1);
  std::string text(BIO_ctrl_pending(buffer.get()), '\0');
  require(BIO_read(buffer.get(), text.data(), static_cast<int>(text.size())) > 0);
  return text;
}

}  // namespace

std::string fingerprint_of(const X509* certificate) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  if (certificate == nullptr ||
      X509_digest(certificate, EVP_sha256(), digest.data(), nullptr) != 1) {
    return "";
  }
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

std::string Certificate::fingerprint() const {
  const Buffer buffer(BIO_new_mem_buf(chain.c_str(), -1), BIO_free);
  const Signed own(PEM_read_bio_X509(buffer.get(), nullptr, nullptr, nullptr), X509_free);
  if (!own) {
    throw Error(ErrorKind::bad_input, "the certificate is not in the PEM format");
  }
  return fingerprint_of(own.get());
}

Certificate make_certificate() {
  constexpr long ten_years = 10L * 365 * 24 * 60 * 60;
  constexpr std::array<unsigned char, sizeof "Elsewhen"> title{"Elsewhen"};
  const KeyPair key(EVP_EC_gen("P-256"), EVP_PKEY_free);
  const Signed own(X509_new(), X509_free);
  require(key && own);
  X509_NAME* name = X509_get_subject_name(own.get());
  require(X509_set_version(own.get(), X509_VERSION_3) == 1 &&
          ASN1_INTEGER_set(X509_get_serialNumber(own.get()), 1) == 1 &&
          X509_gmtime_adj(X509_getm_notBefore(own.get()), 0) != nullptr &&
          X509_gmtime_adj(X509_getm_notAfter(own.get()), ten_years) != nullptr &&
          X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC, title.data(), -1, -1, 0) == 1 &&
          X509_set_issuer_name(own.get(), name) == 1 &&
          X509_set_pubkey(own.get(), key.get()) == 1 &&
          X509_sign(own.get(), key.get(), EVP_sha256()) > 0);
  return {written_by([&](BIO* out) { return PEM_write_bio_X509(out, own.get()); }),
          written_by([&](BIO* out) {
            return PEM_write_bio_PrivateKey(out, key.get(), nullptr, nullptr, 0, nullptr, nullptr);
          })};
}

}  // namespace elsewhen::net
