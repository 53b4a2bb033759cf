// Undo and redo, for any value that is cheap to copy.
#pragma once

#include <utility>
#include <vector>

namespace sunbake::view {

/// A gesture changes the draft as often as it likes, and commit() makes that one step.
template <typename Value>
class History {
 public:
  explicit History(Value first) : draft_(first), steps_{std::move(first)} {}

  Value& draft() { return draft_; }
  const Value& draft() const { return draft_; }
  const Value& first() const { return steps_.front(); }

  void commit() {
    if (draft_ == steps_[at_]) return;
    steps_.resize(++at_);
    steps_.push_back(draft_);
  }

  bool can_undo() const { return at_ > 0 || draft_ != steps_[at_]; }
  bool can_redo() const { return at_ + 1 < steps_.size() && draft_ == steps_[at_]; }

  void undo() {
    commit();
    if (can_undo()) draft_ = steps_[--at_];
  }
  void redo() {
    if (can_redo()) draft_ = steps_[++at_];
  }

 private:
  Value draft_;
  std::vector<Value> steps_;
  std::size_t at_ = 0;
};

}  // namespace sunbake::view
