#include "explore/analyst/replies.h"

namespace gtest_mr::internal::explore {
namespace {

constexpr std::size_t kMostComplaintBytes = 2000;

// The words of an error, without the names of its own members and what it quotes of the request.
std::string ProseOfError(const Json& error) {
  if (error.IsString()) return error.AsString() + "\n\n";
  std::string text;
  if (error.IsArray()) {
    for (const Json& item : error) text += ProseOfError(item);
  } else if (error.IsObject()) {
    for (const auto& [name, value] : error.Members()) {
      if (IsAmong(name, T("refusals/echoes: input url type instance path timestamp")) || EndsWithWord(name, term::kId))
        continue;
      const bool is_usual = HasOnlyWords(
          name,
          T("refusals/error_fields: error message msg detail description title code status name reason field loc location"));
      text += (is_usual && !value.IsArray() ? "" : name + " ") + ProseOfError(value);
    }
  }
  return text;
}

}  // namespace

Complaint ReadComplaint(const Record& refusal) {
  Complaint complaint;
  const std::string& text = complaint.text = refusal.body.IsNull() ? refusal.text().substr(0, kMostComplaintBytes) : ProseOfError(refusal.body);
  const auto says = [&](bool does, const Trait& trait) { complaint.ConcludeIf(does, trait, Source::kProse); };
  says(refusal.refused() && SaysAny(refusal.text(), T("refusals/duplicates: already exists|already taken|been taken|is taken|in use|unique|duplicate|already used")), trait::kSaysDuplicate);
  says(SaysAny(text, T("refusals/not_found: exist|not found|no such|unknown|foreign key|pk|no match")), trait::kSaysMissing);
  says(SaysAny(text, T("refusals/out_of_range: less than|at most|too large|too big|range|maximum|between|exceed")), trait::kSaysOutOfRange);
  says(HasWord(text, T("refusals/wrong_states: state status draft published unpublished active inactive open closed available unavailable approved completed yet")), trait::kSaysState);
  says(SaysAny(text, T("refusals/yourself: own|yourself")), trait::kSaysOwn);
  complaint.whole = refusal.text();
complaint.offered = ValuesIn(text);
  return complaint;
}

Conclusions ReadFigure(const List& list, const std::string& name) {
  const std::string said = !name.starts_with('/') ? "" : Concrete(SchemaAt(list.envelope, name)).description + " " + Concrete(SchemaAt(list.envelope, WithoutLastSegment(name))).description;
  const bool counts_pages = HasWord(name.substr(name.rfind('/') + 1), term::kPage);
  const Terms counts = T("pages/item_counts: total count item result element record entry hit size num number x meta pagination paging info matching match of odata page") + Singular(Lowercase(list.noun));
  Conclusions figure;
  figure.ConcludeIf(counts_pages, trait::kCountsPages, Source::kName);
  figure.ConcludeIf(!counts_pages && HasOnlyWords(name, counts) && !HasWord(said, T("money/sum_of_money: sum price amount cost")), trait::kCountsItems, Source::kName);
  figure.ConcludeIf(HasWord(said, T("pages/estimates: unfiltered estimate estimated approximate before")), trait::kEstimate, Source::kProse);
  if (SaysAny(said, T("pages/of_all_pages: all page|every page|across|whole|not just|not only|regardless|whatever|whichever|irrespective|independent|not depend|not the page|not the current|not limited|ignoring paging|ignoring pagination|before paging|before pagination"))) {
    figure.Conclude(trait::kOfWhole, Source::kProse);
  } else if (SaysAny(said, T("pages/of_one_page: this page|the page|current page|returned"))) {
    figure.Conclude(trait::kOfPage, Source::kProse);
  } else if (HasWord(name + " " + said, T("pages/whole_figures: total sum summary stat matching all"))) {
    figure.Conclude(trait::kOfWhole, Source::kName);
  }
  return figure;
}

bool EntryStandsFor(const Json& entry, const Json& key, const Json* record, const std::string& noun) {
  const bool is_user = record == nullptr;
  const Terms users = T("users/user_or_member: user member") + noun;
  if (!is_user && IsSameInstance(*record, entry, noun)) return true;
  if (is_user && entry.Has("attributes")) return EntryStandsFor(Flattened(entry), key, record, noun);
  if (!entry.IsObject()) return entry == key;
  return std::ranges::any_of(entry.Members(), [&](const Json::Member& field) {
    const bool is_about_it = is_user ? HasWord(field.key, users + T("users/user_keys: login username name id handle")) : Mentions(field.key, noun);
    if (!is_about_it) return false;
    if (field.value.IsObject()) return EntryStandsFor(field.value, key, record, noun);
    // An entry's own id is a number from another series.
    const bool is_own_id = field.key == "id" && std::ranges::any_of(entry.Members(), [&](const Json::Member& other) {
      return HasWord(other.key, term::kUser + (is_user ? noun : "")) && !HasWord(other.key, W(name));
    });
    const bool is_other_id = EndsWithWord(field.key, term::kId) && field.key != "id" && is_user && !HasWord(field.key, users);
    return field.value.Text() == key.Text() && !is_own_id && !is_other_id;
  });
}

}  // namespace gtest_mr::internal::explore
