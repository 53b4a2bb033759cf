#include "pipeline/planning/planning.hpp"

#include <algorithm>
#include <atomic>
#include <map>
#include <numeric>

#include "pipeline/calls/run.hpp"
#include "pipeline/planning/budget.hpp"
#include "pipeline/results/verdict.hpp"
#include "pipeline/sizes/fitting.hpp"
#include "pipeline/sources/names.hpp"
#include "pipeline/steps/plan.hpp"

namespace sunbake::pipeline {
namespace {

/// Models are kept for the bake up to this many bytes. The rest are found again.
constexpr std::size_t room_for_models = std::size_t{256} << 20;

bool is_automatic(const Job& job) {
  return job.settings.analysis.scale.rule == Scale::Rule::automatic;
}

std::size_t bytes_in(const Model& model) {
  std::size_t bytes =
      sizeof(Rgba) * (model.detail.size().area() + 3 * model.hidden_colour.size().area());
  for (const Cell& cell : model.cells) bytes += bytes_in(cell.model);
  return bytes;
}

Group all_of(std::size_t count) {
  Group all(count);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

}  // namespace

/// What one job would be on its own.
struct Planning::Prospect {
  std::uint64_t bytes_at(int at_scale) const {
    std::uint64_t bytes = 0;
    for (const Target& target : targets)
      bytes += video_bytes(output_size(size, at_scale), target.pixel);
    return bytes;
  }

