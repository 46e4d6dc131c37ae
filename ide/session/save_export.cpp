#include "ide/save_export.h"

#include <QSaveFile>

#include "elsewhen/error.h"
#include "elsewhen/match_file.h"

#include "ide/text.h"

namespace elsewhen::ide {

void save_export(const std::filesystem::path& file, std::string_view text) {
  if (std::error_code missing;
      std::filesystem::is_regular_file(file, missing) && looks_like_database(file)) {
    throw Error(ErrorKind::bad_request, "this is a database, and is not to be overwritten",
                {file.string(), "Export to another file."});
  }
  const QByteArrayView bytes(text);
  QSaveFile out(to_qt(file));
  if (!out.open(QIODevice::WriteOnly) || out.write(bytes.data(), bytes.size()) < 0 ||
      !out.commit()) {
    throw Error(ErrorKind::storage,
                "the file cannot be written: " + out.errorString().toStdString(), {file.string()});
  }
}

}  // namespace elsewhen::ide
