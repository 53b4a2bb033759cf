#pragma once

#include <memory>
#include <mutex>
#include <vector>

namespace sunbake::baking {

/// Working memory that parallel tasks pass on to each other: fresh pages cost as much as drawing.
template <typename Workspace>
class Pool {
 public:
  /// Calls `task` with an idle workspace, made from `arguments` if there is none.
  template <typename Task, typename... Arguments>
  void lend(Task task, const Arguments&... arguments) {
    std::unique_ptr<Workspace> workspace = take();
    if (!workspace) workspace = std::make_unique<Workspace>(arguments...);
    task(*workspace);
    const std::scoped_lock lock(mutex_);
    idle_.push_back(std::move(workspace));
  }

 private:
  std::unique_ptr<Workspace> take() {
    const std::scoped_lock lock(mutex_);
    if (idle_.empty()) return nullptr;
    std::unique_ptr<Workspace> workspace = std::move(idle_.back());
    idle_.pop_back();
    return workspace;
  }

  std::mutex mutex_;
  std::vector<std::unique_ptr<Workspace>> idle_;
};

}  // namespace sunbake::baking
