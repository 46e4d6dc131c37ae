#include "library_text.h"

#include <cmath>

#include <QDateTime>
#include <QLocale>
#include <QObject>

#include "ide/text.h"

namespace elsewhen::ide {
namespace {

QString local_time(const std::string& time, const QString& format) {
  return QLocale().toString(QDateTime::fromString(to_qt(time), Qt::ISODate).toLocalTime(), format);
}

}  // namespace

QString rating_text(const Profile& profile) {
  return profile.rating ? QString::number(std::lround(*profile.rating)) : QObject::tr("unrated");
}

QString rating_change(const PlayedMatch& match, const std::string& name) {
  for (const PlayedSeat& seat : match.seats) {
    if (seat.name == name && seat.rating_before && seat.rating_after) {
      const long after = std::lround(*seat.rating_after);
      return QString::asprintf("%ld (%+ld)", after, after - std::lround(*seat.rating_before));
    }
  }
  return {};
}

QString local_date(const std::string& time) {
  return local_time(time, "d MMM yyyy");
}

QString local_date_and_hour(const std::string& time) {
  return local_time(time, "d MMM yyyy, HH:mm");
}

}  // namespace elsewhen::ide
