// Totals and summaries are the same on every page, and a count is that of the items.
#include <algorithm>
#include <cmath>

#include "explore/analyst/shapes.h"
#include "service/paths.h"
#include "explore/patterns/comparing.h"
#include "explore/patterns/selecting.h"
#include "gtest_mr/json/pointer.h"

namespace gtest_mr::internal::explore {
namespace {
namespace totals {

constexpr std::string_view kCountWords =
    "total count item result element record entry hit size num number x meta pagination paging "
    "info matching match of odata";

bool IsTotal(const std::string& name) {
  return HasWord(name, "total sum summary count stat average avg");
}

bool HasTotal(const Schema* schema, const std::string& name, int depth) {
  const Schema& object = Concrete(schema);
  if (object.Is(Schema::kArray) || depth > 3) return false;
  return (depth > 0 && object.properties.empty() && IsTotal(name)) ||
         std::ranges::any_of(object.properties, [&](const Schema::Property& property) {
           return HasTotal(property.schema, name + " " + property.name, depth + 1);
         });
}

void Propose(Proposals& proposals) {
  for (const List& list : proposals.domain.lists) {
    const openapi::Response* const response = list.operation->SuccessResponse();
    const bool has_header =
        response != nullptr &&
        std::ranges::any_of(response->headers,
                            [](const openapi::Parameter& header) { return IsTotal(header.name); });
    if (has_header || HasTotal(list.envelope, "", 0))
      proposals.On(list, "", "totals do not depend on the page");
  }
}

// By a pointer into the body, or by the name of a header.
using Figures = std::map<std::string, double>;

void AddFigures(const Json& value, const std::string& pointer, Figures& figures) {
  if (value.IsObject()) {
    for (const auto& [name, member] : value.Members())
      AddFigures(member, pointer + PointerStep(name), figures);
  } else if (IsTotal(pointer) && NumberOf(value)) {
    figures[pointer] = *NumberOf(value);
  }
}

Figures FiguresOf(const Record& page) {
  Figures figures;
  AddFigures(page.body, "", figures);
  for (const auto& [name, value] : page.exchange.response.headers) {
    if (HasWord(name, "total")) AddFigures(value, name, figures);
  }
  return figures;
}

class Check {
 public:
  Check(Trial& trial, const ListScope& scope) : trial_(trial), scope_(scope), list_(*scope.list) {}

  Judgement Under(const Json& query, const Listing& all) {
    const Listing walk = list_.paging.size == nullptr ? all : Walk(trial_, scope_, query, 2, 3);
    for (const auto& [name, whole] : FiguresOf(*all.pages[0])) {
      const std::string last = name.substr(name.rfind('/') + 1);
      if (IsIgnored(trial_, last) || IsOfThePage(name)) continue;
      const bool counts_pages = HasWord(last, "page");
      const bool counts_items = !counts_pages &&
                                HasOnlyWords(name, std::string(kCountWords) + " page " +
                                                       Singular(Lowercase(list_.noun))) &&
                                !HasWord(DescriptionOf(name), "sum price amount cost");
      const auto count = static_cast<double>(all.items.size());
      if (counts_items && all.is_whole && whole != count &&
          !HasWord(DescriptionOf(name), "unfiltered estimate estimated approximate before")) {
        return Wrong(name, all.pages[0],
                     " is " + NumberAsJson(whole).Text() + ", but the list has " + all.Summary(),
                     {})
            .Since(
                all.Column(), "SizeIs",
                name.starts_with('/') ? Figure(name, all.pages[0]) : Constant(NumberAsJson(whole)));
      }
      for (const Reply& page : walk.pages) {
        const Figures figures = FiguresOf(*page);
        const double wanted = counts_pages ? std::ceil(count / 2) : whole;
        const bool is_empty = std::ranges::count(walk.items, page, &View::reply) == 0;
        if (is_empty || !figures.contains(name) ||
            (counts_pages && (!all.is_whole || list_.paging.size == nullptr)))
          continue;
        telling_ += page != all.pages[0] || counts_items ? 1U : 0U;
        if (figures.at(name) == wanted) continue;
        return Wrong(name, page,
                     " is " + NumberAsJson(figures.at(name)).Text() + " on a page of 2, not " +
                         NumberAsJson(wanted).Text(),
                     counts_pages ? Constant(NumberAsJson(wanted)) : Figure(name, all.pages[0]))
            .Showing("source", all.pages[0], all.Summary());
      }
    }
    if (telling_ == 0 || all.items.size() < 3)
      return Inconclusive(TooLittle(trial_, scope_, "the list has no total, or fits on one page"));
    return Pass("the totals held");
  }

 private:
  std::string DescriptionOf(const std::string& name) const {
    if (!name.starts_with('/')) return "";
    return Concrete(SchemaAt(list_.envelope, name)).description + " " +
           Concrete(SchemaAt(list_.envelope, WithoutLastSegment(name))).description;
  }

  // A bare `count` may be that of the page.
  bool IsOfThePage(const std::string& name) const {
    const std::string description = DescriptionOf(name);
    if (SaysAny(description,
                "all page|every page|across|whole|not just|not only|regardless|whatever|whichever|"
                "irrespective|independent|not depend|not the page|not the current|not "
                "limited|ignoring paging|ignoring pagination|before paging|before pagination"))
      return false;
    return SaysAny(description, "this page|the page|current page|returned") ||
           (!HasWord(name + " " + description, "total sum summary stat matching all") &&
            CountsPage(name));
  }

  bool CountsPage(const std::string& name) const {
    const Listing page = ReadPage(trial_, scope_, FirstPage(trial_, scope_, Json::Object(), 1));
    const Figures figures = FiguresOf(*page.pages[0]);
    return !figures.contains(name) || figures.at(name) == static_cast<double>(page.items.size());
  }

  static Operand Figure(const std::string& name, const Reply& page) {
    return {Operand::Part::kBody, Json(), {page}, name};
  }

  Judgement Wrong(const std::string& name, const Reply& page, const std::string& what,
                  const Operand& wanted) const {
    const bool is_in_body = name.starts_with('/');
    Judgement failure = Fail(Ticked(name.substr(is_in_body ? 1 : 0)) + what)
                            .Showing("page", page)
                            .RootedIn(list_.Kind() + " " + name);
    return is_in_body ? failure.Since(Figure(name, page), "Eq", wanted) : failure;
  }

  Trial& trial_;
  const ListScope& scope_;
  const List& list_;
  std::size_t telling_ = 0;
};

Judgement Run(Trial& trial) {
  const List& list = trial.list();
  const ListScope scope = StockedScope(trial, list);
  const auto under = [&](const Json& query) {
    return Steadily(trial, scope, query,
                    [&](const Listing& all) { return Check(trial, scope).Under(query, all); });
  };
  Judgement whole = under(Widest(list));
  if (whole.failed()) return whole;
  std::vector<Json> queries = NarrowingQueries(trial, scope, ReadAll(trial, scope, Widest(list)), 1);
  for (const Filter& filter : list.filters) {
    if (filter.kind == Filter::Kind::kSearch && !scope.stock.empty())
      queries.push_back(Widest(list).With(filter.parameter->name, scope.stock[0]->marker));
  }
  if (!Widest(list).empty()) queries.push_back(Json::Object());
  for (const Json& query : queries) {
    if (Judgement narrow = under(query); narrow.failed()) return narrow;
  }
  return whole;
}

}  // namespace totals
}  // namespace

extern const Pattern kTotals{"totals", "pages", totals::Propose, totals::Run, /*writes=*/false};

}  // namespace gtest_mr::internal::explore
