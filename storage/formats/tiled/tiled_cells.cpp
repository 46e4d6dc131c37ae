#include "tiled_cells.h"

#include <algorithm>

#define ZLIB_CONST
#include <fmt/core.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "elsewhen/parse_number.h"

#include "text/text_cursor.h"

namespace elsewhen::tiled {
namespace {

constexpr std::size_t cell_bytes = 4;

[[noreturn]] void refuse_content(const Element& holder, std::size_t offset,
                                 const std::string& cause) {
  const std::size_t line = holder.content_line + line_at(holder.content, offset) - 1;
  Element{holder.name, holder.file, line}.refuse(cause);
}

std::vector<FlaggedTile> from_csv(const Element& holder) {
  constexpr std::string_view between = ", \t\n\r";
  const std::string_view text = holder.content;
  std::vector<FlaggedTile> cells;
  for (std::size_t start = text.find_first_not_of(between); start != std::string_view::npos;) {
    const std::size_t end = std::min(text.find_first_of(between, start), text.size());
    const std::string_view word = text.substr(start, end - start);
    const std::optional<std::uint32_t> bits = parse_number<std::uint32_t>(word);
    if (!bits) {
      refuse_content(holder, start, fmt::format("'{:.40}' is not the number of a tile", word));
    }
    cells.push_back({*bits});
    start = text.find_first_not_of(between, end);
  }
  return cells;
}

std::vector<FlaggedTile> from_elements(const Element& holder) {
  std::vector<FlaggedTile> cells;
  for (const Element& tile : holder.children) {
    if (tile.name == "tile") {
      cells.push_back({static_cast<std::uint32_t>(tile.integer("gid", 0, largest_flagged_tile))});
    }
  }
  return cells;
}

/// Both unpackers give at most `room` bytes, and pass over what would come after them.
std::string from_deflate(const Element& holder, const std::string& packed, std::size_t room) {
  constexpr int zlib_or_gzip = MAX_WBITS + 32;
  std::string bytes(room, '\0');
  z_stream stream{};
  stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
  stream.avail_in = static_cast<uInt>(packed.size());
  stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
  stream.avail_out = static_cast<uInt>(room);
  const int result =
      inflateInit2(&stream, zlib_or_gzip) == Z_OK ? inflate(&stream, Z_FINISH) : Z_MEM_ERROR;
  const std::string cause = stream.msg == nullptr ? "it ends too soon" : stream.msg;
  inflateEnd(&stream);
  if (result != Z_STREAM_END && stream.avail_out > 0) {
    holder.refuse(fmt::format("the compressed tiles are damaged ({})", cause));
  }
  bytes.resize(room - stream.avail_out);
  return bytes;
}

std::string from_zstd(const Element& holder, const std::string& packed, std::size_t room) {
  std::string bytes(room, '\0');
  const std::size_t size = ZSTD_decompress(bytes.data(), room, packed.data(), packed.size());
  if (ZSTD_isError(size) == 0) {
    bytes.resize(size);
  } else if (ZSTD_getErrorCode(size) != ZSTD_error_dstSize_tooSmall) {
    holder.refuse(fmt::format("the compressed tiles are damaged ({})", ZSTD_getErrorName(size)));
  }
  return bytes;
}

std::vector<FlaggedTile> from_bytes(const Element& data, const Element& holder, std::size_t count) {
  const std::size_t room = (count + 1) * cell_bytes;
  std::string bytes = from_base64(holder);
  if (const std::string method = data.text("compression"); method == "zlib" || method == "gzip") {
    bytes = from_deflate(holder, bytes, room);
  } else if (method == "zstd") {
    bytes = from_zstd(holder, bytes, room);
  } else if (!method.empty()) {
    data.refuse(fmt::format("the compression '{:.40}' is none of zlib, gzip and zstd", method));
  }
  if (bytes.size() % cell_bytes != 0) {
    holder.refuse("the data ends in the middle of a cell");
  }
  std::vector<FlaggedTile> cells(bytes.size() / cell_bytes);
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    cells[i / cell_bytes].bits |= std::uint32_t{static_cast<unsigned char>(bytes[i])}
                                  << (8 * (i % cell_bytes));
  }
  return cells;
}

}  // namespace

Value FlaggedTile::flip() const {
  std::string letters;
  std::uint32_t flag = 0x8000'0000U;
  for (const char letter : std::string_view("hvdr")) {
    if ((bits & flag) != 0) {
      letters += letter;
    }
    flag >>= 1U;
  }
  return letters.empty() ? nil : Value(letters);
}

std::string from_base64(const Element& holder) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  constexpr std::string_view padding = "= \t\n\r";
  std::string bytes;
  std::size_t waiting = 0;
  unsigned waiting_bits = 0;
  for (std::size_t i = 0; i < holder.content.size(); ++i) {
    if (const std::size_t digit = digits.find(holder.content[i]); digit != std::string_view::npos) {
      waiting = (waiting << 6U) | digit;
      waiting_bits += 6;
    } else if (padding.find(holder.content[i]) == std::string_view::npos) {
      refuse_content(holder, i, "the data holds a character that base64 does not have");
    }
    if (waiting_bits >= 8) {
      waiting_bits -= 8;
      bytes += static_cast<char>((waiting >> waiting_bits) & 0xFFU);
    }
  }
  return bytes;
}

std::vector<FlaggedTile> read_cells(const Element& data, const Element& holder, std::int64_t width,
                                    std::int64_t height) {
  const auto count = static_cast<std::size_t>(width * height);
  std::vector<FlaggedTile> cells;
  if (const std::string encoding = data.text("encoding"); encoding == "csv") {
    cells = from_csv(holder);
  } else if (encoding == "base64") {
    cells = from_bytes(data, holder, count);
  } else if (encoding.empty()) {
    cells = from_elements(holder);
  } else {
    data.refuse(fmt::format("the encoding '{:.40}' is neither csv nor base64", encoding));
  }
  if (cells.size() != count) {
    holder.refuse(fmt::format("{} by {} cells are {}, and the data has {}", width, height, count,
                              cells.size() > count ? "more" : std::to_string(cells.size())));
  }
  return cells;
}

}  // namespace elsewhen::tiled
