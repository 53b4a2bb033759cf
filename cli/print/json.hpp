// The parts that every --json document shares. Fields are added over time, and never changed.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string_view>

#include "sunbake/pipeline.hpp"

namespace sunbake::cli {

using Json = nlohmann::ordered_json;

/// {"width", "height"}.
Json json_of(Size size);
Json json_of(const Rect& rect);

/// {"code", "message"}.
Json json_of(const pipeline::Warning& warning);

/// The verdicts, the source's light, and each level's light and error.
Json json_of(const CheckResult& result);

/// Prints one document: `version`, `program` and `command`, then the fields of `body`. Bytes of a
/// name that are not UTF-8 become U+FFFD.
void print_json(std::string_view command, const Json& body);

/// Inside a catch block: the document of a command that failed as a whole, with `passed` and
/// `errors` before the fields of `body`.
void print_json_of_exception(std::string_view command, const Json& body);

/// The document of bake, check and build.
void print_json(std::string_view command, const pipeline::Results& results);

void print_json(const pipeline::ScanResults& results);

}  // namespace sunbake::cli
