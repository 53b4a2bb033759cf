// The one loop from a model to its verdict.
#include "sunbake/check.hpp"

namespace sunbake {

std::vector<CheckResult> draw_and_check(const Source& source, const Model& model,
                                        const DrawOptions& options,
                                        std::span<const Encoding> encodings,
                                        const CheckLimits& limits) {
  std::vector<Checker> checkers;
  for (const Encoding& encoding : encodings) checkers.emplace_back(source, encoding.info);
  draw(model, options, [&](const Strip& strip) {
    for (std::size_t i = 0; i < encodings.size(); ++i) {
      const StripSink measure = [&](const Strip& stored) { checkers[i].add(stored); };
      encodings[i].store ? encodings[i].store(strip, measure) : measure(strip);
    }
  });
  std::vector<CheckResult> results;
  results.reserve(checkers.size());
  for (Checker& checker : checkers) results.push_back(checker.finish(limits));
  return results;
}

}  // namespace sunbake
