#include "elsewhen/assess.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "elsewhen/bot_dice.h"
#include "elsewhen/standings.h"

#include "lookahead/crew.h"
#include "lookahead/deadline.h"
#include "tree.h"

namespace elsewhen {
namespace {

/// The root's key, where its moves are known. No guess can change what the viewer may do.
constexpr Hash root_key = 0;

/// Sums of payoffs, for their mean.
struct Chances {
  std::vector<double> sums{};
  double count = 0;

  void add(const Payoffs& payoffs) {
    sums.resize(payoffs.size());
    for (std::size_t seat = 0; seat < payoffs.size(); ++seat) {
      sums[seat] += payoffs[seat].chance;
    }
    ++count;
  }

  std::vector<double> means() const {
    std::vector<double> all = sums;
    std::ranges::for_each(all, [this](double& sum) { sum /= count; });
    return all;
  }
};

/// One search. It goes in rounds, whose iterations all read the same tree and are learnt from in
/// their order, so the threads change nothing but the time.
class MonteCarlo {
public:
  MonteCarlo(Referee& referee, const EntityId& viewer, const Effort& effort, Crew& crew)
      : effort_(effort.iterations || effort.seconds || effort.moves ? effort : usual_effort),
        deadline_(effort.seconds, crew.host().should_stop),
        knowledge_(referee, viewer),
        luck_(static_cast<Hash>(luck_of("mcts", referee).between(0, most_luck))),
        tree_(players_of(referee.world()).size()),
        crew_(&crew) {}

  void plant(Referee& referee, const std::optional<Decision>& candidate) {
    const EntityId& viewer = knowledge_.viewer();
    may_decide_ = std::ranges::count(players_to_move(referee.world()), viewer) > 0;
    if (may_decide_ || !has_secrets(referee)) {
      const std::optional<EntityId> attended = referee.mover();
      const EntityId mover = may_decide_ ? viewer : player_to_move(referee.world()).value();
      referee.attend_to(mover);
      Menu menu = menu_of(referee, Draw(luck_, 0));
      referee.attend_to(attended.value());
      if (candidate && may_decide_) {
        std::erase(menu.moves, *candidate);
        menu.moves.insert(menu.moves.begin(), *candidate);
        has_candidate_ = true;
      }
      by_first_move_.resize(menu.moves.size());
      tree_.add(root_key, Tree::node_from(std::move(menu), seat_of(referee.world(), mover)));
      root_ = tree_.find(root_key);
    }
    crew_->sit_down(referee.rulebook(), knowledge_);
  }

  void grow() {
    while (!is_done()) {
      std::vector<Tree::Path> paths(next_round());
      crew_->run(paths.size(), [&](std::size_t number, Guess& guess) {
        const std::int64_t iteration = begun_ + static_cast<std::int64_t>(number);
        try {
          descend(iteration, guess, paths[number]);
        } catch (const Error& error) {
          crew_->excuse(error);
          paths[number].failed = true;
        }
      });
      begun_ += std::ssize(paths);
      std::ranges::for_each(paths, [this](Tree::Path& path) { learn(std::move(path)); });
    }
  }

  Assessment conclude() const {
    Assessment assessment{.chances = overall_.means(), .iterations = succeeded_};
    const std::vector<std::size_t> ranking =
        root_ != nullptr ? tree_.ranking(*root_) : std::vector<std::size_t>{};
    for (const std::size_t index : ranking) {
      const Tree::Edge& edge = root_->edges[index];
      if (by_first_move_[index].count == 0) {
        continue;
      }
      const std::vector<double> chances =
          edge.proof ? chances_in(edge.proof->payoffs) : by_first_move_[index].means();
      if (assessment.candidates.empty()) {
        assessment.chances = chances;
        assessment.is_proven = root_->proof.has_value();
        assessment.line = line_from(edge);
      }
      assessment.candidates.push_back({edge.decision, chances[root_->seat],
                                       static_cast<std::int64_t>(edge.worth.count),
                                       edge.proof.has_value()});
    }
    if (!may_decide_) {
      assessment.candidates.clear();
    }
    return assessment;
  }

private:
  static constexpr std::int64_t most_luck = std::numeric_limits<std::int64_t>::max();

  bool is_candidate_open() const { return has_candidate_ && !root_->edges.front().proof; }

  bool is_done() const {
    if (root_ != nullptr && (root_->edges.empty() || (root_->proof && !is_candidate_open()))) {
      return true;
    }
    return begun_ > 0 &&
           (deadline_.has_passed() || begun_ >= effort_.iterations.value_or(most_luck) ||
            moves_ >= effort_.moves.value_or(most_luck));
  }

  /// Rounds grow with the tree, which one iteration then changes less.
  std::size_t next_round() const {
    constexpr std::int64_t smallest = 8;
    constexpr std::int64_t largest = 512;
    const std::int64_t size = std::clamp(begun_ / 12, smallest, largest);
    const std::int64_t left = effort_.iterations.value_or(most_luck) - begun_;
    return static_cast<std::size_t>(std::clamp<std::int64_t>(left, 1, size));
  }

  /// The first iteration always ends, so that there is an answer.
  bool is_late(std::int64_t iteration) const { return deadline_.has_passed() && iteration > 0; }

