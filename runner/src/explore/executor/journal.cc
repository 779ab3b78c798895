#include "explore/executor/journal.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>

#include "explore/model/values.h"
#include "gtest_mr/http/masked_json.h"
#include "gtest_mr/support/error.h"
#include "gtest_mr/support/files.h"
#include "gtest_mr/support/text.h"

namespace gtest_mr::internal::explore {
namespace {

constexpr int kJournalFormat = 1;

[[noreturn]] void CannotJournal(const std::string& folder) {
  throw Error(Legible(folder) + ": cannot write the journal (" +
              std::generic_category().message(errno) +
              "); give --state a folder that can be written");
}

}  // namespace

Journal::Journal(const std::string& state_folder, std::string url, std::string nonce)
    : folder_(state_folder + "/journal"), url_(std::move(url)), nonce_(std::move(nonce)) {}

Journal::~Journal() {
  for (const auto& [path, file] : held_) close(file);
}

void Journal::Open() {
  std::error_code ignored;
  std::filesystem::create_directories(folder_, ignored);
  const std::string path = folder_ + "/" + nonce_ + ".jsonl";
  file_ = open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
  if (file_ < 0) CannotJournal(folder_);
  held_.emplace_back(path, file_);
  flock(file_, LOCK_EX);
  Add({{"format", kJournalFormat}, {"url", url_}, {"nonce", nonce_}});
}

void Journal::Add(const Json& entry) {
  const std::lock_guard lock(mutex_);
  const std::string line =
      MaskedRecord(entry, {"url", "nonce", "identity", "made", "making", "gone"}).Dump() + "\n";
  if (write(file_, line.data(), line.size()) != static_cast<ssize_t>(line.size()))
    CannotJournal(folder_);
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
    if (flock(file, LOCK_EX | LOCK_NB) == 0 && std::filesystem::is_regular_file(path, error)) {
      // A kill may have cut the last line.
      const std::string text = ReadTextFile(path, "journal");
      for (const std::string_view line : SplitAtEach(text, '\n')) {
        if (std::optional<Json> entry = Json::TryParse(line)) lines.push_back(UnmaskedJson(*entry));
      }
    }
    if (lines.empty() || ValueOf(lines[0], "format") != kJournalFormat ||
        ValueOf(lines[0], "url") != url_) {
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

}  // namespace gtest_mr::internal::explore
