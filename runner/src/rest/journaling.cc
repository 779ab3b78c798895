// A session's creations as entries of its journal, and back. A later entry with the same number
// stands in place of an earlier one.
#include <algorithm>
#include <atomic>
#include <cstdlib>

#include "gtest_mr/http/secret_names.h"
#include "gtest_mr/http/url.h"
#include "rest/creations.h"
#include "service/paths.h"

namespace gtest_mr::internal {
namespace {

std::string TextIn(const Json& entry, std::string_view name) {
  const Json* const value = entry.Find(name);
  return value == nullptr ? "" : value->Text();
}

const Json& PartOf(const Json& entry, std::string_view name, const Json& empty) {
  const Json* const part = entry.Find(name);
  return part != nullptr && part->kind() == empty.kind() ? *part : empty;
}

}  // namespace

// Outside the project, so that a run from any folder finds them, and none is ever committed.
std::string JournalFolder() {
  const char* const state = std::getenv("XDG_STATE_HOME");
  const char* const home = std::getenv("HOME");
  if (state != nullptr && *state != '\0') return std::string(state) + "/gtest_mr/journal";
  return home != nullptr && *home != '\0' ? std::string(home) + "/.local/state/gtest_mr/journal"
                                          : ".gtest-mr/journal";
}

void Creations::AddToJournal(const Creation& creation) {
  Json entry = {{"number", creation.number}};
  if (creation.is_gone) {
    entry["gone"] = true;
  } else if (creation.removal) {
    entry["undo"] = creation.removal->method + " " + std::string(PathOf(creation.removal->target));
  } else {
    const CallRecord& call = *creation.call;
    const std::optional<RecordKey> key = RecordKeyOf(creation.record, creation.noun);
    Json headers = Json::Object();
    for (const auto& [name, value] : call.exchange.request.headers) {
      if (!IsSecretName(name)) headers[name] = value;
    }
    Json addresses = Json::Array();
    for (const PossibleAddress& address : creation.addresses) addresses.Append(address.path);
    entry = {{"number", creation.number},
             {"method", call.method()},
             {"path", call.path},
             {"identity", call.exchange.identity},
             {"headers", headers},
             {"markers", markers_},
             {"addresses", addresses},
             {"new", creation.is_new},
             {"obstacle", creation.obstacle},
             {"fingerprint", FingerprintOfRecord(creation.record)}};
    if (key) entry["key"] = Json::Object().With(key->field, key->value);
    if (creation.is_unanswered) entry["sent"] = MaskedByNameAndValue(call.exchange.request.body);
  }
  journal_.Add(entry);
  static std::atomic<bool> has_warned = false;
  if (const std::string failure = journal_.Failure();
      !failure.empty() && !has_warned.exchange(true))
    PrintNotice("WARNING",
                failure + ", so no later run could clean up after a kill; set XDG_STATE_HOME");
}

void Creations::Inherit() {
  std::map<std::pair<std::size_t, std::uint64_t>, Json> entries;  // by journal and number
  std::size_t journals = 0;
  for (Json& entry : journal_.Inherit()) {
    if (entry.Has("nonce")) ++journals;
    if (entry.Has("number") && entry["number"].IsUint())
      entries[{journals, entry["number"].AsUint()}] = entry;
  }
  const Json no_members = Json::Object();
  const Json no_items = Json::Array();
  for (const auto& [place, entry] : entries) {
    if (entry.Has("undo")) {
      // What it names may be another's by now.
      PrintNotice("LEFT",
                  "CleanUpWith: an earlier run ended before it sent " + TextIn(entry, "undo"));
    }
    if (!TextIn(entry, "path").starts_with('/')) continue;
    const auto call = std::make_shared<CallRecord>();
    call->path = TextIn(entry, "path");
    call->exchange.identity = TextIn(entry, "identity");
    Request& request = call->exchange.request;
    request = {
        .method = TextIn(entry, "method"), .target = call->path, .body = TextIn(entry, "sent")};
    for (const auto& [name, value] : PartOf(entry, "headers", no_members).Members())
      request.headers.Add(name, value.Text());
    if (service_.document() != nullptr)
      call->operation = OperationAt(*service_.document(), request.method, call->path);
    for (const Json& marker : PartOf(entry, "markers", no_items)) {
      if (!marker.Text().empty()) AddMarker(marker.Text());
    }
    Creation creation{.call = call,
                      .noun = RequestsOf(*call)[0].keys->noun(),
                      .deleters = DeletersOf(*call),
                      .record = PartOf(entry, "key", no_members),
                      .is_new = TextIn(entry, "new") == "true",
                      .is_unanswered = entry.Has("sent"),
                      .obstacle = TextIn(entry, "obstacle"),
                      .fingerprint = PartOf(entry, "fingerprint", no_members)};
    for (const Json& path : PartOf(entry, "addresses", no_items))
      creation.addresses.push_back({.path = path.Text()});
    const std::vector<Identity>& identities = service_.client().options().identities;
    if (!call->exchange.identity.empty() &&
        std::ranges::count(identities, call->exchange.identity, &Identity::name) == 0) {
      creation.obstacle =
          "an earlier run made it as " + call->exchange.identity + ", who is unknown to this one";
      may_go_later_ = true;
    }
    // Where every reply is a 404, one does not show that the record has gone.
    may_go_later_ = may_go_later_ || !service_.Answers(service_.IdentityNamed(std::nullopt));
    creations_.push_back(std::move(creation));
  }
}

}  // namespace gtest_mr::internal
