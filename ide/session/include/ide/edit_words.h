#pragma once

#include <QObject>
#include <QRegularExpression>
#include <QString>

namespace elsewhen::ide {

/// An edit's notation, or a few words in its place if it schedules a journey.
inline QString edit_in_words(const QString& notation) {
  static const QRegularExpression journey(R"(\bjourney:(\S+?)(#\d+)?\.goal = (\S+), journey:)");
  const QRegularExpressionMatch found = journey.match(notation);
  return found.hasMatch()
             ? QObject::tr("%1 sets out for %2").arg(found.captured(1), found.captured(3))
             : notation;
}

}  // namespace elsewhen::ide
