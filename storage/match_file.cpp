#include "elsewhen/match_file.h"

#include <set>

#include <fmt/core.h>

#include "audit/audit.h"
#include "backlog.h"
#include "opening/open_file.h"
#include "tables/branch_table.h"
#include "tables/dictionary.h"
#include "tables/note_table.h"
#include "tables/record_reader.h"
#include "tables/record_writer.h"
#include "tables/review_table.h"
#include "tables/rule_table.h"
#include "tables/state_reader.h"

namespace elsewhen::storage {
namespace {

/// The parts of an open match file, and the transactions that every call runs in.
struct Store {
  template <typename How>
  Store(const std::filesystem::path& path, How how) : file(path, how, match_files()) {}

  template <typename Work>
  auto reading(const Work& work) {
    try {
      return storage::reading(file, [&](Database& /*database*/) { return work(); });
    } catch (...) {
      if (file.lost_writes()) {
        abandon();
      }
      throw;
    }
  }

  /// Runs work that ends the transaction if it fails.
  template <typename Work>
  auto or_abandon(const Work& work) {
    try {
      return database.guarded(work);
    } catch (...) {
      abandon();
      throw;
    }
  }

  /// For the reads that decide on a write. A request that they refuse leaves the file's bytes
  /// alone.
  template <typename Work>
  auto checking(const Work& work) {
    require_no_read();
    return or_abandon([&] { return reading(work); });
  }

  template <typename Work>
  auto writing(const Work& work) {
    require_no_read();
    return or_abandon([&] {
      file.begin_writing();
      return work();
    });
  }

  void require_no_read() const {
    if (file.is_reading()) {
      throw Error(ErrorKind::bad_request, "the history cannot be changed from inside a read of it",
                  {.where = database.label()});
    }
  }

  void append(BranchId branch, const TurnRecord& record, std::size_t known_moves) {
    writing([&] { writer.append(branch, record, known_moves); });
    bare_roots.erase(branch);
  }

  void update_index() {
    or_abandon([this] { writer.flush(); });
  }

  void abandon() {
    file.roll_back();
    dictionary.forget();
    writer.forget();
    bare_roots.clear();
  }

  /// The moment's branch. Throws `bad_request` if it does not reach the moment's turn.
  BranchRow branch_at(const Moment& moment) {
    BranchRow branch = branches.row(moment.branch);
    branches.require_turn(branch, moment.turn);
    if (moment.tick.number < 0) {
      throw Error(ErrorKind::bad_request, fmt::format("there is no tick {}", moment.tick.number),
                  {.where = database.label()});
    }
    return branch;
  }

  template <typename Work>
  auto reading_state(const Moment& moment, const Work& work) {
    update_index();
    return reading([&] {
      const BranchRow branch = branch_at(moment);
      try {
        StateReader state(database, dictionary, branches, branch, moment.time());
        return work(state);
      } catch (const BadRow& flaw) {
        throw branches.damage(branch, moment.turn, flaw);
      }
    });
  }

  OpenFile file;
  Database& database = file.database();
  Dictionary dictionary{database};
  BranchTable branches{database};
  RecordWriter writer{database, dictionary, branches};
  RecordReader reader{database, dictionary, branches};
  std::set<BranchId> bare_roots;  ///< Those that still wait for their set-up.
};

class MatchFile final : public History, public ReviewStore {
public:
  template <typename How>
  MatchFile(const std::filesystem::path& path, How how) : store_(path, how) {}

  std::vector<Branch> branches() const override {
    return settled().reading([this] {
      std::vector<Branch> all;
      for (const BranchId id : store_.branches.ids()) {
        if (id.number != stored(all.size()) + 1) {
          throw BadRow(fmt::format("branch number {} is missing", all.size() + 1));
        }
        all.push_back(store_.branches.described(store_.branches.row(id)));
      }
      return all;
    });
  }

  Branch branch(BranchId id) const override {
    return settled().reading([&] { return store_.branches.described(store_.branches.row(id)); });
  }

  std::optional<BranchId> find_branch(std::string_view name) const override {
    return settled().reading([&] { return store_.branches.find(name); });
  }

  std::vector<BranchId> forks_at(const Moment& moment) const override {
    return settled().reading([&] { return store_.branches.forks_at(moment); });
  }

  BranchId add_branch(const BranchLabel& label, MadeBy made_by,
                      const std::optional<ForkPoint>& fork) override {
    settled().checking([&] {
      store_.branches.require_free(label, std::nullopt);
      if (fork) {
        store_.branches.require_on_parent(*fork);
        store_.branches.require_room_below(fork->parent);
      }
    });
    return store_.writing([&] {
      const BranchId id = store_.branches.add(label, made_by, fork);
      if (!fork) {
        store_.bare_roots.insert(id);
      }
      return id;
    });
  }

  void relabel(BranchId id, const BranchLabel& label) override {
    settled().checking([&] { store_.branches.require_free(label, store_.branches.row(id).id); });
    store_.writing([&] { store_.branches.relabel(id, label); });
  }

  TurnRecord turn(BranchId branch, Turn turn) const override {
    return settled().reading(
        [&] { return store_.reader.turn(branch, turn, RecordReader::Depth::changes); });
  }

  std::vector<Move> moves(BranchId branch, Turn turn) const override {
    return settled().reading(
        [&] { return store_.reader.turn(branch, turn, RecordReader::Depth::moves).moves; });
  }

