#pragma once

#include <string>

#include <openssl/types.h>

namespace elsewhen::net {

/// As Certificate::fingerprint(). Empty for null.
std::string fingerprint_of(const X509* certificate);

}  // namespace elsewhen::net
