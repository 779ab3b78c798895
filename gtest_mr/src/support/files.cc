#include "gtest_mr/support/files.h"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <system_error>
#include <utility>

#include "gtest_mr/support/error.h"
#include "gtest_mr/support/text.h"
#include "gtest_mr/support/text_position.h"

// The C library's. Where GoogleTest comes from conda, <iconv.h> may be that of GNU libiconv, which
// renames these and needs a library of its own.
extern "C" {
void* iconv_open(const char* to, const char* from);
std::size_t iconv(void* converter, char** from, std::size_t* unread, char** to, std::size_t* room);
int iconv_close(void* converter);
}

namespace gtest_mr::internal {
namespace {

namespace fs = std::filesystem;

std::error_code LastError() { return {errno, std::generic_category()}; }

// Converts as much as it can, and returns whether that was all.
bool ConvertToUtf8(const char* encoding, std::string& bytes) {
  std::string text(bytes.size() / 2 * 3, '\0');
  void* const converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    throw Error(std::string("this system's iconv cannot read ") + encoding + "; use UTF-8");
  }
  char* from = bytes.data();
  char* to = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  text.resize(text.size() - room);
  bytes = std::move(text);
  return unread == 0;
}

// Up to the first NUL or malformed character. glibc's iconv would let some of those through.
std::size_t LengthOfText(std::string_view bytes) {
  std::size_t at = 0;
  while (at < bytes.size() && bytes[at] != '\0') {
    const std::size_t length = (bytes[at] & 0x80) == 0 ? 1 : Utf8Length(bytes.substr(at));
    if (length == 0) break;
    at += length;
  }
  return at;
}

// `rest` starts at the first byte that is not text. It is empty where iconv stopped.
std::string WhyNotText(std::string_view rest) {
  if (rest.empty()) return "this UTF-16 text has half a character; mend it, and save it as UTF-8";
  if (rest.find('\0') != std::string_view::npos) {
    return "this is a workbook, another binary file, or UTF-16 without a byte-order mark; save it "
           "as UTF-8 text (a workbook as CSV)";
  }
  return "the byte 0x" + Hex(static_cast<unsigned char>(rest[0]), 2) +
         " is not UTF-8; save the file as UTF-8, or convert it from its encoding, as with "
         "iconv -f WINDOWS-1252 -t UTF-8";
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

std::string DecodedText(std::string bytes, std::string_view name) {
  bool is_whole = true;
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    is_whole = ConvertToUtf8(bytes[0] == '\xFF' ? "UTF-16LE" : "UTF-16BE", bytes);
  }
  std::string_view unmarked = bytes;
  while (unmarked.starts_with("\xEF\xBB\xBF")) unmarked.remove_prefix(3);
  bytes.erase(0, bytes.size() - unmarked.size());
  if (bytes.find('\r') != std::string::npos) bytes = WithPlainLineEnds(bytes);

  const std::string_view text = bytes;
  const std::size_t length = LengthOfText(text);
  if (is_whole && length == text.size()) return bytes;
  throw Error(Legible(name) + ":" + TextPosition().After(text.substr(0, length)).Text() + ": " +
              WhyNotText(text.substr(length)));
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
  return DecodedText(std::move(bytes), path);
}

void WriteFileAtomically(const std::string& path, std::string_view content, std::string_view what) {
  if (const std::error_code error = Replace(path, content)) {
    throw Error(path + ": cannot write the " + std::string(what) + ": " + error.message() +
                "; choose a path in a folder that you can write to");
  }
}

}  // namespace gtest_mr::internal
