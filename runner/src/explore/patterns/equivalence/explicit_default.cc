// Leaving out a parameter of a list is the same as giving its default.
#include <algorithm>

#include "explore/checks/matching.h"
#include "explore/patterns/selecting.h"

namespace gtest_mr::internal::explore {
namespace {
namespace explicit_default {

constexpr std::int64_t kMostItemsMade = 31;

void Propose(Proposals& proposals) {
  for (const List& list : proposals.domain.lists) {
    for (const Knob& knob : list.knobs) {
      // Sending a member of an inner object sends that object too, which may mean more.
      const bool is_inner = knob.in_body && knob.pointer.rfind('/') > 0 &&
                            &knob != list.paging.size && &knob != list.paging.position;
      if (is_inner || !knob.default_value || knob.required || *knob.default_value == Json(""))
        continue;
      Hypothesis& hypothesis =
          proposals.On(list, knob.name,
                       "leaving out " + Ticked(knob.name) + " is the same as giving " +
                           Ticked(knob.default_value->Text()),
                       {{"parameter", knob.name}});
      hypothesis.quote = SentenceSaying(knob.description, "default");
      if (hypothesis.quote.empty()) hypothesis.quote = "default: " + knob.default_value->Text();
    }
  }
}

std::vector<Json> OtherValues(const Knob& knob) {
  std::vector<Json> values = knob.Choices();
  if (values.empty() && knob.default_value->IsInt()) {
    values = {Json(knob.default_value->AsInt() + 1),
              Json(std::max<std::int64_t>(knob.default_value->AsInt() - 1, 1))};
    // One page is enough to show that the default is no smaller.
    if (knob.default_value->AsInt() > kMostItemsMade) values.emplace_back(1);
  }
  std::erase(values, *knob.default_value);
  return values;
}

// A default page size shows only where there is more than a page.
void FillPage(Trial& trial, const Site& site, const Knob& knob) {
  const Resource* const resource = site.list->resource;
  if (!site.can_make || !knob.default_value->IsInt() || resource->remove == nullptr) return;
  const std::int64_t lacking =
      knob.default_value->AsInt() + 1 - std::ssize(ReadAll(trial, site).items);
  for (std::int64_t count = 0; count < lacking && lacking <= kMostItemsMade; ++count)
    Make(trial, *resource, site.order);
}

Judgement Compare(Trial& trial, const Site& site, const Knob& knob, const Json& context,
                  const char* matcher) {
  const Listing source = ReadPage(trial, site, context);
  const Listing follow_up = ReadPage(trial, site, context.With(knob.name, *knob.default_value));
  const bool is_steady = !Mismatch(ReadPage(trial, site, context).Keys(), matcher, source.Keys());
  if (!is_steady)
    return Inconclusive({Cause::kEnvironment, "two reads of the list differ",
                         "run it while no other client writes"});
  if (Mismatch(follow_up.Keys(), matcher, source.Keys())) {
    Judgement failure = Fail("leaving out " + Ticked(knob.name) + " differs from its default, " +
                             Ticked(knob.default_value->Text()));
    const View missing = OnlyIn(source, follow_up);
    const View extra = OnlyIn(follow_up, source);
    failure.Saying(missing ? "only in the source: " + Brief(*missing)
                   : extra ? "only in the follow-up: " + Brief(*extra)
                           : "the items are in another order");
    return ShowingBoth(failure, source, follow_up)
        .RootedIn(site.list->noun + " filter " + knob.name)
        .Since(follow_up.Column(), matcher, source.Column());
  }
  for (const Json& value : OtherValues(knob)) {
    if (!knob.IsList() && !Fits(trial, *knob.schema, value)) continue;
    if (Mismatch(ReadPage(trial, site, context.With(knob.name, value)).Keys(), matcher,
                 source.Keys())) {
      return Pass("the same " + source.Summary() + ", and others under " + Brief(value));
    }
  }
  return Inconclusive(
      TooLittle(trial, site, "no other value of " + Ticked(knob.name) + " changes the list"));
}

Judgement Run(Trial& trial) {
  const List& list = trial.list();
  const Knob* const knob = list.Find(trial.BoundText("parameter"));
  if (knob == nullptr || !knob->default_value)
    return Withdraw("the document no longer has that default");
  const Site site = StockedSite(trial, list);
  if (knob == list.paging.size) FillPage(trial, site, *knob);
  // A direction may count only beside a key.
  std::vector<Json> contexts = {Json::Object()};
  for (const Sort& sort : list.sorts) {
    if (sort.query.Has(knob->name) && contexts.size() < 3)
      contexts.push_back(sort.query.Without(knob->name));
  }
  Judgement judgement;
  for (const Json& context : contexts) {
    judgement = Compare(trial, site, *knob, context,
                        contexts.size() > 1 ? "SameSequenceAs" : "SameItemsAs");
    if (judgement.verdict != Verdict::kInconclusive) break;
  }
  return judgement;
}

}  // namespace explicit_default
}  // namespace

extern const Pattern kExplicitDefault{"explicit-default", "equivalence", explicit_default::Propose,
                                      explicit_default::Run, /*writes=*/false};

}  // namespace gtest_mr::internal::explore
