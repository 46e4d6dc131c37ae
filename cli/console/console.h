#pragma once

#include <chrono>
#include <cstdint>
#include <cstdio>
#include <functional>
#include <string_view>
#include <vector>

#include "elsewhen/error.h"

#include "json.h"
#include "line.h"

namespace elsewhen::cli {

/// The two output streams: results on standard output, as text or as one JSON document, and all
/// else on standard error. What is written to a pipe that has closed is dropped.
class Console {
public:
  Console();

  void use_json(bool json) { json_ = json; }
  bool wants_json() const { return json_; }
  /// Whether a person is reading the results as they come.
  bool is_terminal() const { return out_.is_terminal; }
  bool shows_progress() const { return err_.can_redraw; }
  /// The columns left for prose that starts at a margin. Only a terminal sets a limit.
  std::size_t room_after(std::size_t margin) const;

  /// A line of the results. These two write nothing if JSON is wanted.
  void print(const Line& line = {});
  void print_table(const std::vector<Row>& rows, std::size_t indent = 0);
  /// Results in a file format. They are altered only for a terminal, to be printable.
  void write(std::string_view data);

  /// The results as a JSON object. This and the next three write nothing unless JSON is wanted.
  void document(const Json::Fields& fields);
  /// Begins a document with those fields and then an array, which is written as its items come.
  void begin_list(const Json::Fields& fields, std::string_view name);
  void add_item(const Json& item);
  void end_list(const Json::Fields& fields);

  /// A line on standard error.
  void tell(const Line& line);
  /// A message of any number of lines on standard error.
  void complain(std::string_view message);
  /// Reports the error, and ends the JSON document with it.
  void fail(const Error& error);

  /// Redraws the one line of progress. It appears only on a terminal, once the work proves long.
  void progress(std::string_view text);
  /// Progress for work that has nothing to count: the activity, and how long it has taken.
  void keep_waiting(std::string_view activity);

  /// Makes Ctrl+C a request to stop, and returns the question whether to: it is also true once a
  /// reader has gone away.
  std::function<bool()> stop_request();

  /// Throws an Error if the results could not be written, unless that is due to a closed pipe.
  void finish();

private:
  struct Stream {
    std::FILE* file;
    bool is_terminal = false;
    bool can_redraw = false;
    bool in_colour = false;
    int failure = 0;  ///< The `errno` of the first write that failed.

    explicit Stream(std::FILE* opened);
    void put(std::string_view bytes);
    void flush();
  };

  enum class Document : std::uint8_t { unwritten, empty_list, list, ended };

  void put_result(std::string_view bytes);
  void clear_progress();

  Stream out_;
  Stream err_;
  bool json_ = false;
  Document document_ = Document::unwritten;
  bool progress_drawn_ = false;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  std::chrono::steady_clock::time_point last_drawn_ = started_;
};

}  // namespace elsewhen::cli
