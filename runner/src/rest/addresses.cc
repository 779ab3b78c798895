#include "rest/addresses.h"

#include <algorithm>
#include <array>
#include <optional>

#include "gtest_mr/http/request.h"
#include "service/entities.h"
#include "service/paths.h"
#include "vocabulary/vocabulary.h"

namespace gtest_mr::internal {
namespace {

const Schema* NamedSchemaOf(const openapi::Operation* operation) {
  const openapi::Response* const success = operation ? operation->SuccessResponse() : nullptr;
  const Schema* const schema = success == nullptr ? nullptr : success->JsonSchema();
  return schema != nullptr && !schema->name.empty() && schema->FindProperty("id") ? schema
                                                                                  : nullptr;
}

// Any other value would make the path that of something else.
std::optional<std::string> AsSegment(const Json* value) {
  if (value != nullptr && value->IsObject()) {
    for (const std::string& name : EntriesOf(term::kKeyMembers)) {
      if (value->Has(name)) return AsSegment(value->Find(name));
    }
  }
  if (value == nullptr || !CanBeKey(*value) || *value == "." || *value == "..") return std::nullopt;
  return PercentEncoded(value->Text());
}

struct Filling {
  std::string segment;
  bool is_named;
};

// Whether a parameter that is just called "id" may as well mean another member.
bool HasRivalId(const Json& record, const Json& id, std::string_view noun) {
  return std::ranges::any_of(record.Members(), [&](const auto& member) {
    return CanBeKey(member.value) && member.value.Text() != id.Text() &&
           (IsOwnIdName(member.key, noun) || IsAmong(PlainName(member.key), term::kRivalIds));
  });
}

// For the parameter that names the record itself.
std::vector<Filling> OwnFillings(const Json& record, std::string_view parameter,
                                 std::string_view noun) {
  std::vector<Filling> fillings;
  const auto add = [&](const Json* value, bool is_named) {
    const std::optional<std::string> segment = AsSegment(value);
    if (!segment || std::ranges::count(fillings, *segment, &Filling::segment) > 0) return;
    const bool is_unclear = IsOwnIdName(parameter, noun) && HasRivalId(record, *value, noun);
    fillings.push_back({*segment, is_named && !is_unclear});
  };
  add(MemberLike(record, parameter), true);
  const std::string wanted = PlainName(parameter);
  for (const auto& [key, value] : record.Members()) {
    const std::string name = PlainName(key);
    const bool has_noun_before =
        wanted.ends_with(name) && IsSameNoun(wanted.substr(0, wanted.size() - name.size()), noun);
    if (has_noun_before || (IsOwnIdName(key, noun) && IsOwnIdName(wanted, noun))) add(&value, true);
  }
  for (const std::string& name : EntriesOf(term::kAddressMembers)) {
    add(MemberLike(record, name), false);
  }
  return fillings;
}

std::string_view NameIn(std::string_view segment) { return segment.substr(1, segment.size() - 2); }

// The deleter's path without its last segment.
std::optional<std::string> ParentPath(const Segments& wanted, const Json& record,
                                      const Segments& sent, const Segments& pattern) {
  if (pattern.size() != sent.size()) return std::nullopt;
  const std::size_t shared = SharedSegments(wanted, pattern);
  std::string path;
  for (std::size_t i = 0; i + 1 < wanted.size(); ++i) {
    std::optional<std::string> segment(i < shared ? sent[i] : wanted[i]);
    if (i >= shared && IsTemplated(wanted[i])) {
      const auto same = std::ranges::find(pattern, wanted[i]);
      segment = same == pattern.end()
                    ? AsSegment(MemberLike(record, NameIn(wanted[i])))
                    : std::string(sent[static_cast<std::size_t>(same - pattern.begin())]);
    }
    if (!segment) return std::nullopt;
    path += "/" + *segment;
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

std::vector<Whereabouts> AddressesOf(const Json& record, const std::string& collection,
                                     const std::string& collection_template,
                                     const std::vector<Deleter>& deleters,
                                     const std::string& location) {
  std::vector<Whereabouts> addresses;
  for (const Deleter& deleter : deleters) {
    const bool is_location = !location.empty() && FitsTemplate(location, deleter.path) &&
                             (!deleter.is_below || IsBelow(location, collection));
    if (is_location) {
      addresses.insert(addresses.begin(), {location, deleter.is_below, deleter.is_readable, true});
    }
    const Segments wanted = SegmentsOf(deleter.path);
    const std::optional<std::string> parent =
        ParentPath(wanted, record, SegmentsOf(collection), SegmentsOf(collection_template));
    if (!parent) continue;
    for (const Filling& filling :
         OwnFillings(record, NameIn(wanted.back()), NounOf(deleter.path))) {
      addresses.push_back(
          {*parent + "/" + filling.segment + (deleter.path.ends_with('/') ? "/" : ""),
           deleter.is_below, deleter.is_readable, filling.is_named});
    }
  }
  return addresses;
}

}  // namespace gtest_mr::internal
