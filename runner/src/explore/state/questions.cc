#include "explore/state/questions.h"

namespace gtest_mr::internal::explore {
namespace {

// A subject such as "repos.issues" is called by one of its segments, most often the last.
Question FormOf(const std::string& text, const std::string& subject) {
  const std::vector<std::string_view> segments = SplitAtEach(subject, '.');
  for (std::size_t index = segments.size(); index-- > 0;) {
    const std::string noun(segments[index]);
    const std::size_t at = std::min(text.find(" " + noun + " "), text.find(" " + noun + "?"));
    if (at != std::string::npos)
      return {text.substr(0, at + 1), text.substr(at + 1 + noun.size()), noun};
  }
  return {text, "", ""};
}

}  // namespace

std::string Question::Text() const {
  if (noun.empty() || resources.size() == 1) return before + noun + after;
  return before + Joined(Words(resources.begin(), resources.end() - 1), ", ") + " and " +
         resources.back() + after;
}

void AddQuestion(std::vector<Question>& questions, const std::string& text,
                 const Hypothesis& hypothesis) {
  const Question form = FormOf(text, hypothesis.subject);
  auto same = std::ranges::find_if(questions, [&](const Question& other) {
    return other.before == form.before && other.after == form.after;
  });
  if (same == questions.end()) same = questions.insert(same, form);
  AddOnce(same->resources, hypothesis.subject);
  same->relations.push_back(hypothesis.id);
}

}  // namespace gtest_mr::internal::explore
