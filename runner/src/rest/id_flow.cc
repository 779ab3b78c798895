#include "rest/id_flow.h"

#include <algorithm>

#include "gtest_mr/http/secret_names.h"
#include "gtest_mr/http/url.h"
#include "gtest_mr/support/text.h"
#include "service/paths.h"
#include "service/records.h"
#include "vocabulary/vocabulary.h"

namespace gtest_mr::internal {
namespace {

// A shorter value may be equal by chance, so its name must fit too.
constexpr std::size_t kShortestDistinctValue = 8;

// No request that a test makes has these.
constexpr std::string_view kStandIn = "~gtest-mr-stand-in-";
constexpr std::string_view kBare = "~gtest-mr-unquoted~";

bool IsIdField(std::string_view field, std::string_view noun) {
  const std::string plain = PlainName(field);
  return IsOwnIdName(field, noun) || IsAmong(plain, term::kMadeUpKeys);
}

// 0 for none. `name` is that of the parameter or member, and `noun` what the path says it is of.
int Affinity(const IdFlow::Id& id, std::string_view name, std::string_view noun) {
  const std::string plain = PlainName(name);
  const std::string field = PlainName(id.field);
  const std::string stem = plain.substr(0, plain.rfind(IsOwnIdName(field, id.noun) ? "id" : field));
  if (IsSameNoun(stem, id.noun)) return IsOwnIdName(field, id.noun) || stem != plain ? 4 : 2;
  if (IsSameNoun(noun, id.noun)) {
    if (plain == field || (stem.empty() && IsOwnIdName(field, id.noun))) return 4;
    if (plain == "index" || plain.empty())
      return IsOwnIdName(field, id.noun) == plain.empty() ? 3 : 2;
  }
  return id.value.Text().size() >= kShortestDistinctValue ? 1 : 0;
}

std::string_view NounOfCall(const CallRecord& call) {
  return NounOf(call.operation == nullptr ? call.path : call.operation->path);
}

void EraseAll(const std::string& part, std::string& text) {
  for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at)) {
    text.erase(at, part.size());
  }
}

}  // namespace

// Empty if the value is no such id.
std::string IdFlow::StandIn(const std::string& value, std::string_view name,
                            std::string_view noun) {
  Id* best = nullptr;
  int best_affinity = 1;
  for (Id& id : ids_) {
    const int affinity = id.value.Text() == value ? Affinity(id, name, noun) : 0;
    if (affinity < best_affinity) continue;
    best = &id;
    best_affinity = affinity;
  }
  if (best == nullptr) return "";
  if (best->variable.empty()) {
    best->variable =
        Lowercase(SecretVariable("", best->field)) + "_" + std::to_string(best->call + 1);
    substitutions_.push_back({std::string(kStandIn) + best->variable + "~", best->variable});
  }
  return std::string(kStandIn) + best->variable + "~";
}

std::string IdFlow::WithStandIns(const CallRecord& call) {
  const std::string_view target = call.exchange.request.target;
  const std::string_view path = PathOf(target);
  const Segments segments = SegmentsOf(path);
  const Segments pattern =
      call.operation == nullptr ? Segments() : SegmentsOf(call.operation->path);
  std::string result;
  const char* done = target.data();
  const auto replace = [&](std::string_view value, std::string_view name, std::string_view noun) {
    const std::string stand_in = StandIn(PercentDecoded(value), name, noun);
    if (stand_in.empty()) return;
    result.append(done, value.data()).append(stand_in);
    done = value.data() + value.size();
  };
  for (std::size_t i = 1; i < segments.size(); ++i) {
    const std::size_t from_end = segments.size() - i;
    const std::string_view parameter =
        from_end <= pattern.size() ? pattern[pattern.size() - from_end] : "";
    if (call.operation != nullptr && !IsTemplated(parameter)) continue;
    replace(segments[i], parameter.empty() ? "" : parameter.substr(1, parameter.size() - 2),
            segments[i - 1]);
  }
  const std::string_view query = target.substr(std::min(path.size() + 1, target.size()));
  for (const std::string_view pair : SplitAtEach(query, '&')) {
    const std::size_t equals = pair.find('=');
    if (equals == std::string_view::npos || equals == 0) continue;
    for (const std::string_view value : SplitAtEach(pair.substr(equals + 1), ',')) {
      replace(value, pair.substr(0, equals), NounOfCall(call));
    }
  }
  return result.append(done, target.data() + target.size());
}

bool IdFlow::PutStandIns(Json& value, std::string_view name, std::string_view noun) {
  bool has_changed = false;
  if (value.IsArray()) {
    for (Json& item : value) has_changed |= PutStandIns(item, name, noun);
  } else if (value.IsObject()) {
    const Json original = value;
    for (const auto& member : original.Members()) {
      has_changed |= PutStandIns(value[member.key], member.key, name.empty() ? noun : name);
    }
  } else if (CanBeKey(value)) {
    const std::string stand_in = StandIn(value.Text(), name, noun);
    if (stand_in.empty()) return false;
    value = value.IsString() ? stand_in : std::string(kBare) + stand_in + std::string(kBare);
    return true;
  }
  return has_changed;
}

void IdFlow::Learn(const CallRecord& call) {
  const Request& request = call.exchange.request;
  if (!call.exchange.response.ok() || request.method != "POST" || call.Parsed() == nullptr) return;
  const std::string noun(NounOfCall(call));
  const Json* const record = RecordIn(call.Parsed(), noun);
  if (record == nullptr) {
    if (CanBeKey(*call.Parsed())) ids_.push_back({calls_, noun, "id", "", *call.Parsed()});
    return;
  }
  const Json body = Json::TryParse(request.body).value_or(Json());
  const Json sent = RecordFrom(&body, noun);
  for (const auto& [field, value] : record->Members()) {
    const bool was_sent = sent.Has(field) && sent[field] == value;
    // Other text would need escaping.
    const bool is_plain = CanBeKey(value) && PercentEncoded(value.Text()) == value.Text();
    const bool is_known = value.Text().size() >= kShortestDistinctValue &&
                          std::ranges::count(ids_, value, &Id::value) > 0;
    if (!is_plain || was_sent || is_known || !IsIdField(field, noun)) continue;
    ids_.push_back({calls_, noun, field, value.Place(), value});
  }
}

Exchange IdFlow::Add(const CallRecord& call) {
  Exchange exchange = call.exchange;
  exchange.request.target = WithStandIns(call);
  std::optional<Json> body = Json::TryParse(exchange.request.body);
  if (body && PutStandIns(*body, "", NounOfCall(call))) {
    exchange.request.body = body->Dump();
    EraseAll('"' + std::string(kBare), exchange.request.body);
    EraseAll(std::string(kBare) + '"', exchange.request.body);
  }
  Learn(call);
  ++calls_;
  return exchange;
}

}  // namespace gtest_mr::internal