  void read_state(const Moment& moment, const StatReader& read) const override {
    settled().reading_state(moment, [&](StateReader& state) { state.read(read); });
  }

  std::optional<Time> last_change(const Moment& moment, const EntityId& entity,
                                  const Key& key) const override {
    return settled().reading_state(moment, [&](StateReader& state) {
      const auto slot = store_.dictionary.slots().find({entity.name(), key});
      return slot ? state.last_change(SlotId(*slot)) : std::nullopt;
    });
  }

  std::vector<std::pair<Turn, Value>> values(const Moment& moment, const EntityId& entity,
                                             const Key& key, Turn first) const override {
    return settled().reading_state(moment, [&](StateReader& state) {
      const auto slot = store_.dictionary.slots().find({entity.name(), key});
      return slot ? state.values(SlotId(*slot), first) : StateReader::Series();
    });
  }

  void append(BranchId branch, const TurnRecord& record, std::size_t known_moves) override {
    // Handing over a copy pays for a busy turn, but not for a few changes or a whole set-up.
    constexpr std::size_t few_changes = 200;
    constexpr std::size_t too_many_to_copy = 100'000;
    if (record.turn == Turn(0) || known_moves > 0 || record.changes.size() < few_changes ||
        record.changes.size() > too_many_to_copy) {
      settled().append(branch, record, known_moves);
    } else {
      backlog_.add([this, branch, record] { store_.append(branch, record, 0); });
    }
  }

  void add_rules(const RuleSource& source) override {
    if (!settled().checking([&] { return has_rules(store_.database, source.version()); })) {
      store_.writing([&] { storage::add_rules(store_.database, source); });
    }
  }

  std::optional<RuleSource> rules(std::string_view version) const override {
    return settled().reading([&] { return read_rules(store_.database, version); });
  }

  std::vector<Note> notes(BranchId branch) const override {
    return settled().reading(
        [&] { return read_notes(store_.database, store_.branches.row(branch).id); });
  }

  NoteId add_note(const Note& note) override {
    settled().checking([&] { store_.branch_at(note.moment); });
    return store_.writing([&] { return storage::add_note(store_.database, note); });
  }

  void rewrite_note(NoteId id, std::string_view text) override {
    settled().checking([&] { require_note(store_.database, id); });
    store_.writing([&] { storage::rewrite_note(store_.database, id, text); });
  }

  void remove_note(NoteId id) override {
    settled().checking([&] { require_note(store_.database, id); });
    store_.writing([&] { storage::remove_note(store_.database, id); });
  }

  std::vector<MoveReview> reviews() const override {
    return settled().reading([this] { return read_reviews(store_.database); });
  }

  void put_review(const MoveReview& review) override {
    const std::int64_t move =
        settled().checking([&] { return reviewed_move(store_.database, review); });
    store_.writing([&] { write_review(store_.database, move, review); });
  }

  void commit() override {
    settled().require_no_read();
    store_.or_abandon([this] {
      if (!store_.bare_roots.empty()) {
        const BranchRow root = store_.branches.row(*store_.bare_roots.begin());
        throw Error(ErrorKind::bad_request,
                    fmt::format("the root '{}' has no set-up", root.label.name),
                    {.where = store_.database.label()});
      }
      store_.writer.flush();
      store_.file.commit();
    });
  }

  void abandon() override {
    backlog_.drop();
    store_.require_no_read();
    store_.abandon();
  }

  std::vector<Flaw> audit() const override {
    settled().update_index();
    return store_.reading([this] { return storage::audit(store_.database); });
  }

  TurnRecord tallied_turn(BranchId branch, Turn turn, RecordTally& tally) const override {
    return settled().reading(
        [&] { return store_.reader.turn(branch, turn, RecordReader::Depth::changes, &tally); });
  }

  std::optional<RecordTally> expected_tally(
      const std::function<bool()>& should_stop) const override {
    settled().update_index();
    return store_.reading([&] { return storage::expected_tally(store_.database, should_stop); });
  }

  std::unique_ptr<History> another_reader() const override {
    const std::optional<std::filesystem::path> path = settled().file.path_if_up_to_date();
    return path ? std::make_unique<MatchFile>(*path, Access::read) : nullptr;
  }

private:
  /// Every call but append() starts here, as the backlog's thread uses the store too.
  Store& settled() const {
    backlog_.finish();
    return store_;
  }

  /// A read fills caches and may bring the index up to date, which no caller can tell.
  mutable Store store_;
  mutable Backlog backlog_;
};

}  // namespace
}  // namespace elsewhen::storage

namespace elsewhen {

std::unique_ptr<History> create_match_file(const std::filesystem::path& path, bool replace) {
  return std::make_unique<storage::MatchFile>(path, storage::OpenFile::New{.replace = replace});
}

std::unique_ptr<History> open_match_file(const std::filesystem::path& path, Access access) {
  return std::make_unique<storage::MatchFile>(path, access);
}

void copy_match_file(const std::filesystem::path& path, const std::filesystem::path& copy) {
  storage::OpenFile source(path, Access::read, storage::match_files());
  storage::OpenFile target(copy, storage::OpenFile::New{.replace = true}, storage::match_files());
  target.database().guarded([&] {
    target.database().copy_from(source.database().connection());
    target.begin_writing();
    target.commit();
  });
}

}  // namespace elsewhen
