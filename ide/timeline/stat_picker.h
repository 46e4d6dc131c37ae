#pragma once

#include <cstdint>
#include <vector>

#include <QComboBox>

#include "ide/cursor.h"

namespace elsewhen::ide {

enum class StatKinds : std::uint8_t { numbers, all };

/// `entity.key`.
QString name_of(const StatName& stat);
bool is_number(const Value& value);
/// An entity's stats, without its kind, its type and the engine's own bookkeeping.
std::vector<StatName> stats_of(const World& world, const EntityId& entity, StatKinds kinds);
/// Those that the game's look names, or else those of the world and the players.
std::vector<StatName> starting_stats(const Frame& frame, StatKinds kinds);

/// Offers the stats of the look, the selection, the world and the players, and takes any other
/// that is typed as `entity.key`.
class StatPicker : public QComboBox {
  Q_OBJECT

public:
  StatPicker(Cursor& cursor, StatKinds kinds, const QString& prompt);

  void showPopup() override;

Q_SIGNALS:
  void picked(const elsewhen::EntityId& entity, const elsewhen::Key& key);

protected:
  void focusInEvent(QFocusEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

private:
  void refill();
  void pick(const QString& typed);

  Cursor* cursor_;
  StatKinds kinds_;
};

}  // namespace elsewhen::ide
