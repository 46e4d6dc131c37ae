#include "ide/scorekeeper.h"

#include <QStringList>

#include "elsewhen/library.h"

#include "ide/text.h"

namespace elsewhen::ide {

Scorekeeper::Scorekeeper(Document& document)
    : QObject(&document), document_(&document), known_(document.branches()) {
  connect(&document, &Document::history_changed, this, &Scorekeeper::look_for_results);
}

void Scorekeeper::look_for_results() {
  const std::vector<Branch> before = std::exchange(known_, document_->branches());
  for (std::size_t index = 0; index < known_.size() && !document_->is_read_only(); ++index) {
    const Branch& branch = known_[index];
    const Time start = branch.fork ? branch.fork->time() : branch.tip;
    if (branch.made_by != MadeBy::play ||
        branch.tip == (index < before.size() ? before[index].tip : start)) {
      continue;
    }
    document_->read(this, QString::number(index),
                    [this, id = branch.id, file = document_->file()](Match& match) -> Lane::Sequel {
                      if (!is_for_the_library(match, id)) {
                        return {};
                      }
                      QStringList lines;
                      for (const std::string& line :
                           news_of(add_to_library(usual_library(), match, file, id))) {
                        lines << to_qt(line);
                      }
                      return [this, lines] { Q_EMIT said(lines.join(' ')); };
                    });
  }
}

}  // namespace elsewhen::ide
