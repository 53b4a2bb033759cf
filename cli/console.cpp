#include "cli/console.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdio>
#include <locale>
#include <new>

namespace sunbake::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view erase_line = "\r\x1b[K";

// What neither a terminal nor XML 1.0 can be handed.
bool is_printable(char32_t code) {
  const bool control = code < 0x20 || (code >= 0x7F && code < 0xA0);
  const bool surrogate = code >= 0xD800 && code < 0xE000;
  return !control && !surrogate && code != 0xFFFE && code != 0xFFFF;
}

// The length of the printable UTF-8 character that starts `text`, or 0.
std::size_t printable_length(std::string_view text) {
  using Utf8 = std::codecvt<char32_t, char8_t, std::mbstate_t>;
  const auto* first = reinterpret_cast<const char8_t*>(text.data());
  const char8_t* next = first;
  char32_t code = 0;
  char32_t* written = nullptr;
  std::mbstate_t state{};
  std::use_facet<Utf8>(std::locale::classic())
      .in(state, first, first + text.size(), next, &code, &code + 1, written);
  return is_printable(code) ? next - first : 0;
}

void write_to(std::FILE* stream, std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stream);
  std::fflush(stream);
}

void print_message(std::string_view label, std::string_view message) {
  write_to(stderr, fmt::format("sunbake: {}{}\n", label, printable(message)));
}

std::size_t terminal_columns() {
  winsize window{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0 ? window.ws_col : 80;
}

}  // namespace

std::string printable(std::string_view text) {
  std::string line;
  while (!text.empty()) {
    const std::size_t length = printable_length(text);
    if (length > 0) {
      line += text.substr(0, length);
    } else {
      line += fmt::format("\\x{:02X}", static_cast<unsigned char>(text.front()));
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return line;
}

std::string xml_text(std::string_view text) {
  constexpr std::string_view markup = "&<>\"";
  constexpr std::array entities{"&amp;", "&lt;", "&gt;", "&quot;"};
  std::string xml;
  for (const char letter : printable(text)) {
    const std::size_t found = markup.find(letter);
    xml += found == std::string_view::npos ? std::string(1, letter) : entities.at(found);
  }
  return xml;
}

std::string size_text(Size size) {
  return fmt::format("{}x{}", size.width, size.height);
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string percent(double share) {
  return fmt::format("{:.2f}%", 100 * share);
}

std::string signed_percent(double share) {
  return fmt::format("{:+.3f}%", 100 * share);
}

std::string lower_case(std::string text) {
  for (char& letter : text) letter = std::tolower(letter, std::locale::classic());
  return text;
}

Error file_error(const fs::path& file, std::string_view cause) {
  return Error{fmt::format("{}: {}", file.string(), cause)};
}

std::string describe_exception(const fs::path& file) {
  std::string cause;
  try {
    throw;
  } catch (const std::bad_alloc&) {
    cause = "not enough memory; try a smaller --scale or fewer --threads";
  } catch (const fs::filesystem_error& error) {
    cause = fmt::format("{}: {}", error.path1().string(), error.code().message());
  } catch (const std::exception& error) {
    cause = error.what();
  }
  if (file.empty() || cause.starts_with(file.string() + ':')) return cause;
  return fmt::format("{}: {}", file.string(), cause);
}

void print_result(std::string_view text) {
  write_to(stdout, text);
}

void print_error(std::string_view message) {
  print_message("error: ", message);
}

void print_warning(std::string_view message) {
  print_message("warning: ", message);
}

void print_note(std::string_view message) {
  print_message("", message);
}

Progress::Progress(std::string_view verb, std::size_t total, bool quiet)
    : verb_(verb), total_(total), shown_(!quiet && isatty(STDERR_FILENO) != 0) {}

Progress::~Progress() {
  if (shown_) write_to(stderr, erase_line);
}

void Progress::start(const fs::path& file) {
  const std::scoped_lock lock(mutex_);
  latest_ = file.filename().string();
  show();
}

void Progress::finish() {
  const std::scoped_lock lock(mutex_);
  ++finished_;
  show();
}

void Progress::show() const {
  if (!shown_) return;
  const std::string line =
      fmt::format("{} {}/{}  {}", verb_, finished_, total_, printable(latest_));
  // A line that wrapped could not be erased.
  write_to(stderr, fmt::format("{}{:.{}}", erase_line, line, terminal_columns() - 1));
}

}  // namespace sunbake::cli
