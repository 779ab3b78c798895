#include "explore/loop/obstacles.h"

namespace gtest_mr::internal::explore {
namespace {

constexpr std::size_t kMarkerLetters = 12;
constexpr std::size_t kLengthOfAnId = 12;
constexpr std::string_view kCutMark = "... (";  // of Shortened

// "42", "-1.5", "3fa85f64-5717" or "ord_8f3k2", but not "address2".
bool IsIdOrNumber(std::string_view word) {
  const auto digits = std::ranges::count_if(word, IsDigit);
  if (digits != 1) return digits > 1;
  const std::size_t at = word.find_first_of("0123456789");
  return at == 0 || !IsLetter(word[at - 1]) || at + 1 < word.size() || word.size() >= kLengthOfAnId;
}

std::string WithoutMarkers(std::string word) {
  for (std::size_t at = 0; at + kMarkerLetters <= word.size(); ++at) {
    const std::string part = word.substr(at, kMarkerLetters);
    if (Lowercase(part).starts_with("mr") && std::ranges::all_of(part, IsLetter))
      word.replace(at, kMarkerLetters, "#");
  }
  return word;
}

// With "#" for what changes from one try to the next. If the text was cut, so is its outline,
// before its last word, and it then ends with kCutMark.
std::string OutlineOfReason(std::string_view text) {
  const std::size_t cut =
      text.find(" cut)") == std::string::npos ? text.size() : text.find(kCutMark);
  const bool was_cut = cut < text.size();
  std::string outline;
  std::string word;
  for (const char byte : std::string(text.substr(0, cut)) + (was_cut ? "" : " ")) {
    const bool is_point = byte == '.' && !word.empty() && IsDigit(word.back());
    if (IsLetterOrDigit(byte) || byte == '-' || byte == '_' || is_point) {
      word += byte;
    } else {
      outline += (IsIdOrNumber(word) ? "#" : WithoutMarkers(word)) + byte;
      word.clear();
    }
  }
  return was_cut ? outline.append(kCutMark) : outline;
}

// A longer id moves the place at which a reply is cut.
bool AreAlike(std::string_view one, std::string_view other) {
  if (one.size() > other.size()) std::swap(one, other);
  return one == other || (one.ends_with(kCutMark) &&
                          other.starts_with(one.substr(0, one.size() - kCutMark.size())));
}

}  // namespace

void Gaps::Add(const std::string& why, const Remedy& remedy, const std::string& name) {
  const std::string outline = OutlineOfReason(why);
  std::size_t at = 0;
  while (at < gaps_.size() && (gaps_[at].remedy != remedy || !AreAlike(outlines_[at], outline)))
    ++at;
  if (at == gaps_.size()) {
    gaps_.push_back({why, remedy, {}});
    outlines_.push_back(outline);
  }
  gaps_[at].names.push_back(name);
}

std::vector<Gap> Gaps::LargestFirst() const {
  std::vector<Gap> gaps = gaps_;
  std::ranges::stable_sort(gaps, std::greater(), [](const Gap& gap) { return gap.names.size(); });
  return gaps;
}

std::vector<Gap> ObstaclesIn(const std::vector<Result>& results) {
  Gaps gaps;
  std::map<std::string, std::string> first_reasons;  // by remedy
  for (const Result& result : results) {
    const Judgement& judgement = result.judgement;
    if (judgement.verdict != Verdict::kInconclusive) continue;
    const Remedy& remedy = judgement.remedy;
    gaps.Add(remedy.LiftsAll()
                 ? first_reasons.emplace(remedy.Text(), judgement.message).first->second
                 : judgement.message,
             remedy, result.hypothesis.id);
  }
  return gaps.LargestFirst();
}

}  // namespace gtest_mr::internal::explore
