#pragma once

#include <exception>
#include <optional>
#include <vector>

#include <QObject>
#include <QString>

#include "elsewhen/moment.h"

namespace elsewhen::ide {

/// Something that went wrong, and the spot that it leads to.
struct Problem {
  enum class Spot : std::uint8_t {
    none,
    source,  ///< `file` and `line` of the game's code.
    query,   ///< The SQL panel.
    console,
  };

  QString text;  ///< Plain text, with the place and the advice.
  Spot spot = Spot::none;
  QString file{};
  int line = 0;
  std::optional<Moment> moment{};  ///< Where in the match it happened.
  QString code{};                  ///< The query, or the console's Lua, that failed.
};

/// An Error whose place is `file.lua:line` leads there.
Problem problem_from(const std::exception& failure, const std::optional<Moment>& moment = {});

/// The list that the Problems panel shows. Only the GUI thread may use it.
class Problems : public QObject {
  Q_OBJECT

public:
  using QObject::QObject;

  const std::vector<Problem>& all() const { return problems_; }

  /// A problem with the same text as one that is listed is not added again.
  void add(const Problem& problem);
  void clear();

Q_SIGNALS:
  void about_to_change();
  void changed();
  /// Also for a problem that was listed already.
  void reported(const elsewhen::ide::Problem& problem);

private:
  std::vector<Problem> problems_;
};

}  // namespace elsewhen::ide
