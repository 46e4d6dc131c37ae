#include "page_scan.h"

#include <algorithm>
#include <bit>
#include <fstream>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "sqlite/file_header.h"
#include "sqlite/file_paths.h"

// The numbers are those of "Database File Format" in SQLite's manual.

namespace elsewhen::storage {
namespace {

/// Reads from the front of some bytes. Past their end it gives nothing, and has failed.
class Bytes {
public:
  explicit Bytes(std::string_view bytes, std::size_t start = 0) : rest_(bytes) { take(start); }

  bool has_failed() const { return failed_; }
  std::size_t left() const { return rest_.size(); }

  std::string_view take(std::size_t count) {
    failed_ = failed_ || count > rest_.size();
    if (failed_) {
      return {};
    }
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  std::uint64_t number(std::size_t length) { return big_endian(take(length)); }

  std::uint64_t varint() {
    std::uint64_t value = 0;
    for (int length = 1; length < 9; ++length) {
      const std::uint64_t byte = number(1);
      value = (value << 7U) | (byte & 0x7FU);
      if (byte < 0x80) {
        return value;
      }
    }
    return (value << 8U) | number(1);
  }

private:
  std::string_view rest_;
  bool failed_ = false;
};

std::string read_at(std::ifstream& file, std::uint64_t offset, std::size_t length) {
  std::string bytes(length, '\0');
  file.clear();
  file.seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), std::ssize(bytes));
  bytes.resize(static_cast<std::size_t>(file.gcount()));
  return bytes;
}

/// A file's pages, each from the log if that has a later one.
class Pages {
public:
  explicit Pages(const std::filesystem::path& path)
      : file_(path, std::ios::binary), log_(beside(path, "-wal"), std::ios::binary) {
    constexpr std::size_t usual_size = 4096;
    const std::uint64_t stated = big_endian(read_at(file_, 16, 2));
    size_ = stated >= 512 && std::has_single_bit(stated) ? stated : usual_size;
    size_ = stated == 1 ? 65536 : size_;
    in_file_ = (size_of(path) + size_ - 1) / size_;
    read_log(size_of(beside(path, "-wal")));
  }

  std::size_t size() const { return size_; }

  template <typename Visit>
  void for_each(const Visit& visit) {
    for (std::uint64_t number = 2; number <= in_file_; ++number) {  // The first holds the schema.
      visit(page(number));
    }
    for (auto later = in_log_.upper_bound(in_file_); later != in_log_.end(); ++later) {
      visit(page(later->first));
    }
  }

  /// Short or empty if the file has been cut off there.
  std::string page(std::uint64_t number) {
    if (const auto logged = in_log_.find(number); logged != in_log_.end()) {
      return read_at(log_, logged->second, size_);
    }
    return number == 0 ? "" : read_at(file_, (number - 1) * size_, size_);
  }

private:
  /// A frame with another salt is left from before the log began again. Checksums are passed over,
  /// so that one bad frame does not hide the rest.
  void read_log(std::uintmax_t log_size) {
    constexpr std::size_t log_header = 32;
    constexpr std::size_t frame_header = 24;
    const std::string salt = read_at(log_, 16, 8);
    for (std::uint64_t at = log_header; at + frame_header + size_ <= log_size;
         at += frame_header + size_) {
      if (read_at(log_, at + 8, 8) == salt) {
        in_log_[big_endian(read_at(log_, at, 4))] = at + frame_header;
      }
    }
  }

