#include "sgf_tidy.h"

#include <algorithm>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/parse_number.h"
#include "elsewhen/spelling.h"
#include "elsewhen/utf8.h"

namespace elsewhen {
namespace {

using Property = SgfNode::Property;

constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// The standard has fewer than seventy.
constexpr std::size_t most_properties = 256;
/// Seven bytes can stand for a whole board.
constexpr std::size_t most_points_in_rectangles = std::size_t{1} << 24U;

bool is_among(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::ranges::find(names, name) != names.end();
}

bool is_stones(const Property& property) {
  return property.name == "AB" || property.name == "AW" || property.name == "AE";
}

bool is_set_up(const Property& property) {
  return is_stones(property) || property.name == "PL";
}

bool is_point_list(const Property& property) {
  return is_stones(property) ||
         is_among(property.name, {"CR", "DD", "MA", "SL", "SQ", "TB", "TR", "TW", "M"});
}

/// Whether it speaks of the node's move, and may not stand without one.
bool is_about_move(const Property& property) {
  return is_among(property.name, {"KO", "MN", "BM", "DO", "IT", "TE", "BL", "WL", "OB", "OW"});
}

/// The standard asks that a number such as `6,5` be corrected. `1,800` may be a whole number.
void mend_decimal_comma(const Property& property, std::string& value) {
  const std::size_t comma = value.find(',');
  if (is_among(property.name, {"KM", "TM", "RE", "BL", "WL", "V"}) && comma != std::string::npos &&
      comma > 0 && is_ascii_digit(value[comma - 1])) {
    const std::string_view fraction = std::string_view(value).substr(comma + 1);
    if ((fraction.size() == 1 || fraction.size() == 2) &&
        std::ranges::all_of(fraction, is_ascii_digit)) {
      value[comma] = '.';
    }
  }
}

/// Keeps the first of each.
void drop_repeats(std::vector<std::string>& values) {
  std::set<std::string> seen;
  std::erase_if(values, [&seen](const std::string& value) { return !seen.insert(value).second; });
}

/// Mail programs break lines anywhere, also within a point.
std::string without_blanks(std::string text) {
  std::erase_if(text, [](unsigned char byte) { return byte <= ' '; });
  return text;
}

bool is_on_board(const SgfGame& game, std::string_view point) {
  return point.size() == 2 && letters.find(point[0]) < game.columns &&
         letters.find(point[1]) < game.rows;
}

/// The points of `aa` or of the rectangle `aa:cc`. None unless they are all on the board.
std::vector<std::string> points_in(const SgfGame& game, std::string_view value) {
  const std::size_t colon = value.find(':');
  const std::string_view one = value.substr(0, colon);
  const std::string_view other = colon == std::string_view::npos ? one : value.substr(colon + 1);
  if (!is_on_board(game, one) || !is_on_board(game, other)) {
    return {};
  }
  const auto [left, right] = std::minmax({letters.find(one[0]), letters.find(other[0])});
  const auto [top, bottom] = std::minmax({letters.find(one[1]), letters.find(other[1])});
  std::vector<std::string> points;
  for (std::size_t column = left; column <= right; ++column) {
    for (std::size_t row = top; row <= bottom; ++row) {
      points.push_back({letters[column], letters[row]});
    }
  }
  return points;
}

/// 0 unless it is a whole number up to 52, which is as many lines as SGF can write.
std::size_t small_number_in(std::string_view text) {
  text.remove_prefix(text.starts_with('+') ? 1 : 0);
  const std::size_t lines = parse_number<std::size_t>(text).value_or(0);
  return lines <= letters.size() ? lines : 0;
}

/// Some programs write the root's properties on a later node, before the first move.
void gather_at_root(SgfGame& game) {
  SgfNode& root = game.nodes.front();
  std::set<std::string> missing{"GM", "FF", "CA", "SZ", "KM", "HA"};
  std::erase_if(missing, [&root](const std::string& name) { return root.find(name) != nullptr; });
  for (SgfNode* node = &root; node->move() == nullptr && node->children.size() == 1;) {
    node = &game.nodes[node->children.front()];
    for (Property& property : std::exchange(node->properties, {})) {
      (missing.erase(property.name) > 0 ? root : *node).properties.push_back(std::move(property));
    }
  }
}

class Tidier {
public:
  Tidier(SgfGame& game, std::size_t& points) : game_(&game), points_(&points) {}

  std::optional<SgfFault> run() {
    gather_at_root(*game_);
    read_board();
    std::vector<SgfNode> written = std::exchange(game_->nodes, std::vector<SgfNode>(1));
    std::vector<std::size_t> parents(written.size(), SgfGame::root);
    for (std::size_t index = 0; index < written.size() && !fault_; ++index) {
      std::size_t last = parents[index];
      bool is_root = index == SgfGame::root;
      for (SgfNode& part : split(written[index], is_root)) {
        if (std::exchange(is_root, false)) {
          game_->nodes.front() = std::move(part);
        } else {
          last = game_->add(last, std::move(part));
        }
      }
      for (const std::size_t child : written[index].children) {
        parents[child] = last;
      }
    }
    return fault_;
  }

private:
  void refuse(const Property& property, std::string_view value, std::string_view why) {
    if (!fault_) {
      fault_ = {property.line, fmt::format("{}[{}] {}", property.name, excerpt(value), why)};
    }
  }

