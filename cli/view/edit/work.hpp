// What the editor has open, apart from how it is shown. Nothing here needs a window.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cli/view/edit/history.hpp"
#include "cli/view/edit/ring_edits.hpp"
#include "formats/platform/file_status.hpp"
#include "sunbake/texture.hpp"

namespace sunbake::view {

class Work {
 public:
  using Path = std::filesystem::path;

  virtual ~Work() = default;

  /// Ends a gesture, which is then one step to undo.
  virtual void commit() = 0;
  virtual void undo() = 0;
  virtual void redo() = 0;
  virtual bool can_undo() const = 0;
  virtual bool can_redo() const = 0;
  virtual bool is_modified() const = 0;

  /// Where it is saved. Until `has_file`, that is only a suggestion.
  const Path& file() const { return file_; }
  bool has_file() const { return has_file_; }
  /// A typed name, with the ending that such a file must have.
  virtual Path with_ending(Path name) const = 0;

  /// What save() would lose, a sentence each.
  virtual std::vector<std::string> losses(const Path& name) const = 0;
  /// Gives the files that it wrote. Throws Error.
  virtual std::vector<Path> save(const Path& name) = 0;

 protected:
  Work(Path file, bool has_file) : file_(std::move(file)), has_file_(has_file) {}

  /// After reading or writing `file`.
  void note_own(const Path& file);
  bool is_own(const Path& file) const;
  void note_saved(const Path& name);
  /// Unless the file is missing, or is as this work read or wrote it.
  void add_loss_of(const Path& file, std::vector<std::string>& losses) const;

 private:
  Path file_;
  bool has_file_;
  std::map<Path, std::optional<platform::FileStatus>> own_;
};

template <typename Document>
class WorkOn : public Work {
 public:
  Document& draft() { return history_.draft(); }
  const Document& draft() const { return history_.draft(); }
  const Document& opened() const { return history_.first(); }

  void commit() override { history_.commit(); }
  void undo() override { history_.undo(); }
  void redo() override { history_.redo(); }
  bool can_undo() const override { return history_.can_undo(); }
  bool can_redo() const override { return history_.can_redo(); }
  bool is_modified() const override { return draft() != saved_; }

 protected:
  WorkOn(Document document, Path file, bool has_file)
      : Work(std::move(file), has_file), history_(document), saved_(std::move(document)) {}

  void note_saved(const Path& name) {
    Work::note_saved(name);
    saved_ = draft();
  }

 private:
  History<Document> history_;
  Document saved_;
};

class RingWork : public WorkOn<RingDocument> {
 public:
  explicit RingWork(const Template& start);
  /// A ring file, or a picture to make one of. Throws Error, which names the file.
  explicit RingWork(const Path& source, std::optional<Size> grid = {});

  /// Whether it was made from a picture. Of a sheet, each changed cell is then saved by itself.
  bool is_from_picture() const { return is_from_picture_; }

  Path with_ending(Path name) const override;
  std::vector<std::string> losses(const Path& name) const override;
  std::vector<Path> save(const Path& name) override;

  /// What was saved, and the edits of the sheet's other cells that lie beside it.
  std::vector<Path> files_to_bake() const;

 private:
  std::map<Path, RingDocument> documents_for(const Path& name) const;

  bool is_from_picture_ = false;
};

/// Its document is the text of a flare file.
class FlareWork : public WorkOn<std::string> {
 public:
  explicit FlareWork(const Path& flare_file);

  Path with_ending(Path name) const override;
  std::vector<std::string> losses(const Path& name) const override;
  std::vector<Path> save(const Path& name) override;
};

/// One drawing as a document of its own: that cell, or the whole if there are none.
RingDocument part_of(const RingDocument& document, std::size_t cell);

/// The baker's own drawing of a document without cells, about as fine as a window shows it.
Texture preview_of(const RingDocument& document);

}  // namespace sunbake::view
