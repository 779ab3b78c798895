#include "explore/state/stored_state.h"

#include <array>
#include <ctime>
#include <filesystem>

#include "explore/config/data_file.h"
#include "explore/state/folder_lock.h"
#include "explore/state/migration.h"
#include "gtest_mr/http/masked_json.h"
#include "gtest_mr/support/error.h"
#include "gtest_mr/support/files.h"

namespace gtest_mr::internal::explore {
namespace {

constexpr int kRelationsFormat = 2;
constexpr int kStateFormat = 1;  // of the other files
constexpr std::size_t kMostEvents = 12;
constexpr std::size_t kMostFeedback = 100;
constexpr std::array kStandings = {"open",        "withdrawn", "waiting",
                                   "established", "known",     "rejected"};

Words WordsFrom(const Json& list) {
  Words words;
  for (const Json& item : list.IsNull() ? Json::Array() : list) words.push_back(item.AsString());
  return words;
}

std::string TextOr(const Json& object, const char* key) {
  return object.Has(key) ? object[key].AsString() : "";
}

template <typename Enum>
Enum Required(const std::optional<Enum>& known, const Json& name, const char* what) {
  if (!known) throw Error(Brief(name) + " is no " + what);
  return *known;
}

Json RefinementsAsJson(const std::vector<Refinement>& refinements) {
  Json list = Json::Array();
  for (const auto& [kind, field, value] : refinements)
    list.Append({{"kind", NameOf(kind)}, {"field", field}, {"value", value}});
  return list;
}

Refinement RefinementFrom(const Json& json) {
  if (json.IsString()) return RefinementFromSentence(json.AsString());
  return {
      Required(RefinementKindNamed(json["kind"].AsString()), json["kind"], "kind of refinement"),
      TextOr(json, "field"), ValueOf(json, "value")};
}

Json EntryAsJson(const Entry& entry) {
  const Hypothesis& hypothesis = entry.hypothesis;
  const Json all = {{"standing", NameOf(entry.standing)},
                    {"reviewed", entry.is_reviewed},
                    {"proven", hypothesis.is_proven},
                    {"pattern", hypothesis.pattern},
                    {"subject", hypothesis.subject},
                    {"wording", hypothesis.wording},
                    {"operations", hypothesis.operations},
                    {"bindings", hypothesis.bindings},
                    {"origin", NameOf(hypothesis.origin)},
                    {"confidence", hypothesis.confidence},
                    {"quote", hypothesis.quote},
                    {"refinements", RefinementsAsJson(hypothesis.refinements)},
                    {"seed", hypothesis.seed.value_or(0)},
                    {"document", entry.document},
                    {"verdict", NameOf(entry.verdict)},
                    {"message", entry.message},
                    {"finding", hypothesis.finding},
                    {"evidence", entry.evidence},
                    {"focus", entry.focus},
                    {"question", entry.question},
                    {"holds_if_yes", entry.holds_if_yes},
                    {"moves", entry.moves},
                    {"history", entry.history}};
  Json json = Json::Object();
  for (const auto& [key, value] : all.Members()) {
    if (!IsBlank(value)) json[key] = value;
  }
  return json;
}

Entry EntryFrom(const std::string& id, const Json& json) {
  Entry entry{{id, json["pattern"].AsString(), TextOr(json, "subject"), TextOr(json, "wording"),
               WordsFrom(ValueOf(json, "operations")), Merged({}, ValueOf(json, "bindings")),
               TextOr(json, "confidence"),
               json.Has("origin")
                   ? Required(OriginNamed(json["origin"].AsString()), json["origin"], "origin")
                   : Origin::kRule,
               TextOr(json, "quote")}};
  entry.standing = Required(EnumNamed<Standing>(kStandings, json["standing"].AsString()),
                            json["standing"], "standing");
  entry.is_reviewed = ValueOf(json, "reviewed") == Json(true);
  entry.hypothesis.is_proven = ValueOf(json, "proven") == Json(true);
  for (const Json& each : json.Has("refinements") ? json["refinements"] : Json::Array())
    AddOnce(entry.hypothesis.refinements, RefinementFrom(each));
  entry.hypothesis.seed = json.Has("seed") ? json["seed"].AsUint() : 0;
  entry.hypothesis.finding = TextOr(json, "finding");
  entry.document = TextOr(json, "document");
  if (json.Has("verdict"))
    entry.verdict = Required(VerdictNamed(json["verdict"].AsString()), json["verdict"], "verdict");
  entry.message = TextOr(json, "message");
  entry.evidence = TextOr(json, "evidence");
  entry.question = TextOr(json, "question");
  entry.holds_if_yes = ValueOf(json, "holds_if_yes") == Json(true);
  entry.focus = ValueOf(json, "focus");
  entry.moves = ValueOf(json, "moves");
  if (json.Has("history")) entry.history = WordsFrom(json["history"]);
  return entry;
}

void ReadStateFile(const std::string& path, int newest_format,
                   const std::function<void(const Json& root, const Json*& place)>& read) {
  std::error_code ignored;
  if (!std::filesystem::exists(path, ignored)) return;
  const DataFile file(path, "state file");
  file.RequireFormat(newest_format);
  const Json* place = &file.root();
  try {
    file.root().At("/format");
    read(file.root(), place);
  } catch (const Error& error) {
    throw Error(file.PlaceOf(*place) + ": " + error.what() +
                "; repair the file, or restore it from version control");
  }
}

void WriteStateFile(const std::string& path, int format, const Json& content) {
  WriteFileAtomically(path, Merged({{"format", format}}, content).Dump(1) + "\n", "state file");
}

}  // namespace

const char* NameOf(Standing standing) { return kStandings.at(static_cast<std::size_t>(standing)); }

void Entry::Chronicle(const std::string& event) {
  history.Append(DateText(std::time(nullptr)) + " " + event);
  if (history.size() > kMostEvents) history.Erase(0);
}

std::vector<Entry*> StoredState::Named(const std::string& id) {
  std::vector<Entry*> named;
  for (auto& [relation, entry] : entries) {
    if (relation == id || (!id.empty() && entry.hypothesis.finding == id)) named.push_back(&entry);
  }
  return named;
}

void StoredState::AddFeedback(const std::string& line) {
  AddOnce(feedback, line);
  if (feedback.size() > kMostFeedback) feedback.erase(feedback.begin());
}

StoredState LoadState(const std::string& folder) {
  StoredState stored;
  ReadStateFile(folder + "/relations.json", kRelationsFormat,
                [&](const Json& root, const Json*& place) {
                  for (const auto& [id, json] : root["relations"].Members()) {
                    place = &json;
                    stored.entries.emplace(id, EntryFrom(id, json));
                  }
                });
  ReadStateFile(folder + "/learnt.json", kStateFormat,
                [&](const Json& root, const Json*& /*place*/) {
                  stored.learnt = Merged({}, ValueOf(root, "resources"));
                  stored.feedback = WordsFrom(ValueOf(root, "feedback"));
                  stored.reported_errors = WordsFrom(ValueOf(root, "server_errors"));
                });
  ReadStateFile(folder + "/run.json", kStateFormat, [&](const Json& root, const Json*& /*place*/) {
    stored.run = root.Without("format");
  });
  return stored;
}

void UpdateState(const std::string& folder, const std::function<void(StoredState&)>& change) {
  const FolderLock lock(folder, "state");
  StoredState stored = LoadState(folder);
  change(stored);
  Json relations = Json::Object();
  for (const auto& [id, entry] : stored.entries)
    relations[id] = MaskedRecord(EntryAsJson(entry),
                                 {"standing", "pattern", "subject", "operations", "origin",
                                  "confidence", "document", "verdict", "finding", "kind"},
                                 {"bindings", "focus"});
  // No file depends on another being of the same run, so a kill between two does no harm.
  WriteStateFile(folder + "/relations.json", kRelationsFormat, {{"relations", relations}});
  Json learnt = {{"resources", stored.learnt}, {"feedback", stored.feedback}};
  if (!stored.reported_errors.empty()) learnt["server_errors"] = stored.reported_errors;
  WriteStateFile(folder + "/learnt.json", kStateFormat,
                 MaskedRecord(learnt, {"document", "server_errors"}, {"hints", "listed_when"}));
  WriteStateFile(folder + "/run.json", kStateFormat, stored.run);
}

}  // namespace gtest_mr::internal::explore
