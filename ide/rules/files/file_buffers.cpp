#include "file_buffers.h"

#include <algorithm>

#include "ide/text.h"

namespace elsewhen::ide {

void FileBuffers::rebase(const RuleSource& source) {
  std::erase_if(buffers_, [](const auto& entry) { return !entry.second.is_typed_in(); });
  for (auto& [file, buffer] : buffers_) {
    buffer.in_rules.reset();
  }
  for (const auto& [file, content] : source.files) {
    if (is_editable(source, file)) {
      const QString text = to_qt(content);
      FileBuffer& buffer =
          buffers_.try_emplace(to_qt(file), FileBuffer{text, text, {}}).first->second;
      buffer.in_rules = text;
    }
  }
}

FileBuffer* FileBuffers::find(const QString& file) {
  const auto found = buffers_.find(file);
  return found == buffers_.end() ? nullptr : &found->second;
}

void FileBuffers::borrow(const QString& file, const QString& text) {
  if (FileBuffer& buffer = buffers_[file]; !buffer.is_typed_in() || buffer.text == text) {
    buffer.text = text;
    buffer.base = text;
  }
}

bool FileBuffers::has_typing() const {
  return std::ranges::any_of(buffers_,
                             [](const auto& entry) { return entry.second.is_typed_in(); });
}

CodeFiles FileBuffers::changes() const {
  CodeFiles files;
  for (const auto& [file, buffer] : buffers_) {
    if (buffer.is_changed()) {
      files[file.toStdString()] = buffer.text.toStdString();
    }
  }
  return files;
}

}  // namespace elsewhen::ide