  void refuse_point(const Property& property, std::string_view value) {
    refuse(property, value,
           fmt::format("is not a point of the {}x{} board", game_->columns, game_->rows));
  }

  void read_board() {
    const SgfNode& root = game_->nodes.front();
    if (const std::string kind = without_blanks(root.value("GM"));
        !kind.empty() && small_number_in(kind) != 1) {
      refuse(*root.find("GM"), kind, "is another game than Go, which is GM[1]");
    }
    if (const std::string size = without_blanks(root.value("SZ")); !size.empty()) {
      const std::size_t colon = size.find_first_of(":x");
      game_->columns = small_number_in(std::string_view(size).substr(0, colon));
      game_->rows =
          colon == std::string::npos ? game_->columns : small_number_in(size.substr(colon + 1));
      if (game_->columns == 0 || game_->rows == 0) {
        refuse(*root.find("SZ"), size, "is not a board of 1 to 52 lines each way");
      }
    }
  }

  std::string move_in(const Property& move, const std::string& value) {
    constexpr std::size_t lines_before_t = 19;
    std::string point = without_blanks(value);
    if (point.empty() || point == "pass" || point == "PASS" ||
        (point == "tt" && std::min(game_->columns, game_->rows) <= lines_before_t)) {
      return {};
    }
    if (!is_on_board(*game_, point)) {
      refuse_point(move, value);
    }
    return point;
  }

  std::string colour_in(const Property& player) {
    const std::string colour = without_blanks(player.values.front());
    if (colour == "W" || colour == "w" || colour == "2") {
      return "W";
    }
    if (colour != "B" && colour != "b" && colour != "1") {
      refuse(player, colour, "names neither B nor W");
    }
    return "B";
  }

  /// As points_in(), for several with commas between them, as some servers write.
  std::vector<std::string> points_listed(const Property& list, std::string_view value) {
    std::vector<std::string> points;
    for (std::size_t start = 0; start <= value.size();) {
      const std::size_t end = std::min(value.find(',', start), value.size());
      const std::vector<std::string> more = points_in(*game_, value.substr(start, end - start));
      *points_ += more.size() > 1 ? more.size() : 0;
      if (*points_ > most_points_in_rectangles) {
        refuse(list, value,
               fmt::format("is beyond the {} points that a file's rectangles may stand for",
                           most_points_in_rectangles));
      }
      if (more.empty() || fault_) {
        return {};
      }
      points.insert(points.end(), more.begin(), more.end());
      start = end + 1;
    }
    return points;
  }

  /// A mark that is not on the board harms nothing, and stays as it was written.
  void add_points(SgfNode& node, const Property& list) {
    for (const std::string& value : list.values) {
      const std::string bare = without_blanks(value);
      const std::vector<std::string> points =
          fault_ ? std::vector<std::string>() : points_listed(list, bare);
      for (const std::string& point : points) {
        node.add(list.name, point, list.line);
      }
      if (points.empty() && !is_stones(list)) {
        node.add(list.name, value, list.line);
      } else if (points.empty() && !bare.empty()) {
        refuse_point(list, value);
      }
    }
  }

  void add_to(SgfNode& node, Property& property) {
    if (is_point_list(property)) {
      add_points(node, property);
    } else if (property.name != "PL") {
      for (std::string& value : property.values) {
        mend_decimal_comma(property, value);
        node.add(property.name, std::move(value), property.line);
      }
    } else if (node.find("PL") == nullptr && !without_blanks(property.values.front()).empty()) {
      node.add("PL", colour_in(property), property.line);
    }
    if (node.properties.size() > most_properties) {
      fault_ = {property.line,
                fmt::format("a node may have at most {} kinds of property", most_properties)};
    }
  }

  /// What sets up comes first, and then each move. The rest goes with the last move, but the root
  /// keeps what is not about that move.
  std::vector<SgfNode> split(SgfNode& node, bool is_root) {
    std::vector<SgfNode> parts(1);
    for (const Property& property : node.properties) {
      for (std::size_t index = 0; property.is_move() && index < property.values.size(); ++index) {
        parts.emplace_back().add(property.name, move_in(property, property.values[index]),
                                 property.line);
      }
    }
    for (Property& property : node.properties) {
      if (!property.is_move() && !fault_) {
        const bool goes_first = (is_root && !is_about_move(property)) || is_set_up(property);
        add_to(goes_first ? parts.front() : parts.back(), property);
      }
    }
    for (SgfNode& part : parts) {
      for (Property& property : part.properties) {
        if (is_point_list(property)) {
          drop_repeats(property.values);
        }
        if (is_stones(property)) {
          std::ranges::sort(property.values);
        }
      }
    }
    if (!is_root && parts.size() > 1 && parts.front().properties.empty()) {
      parts.erase(parts.begin());
    }
    return parts;
  }

  SgfGame* game_;
  std::size_t* points_;
  std::optional<SgfFault> fault_;
};

}  // namespace

std::optional<SgfFault> tidy(SgfGame& game, std::size_t& points) {
  return Tidier(game, points).run();
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t longest = 24;
  const std::string_view start = utf8_prefix(text, std::min(longest, text.find('\n')));
  return fmt::format("{}{}", start, start.size() < text.size() ? "…" : "");
}

}  // namespace elsewhen
