#include "gtest_mr/support/files.h"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <system_error>
#include <utility>

#include "gtest_mr/support/error.h"
#include "gtest_mr/support/text.h"

namespace gtest_mr::internal {
namespace {

namespace fs = std::filesystem;

std::error_code LastError() { return {errno, std::generic_category()}; }

std::string FromUtf16(std::string_view bytes, bool big_endian) {
  const auto unit = [&](std::size_t at) {
    const char32_t first = static_cast<unsigned char>(bytes[at]);
    const char32_t second = static_cast<unsigned char>(bytes[at + 1]);
    return big_endian ? first << 8 | second : second << 8 | first;
  };
  std::string text;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    const auto pair = at + 3 < bytes.size() ? FromSurrogates(unit(at), unit(at + 2)) : std::nullopt;
    AppendUtf8(pair.value_or(unit(at)), text);
    if (pair) at += 2;
  }
  return text;
}

bool IsUtf8(std::string_view bytes) {
  while (!bytes.empty()) {
    const std::size_t length = (bytes[0] & 0x80) == 0 ? 1 : Utf8Length(bytes);
    if (length == 0) return false;
    bytes.remove_prefix(length);
  }
  return true;
}

std::string ToUtf8(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE")) return FromUtf16(bytes.substr(2), /*big_endian=*/false);
  if (bytes.starts_with("\xFE\xFF")) return FromUtf16(bytes.substr(2), /*big_endian=*/true);
  while (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
  std::string text;
  while (!bytes.empty()) {
    const std::size_t length = Utf8Length(bytes);
    if (length == 0) AppendUtf8(static_cast<unsigned char>(bytes[0]), text);
    text += bytes.substr(0, length);
    bytes.remove_prefix(length == 0 ? 1 : length);
  }
  return text;
}

std::string WithPlainLineEnds(std::string_view text) {
  std::string plain;
  char previous = '\0';
  for (const char byte : text) {
    if (byte != '\n' || previous != '\r') plain += byte == '\r' ? '\n' : byte;
    previous = byte;
  }
  return plain;
}

std::error_code Read(const std::string& path, std::size_t max_bytes, std::string& bytes) {
  std::FILE* const file = std::fopen(path.c_str(), "rb");
  if (file == nullptr) return LastError();
  std::array<char, 1 << 16> block{};
  while (bytes.size() <= max_bytes && std::feof(file) == 0 && std::ferror(file) == 0) {
    bytes.append(block.data(), std::fread(block.data(), 1, block.size(), file));
  }
  const std::error_code error = std::ferror(file) != 0 ? LastError() : std::error_code();
  std::fclose(file);
  return error;
}

std::error_code Write(const fs::path& path, std::string_view content, const char* mode = "wb") {
  std::FILE* const file = std::fopen(path.c_str(), mode);
  if (file == nullptr) return LastError();
  const bool written = std::fwrite(content.data(), 1, content.size(), file) == content.size();
  return std::fclose(file) == 0 && written ? std::error_code() : LastError();
}

std::error_code Replace(fs::path path, std::string_view content) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  // A rename would replace a device or a pipe instead of writing to it, and likewise a link.
  if (fs::exists(status) && !fs::is_regular_file(status)) return Write(path, content);
  if (fs::exists(status)) path = fs::canonical(path, error);
  error.clear();
  if (path.has_parent_path()) fs::create_directories(path.parent_path(), error);
  if (error) return error;
  // Processes in different containers can share a folder and have the same id.
  fs::path draft;
  auto number = static_cast<std::uint64_t>(getpid());
  do {
    draft = path.parent_path() / (".gtest_mr-" + std::to_string(number++) + ".tmp");
    error = Write(draft, content, "wbx");
  } while (error == std::errc::file_exists);
  if (!error) fs::rename(draft, path, error);
  if (error) std::remove(draft.c_str());
  return error;
}

}  // namespace

std::string DecodedText(std::string bytes) {
  if (bytes.starts_with("\xEF\xBB\xBF") || !IsUtf8(bytes)) bytes = ToUtf8(bytes);
  if (bytes.find('\r') != std::string::npos) bytes = WithPlainLineEnds(bytes);
  return bytes;
}

std::string ReadTextFile(const std::string& path, std::string_view what, std::size_t max_bytes) {
  const std::string failure = path + ": cannot read the " + std::string(what) + ": ";
  std::string bytes;
  if (const std::error_code error = Read(path, max_bytes, bytes)) {
    std::error_code ignored;
    const std::string base = " (the working folder is " + fs::current_path(ignored).string() + ")";
    throw Error(failure + error.message() + "; check the path" +
                (fs::path(path).is_relative() ? base : ""));
  }
  if (bytes.size() > max_bytes) {
    throw Error(failure + "it is over " + Grouped(max_bytes >> 20) + " MiB; use a smaller one");
  }
  return DecodedText(std::move(bytes));
}

void WriteFileAtomically(const std::string& path, std::string_view content, std::string_view what) {
  if (const std::error_code error = Replace(path, content)) {
    throw Error(path + ": cannot write the " + std::string(what) + ": " + error.message() +
                "; choose a path in a folder that you can write to");
  }
}

}  // namespace gtest_mr::internal
