#include "explore/verifier/agreement.h"

#include <algorithm>
#include <cmath>

#include "explore/analyst/server_fields.h"
#include "explore/domain/values.h"
#include "gtest_mr/support/text.h"
#include "vocabulary/words.h"

namespace gtest_mr::internal::explore {
namespace {

// Letters beyond ASCII keep their place, whatever their case.
std::string Folded(std::string_view text) {
  std::string folded;
  for (const char byte : Lowercase(text)) {
    const auto bits = static_cast<unsigned char>(byte);
    if (bits < 0x80 || bits >= 0xC0) folded += bits < 0x80 ? byte : '\x80';
  }
  return folded;
}

std::string WithoutEntities(std::string text) {
  for (const auto& [entity, byte] : std::initializer_list<std::pair<std::string_view, const char*>>{
           {"&quot;", "\""}, {"&#34;", "\""}, {"&#39;", "'"}, {"&#x27;", "'"}, {"&amp;", "&"}}) {
    for (std::size_t at = 0; (at = text.find(entity, at)) != std::string::npos; ++at)
      text.replace(at, entity.size(), byte);
  }
  return text;
}

Agreement AgreeAsTimes(const Json& sent, const Json& got) {
  const double gap = std::abs(*InstantOf(sent) - *InstantOf(got));
  if (gap < 1) return {true, "is written in another form"};
  // In the zone of either.
  const std::string day = sent.Text().substr(0, 10);
  const std::string zone = sent.Text().size() < 20 ? "Z" : sent.Text().substr(19);
  const std::string clock = got.Text().size() < 19 ? "00:00:00" : got.Text().substr(11, 8);
  const bool is_day = (IsAmong(clock, "00:00:00 23:59:59") && got.Text().starts_with(day)) ||
                      InstantOf(got) == InstantOf(day + "T00:00:00" + zone) ||
                      InstantOf(got) == InstantOf(day + "T23:59:59" + zone);
  return {is_day, "keeps only its day"};
}

// In seconds or in milliseconds.
Agreement AgreeAsEpochs(std::int64_t sent, std::int64_t got) {
  const auto is_cut_to = [&](std::int64_t unit) { return got == sent / unit * unit; };
  return {is_cut_to(kDay) || is_cut_to(1000 * kDay), "keeps only its day"};
}

Agreement AgreeAsText(const Field& field, const std::string& sent, const std::string& got) {
  if (Trim(sent) == Trim(got)) return {true, "is trimmed"};
  if (field.schema->format == "time" && InstantOf("2000-01-01T" + sent) &&
      InstantOf("2000-01-01T" + sent) == InstantOf("2000-01-01T" + got)) {
    return {true, "is written in another form"};
  }
  const bool has_one_case = got == Lowercase(got) || got == Uppercase(got);
  if (has_one_case && Folded(sent) == Folded(got)) return {true, "is put in one case"};
  if (sent.starts_with('#') && Lowercase(sent.substr(1)) == Lowercase(got))
    return {true, "loses its #"};
  if (got.starts_with('#') && Lowercase(got.substr(1)) == Lowercase(sent))
    return {true, "gains a #"};
  if (!sent.empty() && (got.ends_with("/" + sent) || got == sent + "/"))
    return {true, "is completed to a path"};
  if (WithoutEntities(got) == sent) return {true, "is escaped for HTML"};
  const bool is_slug = EndsWithWord(field.name, "slug code key handle username phone tag");
  return {is_slug && !sent.empty() && StemOf(Lowercase(sent)) == StemOf(Lowercase(got)),
          "loses its punctuation"};
}

Agreement AgreeAsLists(const Field& field, const Json& sent, const Json& got) {
  const Field item = ItemOf(field);
  std::string normaliser;
  std::vector<bool> is_used(got.size());
  for (std::size_t at = 0; at < sent.size(); ++at) {
    const auto agrees = [&](const Json& other) { return Agree(item, sent[at], other).holds; };
    const Json* const found =
        at < got.size() && agrees(got[at]) ? &got[at] : std::ranges::find_if(got, agrees);
    if (found == got.end()) return {};
    const auto place = static_cast<std::size_t>(found - got.begin());
    if (place != at) normaliser = "is reordered, without repeats";
    is_used[place] = true;
  }
  // An order that the document promises to keep is data.
  if (!normaliser.empty() &&
      SaysAny(field.description, "order given|order is kept|order is preserved|ordered"))
    return {};
  return {std::ranges::count(is_used, false) == 0, normaliser};
}

Agreement AgreeAsObjects(const Field& field, const Json& sent, const Json& got) {
  for (const auto& [name, value] : sent.Members()) {
    const Field member = MemberOf(field, name);
    // What a reply leaves out of a nested object, it may have replaced by what that names.
    const bool may_be_absent = member.schema->write_only || EndsWithWord(name, "id code");
    if (may_be_absent && !got.Has(name)) continue;
    const Json kept = ValueOf(got, name);
    if (!Agree(member, value, kept).holds && !MayBeServersValue(member, kept)) return {};
  }
  return {true};
}

}  // namespace

Agreement Agree(const Field& field, const Json& sent, const Json& got) {
  if (sent == got || (IsBlank(sent) && got.IsNull()) || (sent.IsNull() && IsBlank(got)))
    return {true};
  if (InstantOf(sent) && InstantOf(got)) return AgreeAsTimes(sent, got);
  if (field.IsEpoch() && sent.IsInt() && got.IsInt())
    return AgreeAsEpochs(sent.AsInt(), got.AsInt());
  if (sent.IsArray() && got.IsArray()) return AgreeAsLists(field, sent, got);
  if (sent.IsObject() && got.IsObject()) return AgreeAsObjects(field, sent, got);
  if (got.IsObject()) {
    const auto is_it = [&](const Json::Member& member) {
      return Lowercase(member.value.Text()) == Lowercase(sent.Text());
    };
    return {std::ranges::any_of(got.Members(), is_it), "is replaced by what it names"};
  }
  if (NumberOf(sent) && NumberOf(got)) {
    // A float of 32 bits has seven digits.
    const double tolerance = sent.IsInteger() ? 0 : std::abs(*NumberOf(sent)) * 1e-6;
    return {std::abs(*NumberOf(sent) - *NumberOf(got)) <= tolerance, "is written in another form"};
  }
  return sent.IsString() && got.IsString() ? AgreeAsText(field, sent.AsString(), got.AsString())
                                           : Agreement();
}

}  // namespace gtest_mr::internal::explore
