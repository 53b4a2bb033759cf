// The threads that the pipeline's calls leave behind.
#pragma once

namespace sunbake::pipeline {

/// Waits for TBB's workers to end when it goes out of scope, which must be after the last call. On
/// Windows, one that is still starting as the program exits can take the exit status with it.
class JoinedWorkers {
 public:
  JoinedWorkers() = default;
  JoinedWorkers(const JoinedWorkers&) = delete;
  JoinedWorkers& operator=(const JoinedWorkers&) = delete;
  ~JoinedWorkers();
};

}  // namespace sunbake::pipeline
