// How a list is paged.
#include <algorithm>

#include "explore/analyst/passes.h"
#include "explore/analyst/prose.h"
#include "service/words.h"

namespace gtest_mr::internal::explore {
namespace {

// "pagination.page_size" and "page[size]" both give "pagesize".
std::string PagingName(const Knob& knob) {
  return Joined(WordsBut(knob.name, "pagination paging pageable"), "");
}

const Knob* FindKnob(const List& list, std::string_view names, bool is_number) {
  for (const Knob& knob : list.knobs) {
    const bool fits =
        is_number ? knob.schema->Allows(Schema::kInteger) : !knob.IsTime() && !knob.IsFlag();
    if (fits && IsAmong(PagingName(knob), names)) return &knob;
  }
  return nullptr;
}

std::optional<std::int64_t> FirstPageOf(const Knob& page) {
  if (SaysAny(page.description, "0 based|zero based|0 indexed|zero indexed|from 0|at 0")) return 0;
  if (SaysAny(page.description, "1 based|one based|1 indexed|from 1|at 1")) return 1;
  if (page.default_value && (*page.default_value == 0 || *page.default_value == 1)) {
    return page.default_value->AsInt();
  }
  if (page.schema->minimum && page.schema->minimum->value == 1) return 1;
  return std::nullopt;
}

// A minimum of 1 does not decide it: such an offset may count from 0, and be left out at first.
std::optional<std::int64_t> FirstOffsetOf(const Knob& offset, const Operation& operation) {
  std::string prose = offset.description;
  for (const std::string& sentence : SentencesOf(ProseOf(operation))) {
    if (Mentions(sentence, offset.name)) prose += "\n\n" + sentence;
  }
  if (const std::optional<std::int64_t> said = FirstIndexIn(prose)) return said;
  if (offset.default_value && (*offset.default_value == 0 || *offset.default_value == 1))
    return offset.default_value->AsInt();
  const std::optional<Schema::Bound>& least = offset.schema->minimum;
  if (least && (least->value != 0 || least->exclusive)) return std::nullopt;
  // An index may allow 0, and take it as 1.
  const bool counts_skipped = HasWord(offset.name + " " + offset.description, "skip skipped") ||
                              (least && HasWord(offset.name, "offset"));
  return counts_skipped ? std::optional<std::int64_t>(0) : std::nullopt;
}

}  // namespace

void FindPaging(List& list) {
  using Kind = Paging::Kind;
  Paging& paging = list.paging;
  paging.size = FindKnob(list,
                         "limit per perpage pagesize pagelimit maxresults itemsperpage maxitems "
                         "pagelen maxpagesize resultsperpage",
                         true);
  if (paging.size == nullptr) paging.size = FindKnob(list, "size count top take max rows", true);
  if (paging.size != nullptr) {
    const std::optional<Schema::Bound>& most = paging.size->schema->maximum;
    paging.most_size = most && most->value.IsInt() ? most->value.AsInt() - (most->exclusive ? 1 : 0)
                                                   : MaximumIn(paging.size->description);
  }
  const auto find = [&](Kind kind, std::string_view names, bool is_number) {
    if (paging.position != nullptr) return;
    paging.position = FindKnob(list, names, is_number);
    if (paging.position != nullptr) paging.kind = kind;
  };
  find(Kind::kNumber, "page pagenumber pageno pagenum pageindex currentpage", true);
  find(Kind::kOffset, "offset skip pageoffset startindex", true);
  find(
      Kind::kCursor,
      "cursor skiptoken pagecursor pagetoken nextpagetoken nexttoken nextcursor token continuation "
      "continuationtoken marker next page",
      false);
  find(Kind::kAfterId, "after pageafter startingafter startafter afterid sinceid", false);
  if (paging.size != nullptr) find(Kind::kOffset, "start startat first from", true);
  if (paging.kind == Kind::kNumber) paging.first_page = FirstPageOf(*paging.position);
  if (paging.kind == Kind::kOffset)
    paging.first_page = FirstOffsetOf(*paging.position, *list.operation);

  const openapi::Response* const response = list.operation->SuccessResponse();
  paging.has_links = response != nullptr &&
                     std::ranges::any_of(response->headers, [](const openapi::Parameter& header) {
                       return HasWord(header.name, "link");
                     });
  if (list.envelope != nullptr && paging.kind != Kind::kCursor && paging.kind != Kind::kAfterId) {
    for (const Schema::Property& property : list.envelope->properties) {
      const bool is_link = HasOnlyWords(property.name, "next link url href") &&
                           !property.schema->Is(Schema::kNumber);
      paging.has_links = paging.has_links || is_link;
    }
  }
}

}  // namespace gtest_mr::internal::explore
