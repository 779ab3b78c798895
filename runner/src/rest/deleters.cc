#include "rest/deleters.h"

#include <algorithm>
#include <optional>
#include <set>

#include "gtest_mr/http/request.h"
#include "service/addresses.h"
#include "service/paths.h"
#include "service/records.h"
#include "vocabulary/vocabulary.h"

namespace gtest_mr::internal {
namespace {

const Schema* NamedSchemaOf(const openapi::Operation* operation) {
  const openapi::Response* const success = operation ? operation->SuccessResponse() : nullptr;
  const Schema* const schema = success == nullptr ? nullptr : success->JsonSchema();
  return schema != nullptr && !schema->name.empty() && schema->FindProperty("id") ? schema
                                                                                  : nullptr;
}

// An owner stands for its login. Null where the value would make the path that of something else.
Json AsKey(const Json& value) {
  for (const std::string& name : EntriesOf(term::kKeyMembers)) {
    if (value.Has(name)) return AsKey(value[name]);
  }
  return CanBeKey(value) && value != "." && value != ".." ? value : Json();
}

// Whether a parameter that is just called "id" may as well mean another member.
bool HasRivalId(const Json& record, const Json& id, std::string_view noun) {
  return std::ranges::any_of(record.Members(), [&](const auto& member) {
    return CanBeKey(member.value) && member.value.Text() != id.Text() &&
           (IsOwnIdName(member.key, noun) || IsAmong(PlainName(member.key), term::kRivalIds));
  });
}

// A wrong address may be another record's, so only named members are tried, and then usual ones.
std::vector<Guess> CautiousGuesses(const ItemPath& item, const Sources& sources) {
  const Words usual = EntriesOf(term::kAddressMembers);
  const auto rank = [&](const Guess& guess) {
    return guess.is_named ? -1
                          : std::ranges::find(usual, PlainName(guess.sources.back().substr(1))) -
                                usual.begin();
  };
  std::vector<Guess> guesses = GuessesFor(item, sources, Guessing::kAll);
  std::erase_if(guesses, [&](const Guess& guess) { return rank(guess) == std::ssize(usual); });
  std::ranges::stable_sort(guesses, {}, rank);
  return guesses;
}

// The deleter's path without its last segment. `sent` is the create's, which fits `pattern`.
std::optional<std::string> ParentPath(const Segments& wanted, const Json& keys,
                                      const Segments& sent, const Segments& pattern) {
  if (pattern.size() != sent.size()) return std::nullopt;
  const std::size_t shared = SharedSegments(wanted, pattern);
  std::string path;
  for (std::size_t at = 0; at + 1 < wanted.size(); ++at) {
    const auto same = std::ranges::find(pattern, wanted[at]);
    path += '/';
    if (at < shared || same != pattern.end()) {
      path += sent[at < shared ? at : static_cast<std::size_t>(same - pattern.begin())];
    } else if (!IsTemplated(wanted[at])) {
      path += wanted[at];
    } else {
      const Json* const key = MemberLike(keys, wanted[at].substr(1, wanted[at].size() - 2));
      if (key == nullptr || key->IsNull()) return std::nullopt;
      path += PercentEncoded(key->Text());
    }
  }
  return path;
}

}  // namespace

std::vector<Deleter> DeletersFor(const openapi::Document& document,
                                 const openapi::Operation& post) {
  const Segments created_at = SegmentsOf(post.path);
  const Schema* const created = NamedSchemaOf(&post);
  std::vector<Deleter> below;
  std::vector<Deleter> elsewhere;
  for (const openapi::Operation& operation : document.operations) {
    if (operation.method != "DELETE") continue;
    const Segments segments = SegmentsOf(operation.path);
    if (segments.empty() || !IsWholeParameter(segments.back())) continue;
    const std::size_t shared = SharedSegments(segments, created_at);
    // A POST to what a DELETE removes is an update, and one below it is an action.
    if (shared == segments.size()) continue;
    const openapi::Operation* const read = document.Find("GET " + operation.path);
    if (shared == created_at.size() && segments.size() == shared + 1) {
      below.push_back({operation.path, true, read != nullptr});
    } else if (read != nullptr && (IsSameNoun(NounOf(operation.path), NounOf(post.path)) ||
                                   (created != nullptr && NamedSchemaOf(read) == created))) {
      elsewhere.push_back({operation.path});
    }
  }
  return below.empty() ? elsewhere : below;
}

std::vector<PossibleAddress> AddressesOf(const Json& record, const std::string& collection,
                                         const std::string& collection_template,
                                         const std::vector<Deleter>& deleters,
                                         const std::string& location) {
  Json keys = Json::Object();
  for (const auto& [name, value] : record.Members()) keys[name] = AsKey(value);
  std::vector<PossibleAddress> addresses;
  for (const Deleter& deleter : deleters) {
    const bool is_location = !location.empty() && FitsTemplate(location, deleter.path) &&
                             (!deleter.is_below || IsBelow(location, collection));
    if (is_location) {
      addresses.insert(addresses.begin(), {location, deleter.is_below, deleter.is_readable, true});
    }

    const std::optional<std::string> parent = ParentPath(
        SegmentsOf(deleter.path), keys, SegmentsOf(collection), SegmentsOf(collection_template));
    if (!parent) continue;
    const ItemPath item{deleter.path, std::string(NounOf(deleter.path))};
    const Sources sources = SourcesOf(&keys, Json(), "", item.noun);
    const bool wants_id = IsOwnIdName(ParametersOf(item.path).back(), item.noun);
    std::set<std::string> tried;
    for (const Guess& guess : CautiousGuesses(item, sources)) {
      const Json& key = sources.at(guess.sources.back());
      if (!tried.insert(key.Text()).second) continue;
      addresses.push_back(
          {*parent + "/" + PercentEncoded(key.Text()) + (item.path.ends_with('/') ? "/" : ""),
           deleter.is_below, deleter.is_readable,
           guess.is_named && !(wants_id && HasRivalId(record, key, item.noun))});
    }
  }
  return addresses;
}

}  // namespace gtest_mr::internal
