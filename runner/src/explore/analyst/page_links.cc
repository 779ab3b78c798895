#include "explore/analyst/page_links.h"

#include <algorithm>

#include "gtest_mr/support/text.h"
#include "service/paths.h"
#include "vocabulary/vocabulary.h"

namespace gtest_mr::internal::explore {

bool NamesOnlyPage(std::string_view path, std::string_view list_template) {
  const Segments own = SegmentsOf(list_template);
  const Terms known =
      term::kPagePlaces + term::kOtherPageWords + Joined(WordsOf(list_template), " ");
  const auto has_digit = [](const std::string& word) {
    return !std::ranges::all_of(word, IsLetter);
  };
  const Segments segments = SegmentsOf(path);
  bool is_on_list = true;
  for (std::size_t at = 0; at < segments.size(); ++at) {
    is_on_list = is_on_list && at < own.size() && FitsTemplate(segments[at], own[at]);
    const bool is_place = at > 0 && HasOnlyWords(segments[at - 1], term::kPagePlaces);
    if (!is_on_list && !is_place && !std::ranges::all_of(WordsBut(segments[at], known), has_digit))
      return false;
  }
  return true;
}

}  // namespace gtest_mr::internal::explore
