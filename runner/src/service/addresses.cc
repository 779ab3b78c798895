#include "service/addresses.h"

#include <algorithm>

#include "gtest_mr/http/request.h"
#include "gtest_mr/http/url.h"
#include "gtest_mr/json/pointer.h"
#include "service/paths.h"
#include "service/records.h"
#include "vocabulary/vocabulary.h"

namespace gtest_mr::internal {
namespace {

constexpr std::size_t kMostGuesses = 10;

void AddSources(const Json& value, const std::string& place, int depth, Sources& sources) {
  if (CanBeKey(value) && value.Text().size() < 256) sources.emplace(place, value);
  if (!value.IsObject() || depth == 2) return;
  for (const auto& [name, member] : value.Members())
    AddSources(member, place + PointerStep(name), depth + 1, sources);
}

bool IsLinked(const ItemPath& item, const std::string& parameter, const std::string& source) {
  const openapi::Response* const response =
      item.create == nullptr ? nullptr : item.create->SuccessResponse();
  return response != nullptr &&
         std::ranges::any_of(response->links, [&](const openapi::Link& link) {
           const std::string expression = ValueOf(link.parameters, parameter).Text();
           return expression.starts_with("$response.body#") && expression.ends_with(source);
         });
}

bool IsNamedAfter(const std::string& parameter, const std::string& source, std::string_view noun) {
  if (source.rfind('/') != 0) return false;
  const std::string wanted = PlainName(parameter);
  const std::string field = PlainName(source.substr(1));
  return wanted == field || (IsOwnIdName(field, noun) && IsOwnIdName(wanted, noun)) ||
         (wanted.ends_with(field) &&
          IsSameNoun(wanted.substr(0, wanted.size() - field.size()), noun));
}

int ScoreOf(const ItemPath& item, const std::string& parameter, const std::string& source,
            bool is_last) {
  if (source == "location") return is_last ? 85 : 0;
  const bool is_sent = source.starts_with("sent");
  const std::string field = source.substr(source.rfind('/') + 1);
  const std::string holder = source.substr(is_sent ? 4 : 0, source.rfind('/') - (is_sent ? 4 : 0));
  const bool is_name = IsAmong(StemOf(field), term::kNamesInAddresses);
  const bool wants_id = EndsWithWord(parameter, term::kIdOrUuid);
  int score = 0;
  if (IsLinked(item, parameter, source)) {
    score = 100;
  } else if (!holder.empty()) {
    if (StemOf(holder) == StemOf(parameter) && (is_name || field == "id"))
      score = field == "login" ? 76 : 72;
    if (StemOf(holder + " " + field) == StemOf(parameter)) score = 78;
  } else if (StemOf(field) == StemOf(parameter)) {
    score = 90;
  } else if (!is_last) {
    score = 0;
  } else if (IsAmong(parameter, term::kSerialParameters) && IsAmong(field, term::kSerialMembers)) {
    score = 80;
  } else if (IsOwnIdName(field, item.noun) || IsAmong(field, term::kIdMembers)) {
    score = wants_id ? 80 : 50;
  } else if (EndsWithWord(parameter, Term{StemOf(field)}) ||
             EndsWithWord(field, Term{StemOf(parameter)})) {
    score = 65;
  } else if (is_name || EndsWithWord(field, term::kAddressEndings)) {
    score = wants_id ? 30 : 60;
  }
  return is_sent ? score / 2 : score;
}

}  // namespace

std::string EndOfLocation(std::string_view location) {
  const std::string path(PathOf(location));
  const Segments segments = SegmentsOf(path);
  return segments.empty() ? "" : PercentDecoded(segments.back());
}

Sources SourcesOf(const Json* record, const Json& sent, std::string_view location,
                  std::string_view noun) {
  Sources sources;
  if (record != nullptr) AddSources(Flattened(*record), "", 0, sources);
  if (record != nullptr && CanBeKey(*record)) sources["/id"] = *record;
  AddSources(sent, "sent", 1, sources);
  if (const std::string end = EndOfLocation(location); !end.empty()) sources["location"] = end;
  for (const std::string& field : EntriesOf(term::kOwnPathMembers)) {
    const std::string own = record != nullptr ? ValueOf(*record, field).Text() : "";
    const Segments parts = SegmentsOf(own);
    if (parts.size() > 1 && StemOf(parts[parts.size() - 2]) == StemOf(noun))
      sources.emplace("location", PercentDecoded(parts.back()));
  }
  return sources;
}

std::size_t ItemPath::InheritedCount() const {
  return SharedParameters(path, create != nullptr ? create->path : WithoutLastSegment(path));
}

std::vector<Guess> GuessesFor(const ItemPath& item, const Sources& sources, Guessing guessing) {
  const std::vector<std::string> names = ParametersOf(item.path);
  std::vector<Guess> guesses(1);
  for (std::size_t at = item.InheritedCount(); at < names.size(); ++at) {
    std::vector<Guess> longer;
    for (const Guess& guess : guesses) {
      for (const auto& [source, value] : sources) {
        const int score = ScoreOf(item, names[at], source, at + 1 == names.size());
        if (score == 0 && guessing == Guessing::kLikely) continue;
        longer.push_back({guess.sources,
                          guess.sources.empty() ? score : std::min(score, guess.score) + score / 50,
                          IsNamedAfter(names[at], source, item.noun)});
        longer.back().sources.push_back(source);
      }
    }
    std::ranges::stable_sort(longer, std::greater(), &Guess::score);
    if (guessing == Guessing::kLikely) longer.resize(std::min(longer.size(), kMostGuesses));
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

std::string PathAt(std::string_view path_template, const Address& address) {
  std::string path(path_template);
  std::size_t open = 0;
  for (const Json& value : address) {
    open = path.find('{', open);
    if (open == std::string::npos) break;
    path.replace(open, path.find('}', open) - open + 1, PercentEncoded(value.Text()));
  }
  if (path.ends_with('/')) path.pop_back();
  return path;
}

}  // namespace gtest_mr::internal
