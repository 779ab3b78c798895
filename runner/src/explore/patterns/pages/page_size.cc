// A page has no more items than were asked for, with or without a page number.
#include "explore/patterns/pattern.h"

namespace gtest_mr::internal::explore::page_size {

void Propose(Proposals& proposals) {
  for (const List& list : proposals.domain.lists) {
    const Paging& paging = list.paging;
    if (paging.size == nullptr) continue;
    const std::string name = Ticked(paging.size->name);
    proposals.On(list, "", "a page has at most " + name + " items").quote =
        paging.size->description;
    if (paging.kind != Paging::Kind::kNumber || paging.position->required) continue;
    proposals
        .On(list, "alone", name + " counts without " + Ticked(paging.position->name),
            {{"alone", true}})
        .quote = paging.size->description;
  }
}

Judgement Run(Trial& trial) {
  const List& list = trial.list();
  const ListParameter& size = *list.paging.size;
  const bool is_alone = trial.Bound("alone") == Json(true);
  const ListScope scope = StockedScope(trial, list);
  const Listing all = ReadAll(trial, scope, list.widest);
  std::size_t checked = 0;
  for (const std::int64_t most : {2, 1, 3}) {
    if (std::ssize(all.items) <= most || !trial.domain.Fits(*size.schema, most)) continue;
    const Listing with_page = ReadPage(trial, scope, FirstPage(trial, scope, list.widest, most));
    const bool holds_with_page = std::ssize(with_page.items) <= most;
    if (is_alone && !holds_with_page)
      return Withdraw(Ticked(size.name) + " does not count with a page number either");
    const Listing page =
        is_alone ? ReadPage(trial, scope, list.widest.With(size.name, most)) : with_page;
    ++checked;
    Judgement failure = Expect(page.Items(), Match::kSizeAtMost, Constant(most));
    if (!failure.failed()) continue;
    const std::string given = Ticked(size.name + "=" + std::to_string(most));
    failure.Meaning(is_alone ? Ticked(size.name) + " is ignored without " +
                                   Ticked(list.paging.position->name)
                             : given + " gives " + page.Summary());
    if (is_alone) failure.Showing("source", with_page.pages[0], with_page.Summary());
    // Lists that share a habit share its cause.
    return failure.Showing("follow-up", page.pages[0], page.Summary())
        .RootedIn(is_alone ? size.name : list.Kind(),
                  is_alone ? root::kSizeIgnoredAlone : root::kPaging);
  }
  if (checked == 0) throw TooLittle(trial, scope, "the list has too few items to fill a page");
  return Pass(Counted(checked, "size") + " held");
}

extern const Pattern kPattern{"page-size", "pages", Propose, Run, kOnlyReads};

}  // namespace gtest_mr::internal::explore::page_size
