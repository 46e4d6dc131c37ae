#include "survey.h"

#include <algorithm>
#include <string>
#include <utility>

#include <QDeadlineTimer>
#include <QObject>

#include "elsewhen/branch_summary.h"
#include "elsewhen/error.h"
#include "elsewhen/result_name.h"

#include "ide/game_host.h"
#include "ide/text.h"

namespace elsewhen::ide {
namespace {

QString result_in_words(const BranchSummary& summary) {
  if (!summary.finished) {
    return {};
  }
  return summary.result.empty() ? QObject::tr("the end") : to_qt(say_result(summary.result));
}

}  // namespace

Survey::Survey(std::filesystem::path file) : file_(std::move(file)), feed_(file_) {}

Match& Survey::match() {
  if (!match_) {
    const GameHost host = game_host([this] { return stopped_.load(); });
    match_ = Match::open(file_, Access::read, host);
  }
  return *match_;
}

void Survey::read_moves() {
  const auto add = [this](const MoveOutline& move) {
    const BranchId branch = move.branch;
    const std::size_t node = strands_[branch].add(
        {.end = move.end, .hash = move.hash, .kind = move.kind, .notation = move.notation});
    Progress& progress = progress_[branch];
    progress.compared = std::min(progress.compared, node);
    grown_.insert(branch);
    changed_.insert(branch);
  };
  feed_.read_new(add, [this] { return stopped_.load(); });
}

Outline Survey::outline() {
  for (const BranchId branch : std::exchange(changed_, {})) {
    outline_.set(branch, strands_[branch]);
  }
  return outline_;
}

bool Survey::read_marks(BranchId root) {
  branches_ = match().history().branches();
  read_results();
  const std::vector<BranchId> family = branches_under(root);
  if (family.size() < 2) {
    return false;
  }
  Tree& tree = tree_of(root);
  const QDeadlineTimer deadline(std::chrono::milliseconds(250));
  for (const BranchId branch : family) {
    const std::size_t count = strands_[branch].nodes.size();
    for (std::size_t& next = progress_[branch].compared; next < count; ++next) {
      if (stopped_ || deadline.hasExpired()) {
        return !stopped_;
      }
      compare(tree, {branch, next});
    }
  }
  return false;
}

void Survey::read_results() {
  for (const Branch& branch : branches_) {
    if (stopped_ || grown_.erase(branch.id) == 0) {
      continue;
    }
    const QString result = result_in_words(summarise(match().history(), branch));
    if (std::exchange(strands_[branch.id].result, result) != result) {
      changed_.insert(branch.id);
    }
  }
}

std::vector<BranchId> Survey::branches_under(BranchId root) const {
  std::vector<BranchId> family;
  for (const Branch& branch : branches_) {
    if (branch.id == root ||
        (branch.fork && std::ranges::binary_search(family, branch.fork->parent))) {
      family.push_back(branch.id);
    }
  }
  return family;
}

Survey::Tree& Survey::tree_of(BranchId root) {
  const auto [entry, is_new] = trees_.try_emplace(root);
  if (is_new && !strands_[root].nodes.empty()) {
    try {
      entry->second.declares_position =
          match().rules_at(moment_of({root, 0}))->find_card(CardKind::hook, position_hook) !=
          nullptr;
    } catch (const Error&) {
      entry->second.declares_position = false;  // Rules that cannot be loaded leave the hashes.
    }
  }
  return entry->second;
}

Hash Survey::position_of(Tree& tree, const Sighting& sighting) {
  if (tree.declares_position) {
    tree.declares_position = false;  // It stays so if the game's function fails.
    const std::optional<Value> key = match().ask(moment_of(sighting), position_hook);
    tree.declares_position = true;
    if (key && !key->is_nil()) {
      return std::hash<std::string>{}(to_string(*key));
    }
  }
  return strands_[sighting.branch].nodes[sighting.node].hash;
}

void Survey::compare(Tree& tree, const Sighting& sighting) {
  // A position that all branches pass through must not cost the square of their number.
  constexpr std::size_t most_sightings = 16;
  std::vector<Sighting>& earlier = tree.sightings[position_of(tree, sighting)];
  const Moment here = moment_of(sighting);
  const auto met = std::ranges::find_if(
      earlier, [&](const Sighting& other) { return have_parted(here, moment_of(other)); });

  // Two simulations that go on in step are marked only where that begins.
  Strand& strand = strands_[sighting.branch];
  const bool was_in_step = std::exchange(progress_[sighting.branch].in_step, met != earlier.end());
  if (met != earlier.end() &&
      (!was_in_step || strand.nodes[sighting.node].kind != MoveKind::world)) {
    strand.meetings.try_emplace(sighting.node, moment_of(*met));
    strands_[met->branch].meetings.try_emplace(met->node, here);
    changed_.insert({sighting.branch, met->branch});
  }

  // Of a branch's own repetitions, the latest is the likeliest to lie past a parting.
  if (const auto own = std::ranges::find(earlier, sighting.branch, &Sighting::branch);
      own != earlier.end()) {
    *own = sighting;
  } else if (earlier.size() < most_sightings) {
    earlier.push_back(sighting);
  }
}

Moment Survey::moment_of(const Sighting& sighting) const {
  return moment_on(sighting.branch, strands_.at(sighting.branch).nodes[sighting.node].end);
}

/// Whether neither moment lies on the way to the other.
bool Survey::have_parted(Moment one, Moment other) const {
  if (one.branch < other.branch) {
    std::swap(one, other);
  }
  while (one.branch > other.branch) {
    const auto& fork = branches_.at(static_cast<std::size_t>(one.branch.number) - 1).fork;
    if (!fork) {
      return true;
    }
    one = moment_on(fork->parent, fork->time());
    if (one.branch == other.branch) {
      return other.time() > one.time();
    }
  }
  return one.branch != other.branch;
}

}  // namespace elsewhen::ide
