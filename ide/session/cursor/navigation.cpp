#include "ide/navigation.h"

#include <algorithm>
#include <map>

#include "ide/reviews.h"

namespace elsewhen::ide {
namespace {

Moment at(BranchId branch, const Time& time) {
  return {branch, time.turn, time.tick};
}

/// The branches that fork at that time from `holder`, or from each other.
void add_forks(const Document& document, BranchId holder, const Time& time,
               std::vector<BranchId>& found) {
  std::size_t next = found.size();
  for (BranchId parent = holder;; parent = found[next++]) {
    for (const BranchId child : document.children(parent)) {
      if (const auto& fork = document.branch(child).fork; fork && fork->time() == time) {
        found.push_back(child);
      }
    }
    if (next == found.size()) {
      return;
    }
  }
}

/// Also those to branches that a review conceals.
std::vector<Parting> all_partings(const Document& document, BranchId branch) {
  std::map<Time, Parting> found;
  Time limit = document.branch(branch).tip;
  std::optional<BranchId> heir;
  for (std::optional<BranchId> holder = branch; holder;) {
    const std::optional<ForkPoint>& own = document.branch(*holder).fork;
    for (const BranchId child : document.children(*holder)) {
      const Time time = document.branch(child).fork.value().time();
      // What forks at the holder's own fork point belongs to the parting of its parent.
      if (time > limit || found.contains(time) || (own && own->time() == time)) {
        continue;
      }
      Parting parting{time, {*holder}, time == limit ? heir.value_or(*holder) : *holder};
      add_forks(document, *holder, time, parting.branches);
      std::erase_if(parting.branches, [&](BranchId other) {
        return other != parting.taken && document.branch(other).label.hidden;
      });
      std::ranges::sort(parting.branches);
      found.emplace(time, std::move(parting));
    }
    if (own && (!heir || own->time() < limit)) {
      heir = holder;
      limit = own->time();
    }
    holder = own ? std::optional(own->parent) : std::nullopt;
  }
  std::vector<Parting> in_order;
  for (auto& entry : found) {
    if (entry.second.branches.size() > 1) {
      in_order.push_back(std::move(entry.second));
    }
  }
  return in_order;
}

std::optional<Moment> fork_among(const std::vector<Parting>& all, const Moment& from, Way way) {
  if (way == Way::on) {
    const auto next = std::ranges::upper_bound(all, from.time(), {}, &Parting::time);
    return next == all.end() ? std::nullopt : std::optional(at(from.branch, next->time));
  }
  const auto here = std::ranges::lower_bound(all, from.time(), {}, &Parting::time);
  return here == all.begin() ? std::nullopt : std::optional(at(from.branch, (here - 1)->time));
}

std::optional<Moment> sibling_among(const Document& document, const std::vector<Parting>& all,
                                    const Moment& from, Way way) {
  Parting roots{.time = {}, .branches = {}, .taken = on_played_line(document, from).branch};
  for (const Branch& branch : document.branches()) {
    if (!branch.fork && (!branch.label.hidden || branch.id == roots.taken)) {
      roots.branches.push_back(branch.id);
    }
  }
  // Just after a move that has alternatives, those are what is wanted, even at a later parting.
  const auto later = std::ranges::lower_bound(all, from.time(), {}, &Parting::time);
  const bool at_parting = later != all.end() && later->time == from.time();
  const Parting* parting = later != all.begin() ? &*(later - 1) : &roots;
  const std::optional<Moment> before = next_move(document, from, Way::back);
  if (at_parting && (parting == &roots || !before || before->time() != parting->time)) {
    parting = &*later;
  }

  const auto index = std::ranges::find(parting->branches, parting->taken) -
                     parting->branches.begin() + static_cast<int>(way);
  if (index < 0 || index >= std::ssize(parting->branches)) {
    return std::nullopt;
  }
  const BranchId sibling = parting->branches[static_cast<std::size_t>(index)];
  if (parting != &roots && parting->time == from.time()) {
    const Moment fork = at(sibling, from.time());
    return next_move(document, fork, Way::on).value_or(fork);
  }
  return document.end_of_turn(sibling, from.turn);
}

}  // namespace

std::optional<Moment> next_move(const Document& document, const Moment& from, Way way) {
  const std::vector<Move> moves = document.moves(from.branch, from.turn);
  if (way == Way::on) {
    if (const auto next = std::ranges::upper_bound(moves, from.tick, {}, &Move::last_tick);
        next != moves.end()) {
      return Moment{from.branch, from.turn, next->last_tick};
    }
    const std::vector<Move> later = document.moves(from.branch, from.turn.next());
    return later.empty()
               ? std::nullopt
               : std::optional(Moment{from.branch, from.turn.next(), later.front().last_tick});
  }
  if (const auto here = std::ranges::lower_bound(moves, from.tick, {}, &Move::last_tick);
      here != moves.begin()) {
    return Moment{from.branch, from.turn, (here - 1)->last_tick};
  }
  return next_turn(document, from, way);
}

std::optional<Moment> next_turn(const Document& document, const Moment& from, Way way) {
  const Moment end = document.end_of_turn(from.branch, from.turn);
  if (way == Way::on && from.tick < end.tick) {
    return end;
  }
  const Turn turn = way == Way::on ? from.turn.next() : from.turn.previous();
  if (turn < Turn(0) || turn > document.branch(from.branch).tip.turn) {
    return std::nullopt;
  }
  return document.end_of_turn(from.branch, turn);
}

std::vector<Parting> partings(const Cursor& cursor, BranchId branch) {
  std::vector<Parting> all = all_partings(cursor.document(), branch);
  for (Parting& parting : all) {
    std::erase_if(parting.branches, [&](BranchId each) {
      return each != parting.taken && cursor.reviews().conceals(each);
    });
  }
  std::erase_if(all, [](const Parting& parting) { return parting.branches.size() < 2; });
  return all;
}

std::optional<Moment> next_fork(const Cursor& cursor, Way way) {
  return fork_among(partings(cursor, cursor.moment().branch), cursor.moment(), way);
}

std::optional<Moment> next_sibling(const Cursor& cursor, Way way) {
  const Moment& from = cursor.moment();
  return sibling_among(cursor.document(), partings(cursor, from.branch), from, way);
}

Moment on_played_line(const Document& document, const Moment& from) {
  BranchId root = from.branch;
  for (auto fork = document.branch(root).fork; fork; fork = document.branch(root).fork) {
    root = fork->parent;
  }
  return root == from.branch ? from : document.end_of_turn(root, from.turn);
}

}  // namespace elsewhen::ide
