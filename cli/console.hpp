// What the program says, and how it ends. Results go to stdout; messages and progress to stderr.
#pragma once

#include <cstddef>
#include <filesystem>
#include <mutex>
#include <string>
#include <string_view>

#include "sunbake/image.hpp"

namespace sunbake::cli {

/// The exit status. Of several, the largest wins.
enum class Status {
  fine = 0,
  check_failed = 1,
  error = 2,  ///< Bad usage, bad input or a failed write.
};

/// The text as one line of UTF-8: control characters and stray bytes are spelt \xNN.
std::string printable(std::string_view text);

/// printable(), and safe in an XML element or a double-quoted attribute.
std::string xml_text(std::string_view text);

/// "128x64".
std::string size_text(Size size);

/// "1 file", "2 files".
std::string counted(std::size_t count, std::string_view noun);

/// A share as a percentage: 0.0123 is "1.23%".
std::string percent(double share);
std::string signed_percent(double share);

/// With A to Z made small.
std::string lower_case(std::string text);

/// An Error that reads "FILE: cause".
Error file_error(const std::filesystem::path& file, std::string_view cause);

/// Inside a catch block: the exception as one line that starts with `file`, unless that is empty.
std::string describe_exception(const std::filesystem::path& file);

/// Writes to stdout as it is.
void print_result(std::string_view text);

/// Each writes one printable() line to stderr.
void print_error(std::string_view message);
void print_warning(std::string_view message);
void print_note(std::string_view message);

/// A line that counts finished files. It shows only on a terminal, and is erased at the end.
class Progress {
 public:
  Progress(std::string_view verb, std::size_t total, bool quiet);
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  /// Both are safe from several threads.
  void start(const std::filesystem::path& file);
  void finish();

 private:
  void show() const;

  std::string verb_;
  std::size_t total_;
  bool shown_;
  std::mutex mutex_;
  std::size_t finished_ = 0;
  std::string latest_;
};

}  // namespace sunbake::cli
