#pragma once

#include <QScrollArea>

#include "ide/art.h"

#include "card_face.h"
#include "moves/step_picker.h"
#include "moves/step_tool.h"

namespace elsewhen::ide {

class HandCard;

/// The picks that are neither on the board nor in a pile, as cards to click or to drag there: those
/// of the step at hand if it has any, and else those that begin a move.
class HandView : public QScrollArea {
  Q_OBJECT

public:
  HandView(StepPicker& picker, StepTool& tool, BoardView& view, Art& art);

  void refresh();
  bool is_empty() const { return cards_.empty(); }

Q_SIGNALS:
  /// The pointer has come to a card, or with null has left it.
  void pointed_at(const elsewhen::ide::CardFace* face, const QWidget* card);

protected:
  void resizeEvent(QResizeEvent* event) override;
  bool eventFilter(QObject* receiver, QEvent* event) override;

private:
  struct Slot {
    Pick pick;
    CardFace face;
    bool is_chosen = false;
    /// Among the picks of the step at hand. None for a card that begins a move.
    std::optional<std::size_t> index{};
  };

  std::vector<Slot> cards_of_step() const;
  std::vector<Slot> first_cards() const;
  void arrange();
  void press(const Slot& slot);
  void carry(const Slot& slot, QPoint on_board);
  void put_down(QPoint on_board);

  StepPicker* picker_;
  StepTool* tool_;
  BoardView* view_;
  Art* art_;
  std::vector<Slot> slots_;
  std::vector<HandCard*> cards_;
  QPoint pressed_at_;
  bool is_carrying_ = false;
};

}  // namespace elsewhen::ide
