#include <fmt/core.h>

#include "commands/commands.h"
#include "display/json_shapes.h"
#include "display/wording.h"
#include "flags/match_flags.h"

namespace elsewhen::cli {
namespace {

std::vector<Note> every_note(const Match& match) {
  std::vector<Note> notes;
  for (const Branch& branch : match.history().branches()) {
    const std::vector<Note> own = match.history().notes(branch.id);
    notes.insert(notes.end(), own.begin(), own.end());
  }
  // A sealed move is kept as a note, but is not for anybody to read or to rewrite.
  std::erase_if(notes, [](const Note& note) { return note.kind == note_kinds::sealed; });
  return notes;
}

Note note_numbered(const Match& match, std::int64_t id) {
  std::vector<std::string> known;
  for (const Note& note : every_note(match)) {
    if (note.id.number == id) {
      return note;
    }
    known.push_back(std::to_string(note.id.number));
  }
  throw unknown_name("note", std::to_string(id), known);
}

std::vector<Note> notes_asked_for(const Arguments& arguments, const Match& match) {
  std::vector<Note> notes;
  if (arguments.has("--at")) {
    const Moment at = moment_from(arguments, match);
    notes = match.notes(at.branch);
    if (!names_whole_branch(arguments, match)) {
      std::erase_if(notes, [&at](const Note& note) { return note.moment.time() != at.time(); });
    }
  } else {
    notes = every_note(match);
  }
  if (arguments.has("--bookmark")) {
    std::erase_if(notes, [](const Note& note) { return note.kind != note_kinds::bookmark; });
  }
  return notes;
}

Exit list_notes(const Arguments& arguments, Console& console) {
  const Match match = open_match(arguments, console, Access::read);
  const std::vector<Note> notes = notes_asked_for(arguments, match);
  if (notes.empty()) {
    console.tell("There are no notes.");
  }
  const auto id_and_moment = [&match](const Note& note) {
    return Row{std::to_string(note.id.number), moment_line(match, note.moment)};
  };
  print_notes(console, notes, id_and_moment, 0);
  console.document({{"notes", Json::array(notes, [&match](const Note& note) {
                       return note_json(match, note);
                     })}});
  return Exit::done;
}

Exit report(const Match& match, const Note& note, std::string_view verb, Console& console) {
  console.print(Line(fmt::format("{} {} {} at ", verb, note.kind, note.id.number))
                    .append(moment_line(match, note.moment))
                    .add("."));
  console.document({{"note", note_json(match, note)}});
  return Exit::done;
}

Exit note(const Arguments& arguments, Console& console) {
  if (const auto id = arguments.number("--remove")) {
    arguments.refuse({"TEXT", "--at", "--bookmark", "--rewrite"}, "with --remove");
    Match match = open_match(arguments, console, Access::write);
    const Note removed = note_numbered(match, *id);
    match.remove_note(removed.id);
    return report(match, removed, "Removed", console);
  }
  if (const auto id = arguments.number("--rewrite")) {
    arguments.refuse({"--at", "--bookmark"}, "with --rewrite");
    if (!arguments.has("TEXT")) {
      throw usage_error("--rewrite needs the note's new TEXT");
    }
    Match match = open_match(arguments, console, Access::write);
    match.rewrite_note(note_numbered(match, *id).id, arguments.text("TEXT"));
    return report(match, note_numbered(match, *id), "Rewrote", console);
  }
  if (!arguments.has("TEXT")) {
    return list_notes(arguments, console);
  }
  Match match = open_match(arguments, console, Access::write);
  const NoteId id =
      match.add_note({.moment = moment_from(arguments, match),
                      .kind = std::string(arguments.has("--bookmark") ? note_kinds::bookmark
                                                                      : note_kinds::comment),
                      .text = arguments.text("TEXT")});
  return report(match, note_numbered(match, id.number), "Added", console);
}

}  // namespace

Command note_command() {
  return {.name = "note",
          .summary = "comment on a moment, bookmark it, or list the notes",
          .forms = {"FILE TEXT [--at MOMENT] [--bookmark]", "FILE [--at MOMENT] [--bookmark]",
                    "FILE --rewrite ID TEXT", "FILE --remove ID"},
          .details =
              "Without TEXT it lists notes with their ids: all of them, or with --at those that a\n"
              "branch sees or those on one moment.\n"
              "For a TEXT that starts with a dash, put the options first, then --, then the text.",
          .operands = {{"FILE"}, {"TEXT", Operand::Count::at_most_one}},
          .flags = {at_flag,
                    {"--bookmark", "", "a bookmark, which 'tree' shows, instead of a comment"},
                    {"--rewrite", "ID", "replace the text of a note"},
                    {"--remove", "ID", "remove a note"}},
          .examples = {"match.db 'the turning point' --at main@12 --bookmark",
                       "match.db --at main@3 -- '-+ and Black is winning'"},
          .perform = note};
}

}  // namespace elsewhen::cli
