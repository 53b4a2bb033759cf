#define CATCH_CONFIG_RUNNER
#include "support/catch.hpp"

#include <iostream>

namespace {
constexpr int skipped_status = 77;  // ctest's SKIP_RETURN_CODE
bool skipped = false;
}  // namespace

void sunbake::test::skip(std::string_view reason) {
  std::cout << "skipped: " << reason << '\n';
  skipped = true;
}

int main(int argc, char** argv) {
  const int failures = Catch::Session().run(argc, argv);
  if (failures != 0) return 1;
  return skipped ? skipped_status : 0;
}
