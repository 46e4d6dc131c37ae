#include "host_keys.h"

#include <system_error>

#include <fmt/core.h>
#include <openssl/crypto.h>

#include "elsewhen/error.h"
#include "elsewhen/platform/files.h"
#include "elsewhen/text_file.h"
#include "elsewhen/value_json.h"

namespace elsewhen::net {
namespace {

namespace fs = std::filesystem;

constexpr int format = 1;

Value to_value(const std::map<EntityId, std::string>& texts) {
  Value::Map entries;
  for (const auto& [player, text] : texts) {
    entries.emplace_back(player.view(), text);
  }
  return Value::map(std::move(entries));
}

std::map<EntityId, std::string> texts_in(const Value& map) {
  std::map<EntityId, std::string> texts;
  for (const auto& [player, text] : map.as_map()) {
    texts.emplace(EntityId(player.as_text()), text.as_text().str());
  }
  return texts;
}

HostKeys keys_in(const Value& stored) {
  if (stored.at("format") != Value(format)) {
    throw Error(ErrorKind::bad_input, "it is of a format that this program does not know");
  }
  const auto text = [&stored](const char* field) { return stored.at(field).as_text().str(); };
  HostKeys keys{.match = text("match"),
                .tokens = texts_in(stored.at("tokens")),
                .listen = text("listen"),
                .address = text("address"),
                .port = static_cast<std::uint16_t>(stored.at("port").as_integer()),
                .bot_after = stored.at("bot_after").as_integer(),
                .stand_in = text("stand_in"),
                .bots = texts_in(stored.at("bots")),
                .keeps_rules = stored.at("keeps_rules").is_true(),
                .linger = stored.at("linger").as_integer()};
  if (!stored.at("certificate").is_nil()) {
    keys.certificate = {text("certificate"), text("key")};
  }
  if (!stored.at("clock").is_nil()) {
    keys.clock = stored.at("clock").as_integer();
  }
  return keys;
}

}  // namespace

fs::path keys_file(const fs::path& match_file) {
  return match_file.string() + "-invites";
}

void HostKeys::adopt(const HostSettings& settings) {
  listen = settings.listen.value_or(listen);
  address = settings.address.value_or(address);
  if (settings.certificate) {
    certificate = settings.certificate;
  } else if (settings.uses_tls && !certificate) {
    certificate = make_certificate();
  }
  clock = settings.clock ? settings.clock : clock;
  bot_after = settings.bot_after.value_or(bot_after);
  stand_in = settings.stand_in.value_or(stand_in);
  for (const auto& [player, bot] : settings.bots) {
    bots[player] = bot;
  }
  keeps_rules = keeps_rules || settings.keeps_rules;
  linger = settings.linger.value_or(linger);
}

std::optional<EntityId> HostKeys::holder_of(std::string_view token) const {
  std::optional<EntityId> holder;
  for (const auto& [viewer, own] : tokens) {
    if (own.size() == token.size() && CRYPTO_memcmp(own.data(), token.data(), own.size()) == 0) {
      holder = viewer;
    }
  }
  return holder;
}

std::optional<HostKeys> read_keys(const fs::path& file, const std::string& match) {
  if (std::error_code missing; !fs::exists(file, missing)) {
    return std::nullopt;
  }
  const std::string text = read_text(file);
  try {
    HostKeys keys = keys_in(from_json(text));
    return keys.match == match ? std::optional(std::move(keys)) : std::nullopt;
  } catch (const Error& error) {
    // The cause could quote a token.
    throw Error(ErrorKind::bad_input,
                error.kind() == ErrorKind::bad_input ? error.cause() : "it holds no host's invites",
                {file.string(), "Remove it, and the match is hosted with new invites."});
  }
}

void write_keys(const fs::path& file, const HostKeys& keys) {
  const Value stored =
      Value::map({{"format", format},
                  {"match", keys.match},
                  {"tokens", to_value(keys.tokens)},
                  {"listen", keys.listen},
                  {"address", keys.address},
                  {"port", std::int64_t{keys.port}},
                  {"certificate", keys.certificate ? Value(keys.certificate->chain) : nil},
                  {"key", keys.certificate ? Value(keys.certificate->key) : nil},
                  {"clock", keys.clock ? Value(*keys.clock) : nil},
                  {"bot_after", keys.bot_after},
                  {"stand_in", keys.stand_in},
                  {"bots", to_value(keys.bots)},
                  {"keeps_rules", keys.keeps_rules},
                  {"linger", keys.linger}});
  const fs::path draft = file.string() + "-unfinished";
  std::error_code failure = platform::write_privately(draft, to_json(stored) + '\n');
  if (!failure) {
    fs::rename(draft, file, failure);
  }
  if (failure) {
    std::error_code ignored;
    fs::remove(draft, ignored);
    throw Error(ErrorKind::storage,
                fmt::format("the invites cannot be kept ({})", failure.message()),
                {.where = file.string()});
  }
  platform::sync_folder(file.parent_path());
}

}  // namespace elsewhen::net