  std::size_t choose(const Tree::Node& node, std::int64_t iteration, Hash luck) const {
    const bool is_root = &node == root_;
    if (is_root && is_candidate_open() && (iteration % 4 == 0 || node.proof)) {
      return 0;
    }
    // Taken in turn, the root's untried moves would keep falling to the candidate's iterations.
    const std::int64_t turn =
        is_root && is_candidate_open() ? iteration - (iteration / 4) : iteration;
    return tree_.select(node, turn, luck, is_root);
  }

  void descend(std::int64_t iteration, Guess& guess, Tree::Path& path) const {
    if (is_late(iteration)) {
      return;
    }
    const Hash luck = hash_number(static_cast<std::uint64_t>(iteration), luck_);
    Referee& referee = guess.deal(luck);
    for (bool is_known = true; is_known && referee.awaits_decision();) {
      const Hash key = path.steps.empty() && root_ != nullptr ? root_key : key_for_mover(referee);
      const Tree::Node* node = tree_.find(key);
      if (node == nullptr) {
        node = &path.new_node.emplace(Tree::node_from(
            menu_of(referee, Draw(key, luck_)), seat_of(referee.world(), referee.mover().value())));
      }
      if (node->edges.empty()) {
        path.new_node.reset();
        break;
      }
      if (node->proof && node != root_) {
        path.proven_end = key;
        path.payoffs = node->proof->payoffs;
        return;
      }
      const std::size_t edge = choose(*node, iteration, hash_number(key, luck));
      const bool is_open = !knowledge_.is_partial() && !has_secrets(referee);
      const std::uint64_t rolls = guess.rolls();
      path.steps.push_back({key, edge});
      ++path.moves;
      advance(referee, node->edges[edge].decision);
      path.steps.back().is_certain = is_open && guess.rolls() == rolls;
      is_known = node->edges[edge].worth.count > 0;
    }
    path.ends_match = referee.is_finished();
    guess.turn_cards_up();
    referee.sketch([&] {
      if (play_out(referee, iteration, dice_from(Draw(luck, 1)), path)) {
        path.payoffs = payoffs_of(referee);
      }
    });
  }

  /// Plays on to where the position can be judged. False if the time ran out on the way.
  bool play_out(Referee& referee, std::int64_t iteration, const Referee::Dice& dice,
                Tree::Path& path) const {
    if (has_evaluation(referee.rulebook())) {
      path.moves += finish_turn(referee, dice);
      return true;
    }
    constexpr int longest = 2000;
    for (int played = 0; played < longest && !is_late(iteration); ++played) {
      const std::optional<Decision> move = referee.quick_random_move(dice);
      if (!move) {
        return true;
      }
      ++path.moves;
      advance(referee, *move);
    }
    return !is_late(iteration);
  }

  void learn(Tree::Path path) {
    moves_ += std::max<std::int64_t>(path.moves, 1);
    if (path.failed) {
      tree_.shun(path);
    } else if (!path.payoffs.empty()) {
      ++succeeded_;
      overall_.add(path.payoffs);
      if (root_ != nullptr && !path.steps.empty()) {
        by_first_move_[path.steps.front().edge].add(path.payoffs);
      }
      tree_.learn(std::move(path));
    }
  }

  std::vector<Decision> line_from(const Tree::Edge& first) const {
    constexpr double fewest_visits = 8;
    std::vector<Decision> line{first.decision};
    for (const Tree::Edge* edge = &first; edge->child;) {
      const Tree::Node& node = *tree_.find(*edge->child);
      edge = &node.edges[tree_.ranking(node).front()];
      if (!edge->proof && edge->worth.count < fewest_visits) {
        break;
      }
      line.push_back(edge->decision);
    }
    return line;
  }

  Effort effort_;
  Deadline deadline_;
  Knowledge knowledge_;
  Hash luck_;
  Tree tree_;
  Crew* crew_;
  /// Null where the mover knows something that the viewer does not.
  const Tree::Node* root_ = nullptr;
  bool may_decide_ = false;
  bool has_candidate_ = false;  ///< It is the root's first edge.
  std::vector<Chances> by_first_move_;
  Chances overall_;
  std::int64_t begun_ = 0;
  std::int64_t succeeded_ = 0;
  std::int64_t moves_ = 0;
};

}  // namespace

struct Assessor::State {
  explicit State(Seating seating) : crew(std::move(seating)) {}

  Crew crew;
};

Assessor::Assessor(Seating seating) : state_(std::make_unique<State>(std::move(seating))) {}

Assessor::~Assessor() = default;

Assessment Assessor::assess(Referee& referee, const EntityId& viewer, const Effort& effort,
                            const std::optional<Decision>& candidate) {
  require_player(referee.world(), viewer);
  if (!referee.awaits_decision()) {
    return {.chances = chances_in(payoffs_of(referee)), .is_proven = has_finished(referee.world())};
  }
  MonteCarlo search(referee, viewer, effort, state_->crew);
  search.plant(referee, candidate);
  search.grow();
  Assessment assessment = search.conclude();
  if (assessment.chances.empty()) {
    const std::size_t seats = players_of(referee.world()).size();
    assessment.chances.assign(seats, 1 / static_cast<double>(seats));
  }
  return assessment;
}

}  // namespace elsewhen
