#include "service/next_page.h"

#include <algorithm>

#include "gtest_mr/http/url.h"
#include "gtest_mr/support/text.h"
#include "service/fields.h"
#include "vocabulary/vocabulary.h"

namespace gtest_mr::internal {
namespace {

// A cursor in base64 may have slashes too.
bool IsLink(const std::string& text, bool takes_cursor) {
  return text.find('?') != std::string::npos || Url::Parse(text) ||
         (!takes_cursor && text.find('/') != std::string::npos);
}

void NoteHints(const Json& value, const std::string& name, NextPage& next) {
  if (value == Json(true) && HasWord(name, term::kMoreOrNext)) next.hints_at_more = true;
  if (value.IsUint() && HasWord(name, term::kTotalOrCount) &&
      !HasWord(name, term::kPage + term::kNextOrContinuation))
    next.total = std::max(next.total, value.AsUint());
}

void FindNext(const Json& value, const std::string& name, int depth, bool takes_cursor,
              NextPage& next) {
  if (value.IsObject() && depth > 0) {
    for (const auto& [key, member] : value.Members())
      FindNext(member, Joined({name, key}, " "), depth - 1, takes_cursor, next);
    return;
  }
  NoteHints(value, name, next);
  if (value.IsArray() && EndsWithWord(name, term::kLink)) {
    for (const Json& link : value) {
      if (ValueOf(link, "rel") != Json("next") && ValueOf(link, "relation") != Json("next"))
        continue;
      FindNext(ValueOf(link, link.Has("href") ? "href" : "url"), "next link", depth, takes_cursor,
               next);
    }
  }
  if (value.IsBool() && (HasWord(name, term::kMore) || SaysAny(name, term::kHasNext)) &&
      !HasWord(name, term::kEarlierPages))
    next.says_more = value.AsBool();
  if (value.IsBool() && HasOnlyWords(name, term::kLastPageFlags) && HasWord(name, term::kLast))
    next.says_more = !value.AsBool();
  const bool is_next = HasWord(name, term::kNextMembers) || SaysAny(name, term::kEndCursor) ||
                       (EndsWithWord(name, term::kCursor) &&
                        !HasWord(name, term::kEarlierCursors) && next.token.IsNull());
  if (!is_next || value.IsBool() || value.IsArray() || IsBlank(value)) return;
  const bool is_named = HasWord(name, term::kNext) && HasOnlyWords(name, term::kNextPageWords);
  next.is_named = next.is_named || is_named;
  const std::string text = value.Text();
  const bool is_link = is_named ? IsLink(text, takes_cursor && !HasWord(name, term::kLinkMembers))
                                : text.find('?') != std::string::npos;
  const bool is_onward = HasWord(name, term::kNextOrContinuation);
  // A header has its flags as text, and an `after` may only echo the request.
  if (is_link) {
    next.link = text;
  } else if (text != "true" && text != "false" && (is_onward || next.onward_token.empty())) {
    next.token = value;
    if (is_onward) next.onward_token = text;
  }
}

}  // namespace

NextPage NextOf(const Json& body, const Headers& headers, bool takes_cursor, int depth) {
  NextPage next;
  FindNext(body, "", depth, takes_cursor, next);
  for (const auto& [name, value] : headers) {
    if (EqualsIgnoringCase(name, "Retry-After")) continue;
    if (!EqualsIgnoringCase(name, "Link")) {
      FindNext(value, name, depth, takes_cursor, next);
      continue;
    }
    for (const std::string_view link : SplitAtEach(value, '<')) {
      const std::size_t end = link.find('>');
      if (end == std::string_view::npos || !HasWord(link.substr(end), term::kNext)) continue;
      next.link = link.substr(0, end);
      next.is_named = true;
    }
  }
  return next;
}

}  // namespace gtest_mr::internal
