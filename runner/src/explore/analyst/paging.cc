// How a list is paged.
#include "explore/analyst/passes.h"

namespace gtest_mr::internal::explore {
namespace {

const ListParameter* FindListParameter(const List& list, Term names, bool is_number) {
  return FindIf(list.parameters, [&](const ListParameter& parameter) {
    const bool fits = is_number ? parameter.schema->Allows(Schema::kInteger)
                                : !parameter.IsTime() && !parameter.IsFlag();
    // "pagination.page_size" and "page[size]" both give "pagesize".
    const auto is_among = [&](const std::string& name) {
      return IsAmong(Joined(WordsBut(name, term::kPagingPrefixes), ""), names);
    };
    return fits &&
           (is_among(parameter.name) || (!parameter.in_body && is_among(parameter.OwnName())));
  });
}

std::optional<std::int64_t> FirstPageOf(const ListParameter& page) {
  if (SaysAny(page.description, term::kCountsFromZero)) return 0;
  if (SaysAny(page.description, term::kCountsFromOne)) return 1;
  if (page.default_value == Json(0) || page.default_value == Json(1))
    return page.default_value->AsInt();
  if (page.schema->minimum && page.schema->minimum->value == 1) return 1;
  return std::nullopt;
}

// A minimum of 1 does not decide it: such an offset may count from 0, and be left out at first.
std::optional<std::int64_t> FirstOffsetOf(const ListParameter& offset, const Operation& operation) {
  std::string prose = offset.description;
  for (const std::string& sentence : SentencesOf(ProseOf(operation))) {
    if (Mentions(sentence, offset.name)) prose += "\n\n" + sentence;
  }
  if (const std::optional<std::int64_t> said = FirstIndexIn(prose)) return said;
  if (offset.default_value == Json(0) || offset.default_value == Json(1))
    return offset.default_value->AsInt();
  const std::optional<Schema::Bound>& least = offset.schema->minimum;
  if (least && (least->value != 0 || least->exclusive)) return std::nullopt;
  // An index may allow 0, and take it as 1.
  const bool counts_skipped = HasWord(offset.name + " " + offset.description, term::kSkipping) ||
                              (least && HasWord(offset.name, term::kOffset));
  return counts_skipped ? std::optional<std::int64_t>(0) : std::nullopt;
}

std::optional<std::int64_t> MostSizeOf(const ListParameter& size) {
  const std::optional<Schema::Bound>& most = size.schema->maximum;
  return most && most->value.IsInt() ? most->value.AsInt() - (most->exclusive ? 1 : 0)
                                     : MaximumIn(size.description);
}

// Whether it is an offset or a key, it is right to send it back.
bool GivesNextNumber(const List& list) {
  return list.envelope != nullptr &&
         std::ranges::any_of(list.envelope->properties, [](const Schema::Property& member) {
           return IsAmong(member.name, term::kNext) && Concrete(member.schema).Is(Schema::kNumber);
         });
}

}  // namespace

bool HasHeader(const Operation& operation, Term words) {
  const openapi::Response* const response = operation.SuccessResponse();
  const auto has_word = [&](const openapi::Parameter& each) { return HasWord(each.name, words); };
  return response != nullptr && std::ranges::any_of(response->headers, has_word);
}

void FindPaging(List& list) {
  using Kind = Paging::Kind;
  Paging& paging = list.paging;
  paging.size = FindListParameter(list, term::kPageSizeParameters, true);
  if (paging.size == nullptr)
    paging.size = FindListParameter(list, term::kVagueSizeParameters, true);
  if (paging.size != nullptr) paging.most_size = MostSizeOf(*paging.size);
  const auto find = [&](Kind kind, Term names, bool is_number) {
    if (paging.position != nullptr) return;
    paging.position = FindListParameter(list, names, is_number);
    if (paging.position != nullptr) paging.kind = kind;
  };
  // A connection may take an offset too, but its clients go by the cursor.
  const bool is_graph = list.operation->graph.has_value();
  if (is_graph && list.envelope != nullptr && SchemaAt(list.envelope, "/pageInfo/endCursor"))
    find(Kind::kCursor, Term{"after"}, false);
  find(Kind::kNumber, term::kPageNumberParameters, true);
  find(Kind::kOffset, term::kOffsetParameters, true);
  find(Kind::kCursor, term::kCursorParameters, false);
  find(Kind::kAfterId, term::kAfterIdParameters, false);
  if (paging.kind == Kind::kAfterId && HasWord(paging.position->description, term::kCursor))
    paging.kind = Kind::kCursor;
  // As in Relay's `first` and `after`.
  if (paging.size == nullptr && (paging.kind == Kind::kCursor || is_graph)) {
    paging.size = FindListParameter(list, term::kFirst, true);
    if (paging.size != nullptr) paging.most_size = MostSizeOf(*paging.size);
  }
  if (paging.size != nullptr && paging.position == nullptr) {
    find(Kind::kOffset, term::kVagueOffsetParameters, true);
    paging.is_position_vague = paging.position != nullptr;
    if (paging.is_position_vague && GivesNextNumber(list)) paging.kind = Kind::kCursor;
  }
  if (paging.kind == Kind::kNumber) paging.first_page = FirstPageOf(*paging.position);
  if (paging.kind == Kind::kOffset)
    paging.first_page = FirstOffsetOf(*paging.position, *list.operation);

  paging.has_links = HasHeader(*list.operation, term::kLink);
  if (list.envelope == nullptr || paging.kind == Kind::kCursor || paging.kind == Kind::kAfterId)
    return;
  for (const Schema::Property& member : list.envelope->properties)
    paging.has_links |=
        HasOnlyWords(member.name, term::kNextLinkMembers) && !member.schema->Is(Schema::kNumber);
}

}  // namespace gtest_mr::internal::explore
