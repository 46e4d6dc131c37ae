#include "caption.h"

#include <algorithm>
#include <array>

#include <QStringList>

#include "ide/edit_words.h"
#include "ide/reviews.h"
#include "ide/text.h"

namespace elsewhen::ide {
namespace {

using Kind = TreeRow::Kind;

/// How chess books print an annotation glyph.
QString glyph(const std::string& nag) {
  constexpr auto glyphs = std::to_array<std::pair<int, const char*>>(
      {{1, "!"},    {2, "?"},    {3, "!!"},   {4, "??"},   {5, "!?"},   {6, "?!"},
       {7, " □"},   {8, " □"},   {10, " ="},  {11, " ="},  {12, " ="},  {13, " ∞"},
       {14, " +="}, {15, " =+"}, {16, " ±"},  {17, " ∓"},  {18, " +−"}, {19, " −+"},
       {20, " +−"}, {21, " −+"}, {22, " ⊙"},  {23, " ⊙"},  {32, " ↻"},  {33, " ↻"},
       {36, " ↑"},  {37, " ↑"},  {40, " →"},  {41, " →"},  {44, " =∞"}, {45, " =∞"},
       {132, " ⇆"}, {133, " ⇆"}, {138, " ⊕"}, {139, " ⊕"}, {140, " ∆"}, {146, " N"}});
  const auto* found =
      std::ranges::find(glyphs, to_qt(nag).toInt(), &std::pair<int, const char*>::first);
  return found != glyphs.end() ? QString::fromUtf8(found->second) : " $" + to_qt(nag);
}

QString turns(std::int64_t count) {
  return counted(count, QObject::tr("turn"), QObject::tr("turns"));
}

QString tag(const Document& document, BranchId branch, std::string_view name) {
  for (const Note& note : document.notes_on(branch)) {
    if (note.kind == note_kinds::tag && note.key == name && note.text != "?" && note.text != "*") {
      return to_qt(note.text).simplified();
    }
  }
  return {};
}

QString node_text(const TreeNode& node) {
  if (node.kind == MoveKind::setup) {
    return QObject::tr("set-up");
  }
  QString text = to_qt(node.notation).simplified();
  if (text.isEmpty()) {
    return node.kind == MoveKind::edit ? QObject::tr("edit") : "…";
  }
  if (node.kind == MoveKind::edit && text.contains("world._rules = ")) {
    return QObject::tr("new rules");
  }
  if (node.kind == MoveKind::edit && text.startsWith(to_qt(rule_prefix))) {
    return text.mid(std::ssize(rule_prefix));
  }
  return node.kind == MoveKind::edit ? edit_in_words(text) : text;
}

Caption head_caption(const TreeLayout& layout, const Limb& limb) {
  const Branch& branch = layout.document().branch(limb.branch);
  Caption caption{.text = title_of(layout.document(), limb.branch)};
  if (branch.label.hidden) {
    caption.aside = QObject::tr("hidden");
  } else if (limb.folded && limb.descendants > 0) {
    caption.aside = "+" + counted(limb.descendants, QObject::tr("branch"), QObject::tr("branches"));
  } else if (branch.fork && branch.tip == branch.fork->time()) {
    caption.aside = QObject::tr("no moves yet");
  } else if (limb.folded) {
    caption.aside = turns(branch.tip.turn.number - (branch.fork ? branch.fork->turn.number : 0));
  }
  return caption;
}

void add_gloss(Caption& caption, const Glossary& glossary, const TreeRow& row,
               const Strand& strand) {
  const std::size_t index = row.nodes.first;
  const std::optional<Gloss> gloss = glossary.of(row.branch, strand.nodes[index]);
  if (!gloss) {
    return;
  }
  if (!gloss->text.isEmpty()) {
    caption.text = gloss->text;
  }
  caption.mark = gloss->mark;
  caption.is_checkpoint = gloss->is_checkpoint;
  const auto above = index > 0 ? glossary.of(row.branch, strand.nodes[index - 1]) : std::nullopt;
  QStringList news = gloss->stage;
  news.removeIf([&above](const QString& part) { return above && above->stage.contains(part); });
  caption.aside = news.join(" · ");
}

QStringList describe_gloss(const Gloss& gloss) {
  return {
      gloss.text,
      gloss.mark == Gloss::Mark::answer ? QObject::tr("The answer to a question") : QString(),
      gloss.mark == Gloss::Mark::sealed ? QObject::tr("Sealed until all had chosen") : QString(),
      gloss.stage.join(" · "), gloss.is_checkpoint ? QObject::tr("A checkpoint") : QString()};
}

void add_notes(Caption& caption, std::span<const Note> notes) {
  QStringList comments;
  for (const Note& note : notes) {
    if (note.kind == note_kinds::nag) {
      const QString mark = glyph(note.text);
      // What judges the move goes before what judges the position.
      caption.glyphs.insert(mark.startsWith(' ') ? caption.glyphs.size() : 0, mark);
    } else if (note.kind == note_kinds::bookmark) {
      caption.bookmark = to_qt(note.text).simplified();
    } else if (note.kind == note_kinds::comment || note.kind == note_kinds::preface) {
      comments.append(to_qt(note.text));
    }
  }
  caption.comments = comments.join('\n');
}

void add_mistake(Caption& caption, const Reviews& reviews, const TreeRow& row,
                 const Strand& strand) {
  const std::size_t index = row.nodes.first;
  const MoveReview* mistake = reviews.mistake_in(
      row.branch, index > 0 ? strand.nodes[index - 1].end : Time(), strand.nodes[index].end);
  if (mistake == nullptr || !mistake->judgement) {
    return;
  }
  caption.verdict = reviews.verdict_on(*mistake);
  // A person's own glyph for the move stays.
  if (caption.glyphs.isEmpty() || caption.glyphs.startsWith(' ')) {
    caption.glyphs.prepend(to_qt(grade_sign(mistake->judgement->grade)));
  }
}

}  // namespace

QString title_of(const Document& document, BranchId branch) {
  if (!document.branch(branch).fork) {
    const QString white = tag(document, branch, "White");
    const QString black = tag(document, branch, "Black");
    if (!white.isEmpty() && !black.isEmpty()) {
      return white.section(',', 0, 0) + " – " + black.section(',', 0, 0);
    }
    for (const char* name : {"ChapterName", "Event", "White", "Black"}) {
      if (QString title = tag(document, branch, name); !title.isEmpty()) {
        // The chapters of a study all start with its name.
        return title.contains(": ") ? title.section(": ", 1) : title;
      }
    }
  }
  return to_qt(document.branch(branch).label.name);
}

std::span<const Note> notes_of(const TreeLayout& layout, const TreeRow& row) {
  if (row.kind != Kind::node) {
    return {};
  }
  const std::vector<Note>& notes = layout.document().notes_on(row.branch);
  const auto past = [&](std::size_t node) {
    return std::ranges::upper_bound(notes, layout.strand(row.branch).nodes[node].end, {},
                                    [](const Note& note) { return note.moment.time(); });
  };
  const std::size_t node = row.nodes.first;
  const auto end = past(node);
  return {node == 0 ? notes.begin() : std::min(past(node - 1), end), end};
}

Caption caption_of(const TreeLayout& layout, const Glossary& glossary, const TreeRow& row) {
  const Limb& limb = layout.limb(row.branch);
  if (row.kind == Kind::head) {
    return head_caption(layout, limb);
  }
  const Strand& strand = layout.strand(row.branch);
  const std::size_t index = row.nodes.first;
  const TreeNode& node = strand.nodes[index];
  if (row.kind == Kind::stretch) {
    return {.text =
                turns(strand.nodes[row.nodes.end - 1].end.turn.number - node.end.turn.number + 1)};
  }

  Caption caption{.text = node_text(node)};
  if (node.kind == MoveKind::world) {
    caption.text = QObject::tr("turn %1").arg(node.end.turn.number);
  } else if (index == 0 || strand.nodes[index - 1].end.turn != node.end.turn) {
    caption.turn = QString::number(node.end.turn.number);
  }
  add_gloss(caption, glossary, row, strand);
  add_notes(caption, notes_of(layout, row));
  add_mistake(caption, glossary.reviews(), row, strand);
  if (const auto met = strand.meetings.find(index);
      met != strand.meetings.end() &&
      met->second.branch <= layout.document().branches().back().id &&
      !glossary.reviews().conceals(met->second.branch)) {
    caption.meeting = met->second;
  }
  // A record's own result knows of resignations, but not of what was played on after it.
  const auto is_result = [](const Note& note) {
    return note.kind == note_kinds::tag && note.key == "Result" && note.text != "*";
  };
  const std::span<const Note> notes = notes_of(layout, row);
  if (const auto recorded = std::ranges::find_if(notes, is_result); recorded != notes.end()) {
    caption.result = to_qt(recorded->text).replace("1/2", "½").replace('-', "–");
  } else if (index + 1 == limb.nodes) {
    caption.result = strand.result;
  }
  return caption;
}

QString describe(const TreeLayout& layout, const Glossary& glossary, const TreeRow& row) {
  const Document& document = layout.document();
  const Branch& branch = document.branch(row.branch);
  const Caption caption = caption_of(layout, glossary, row);
  const std::vector<TreeNode>& nodes = layout.strand(row.branch).nodes;
  QStringList lines;
  if (row.kind == Kind::head) {
    lines << caption.text << to_qt(branch.label.name)
          << QObject::tr("Made by %1").arg(to_qt(made_by_name(branch.made_by)));
    if (branch.fork) {
      lines << QObject::tr("Forks from %1")
                   .arg(glossary.name(moment_on(branch.fork->parent, branch.fork->time())));
    }
    lines << tag(document, row.branch, "Event") << tag(document, row.branch, "Date");
  } else if (row.kind == Kind::stretch) {
    lines << QObject::tr("Nothing was decided in turns %1 to %2. Click to unfold them.")
                 .arg(nodes[row.nodes.first].end.turn.number)
                 .arg(nodes[row.nodes.end - 1].end.turn.number);
  } else {
    const TreeNode& node = nodes[row.nodes.first];
    lines << glossary.name(moment_on(row.branch, node.end)) << to_qt(node.notation) + caption.glyphs
          << describe_gloss(glossary.of(row.branch, node).value_or(Gloss())) << caption.result;
    if (caption.bookmark) {
      lines << QObject::tr("Bookmark: %1").arg(*caption.bookmark);
    }
    if (caption.meeting) {
      lines << QObject::tr("The same position as %1").arg(document.name(*caption.meeting));
    }
    lines << caption.verdict << caption.comments;
  }
  lines.removeAll(QString());
  lines.removeDuplicates();
  return lines.join('\n');
}

}  // namespace elsewhen::ide
