#include "elsewhen/rule_source.h"

#include "elsewhen/hash.h"

namespace elsewhen {

std::string RuleSource::version() const {
  Hash hash = hash_number(files.size(), hash_text(entry));
  for (const auto& [path, content] : files) {
    hash = hash_text(content, hash_text(path, hash));
  }
  for (const std::string& card : native_cards) {
    hash = hash_text(card, hash);
  }
  return to_hex(hash);
}

}  // namespace elsewhen
