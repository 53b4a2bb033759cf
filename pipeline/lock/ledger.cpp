#include "pipeline/lock/ledger.hpp"

#include <fmt/core.h>

#include <sstream>
#include <utility>

#include "formats/platform/paths.hpp"
#include "pipeline/sources/places.hpp"
#include "sunbake/files.hpp"
#include "text/escape.hpp"

namespace sunbake::pipeline {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view heading =
    "# Written by `sunbake build`; commit it with the bakes. Columns: recipe, content, check, "
    "file.\n";
constexpr std::string_view version_line = "version 1";
constexpr std::chrono::seconds save_interval{2};
constexpr std::uint64_t max_ledger_size = 1 << 30;  // Millions of records.

// Nothing, if it cannot be read.
std::string text_of(const fs::path& file) {
  try {
    const Bytes bytes = read_file(file, max_ledger_size);
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
  } catch (const Error&) {
    return {};
  }
}

std::map<std::string, Record> read_records(const fs::path& file) {
  std::map<std::string, Record> records;
  std::istringstream in(text_of(file));
  bool known_version = false;
  for (std::string line; std::getline(in, line);) {
    if (line.ends_with('\r')) line.pop_back();  // Git on Windows adds it.
    if (line.starts_with("version ")) known_version = line == version_line;

    std::istringstream fields(line);
    Record record;
    std::string verdict;
    std::string name;
    fields >> record.recipe >> record.content >> verdict;
    std::getline(fields.ignore(), name);
    record.passed = verdict == "pass";
    if (known_version && (record.passed || verdict == "fail") && !name.empty()) {
      records[name] = record;
    }
  }
  return records;
}

}  // namespace

fs::path ledger_path(const fs::path& folder) {
  return folder / "sunbake.lock";
}

Ledger::Ledger(fs::path folder)
    : folder_(std::move(folder)), records_(read_records(ledger_path(folder_))), saved_(records_) {}

std::optional<Record> Ledger::find(const fs::path& output) const {
  const std::scoped_lock lock(mutex_);
  const auto found = records_.find(key_of(output));
  if (found == records_.end()) return std::nullopt;
  return found->second;
}

void Ledger::add(const fs::path& output, const Record& record) {
  const std::scoped_lock lock(mutex_);
  records_[key_of(output)] = record;
  if (std::chrono::steady_clock::now() - saved_at_ > save_interval) write();
}

void Ledger::save() {
  const std::scoped_lock lock(mutex_);
  // Other records stay, as another manifest may share the folder. An escaped name cannot be tested.
  std::erase_if(records_, [&](const auto& entry) {
    const bool escaped = entry.first.find("\\x") != std::string::npos;
    return !escaped && !is_present(folder_ / platform::path_of(entry.first));
  });
  if (records_ != saved_) write();
}

std::string Ledger::key_of(const fs::path& output) const {
  return printable(output.lexically_relative(folder_).generic_string());
}

void Ledger::write() {
  std::string text = fmt::format("{}{}\n", heading, version_line);
  for (const auto& [name, record] : records_) {
    text += fmt::format("{} {} {} {}\n", record.recipe, record.content,
                        record.passed ? "pass" : "fail", name);
  }
  write_file(ledger_path(folder_), text);
  saved_ = records_;
  saved_at_ = std::chrono::steady_clock::now();
}

}  // namespace sunbake::pipeline
