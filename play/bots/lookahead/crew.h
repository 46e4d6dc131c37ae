#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "elsewhen/error.h"
#include "elsewhen/knowledge.h"
#include "elsewhen/seating.h"

namespace elsewhen {

/// The threads that a bot thinks on. Each has its own copy of the rules, which neither prints nor
/// stops at breakpoints, and its own table to guess at.
class Crew {
public:
  using Task = std::function<void(std::size_t number, Guess& guess)>;

  explicit Crew(Seating seating);
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;
  ~Crew();

  const GameHost& host() const { return seating_.host; }

  /// Sets the tables for a new decision. Rules with C++ cards that the host does not bring cannot
  /// be copied: then the caller's thread thinks alone, by the match's own.
  void sit_down(const Rulebook& rulebook, const Knowledge& knowledge);

  /// Does tasks 0 to `count` − 1, on the caller's thread too, and waits for them. If one throws,
  /// the rest are left and it is thrown here.
  void run(std::size_t count, const Task& task);

  /// Call it with an error from play that was only imagined, from any thread. It throws again
  /// for an interruption, and if a card has run away. Of other errors, the first becomes a warning.
  void excuse(const Error& error);

private:
  struct Member {
    std::shared_ptr<const Rulebook> rules;
    std::unique_ptr<Guess> guess{};
  };

  void hire(const Rulebook& rulebook);
  void dismiss();
  void serve(std::size_t member, std::size_t last_shift);
  void work(Member& member);

  Seating seating_;
  std::vector<Member> members_;
  std::vector<std::thread> threads_;
  const Rulebook* rulebook_ = nullptr;
  const Knowledge* knowledge_ = nullptr;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::size_t shift_ = 0;
  std::size_t working_ = 0;
  bool dismissed_ = false;
  const Task* task_ = nullptr;
  std::size_t count_ = 0;
  std::atomic<std::size_t> next_ = 0;
  std::exception_ptr failure_;
  std::optional<Error> excused_;
  bool has_warned_ = false;
};

}  // namespace elsewhen
