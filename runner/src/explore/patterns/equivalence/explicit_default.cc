// Leaving out a parameter of a list is the same as giving its default.
#include "explore/patterns/pattern.h"

namespace gtest_mr::internal::explore::explicit_default {

constexpr std::int64_t kMostItemsMade = 31;
constexpr int kOrderRereads = 4;

void Propose(Proposals& proposals) {
  for (const List& list : proposals.domain.lists) {
    for (const ListParameter& parameter : list.parameters) {
      // Sending a member of an inner object sends that object too, which may mean more.
      const bool is_inner = parameter.in_body && parameter.pointer.rfind('/') > 0 &&
                            &parameter != list.paging.size && &parameter != list.paging.position;
      if (is_inner || !parameter.default_value || parameter.required ||
          *parameter.default_value == Json(""))
        continue;
      Hypothesis& hypothesis =
          proposals.On(list, parameter.name,
                       "leaving out " + Ticked(parameter.name) + " is the same as giving " +
                           Ticked(parameter.default_value->Text()),
                       {{"parameter", parameter.name}});
      hypothesis.quote = parameter.QuoteFor(trait::kHasDefault);
      if (hypothesis.quote.empty())
        hypothesis.quote = "default: " + parameter.default_value->Text();
    }
  }
}

std::vector<Json> OtherValues(const ListParameter& parameter) {
  std::vector<Json> values = parameter.Choices();
  if (values.empty() && parameter.default_value->IsInt()) {
    values = {Json(parameter.default_value->AsInt() + 1),
              Json(std::max<std::int64_t>(parameter.default_value->AsInt() - 1, 1))};
    // One page is enough to show that the default is no smaller.
    if (parameter.default_value->AsInt() > kMostItemsMade) values.emplace_back(1);
  }
  std::erase(values, *parameter.default_value);
  return values;
}

// A default page size shows only where there is more than a page.
void FillPage(Trial& trial, const ListScope& scope, const ListParameter& parameter) {
  const Resource* const resource = scope.list->resource;
  if (!scope.can_make || !parameter.default_value->IsInt() || resource->remove == nullptr) return;
  const std::int64_t lacking =
      parameter.default_value->AsInt() + 1 - std::ssize(ReadAll(trial, scope).items);
  if (lacking <= 0 || lacking > kMostItemsMade) return;
  SideBySide(trial, resource, static_cast<std::size_t>(lacking), [&](Trial& part, std::size_t) {
    return Make(part, *resource, scope.options) != nullptr;
  });
}

Judgement Compare(Trial& trial, const ListScope& scope, const ListParameter& parameter,
                  const Json& context, Match match) {
  const Listing source = ReadPage(trial, scope, context);
  const Listing follow_up =
      ReadPage(trial, scope, context.With(parameter.name, *parameter.default_value));
  const bool is_steady = Matches(ReadPage(trial, scope, context).Items(), match, source.Items());
  if (!is_steady)
    return Inconclusive(
        {Cause::kEnvironment, "two reads of the list differ", remedy::kStopOtherClients});
  if (Judgement same = Expect(follow_up.Items(), match, source.Items()); same.failed()) {
    same.Meaning("leaving out " + Ticked(parameter.name) + " differs from its default, " +
                 Ticked(parameter.default_value->Text()));
    return ShowingBoth(same, source, follow_up)
        .RootedIn(scope.list->noun, root::kFilter, parameter.name);
  }
  for (const Json& value : OtherValues(parameter)) {
    if (!parameter.IsList() && !trial.domain.Fits(*parameter.schema, value)) continue;
    const auto read = [&] { return ReadPage(trial, scope, context.With(parameter.name, value)); };
    const Listing other = read();
    bool differs = !Matches(other.Items(), match, source.Items());
    // A random order differs only by luck, which a gate may not have.
    for (int again = 0; differs && match == Match::kSameSequenceAs && again < kOrderRereads;
         ++again)
      differs = read().Keys() == other.Keys();
    if (differs) return Pass("the same " + source.Summary() + ", and others under " + Brief(value));
  }
  return Inconclusive(
      TooLittle(trial, scope, "no other value of " + Ticked(parameter.name) + " changes the list"));
}

Judgement Run(Trial& trial) {
  const List& list = trial.list();
  const ListParameter* const parameter = list.Find(trial.BoundText("parameter"));

  ListScope scope = StockedScope(trial, list);
  scope.parameters.Erase(parameter->name);
  if (parameter == list.paging.size) FillPage(trial, scope, *parameter);
  // A direction may count only beside a key.
  std::vector<Json> contexts = {Json::Object()};
  for (const Sort& sort : list.sorts) {
    if (sort.query.Has(parameter->name) && contexts.size() < 3)
      contexts.push_back(sort.query.Without(parameter->name));
  }
  Judgement judgement;
  for (const Json& context : contexts) {
    judgement = Compare(trial, scope, *parameter, context,
                        contexts.size() > 1 ? Match::kSameSequenceAs : Match::kSameItemsAs);
    if (judgement.verdict != Verdict::kInconclusive) break;
  }
  return judgement;
}

extern const Pattern kPattern{"explicit-default", "equivalence", Propose, Run, kOnlyReads};

}  // namespace gtest_mr::internal::explore::explicit_default
