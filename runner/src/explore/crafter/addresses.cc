#include "explore/crafter/addresses.h"

#include <algorithm>

#include "explore/model/path_templates.h"
#include "explore/model/values.h"
#include "gtest_mr/http/url.h"
#include "gtest_mr/json/pointer.h"
#include "rest/entities.h"
#include "rest/paths.h"
#include "service/words.h"

namespace gtest_mr::internal::explore {
namespace {

constexpr std::size_t kMostGuesses = 10;

void AddSources(const Json& value, const std::string& place, int depth, Sources& sources) {
  if (CanBeKey(value) && value.Text().size() < 256) sources.emplace(place, value);
  if (!value.IsObject() || depth == 2) return;
  for (const auto& [name, member] : value.Members())
    AddSources(member, place + PointerStep(name), depth + 1, sources);
}

bool IsLinked(const Resource& resource, const std::string& parameter, const std::string& source) {
  const openapi::Response* const response =
      resource.create == nullptr ? nullptr : resource.create->SuccessResponse();
  return response != nullptr &&
         std::ranges::any_of(response->links, [&](const openapi::Link& link) {
           const std::string expression = ValueOf(link.parameters, parameter).Text();
           return expression.starts_with("$response.body#") && expression.ends_with(source);
         });
}

int ScoreOf(const Resource& resource, const std::string& parameter, const std::string& source,
            bool is_last) {
  if (source == "location") return is_last ? 85 : 0;
  const bool is_sent = source.starts_with("sent");
  const std::string field = source.substr(source.rfind('/') + 1);
  const std::string holder = source.substr(is_sent ? 4 : 0, source.rfind('/') - (is_sent ? 4 : 0));
  const bool is_name = IsAmong(StemOf(field), "login username slug name key code title");
  const bool wants_id = EndsWithWord(parameter, "id uuid");
  int score = 0;
  if (IsLinked(resource, parameter, source)) {
    score = 100;
  } else if (!holder.empty()) {
    if (StemOf(holder) == StemOf(parameter) && (is_name || field == "id"))
      score = field == "login" ? 76 : 72;
    if (StemOf(holder + " " + field) == StemOf(parameter)) score = 78;
  } else if (StemOf(field) == StemOf(parameter)) {
    score = 90;
  } else if (!is_last) {
    score = 0;
  } else if (IsAmong(parameter, "index number no") && IsAmong(field, "number index iid")) {
    score = 80;
  } else if (IsOwnIdName(field, resource.noun) || field == "_id") {
    score = wants_id ? 80 : 50;
  } else if (EndsWithWord(parameter, StemOf(field)) || EndsWithWord(field, StemOf(parameter))) {
    score = 65;
  } else if (is_name || EndsWithWord(field, "name number sha path")) {
    score = wants_id ? 30 : 60;
  }
  return is_sent ? score / 2 : score;
}

}  // namespace

Sources SourcesOf(const Thing& thing, const View& entity) {
  Sources sources;
  if (entity) AddSources(Flattened(*entity), "", 0, sources);
  if (entity && CanBeKey(*entity)) sources["/id"] = *entity;
  AddSources(thing.sent, "sent", 1, sources);
  const std::string* const location =
      thing.created == nullptr ? nullptr
                               : thing.created->exchange.response.headers.Find("Location");
  const Segments segments = SegmentsOf(location == nullptr ? "" : PathOf(*location));
  if (!segments.empty()) sources["location"] = PercentDecoded(segments.back());
  for (const char* const field : {"name", "self", "href", "/_links/self/href", "/links/self"}) {
    const std::string own = entity ? ValueOf(*entity, field).Text() : "";
    const Segments parts = SegmentsOf(own);
    if (parts.size() > 1 && StemOf(parts[parts.size() - 2]) == StemOf(thing.resource->noun))
      sources.emplace("location", PercentDecoded(parts.back()));
  }
  return sources;
}

std::size_t InheritedCount(const Resource& resource) {
  return SharedParameters(resource.item_path, resource.create != nullptr
                                                  ? resource.create->path
                                                  : WithoutLastSegment(resource.item_path));
}

std::vector<Guess> GuessesFor(const Resource& resource, const Sources& sources) {
  const std::vector<std::string> names = ParametersOf(resource.item_path);
  std::vector<Guess> guesses(1);
  for (std::size_t at = InheritedCount(resource); at < names.size(); ++at) {
    std::vector<Guess> longer;
    for (const Guess& guess : guesses) {
      for (const auto& [source, value] : sources) {
        const int score = ScoreOf(resource, names[at], source, at + 1 == names.size());
        if (score == 0) continue;
        longer.push_back({guess.sources, guess.sources.empty()
                                             ? score
                                             : std::min(score, guess.score) + score / 50});
        longer.back().sources.push_back(source);
      }
    }
    std::ranges::stable_sort(longer, std::greater(), &Guess::score);
    longer.resize(std::min(longer.size(), kMostGuesses));
    guesses = std::move(longer);
  }
  return guesses;
}

std::optional<Address> AddressBy(Address start, const std::vector<std::string>& flow,
                                 const Sources& sources) {
  for (const std::string& source : flow) {
    const auto found = sources.find(source);
    if (found == sources.end()) return std::nullopt;
    start.push_back(found->second);
  }
  return start;
}

}  // namespace gtest_mr::internal::explore
