#include "difference_model.h"

#include "elsewhen/stats.h"

#include "ide/controls.h"
#include "ide/text.h"

namespace elsewhen::ide {
namespace {

constexpr int entity_column = 0;
constexpr int stat_column = 1;
constexpr int left_column = 2;
constexpr int columns = 4;

QString text_of(const Difference& one, int column) {
  constexpr qsizetype longest = 400;
  if (column == entity_column) {
    return to_qt(one.entity);
  }
  if (column == stat_column) {
    const bool is_one_sided = one.key == keys::kind && (one.left.is_nil() || one.right.is_nil());
    return is_one_sided ? QObject::tr("(exists)") : to_qt(one.key);
  }
  const Value& value = column == left_column ? one.left : one.right;
  const Value& other = column == left_column ? one.right : one.left;
  if (value.is_nil()) {
    return QStringLiteral("–");
  }
  // The last digits of reals are noise, unless they are the difference.
  if (value.is(ValueType::real) && other.is(ValueType::real) &&
      QString::number(value.as_real()) != QString::number(other.as_real())) {
    return QString::number(value.as_real());
  }
  // Quotes tell the text "1" from the number.
  const bool needs_quotes = !other.is_nil() && other.type() != value.type();
  return to_qt(needs_quotes ? to_string(value) : to_label(value)).left(longest);
}

}  // namespace

void DifferenceModel::show(std::vector<Difference> differences, const QString& left,
                           const QString& right) {
  beginResetModel();
  differences_ = std::move(differences);
  left_ = left;
  right_ = right;
  endResetModel();
}

int DifferenceModel::rowCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(differences_.size());
}

int DifferenceModel::columnCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : columns;
}

QVariant DifferenceModel::data(const QModelIndex& index, int role) const {
  if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::ToolTipRole)) {
    return {};
  }
  const QString text = text_of(differences_[static_cast<std::size_t>(index.row())], index.column());
  return role == Qt::ToolTipRole ? as_typed(text) : text;
}

QVariant DifferenceModel::headerData(int section, Qt::Orientation orientation, int role) const {
  if (orientation != Qt::Horizontal || role != Qt::DisplayRole) {
    return {};
  }
  return QStringList{tr("Entity"), tr("Stat"), left_, right_}.value(section);
}

}  // namespace elsewhen::ide
