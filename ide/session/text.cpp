#include "ide/text.h"

#include <QLocale>

namespace elsewhen::ide {

QString capitalised(const QString& text) {
  return text.left(1).toUpper() + text.mid(1);
}

QString as_sentence(std::string_view clause) {
  return capitalised(to_qt(clause)) + '.';
}

QString with_commas(std::size_t count) {
  return QLocale(QLocale::English).toString(qulonglong{count});
}

QString counted(std::int64_t count, const QString& one, const QString& many) {
  return with_commas(static_cast<std::size_t>(count)) + ' ' + (count == 1 ? one : many);
}

}  // namespace elsewhen::ide
