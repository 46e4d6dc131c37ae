#include "ide/scorekeeper.h"

#include <utility>

#include <QStringList>

#include "elsewhen/library.h"

#include "ide/text.h"

namespace elsewhen::ide {
namespace {

/// Whether it has moves that it lacked when the branches were `before`. A new root has none.
bool has_grown(const Branch& branch, const std::vector<Branch>& before) {
  if (const auto index = static_cast<std::size_t>(branch.id.number) - 1; index < before.size()) {
    return branch.tip != before[index].tip;
  }
  return branch.fork && branch.tip != branch.fork->time();
}

}  // namespace

Scorekeeper::Scorekeeper(Document& document)
    : QObject(&document), document_(&document), known_(document.branches()) {
  connect(&document, &Document::history_changed, this, &Scorekeeper::look_for_results);
}

void Scorekeeper::look_for_results() {
  const std::vector<Branch> before = std::exchange(known_, document_->branches());
  if (document_->is_read_only()) {
    return;
  }
  for (const Branch& branch : known_) {
    if (branch.made_by != MadeBy::play || !has_grown(branch, before)) {
      continue;
    }
    const auto job = [this, id = branch.id,
                      file = document_->file()](Match& match) -> Lane::Sequel {
      if (!is_for_the_library(match, id)) {
        return {};
      }
      QStringList lines;
      for (const std::string& line : news_of(add_to_library(usual_library(), match, file, id))) {
        lines << to_qt(line);
      }
      return [this, lines] { Q_EMIT said(lines.join(' ')); };
    };
    document_->read(this, QString::number(branch.id.number), job);
  }
}

}  // namespace elsewhen::ide
