#include "pipeline/results/junit.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include "text/escape.hpp"

namespace sunbake::pipeline {
namespace {

struct TestCase {
  std::string source;
  std::string name;
  std::string_view verdict;  // "failure", "error", or empty for a pass.
  std::string message;
  double seconds = 0;
};

std::vector<TestCase> test_cases(std::string_view command, const Results& results) {
  std::vector<TestCase> cases;
  for (const Outcome& outcome : results.outcomes) {
    const std::string source = outcome.source.generic_string();
    // A source's outputs are drawn together, so they share its time.
    const double seconds =
        outcome.seconds / static_cast<double>(outcome.outputs.size() + !outcome.error.empty());
    for (const Output& output : outcome.outputs) {
      cases.push_back({source, output.file.generic_string(), output.passed() ? "" : "failure",
                       fmt::to_string(fmt::join(output.failures, "; ")), seconds});
    }
    if (!outcome.error.empty()) cases.push_back({source, source, "error", outcome.error, seconds});
  }
  for (const std::string& error : results.errors) {
    cases.push_back({"sunbake", std::string(command), "error", error});
  }
  // CI services show one case of each name.
  std::map<std::string, int> uses;
  for (TestCase& test : cases) {
    if (const int use = ++uses[test.name]; use > 1) test.name += fmt::format(" ({})", use);
  }
  return cases;
}

std::string xml_of(const TestCase& test) {
  const std::string head = fmt::format(R"(    <testcase classname="{}" name="{}" time="{:.3f}")",
                                       xml_text(test.source), xml_text(test.name), test.seconds);
  if (test.verdict.empty()) return head + "/>\n";
  return fmt::format("{0}>\n      <{1} message=\"{2}\">{2}</{1}>\n    </testcase>\n", head,
                     test.verdict, xml_text(test.message));
}

}  // namespace

std::string junit_xml(std::string_view command, const Results& results) {
  const std::vector<TestCase> cases = test_cases(command, results);
  double seconds = 0;
  for (const TestCase& test : cases) seconds += test.seconds;
  const std::string counts =
      fmt::format(R"(tests="{}" failures="{}" errors="{}" time="{:.3f}")", cases.size(),
                  std::ranges::count(cases, "failure", &TestCase::verdict),
                  std::ranges::count(cases, "error", &TestCase::verdict), seconds);

  std::string xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
  xml += fmt::format("<testsuites {0}>\n  <testsuite name=\"sunbake {1}\" {0}>\n", counts, command);
  for (const TestCase& test : cases) xml += xml_of(test);
  return xml + "  </testsuite>\n</testsuites>\n";
}

}  // namespace sunbake::pipeline