  std::vector<Target> targets;  ///< None if its source cannot be read.
  Size size;
  std::vector<Rect> cells;
  std::uint64_t source_bytes = 0;
  int least_scale = 1;
  int most_scale = 1;
  ScaleGains gains{};
  Choice choice;
};

Planning::Planning(std::span<Job> jobs, std::filesystem::path output,
                   std::optional<std::uint64_t> budget)
    : jobs_(jobs), output_(std::move(output)), budget_(budget), animations_(animations_of(jobs)) {
  for (Job& job : jobs) {
    Scale& scale = job.settings.analysis.scale;
    if (budget && scale.rule == Scale::Rule::capped) scale = Scale::Rule::automatic;
  }
  for (Group& frames : animations_) {
    std::erase_if(frames, [&](std::size_t job) { return !is_automatic(jobs[job]); });
    if (frames.size() > 1 && !budget) kin_.push_back(frames);
  }
  if (budget) kin_ = {all_of(jobs.size())};
}

std::vector<Outcome> Planning::survey(const Group& chosen, const RunOptions& options,
                                      bool keeps_models, std::vector<Prospect>& prospects) {
  prospects.resize(jobs_.size());
  std::vector<Job> surveyed;
  for (const std::size_t job : chosen) surveyed.push_back(jobs_[job]);
  std::atomic<std::size_t> kept = 0;
  return run_jobs(surveyed, options, [&](const Job& job, Outcome& outcome) {
    Prospect prospect;
    for_each_plan(job, output_, [&](Plan plan) {
      add_source(outcome, plan.loaded);
      const bool is_first = prospect.targets.empty();
      prospect.targets.insert(prospect.targets.end(), plan.targets.begin(), plan.targets.end());
      if (!is_first) return;
      prospect.size = plan.loaded.source.light.size();
      prospect.cells = plan.loaded.source.cells;
      prospect.source_bytes = video_bytes(plan.loaded.stored_size, plan.source_pixel);
      prospect.least_scale = plan.least_scale;
      prospect.most_scale = plan.most_scale;
      prospect.gains = plan.gains;
      prospect.choice = {.scale = plan.analysis.scale,
                         .has_rings = !plan.found || !plan.found->fell_back,
                         .is_unchanged = plan.is_unchanged && names_archive(output_)};
      if (keeps_models && plan.found && (kept += bytes_in(plan.found->model)) < room_for_models)
        prospect.choice.found = std::move(plan.found);
    });
    prospects[chosen[&job - surveyed.data()]] = std::move(prospect);
  });
}

void Planning::choose(const Group& chosen, std::vector<Prospect>& prospects) {
  std::vector<Group> shared;  // One for each bidder.
  for (const Group& frames : animations_) {
    // Files of different sizes are only namesakes, unless they are mips.
    std::map<std::pair<int, int>, Group> by_size;
    for (const std::size_t job : frames) {
      const Size size =
          jobs_[job].frame || is_arbitrary_mip(jobs_[job].source) ? Size() : prospects[job].size;
      if (!prospects[job].targets.empty()) by_size[{size.width, size.height}].push_back(job);
    }
    for (auto& [size, group] : by_size) shared.push_back(std::move(group));
  }

  std::vector<Bidder> bidders;
  for (const Group& group : shared) {
    Bidder& bidder = bidders.emplace_back();
    Choice all{.is_unchanged = true};
    int most = default_scale;
    for (const std::size_t job : group) {
      const Prospect& frame = prospects[job];
      most = std::min(most, frame.most_scale);
      bidder.scale = std::max(bidder.scale, frame.least_scale);
      bidder.wanted = std::max(bidder.wanted, frame.choice.scale);
      all.has_rings &= frame.choice.has_rings || group.size() == 1;
      all.is_uncut |= frame.cells != prospects[group.front()].cells;
      all.is_unchanged &= frame.choice.is_unchanged;
      // Each sprite is about as large on screen whatever its texels, and frames are seen in turn.
      const auto sprites = static_cast<float>(std::max<std::size_t>(frame.cells.size(), 1));
      for (std::size_t i = 0; i < bidder.gains.size(); ++i)
        bidder.gains[i] +=
            frame.gains[i] * sprites / static_cast<float>(frame.size.area() * group.size());
    }
    bidder.wanted = std::min(bidder.wanted, most);
    bidder.scale = budget_ ? std::min(bidder.scale, most) : bidder.wanted;
    for (const std::size_t job : group) {
      Choice& choice = prospects[job].choice;
      if (all.is_uncut || (choice.has_rings && !all.has_rings)) choice.found.reset();
      choice.has_rings = all.has_rings;
      choice.is_uncut = all.is_uncut;
      choice.is_unchanged = all.is_unchanged;
      for (int i = 0; 1 << i <= most && !all.is_unchanged; ++i)
        bidder.bytes[i] += prospects[job].bytes_at(1 << i);
    }
  }

  std::uint64_t fixed = 0;
  for (const std::size_t job : chosen)
    fixed += is_automatic(jobs_[job]) ? 0 : prospects[job].bytes_at(prospects[job].choice.scale);
  if (budget_) spend(*budget_, fixed, bidders);
  for (std::size_t i = 0; i < shared.size(); ++i) {
    for (const std::size_t job : shared[i]) {
      prospects[job].choice.scale = bidders[i].scale;
      jobs_[job].choice = std::make_shared<Choice>(std::move(prospects[job].choice));
    }
  }
}

void Planning::decide(std::span<const Group> groups, const RunOptions& options) {
  Group chosen;
  for (const Group& group : groups) chosen.insert(chosen.end(), group.begin(), group.end());
  if (chosen.empty()) return;
  std::vector<Prospect> prospects;
  survey(chosen, {.threads = options.threads, .stop = options.stop}, true, prospects);
  choose(chosen, prospects);
}

void Planning::dry_run(const RunOptions& options, Results& results) {
  std::vector<Prospect> prospects;
  results.outcomes = survey(all_of(jobs_.size()), options, false, prospects);
  choose(all_of(jobs_.size()), prospects);
  Growth& growth = results.growth.emplace();
  for (std::size_t job = 0; job < jobs_.size(); ++job) {
    const Prospect& prospect = prospects[job];
    const Choice& choice = jobs_[job].choice ? *jobs_[job].choice : prospect.choice;
    for (const Target& target : prospect.targets) {
      Output& output =
          results.outcomes[job].outputs.emplace_back(Output{target.file, OutputState::left_out});
      if (choice.is_unchanged) continue;
      output.state = OutputState::planned;
      output.size = output_size(prospect.size, choice.scale);
      output.scale = choice.scale;
      growth.after.video += output.video_bytes = video_bytes(output.size, target.pixel);
    }
    growth.before.video += choice.is_unchanged ? 0 : prospect.source_bytes;
  }
}

}  // namespace sunbake::pipeline
