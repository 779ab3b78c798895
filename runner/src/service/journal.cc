#include "service/journal.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>

#include "gtest_mr/http/masked_json.h"
#include "gtest_mr/support/text.h"

namespace gtest_mr::internal {
namespace {

constexpr int kJournalFormat = 1;

bool IsHeadFor(const Json& entry, const std::string& url) {
  return entry.Has("format") && entry["format"] == kJournalFormat && entry.Has("url") &&
         entry["url"] == url;
}

// None if it is for another service. A kill, or a full disk, may have cut the last line.
std::vector<Json> EntriesIn(const std::string& path, const std::string& url) {
  std::vector<Json> entries;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    std::optional<Json> entry = Json::TryParse(line);
    if (entries.empty() && !(entry && IsHeadFor(*entry, url))) break;
    if (entry && entry->IsObject()) entries.push_back(UnmaskedJson(*entry));
  }
  return entries;
}

}  // namespace

Journal::Journal(std::string folder, std::string url, std::string nonce)
    : folder_(std::move(folder)), url_(std::move(url)), nonce_(std::move(nonce)) {}

Journal::~Journal() {
  for (const auto& [path, file] : held_) close(file);
}

void Journal::Open() {
  const std::lock_guard lock(mutex_);
  if (file_ >= 0 || !failure_.empty()) return;
  std::error_code ignored;
  std::filesystem::create_directories(folder_, ignored);
  const std::string path = folder_ + "/" + nonce_ + ".jsonl";
  file_ = open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
  if (file_ < 0) {
    failure_ = std::generic_category().message(errno);
    return;
  }
  held_.emplace_back(path, file_);
  flock(file_, LOCK_EX);
  Write({{"format", kJournalFormat}, {"url", url_}, {"nonce", nonce_}});
}

void Journal::Add(const Json& entry) {
  const std::lock_guard lock(mutex_);
  Open();
  Write(entry);
}

void Journal::Write(const Json& entry) {
  const std::string line = MaskedRecord(entry, {"url", "nonce", "identity", "made", "making",
                                                "gone", "spared", "fingerprint"})
                               .Dump() +
                           "\n";
  for (std::string_view rest = line; !rest.empty() && failure_.empty();) {
    const ssize_t written = write(file_, rest.data(), rest.size());
    if (written >= 0) {
      rest.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno != EINTR) {
      failure_ = std::generic_category().message(errno);
    }
  }
}

std::string Journal::Failure() const {
  const std::lock_guard lock(mutex_);
  return failure_.empty() ? "" : Legible(folder_) + ": cannot write the journal (" + failure_ + ")";
}

std::vector<Json> Journal::Inherit() {
  const std::lock_guard lock(mutex_);
  std::vector<Json> entries;
  std::error_code error;
  for (const auto& found : std::filesystem::directory_iterator(folder_, error)) {
    const std::string path = found.path().string();
    const int file =
        found.path().extension() == ".jsonl" ? open(path.c_str(), O_RDONLY | O_CLOEXEC) : -1;
    if (file < 0) continue;
    std::vector<Json> lines;
    if (flock(file, LOCK_EX | LOCK_NB) == 0 && std::filesystem::is_regular_file(path, error))
      lines = EntriesIn(path, url_);
    if (lines.empty()) {
      close(file);
      continue;
    }
    held_.emplace_back(path, file);
    entries.insert(entries.end(), lines.begin(), lines.end());
  }
  return entries;
}

void Journal::Remove() {
  const std::lock_guard lock(mutex_);
  for (const auto& [path, file] : held_) unlink(path.c_str());
}

}  // namespace gtest_mr::internal