  std::ifstream file_;
  std::ifstream log_;
  std::size_t size_ = 0;
  std::uint64_t in_file_ = 0;
  std::map<std::uint64_t, std::uint64_t> in_log_;
};

enum class PageKind : std::uint8_t {
  inner_index = 2,
  inner_table = 5,
  index_leaf = 10,
  table_leaf = 13
};

/// How much of a payload lies in its cell, and not in overflow pages.
std::size_t local_size(std::size_t payload, PageKind kind, std::size_t page_size) {
  const std::size_t most =
      kind == PageKind::table_leaf ? page_size - 35 : ((page_size - 12) * 64 / 255) - 23;
  if (payload <= most) {
    return payload;
  }
  const std::size_t least = ((page_size - 12) * 32 / 255) - 23;
  const std::size_t surplus = least + ((payload - least) % (page_size - 4));
  return surplus <= most ? surplus : least;
}

SqlCell cell_of_type(std::uint64_t type, Bytes& body) {
  if (type >= 12) {
    std::string bytes(body.take((type - 12) / 2));
    return type % 2 == 0 ? SqlCell(SqlBlob{std::move(bytes)}) : SqlCell(std::move(bytes));
  }
  if (type == 0 || type > 9) {
    return {};
  }
  if (type >= 8) {
    return static_cast<std::int64_t>(type - 8);
  }
  if (type == 7) {
    return std::bit_cast<double>(body.number(8));
  }
  const std::size_t length = type <= 4 ? type : (2 * type) - 4;
  const std::size_t unused_bits = 64 - (8 * length);
  return static_cast<std::int64_t>(body.number(length) << unused_bits) >> unused_bits;
}

/// None unless the types and the values fill the payload exactly.
std::optional<SqlRow> record_in(std::string_view payload) {
  constexpr std::size_t longest_header = 256;
  Bytes body(payload);
  const std::size_t header_size = body.varint();
  if (header_size > longest_header) {
    return std::nullopt;
  }
  Bytes types(body.take(header_size - (payload.size() - body.left())));
  SqlRow cells;
  while (types.left() > 0 && !types.has_failed()) {
    cells.push_back(cell_of_type(types.varint(), body));
  }
  const bool is_whole = !types.has_failed() && !body.has_failed() && body.left() == 0;
  return is_whole ? std::optional(std::move(cells)) : std::nullopt;
}

std::optional<LooseRow> row_in(Bytes cell, PageKind kind, Pages& pages) {
  cell.take(kind == PageKind::inner_index ? 4 : 0);
  const std::size_t size = cell.varint();
  const std::optional<std::int64_t> rowid =
      kind == PageKind::table_leaf ? std::optional(static_cast<std::int64_t>(cell.varint()))
                                   : std::nullopt;
  std::string payload(cell.take(local_size(size, kind, pages.size())));
  std::set<std::uint64_t> passed;
  for (std::uint64_t next = cell.number(4); payload.size() < size;) {
    const std::string page = pages.page(next);
    if (cell.has_failed() || page.size() <= 4 || !passed.insert(next).second) {
      return std::nullopt;
    }
    next = Bytes(page).number(4);
    payload.append(page, 4, size - payload.size());
  }
  std::optional<SqlRow> cells = record_in(payload);
  return cells ? std::optional(LooseRow{rowid, std::move(*cells)}) : std::nullopt;
}

/// When a table outgrows its first page, the rows move to the end of the file, where a truncation
/// may take them. All but the earliest also stay behind, with nothing that points to them.
void visit_leftovers(std::string_view page, const std::function<void(const LooseRow&)>& visit) {
  const std::string_view unused = page.substr(0, Bytes(page, 5).number(2));
  for (std::size_t at = 12; at < unused.size(); ++at) {
    Bytes cell(unused, at);
    const std::size_t size = cell.varint();
    const auto rowid = static_cast<std::int64_t>(cell.varint());
    if (std::optional<SqlRow> cells = record_in(cell.take(size)); cells && cells->size() > 1) {
      visit({rowid, std::move(*cells), true});
    }
  }
}

}  // namespace

void scan_pages(const std::filesystem::path& file,
                const std::function<void(const LooseRow&)>& visit) {
  Pages pages(file);
  pages.for_each([&](const std::string& page) {
    const auto kind = static_cast<PageKind>(Bytes(page).number(1));
    if (kind == PageKind::inner_table) {
      visit_leftovers(page, visit);
    }
    if (kind != PageKind::inner_index && kind != PageKind::index_leaf &&
        kind != PageKind::table_leaf) {
      return;
    }
    Bytes offsets(page, kind == PageKind::inner_index ? 12 : 8);
    const std::size_t count = std::min<std::size_t>(Bytes(page, 3).number(2), offsets.left() / 2);
    for (std::size_t i = 0; i < count; ++i) {
      if (const auto row = row_in(Bytes(page, offsets.number(2)), kind, pages)) {
        visit(*row);
      }
    }
  });
}

}  // namespace elsewhen::storage
