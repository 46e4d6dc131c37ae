#pragma once

#include <optional>

#include <QPointer>
#include <QWidget>

#include "ide/cursor.h"

class QPushButton;
class QToolButton;

namespace elsewhen::ide {

class Curtain;

/// The switch for people who share a screen. While it is on, the window shows the view of whoever
/// must decide, and a curtain falls between two of them. It is on offer in games with secrets, and
/// comes on by itself for one person among bots.
class HotSeat : public QWidget {
public:
  explicit HotSeat(Cursor& cursor);
  ~HotSeat() override;

private:
  /// The one person, if all the other seats have bots.
  std::optional<EntityId> lone_person() const;
  /// The person who must decide, unless the viewer may. Among bots it is whoever is to look on.
  std::optional<EntityId> next_player() const;
  void take_frame();
  void take_offer();
  void take_seats();
  void switch_to(bool on);
  void drop_curtain();
  void pass_to(const EntityId& player);
  void lift_if_ready();
  void leave();

  Cursor* cursor_;
  QToolButton* switch_;
  QPushButton* pass_;
  QPointer<Curtain> curtain_;
  /// Whose view the switch has asked for.
  std::optional<EntityId> seated_;
  bool has_had_a_frame_ = false;
  bool is_lift_wanted_ = false;
  /// Until it has, the switch comes on as soon as there is something to hide from a lone person.
  bool has_heeded_seats_ = false;
};

}  // namespace elsewhen::ide
