#include "note_html.h"

#include <QObject>

#include "ide/text.h"

#include "note_text.h"

namespace elsewhen::ide {
namespace {

QString escaped(const QString& text) {
  return text.toHtmlEscaped().replace('\n', "<br>");
}

QString span(const char* style, const QString& text) {
  return QString("<span class='%1'>%2</span>").arg(style, escaped(text));
}

QString paragraph(const QString& html) {
  return html.isEmpty() ? html : "<p>" + html + "</p>";
}

QString styled_line(const char* style, const QString& text) {
  return text.isEmpty() ? text : paragraph(span(style, text));
}

QString link(const char* scheme, const Note& note, const QString& text) {
  return QString(" &nbsp;<a href='%1:%2'>%3</a>").arg(scheme).arg(note.id.number).arg(text);
}

QString comment_html(const Note& note) {
  const CommentParts parts = read_comment(to_qt(note.text));
  QStringList html;
  if (!parts.prose.isEmpty()) {
    html += span(note.kind == note_kinds::preface ? "preface" : "prose", parts.prose);
  }
  for (QString fact : parts.facts) {
    html += span("fact", QChar::Nbsp + fact.replace(' ', QChar::Nbsp) + QChar::Nbsp);
  }
  return html.join(' ');
}

QString note_html(const Note& note, NoteLinks links) {
  if (note.kind == note_kinds::nag) {
    const Glyph glyph = glyph_of(to_qt(note.text));
    return span("sign", glyph.sign) + ' ' + span("strong", glyph.meaning);
  }
  QString html = note.kind == note_kinds::bookmark
                     ? span("mark", "★ ") + span("strong", QObject::tr("Bookmark")) + ' ' +
                           escaped(to_qt(note.text))
                     : comment_html(note);
  if (links == NoteLinks::none) {
    return html;
  }
  return html + link(edit_note_scheme, note, QObject::tr("Edit")) +
         link(remove_note_scheme, note, QObject::tr("Remove"));
}

}  // namespace

QString notes_html(const std::vector<Note>& notes, NoteLinks links) {
  const TagLines tags = tag_lines_of(notes);
  QString html = styled_line("strong", tags.players) + styled_line("muted", tags.occasion);
  for (const std::string_view kind :
       {note_kinds::bookmark, note_kinds::preface, note_kinds::nag, note_kinds::comment}) {
    for (const Note& note : notes) {
      if (note.kind == kind) {
        html += paragraph(note_html(note, links));
      }
    }
  }
  return html + styled_line("muted", tags.other_tags) + styled_line("muted", properties_of(notes));
}

QString notes_style_sheet(const Theme& theme) {
  return QString(
             "p { margin: 0 0 3px 0 } .strong { font-weight: bold } .preface { font-style: italic }"
             ".muted { color: %1 } .sign { color: %2; font-weight: bold } .mark { color: %3 }"
             ".fact { background-color: %4; font-size: small }"
             "a { color: %2; font-size: small; text-decoration: none }")
      .arg(theme.muted.name(), theme.accent.name(), theme.highlight.name(), theme.selected.name());
}

}  // namespace elsewhen::ide
