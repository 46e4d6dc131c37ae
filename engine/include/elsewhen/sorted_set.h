#pragma once

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <set>
#include <utility>
#include <vector>

namespace elsewhen {

/// Distinct items in order. Most of a world's sets are small and change at every move, so up to a
/// few dozen items lie in an array that keeps its room; more go into a tree. Any change invalidates
/// all iterators.
template <typename Item>
class SortedSet {
  using Tree = std::set<Item>;

public:
  class Iterator {
  public:
    using iterator_category = std::forward_iterator_tag;
    using value_type = Item;
    using difference_type = std::ptrdiff_t;
    using pointer = const Item*;
    using reference = const Item&;

    Iterator() = default;
    explicit Iterator(const Item* item) : in_array_(item) {}
    explicit Iterator(Tree::const_iterator item) : in_tree_(item) {}

    const Item& operator*() const { return in_array_ != nullptr ? *in_array_ : *in_tree_; }
    const Item* operator->() const { return &**this; }

    Iterator& operator++() {
      if (in_array_ != nullptr) {
        ++in_array_;
      } else {
        ++in_tree_;
      }
      return *this;
    }

    Iterator operator++(int) {
      const Iterator before = *this;
      ++*this;
      return before;
    }

    friend bool operator==(const Iterator&, const Iterator&) = default;

  private:
    const Item* in_array_ = nullptr;
    Tree::const_iterator in_tree_{};
  };

  using value_type = Item;
  using const_iterator = Iterator;

  SortedSet() = default;
  SortedSet(std::initializer_list<Item> items) { insert(items.begin(), items.end()); }
  SortedSet(const SortedSet& other)
      : array_(other.array_), tree_(other.tree_ ? std::make_unique<Tree>(*other.tree_) : nullptr) {}
  SortedSet(SortedSet&&) noexcept = default;
  SortedSet& operator=(SortedSet other) noexcept {
    array_ = std::move(other.array_);
    tree_ = std::move(other.tree_);
    return *this;
  }
  ~SortedSet() = default;

  Iterator begin() const { return tree_ ? Iterator(tree_->begin()) : Iterator(array_.data()); }
  Iterator end() const {
    return tree_ ? Iterator(tree_->end()) : Iterator(array_.data() + array_.size());
  }
  std::size_t size() const { return tree_ ? tree_->size() : array_.size(); }
  bool empty() const { return array_.empty() && !tree_; }
  /// The set must not be empty.
  const Item& front() const { return tree_ ? *tree_->begin() : array_.front(); }

  bool contains(const Item& item) const {
    return tree_ ? tree_->contains(item) : std::ranges::find(array_, item) != array_.end();
  }

  /// The first item that does not come before this one.
  Iterator lower_bound(const Item& item) const {
    return tree_ ? Iterator(tree_->lower_bound(item))
                 : Iterator(std::to_address(std::ranges::lower_bound(array_, item)));
  }

  /// Returns whether it was new. Items that come in order go in quickest.
  bool insert(const Item& item) {
    if (array_.size() == most_in_array) {
      tree_ = std::make_unique<Tree>(array_.begin(), array_.end());
      array_ = {};
    }
    if (tree_) {
      const std::size_t before = tree_->size();
      tree_->insert(tree_->end(), item);
      return tree_->size() > before;
    }
    if (array_.empty() || array_.back() < item) {
      array_.push_back(item);
      return true;
    }
    const auto place = std::ranges::lower_bound(array_, item);
    if (*place == item) {
      return false;
    }
    array_.insert(place, item);
    return true;
  }

  template <typename Source>
  void insert(Source first, Source last) {
    std::for_each(first, last, [this](const Item& item) { insert(item); });
  }

  void erase(const Item& item) {
    if (tree_) {
      tree_->erase(item);
      if (tree_->empty()) {
        tree_.reset();
      }
    } else if (!array_.empty() && array_.back() == item) {
      array_.pop_back();
    } else if (const auto found = std::ranges::find(array_, item); found != array_.end()) {
      array_.erase(found);
    }
  }

  friend bool operator==(const SortedSet& left, const SortedSet& right) {
    return std::equal(left.begin(), left.end(), right.begin(), right.end());
  }

private:
  static constexpr std::size_t most_in_array = 96;

  std::vector<Item> array_;
  std::unique_ptr<Tree> tree_;  ///< Never empty. While there is one, the array is empty.
};

}  // namespace elsewhen
