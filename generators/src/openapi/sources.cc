#include "openapi/sources.h"

#include <algorithm>

#include "gtest_mr/http/url.h"
#include "gtest_mr/support/error.h"
#include "gtest_mr/support/spelling.h"
#include "gtest_mr/support/text.h"

namespace gtest_mr::internal::reading {
namespace {

constexpr std::size_t kMilestoneBytes = 1024;
constexpr std::size_t kMaxQuotedBytes = 200;
// About what a copy of one value takes, beside its text.
constexpr std::size_t kBytesPerValue = 128;

// Broken JSON is often valid YAML with another meaning, so it gets no second try as that.
bool IsMeantAsJson(std::string_view address, std::string_view text) {
  text = Trim(text);
  if (!text.starts_with('{') && !text.starts_with('['))
    return address.ends_with(".json") && text.starts_with('/');
  return address.ends_with(".json") || Trim(text.substr(1)).starts_with('"');
}

// What text that was pasted or edited by hand often has on the line of an error.
std::string_view LikelyCause(std::string_view text, std::size_t offset) {
  std::string_view line = text.substr(text.substr(0, offset).rfind('\n') + 1);
  line = Trim(line.substr(0, line.find('\n')));
  if (line.starts_with("```")) return "; remove the Markdown fence";
  if (line.starts_with("//") || line.starts_with("/*")) return "; remove the comment";
  return line.find("\xC2\xA0") != std::string_view::npos ? "; this line has a no-break space" : "";
}

std::size_t WeightOf(const Json& value) {
  std::size_t bytes = kBytesPerValue + (value.IsString() ? value.AsString().size() : 0);
  if (value.IsArray()) {
    for (const Json& item : value) bytes += WeightOf(item);
  } else if (value.IsObject()) {
    for (const auto& [key, part] : value.Members()) bytes += key.size() + WeightOf(part);
  }
  return bytes;
}

}  // namespace

bool Flag(const Json& parent, std::string_view key) {
  const Json* value = parent.Find(key);
  return value != nullptr && (value->IsBool() ? value->AsBool() : *value == "true");
}

std::string PlaceOf(Sources& sources, const Json& parameter) {
  return Lowercase(Trim(sources.Text(parameter, "in")));
}

std::string Quoted(std::string_view text) {
  return "\"" + Legible(Shortened(text, kMaxQuotedBytes)) + "\"";
}

std::string Suggestion(std::string_view word, const std::vector<std::string>& known) {
  if (word.size() > kMaxQuotedBytes) return "";
  const std::optional<std::string> nearest = NearestSpelling(word, known);
  return nearest ? "; did you mean " + Quoted(*nearest) + "?" : "";
}

Sources::Sources(const std::string& address, std::string text, openapi::Fetch fetch)
    : fetch_(std::move(fetch)), reads_files_(!fetch_) {
  Add(address, std::move(text));
}

Sources::Sources(const Json& schema) {
  files_.push_back({.root = schema});
  IndexIdentifiers(root(), root(), "");
}

const Sources::File& Sources::Add(const std::string& address, std::string text) {
  File& file = files_.emplace_back(File{.address = address, .text = std::move(text)});
  text_bytes_ += file.text.size();
  if (text_bytes_ > kMaxDocumentBytes || files_.size() > kMaxDocumentFiles) {
    throw Error(file.Name() + ": the document is over the limit of " +
                Grouped(kMaxDocumentBytes >> 20) + " MiB and " +
                Counted(kMaxDocumentFiles, "file") + "; keep only the paths that you test");
  }
  const std::string_view all = file.text;
  file.milestones.emplace_back();
  for (std::size_t at = 0; at < all.size(); at += kMilestoneBytes) {
    file.milestones.push_back(file.milestones.back().After(all.substr(at, kMilestoneBytes)));
  }
  if (Trim(all).starts_with('<') && !Trim(all).starts_with("<<")) {
    throw Error(file.Where(0) + ": this is HTML or XML; give the JSON or YAML document itself");
  }

  const std::string path = Lowercase(PathOf(address));
  const bool as_json = IsMeantAsJson(path, all);
  std::optional<Json> root;
  if (as_json) root = ParseJson(all, reading_);
  const bool named_yaml = path.ends_with(".yaml") || path.ends_with(".yml");
  if (!as_json || (!root && named_yaml && !reading_.error.past_limit)) {
    reading_.repeated_keys.clear();
    root = ParseYaml(all, reading_, text_bytes_, file.spellings);
  }
  if (!root) {
    throw Error(file.Where(reading_.error.offset) + ": " + reading_.error.cause +
                std::string(reading_.error.past_limit
                                ? ", which is the limit; simplify the document"
                                : LikelyCause(all, reading_.error.offset)));
  }
  for (const std::size_t offset : std::exchange(reading_.repeated_keys, {})) {
    Warn(file, offset, "this key is repeated, and replaces the earlier one");
  }
  file.root = *std::move(root);
  file_of_root_[&file.root] = &file;
  opened_[address] = {&file.root};
  IndexIdentifiers(file.root, file.root, "");
  return file;
}

const Sources::File& Sources::FileOf(const Json& node) const {
  const Json* top = &node;
  while (JsonParent(*top) != nullptr) top = JsonParent(*top);
  const auto found = file_of_root_.find(top);
  return found == file_of_root_.end() ? files_.front() : *found->second;
}

std::string Sources::File::Name() const {
  return Legible(IsHttpUrl(address) ? ShownUrl(address) : address);
}

std::string Sources::File::Where(std::size_t offset) const {
  offset = std::min(offset, text.size());
  const std::size_t beyond = offset % kMilestoneBytes;
  const std::string_view between = std::string_view(text).substr(offset - beyond, beyond);
  return Name() + ":" + milestones[offset / kMilestoneBytes].After(between).Text();
}

std::string Sources::Where(const Json& node) const {
  const File& file = FileOf(node);
  return file.milestones.empty() ? "schema#" + Legible(node.Place())
                                 : file.Where(SourceOffset(node));
}

void Sources::Fail(const Json& node, const std::string& cause) const {
  throw Error(Where(node) + ": " + cause);
}

void Sources::Warn(const Json& node, const std::string& cause) {
  if (!FileOf(node).milestones.empty()) Warn(FileOf(node), SourceOffset(node), cause);
}

void Sources::Warn(const File& file, std::size_t offset, const std::string& cause) {
  if (has_more_warnings_) return;
  std::string warning = file.Where(offset) + ": " + cause;
  if (std::ranges::find(warnings_, warning) != warnings_.end()) return;
  has_more_warnings_ = warnings_.size() == kMaxWarnings;
  if (!has_more_warnings_) warnings_.push_back(std::move(warning));
}

std::vector<std::string> Sources::Warnings() const {
  std::vector<std::string> warnings = warnings_;
  if (has_more_warnings_) {
    warnings.push_back(files_.front().Name() + ": warnings after the first " +
                       Grouped(kMaxWarnings) + " are left out");
  }
  return warnings;
}

void Sources::Spend(const Json& where, std::size_t bytes) {
  model_bytes_ += bytes;
  if (model_bytes_ <= kMaxModelBytes) return;
  Fail(where, "references and alternatives expand to more than " + Grouped(kMaxModelBytes >> 20) +
                  " MiB, which is the limit; simplify the document");
}

Json Sources::CopyOf(const Json& node) {
  Spend(node, WeightOf(node));
  return node;
}

std::string Sources::TextOf(const Json* node) {
  if (node == nullptr || node->IsNull() || node->IsArray() || node->IsObject()) return "";
  std::string text = node->Text();
  if (node->IsNumber()) {
    const Spellings& spellings = FileOf(*node).spellings;
    const auto found = spellings.find(SourceOffset(*node));
    if (found != spellings.end()) text = found->second;
  }
  Spend(*node, sizeof(Json) + text.size());
  return text;
}

std::vector<std::string> Sources::Texts(const Json& parent, std::string_view key) {
  const Json* value = parent.Find(key);
  if (value != nullptr && value->IsString()) return {TextOf(value)};
  std::vector<std::string> texts;
  for (const Json& item : ItemsOf(parent, key)) texts.push_back(TextOf(&item));
  return texts;
}

Json::MemberRange Sources::MembersOf(const Json& parent, std::string_view key) {
  static const Json kNone = Json::Object();
  const Json* value = parent.Find(key);
  if (value == nullptr || value->IsNull()) return kNone.Members();
  if (value->IsObject()) {
    Spend(*value, value->size() * sizeof(Json));
    return value->Members();
  }
  Warn(*value, Quoted(key) + " is " + std::string(KindInWords(value->kind())) +
                   ", not an object, and is ignored");
  return kNone.Members();
}

std::span<const Json> Sources::ItemsOf(const Json& parent, std::string_view key) {
  const Json* value = parent.Find(key);
  if (value == nullptr || value->IsNull()) return {};
  if (value->IsArray()) {
    Spend(*value, value->size() * sizeof(Json));
    return {value->begin(), value->end()};
  }
  Warn(*value, Quoted(key) + " is " + std::string(KindInWords(value->kind())) +
                   ", not an array, and is ignored");
  return {};
}

}  // namespace gtest_mr::internal::reading
