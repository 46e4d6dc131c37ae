#include "console_reader.h"

#include <utility>

#include "elsewhen/error.h"

#include "ide/game_host.h"

namespace elsewhen::ide {
namespace {

Problem console_problem(const std::exception& failure, const Moment& at, const QString& code) {
  Problem problem = problem_from(failure, at);
  // A card that the code set off has a line of its own to lead to.
  if (problem.spot == Problem::Spot::none) {
    problem.spot = Problem::Spot::console;
    problem.code = code;
  }
  return problem;
}

ConsoleAnswer answer_on(Match& match, const Moment& at, const QString& code,
                        const std::filesystem::path& read_only_file) {
  try {
    return {.reply = run_console(match, at, code.toStdString())};
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::stopped) {
      return {.stopped = true};
    }
    // The only request that the file itself refuses is a write.
    if (error.kind() == ErrorKind::bad_request && !read_only_file.empty() &&
        error.where() == read_only_file.string()) {
      return {.needs_writer = true};
    }
    return {.problem = console_problem(error, at, code)};
  }
}

}  // namespace

ConsoleAnswer answer_console(Match& match, const Moment& at, const QString& code) {
  return answer_on(match, at, code, {});
}

ConsoleAnswer ConsoleReader::answer(const Moment& at, const QString& code) {
  if (!match_) {
    GameHost host = game_host([this] { return stopped_.load(); });
    host.print = [this](std::string_view line) { printed_.emplace_back(line); };
    match_ = Match::open(file_, Access::read, host);
  }
  ConsoleAnswer answer = answer_on(*match_, at, code, file_);
  if (answer.problem || answer.stopped) {
    answer.reply.printed = std::move(printed_);
  }
  printed_.clear();
  return answer;
}

}  // namespace elsewhen::ide
