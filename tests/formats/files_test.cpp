// A file is old or new, and whole, whatever stops the writing. The faults are real ones, suffered
// by a child process.
#include <sched.h>
#include <sys/mount.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "formats/refusal.hpp"
#include "formats/samples.hpp"
#include "support/files.hpp"

namespace sunbake::test {
namespace {

namespace fs = std::filesystem;

constexpr int not_possible_here = 77;

std::ptrdiff_t count_entries(const fs::path& folder) {
  return std::distance(fs::directory_iterator(folder), fs::directory_iterator());
}

/// What `work` returns in a child process, or the negative of the signal that ends it.
template <typename Work>
int in_child(Work work) {
  const pid_t child = fork();
  if (child == 0) [&]() noexcept { _exit(work()); }();
  int status = 0;
  REQUIRE(waitpid(child, &status, 0) == child);
  return WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status);
}

/// 0 if replacing `file` with 256 KiB fails for this cause, and leaves the folder as it was.
int fails_cleanly(const fs::path& file, Container container, std::string_view cause) {
  Texture noise{.info = {.size = {256, 256}, .alpha = AlphaMode::straight}, .levels = {{}}};
  for (std::uint64_t at = 0, state = 1; at < 256 * 256 * 4; ++at) {
    state = state * 6364136223846793005U + 1;
    noise.levels[0].push_back(static_cast<std::byte>(state >> 56));
  }
  try {
    write_texture(file, container, noise);
  } catch (const Error& error) {
    const bool named = std::string_view(error.what()).find(cause) != std::string_view::npos;
    return named && read_text(file) == "old" && count_entries(file.parent_path()) == 1 ? 0 : 1;
  }
  return 2;
}

struct OldFile {
  OldFile() { write_text(file, "old"); }

  TempDir folder;
  fs::path file = folder / "sun.dds";
};

TEST_CASE_METHOD(OldFile, "a file changes only at commit") {
  const bool commit = GENERATE(false, true);
  {
    AtomicFile out(file);
    out.write_at(1, bytes({'e', 'w'}));
    out.write_at(0, bytes({'n'}));
    CHECK(read_text(file) == "old");
    if (commit) out.commit();
  }
  CHECK(read_text(file) == (commit ? "new" : "old"));
  CHECK(count_entries(folder.path()) == 1);
}

TEST_CASE_METHOD(OldFile,
                 "writing makes folders, replaces a link itself and takes the longest name") {
  const fs::path deep = folder / "a/b" / std::string(255, 'n');
  write_file(deep, "deep");
  CHECK(read_text(deep) == "deep");

  fs::create_symlink(file, folder / "link");
  write_file(folder / "link", "new");
  CHECK(read_text(folder / "link") == "new");
  CHECK(read_text(file) == "old");

  CHECK_THAT(error_of(folder / "a", [&] { write_file(folder / "a", ""); }),
             mentions("a folder has"));
  CHECK_THAT(error_of(file / "x", [&] { write_file(file / "x", ""); }),
             mentions("make its folder"));
}

TEST_CASE("a pipe is written to, not replaced") {
  std::array<int, 2> ends{};
  REQUIRE(pipe(ends.data()) == 0);
  write_file("/dev/fd/" + std::to_string(ends[1]), "text");
  close(ends[1]);
  CHECK(read_text("/dev/fd/" + std::to_string(ends[0])) == "text");
  close(ends[0]);
}

TEST_CASE_METHOD(OldFile, "reading stops at the limit") {
  CHECK(read_file(file, 3).size() == 3);
  CHECK_THAT(error_of(file, [&] { read_file(file, 2); }), mentions("limit of 2 bytes"));
}

TEST_CASE_METHOD(OldFile, "a write past the file size limit keeps the old file") {
  const Container container = GENERATE(Container::dds, Container::png);
  CHECK(in_child([&] {
          std::signal(SIGXFSZ, SIG_IGN);
          const rlimit limit{4096, 4096};
          setrlimit(RLIMIT_FSIZE, &limit);
          return fails_cleanly(file, container, "too large");
        }) == 0);
}

TEST_CASE_METHOD(OldFile, "a full disk keeps the old file") {
  const Container container = GENERATE(Container::dds, Container::png);
  const int status = in_child([&] {
    // A small disk that this process alone can see.
    if (unshare(CLONE_NEWNS) != 0 ||
        mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr) != 0 ||
        mount("tmpfs", folder.path().c_str(), "tmpfs", 0, "size=64k") != 0) {
      return not_possible_here;
    }
    write_text(file, "old");
    return fails_cleanly(file, container, "the disk is full");
  });
  if (status == not_possible_here) return skip("this user may not mount a small disk");
  CHECK(status == 0);
}

TEST_CASE_METHOD(OldFile, "a read-only folder keeps the old file") {
  fs::permissions(folder.path(), fs::perms(0555));
  CHECK(in_child([&] {
          constexpr uid_t nobody = 65534;  // root may write anywhere
          if (geteuid() == 0 && setuid(nobody) != 0) return 3;
          return fails_cleanly(file, Container::dds, "read-only");
        }) == 0);
  fs::permissions(folder.path(), fs::perms::owner_all);
}

TEST_CASE_METHOD(OldFile, "a signal handler can remove every temporary file") {
  CHECK(in_child([&] {
          std::signal(SIGINT, [](int) {
            remove_temporary_files();  // NOLINT(bugprone-signal-handler): made for this
            _exit(130);
          });
          const AtomicFile first(file);
          const AtomicFile second(folder / "other");
          return std::raise(SIGINT);
        }) == 130);
  CHECK(read_text(file) == "old");
  CHECK(count_entries(folder.path()) == 1);
}

TEST_CASE_METHOD(OldFile, "what a kill leaves does no harm, and is swept up") {
  CHECK(in_child([&] {
          AtomicFile out(file);
          out.write_at(0, bytes({'x'}));
          return std::raise(SIGKILL);
        }) == -SIGKILL);
  CHECK(read_text(file) == "old");

  AtomicFile in_use(file);
  CHECK(count_entries(folder.path()) == 3);
  remove_abandoned_files(folder.path());
  CHECK(count_entries(folder.path()) == 2);
  in_use.write_at(0, bytes({'n'}));
  in_use.commit();
  CHECK(read_text(file) == "n");
}

TEST_CASE_METHOD(OldFile, "two writers and a sweeper at once never show a mixed file") {
  const std::string first(5000, 'a');
  const std::string second(7000, 'b');
  const auto keep_writing = [&](const std::string& text) {
    for (int round = 0; round < 100; ++round) write_file(file, text);
  };
  const std::jthread one(keep_writing, first);
  const std::jthread two(keep_writing, second);
  for (int round = 0; round < 300; ++round) {
    remove_abandoned_files(folder.path());
    const std::string seen = read_text(file);
    CHECK((seen == "old" || seen == first || seen == second));
  }
}

}  // namespace
}  // namespace sunbake::test
