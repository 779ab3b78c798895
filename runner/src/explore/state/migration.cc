#include "explore/state/migration.h"

namespace gtest_mr::internal::explore {
namespace {

using RefinementKind = Refinement::Kind;

// As format 1 worded them, whatever the reports say now. The first gap is the field, and any others
// are values.
struct Sentence {
  std::string_view form;
  RefinementKind kind;
  std::string_view normal_form{};
};

constexpr Sentence kSentences[] = {
    {"`{}` is written in another form", RefinementKind::kNormalForm, "other-form"},
    {"`{}` keeps only its day", RefinementKind::kNormalForm, "day-only"},
    {"`{}` is trimmed", RefinementKind::kNormalForm, "trimmed"},
    {"`{}` is put in one case", RefinementKind::kNormalForm, "one-case"},
    {"`{}` loses its #", RefinementKind::kNormalForm, "loses-hash"},
    {"`{}` gains a #", RefinementKind::kNormalForm, "gains-hash"},
    {"`{}` is completed to a path", RefinementKind::kNormalForm, "whole-path"},
    {"`{}` is escaped for HTML", RefinementKind::kNormalForm, "escaped"},
    {"`{}` loses its punctuation", RefinementKind::kNormalForm, "no-punctuation"},
    {"`{}` is reordered, without repeats", RefinementKind::kNormalForm, "reordered"},
    {"`{}` is replaced by what it names", RefinementKind::kNormalForm, "expanded"},
    {"`{}` is set by the server", RefinementKind::kSetByServer},
    {"`{}` is kept or not as other fields decide", RefinementKind::kDependsOnOthers},
    {"an empty `{}` gets the default", RefinementKind::kEmptyGetsDefault},
    {"`{}` counts only beside the switch that enables it", RefinementKind::kNeedsSwitch},
    {"`{}` also matches a part of the text", RefinementKind::kMatchesPart},
    {"`{}` adds items to the list, and does not select them", RefinementKind::kAddsItems},
    {"`{}` counts from 1", RefinementKind::kCountsFromOne},
    {"a deleted thing stays listed, and `{}` is {}", RefinementKind::kStaysListed},
    {"a deleted thing stays, and `{}` is {}", RefinementKind::kStaysReadable},
    {"things are unlisted while `{}` is {}, so the relation now makes them with {}",
     RefinementKind::kUnlistedWhile},
    {"a new thing is listed only under `{}`", RefinementKind::kListedOnlyUnder},
    {"{} shows a change only after a while, so it is polled", RefinementKind::kPolled},
};

// What stands in the gaps; nothing if the text is of another form.
std::optional<Words> GapsIn(std::string_view text, std::string_view form) {
  Words gaps;
  for (std::size_t gap = 0; (gap = form.find("{}")) != std::string_view::npos;) {
    if (!text.starts_with(form.substr(0, gap))) return std::nullopt;
    text.remove_prefix(gap);
    form.remove_prefix(gap + 2);
    const std::size_t end = form.empty() ? text.size() : text.find(form.substr(0, form.find("{}")));
    if (end == std::string_view::npos) return std::nullopt;
    gaps.emplace_back(text.substr(0, end));
    text.remove_prefix(end);
  }
  return text == form ? std::optional(gaps) : std::nullopt;
}

}  // namespace

Refinement RefinementFromSentence(const std::string& sentence) {
  for (const auto& [form, kind, normal_form] : kSentences) {
    const std::optional<Words> gaps = GapsIn(sentence, form);
    if (!gaps) continue;
    const std::string& first = gaps->front();
    // A value that was cut short is no JSON.
    const auto value = [&](std::size_t at, const Json& otherwise) {
      return Json::TryParse(gaps->at(at)).value_or(otherwise);
    };
    if (kind == RefinementKind::kNormalForm) return {kind, first, std::string(normal_form)};
    if (kind == RefinementKind::kListedOnlyUnder) return {kind, "", first};
    if (kind == RefinementKind::kUnlistedWhile)
      return {kind, first, {{"hidden", value(1, gaps->at(1))}, {"shown", value(2, gaps->at(2))}}};
    return gaps->size() > 1 ? Tombstone(kind, first, value(1, Json())) : Refinement{kind, first};
  }
  return {RefinementKind::kUnknown, "", sentence};
}

}  // namespace gtest_mr::internal::explore
