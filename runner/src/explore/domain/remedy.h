// What a user can do about a relation that was not decided, or an operation that was not called.
#pragma once

#include <string>
#include <string_view>

namespace gtest_mr::internal::explore {

struct RemedyKind {
  std::string_view wording;  // "{}" stands for the subject
};

class Remedy {
 public:
  Remedy() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): most remedies are a kind and no more
  Remedy(const RemedyKind& kind, std::string subject = "")
      : kind_(&kind), subject_(std::move(subject)) {}

  bool operator==(const Remedy&) const = default;
  explicit operator bool() const { return kind_ != nullptr; }

  std::string Text() const {
    std::string text(kind_ == nullptr ? "" : kind_->wording);
    const std::size_t gap = text.find("{}");
    return gap == std::string::npos ? text : text.replace(gap, 2, subject_);
  }
  // The end of a sentence on the cause: "; pass --allow-writes", or nothing.
  std::string Clause() const { return kind_ == nullptr ? "" : "; " + Text(); }

 private:
  const RemedyKind* kind_ = nullptr;
  std::string subject_;
};

namespace remedy {

inline constexpr RemedyKind kAllowWrites{"pass --allow-writes"};
inline constexpr RemedyKind kAllow{"pass --allow {}"};
inline constexpr RemedyKind kNarrowExclusion{"narrow --exclude-{}"};
inline constexpr RemedyKind kWidenInclusion{"widen --include-{}"};
inline constexpr RemedyKind kTestByHand{"test it by hand"};
inline constexpr RemedyKind kExcludeIfItActs{"use --exclude-path if it has an effect"};
inline constexpr RemedyKind kGiveIdentity{"pass --identity"};
inline constexpr RemedyKind kGiveSecondIdentity{"pass a second --identity"};
inline constexpr RemedyKind kGiveThirdIdentity{"pass a third --identity"};
inline constexpr RemedyKind kGiveTwoUsers{"pass the credentials of two users"};
inline constexpr RemedyKind kUseIdentityFlag{"pass the credentials with --identity"};
inline constexpr RemedyKind kUseOtherIdentity{"use an identity that may do this"};
inline constexpr RemedyKind kCheckCredentials{"check the credentials of {}"};
inline constexpr RemedyKind kCheckLogin{"check the login of {}"};
inline constexpr RemedyKind kGiveValue{"give it under `values` in the config"};
inline constexpr RemedyKind kGiveValues{"give some under `values` in the config"};
inline constexpr RemedyKind kGiveDiscount{"give one under `values` in the config"};
inline constexpr RemedyKind kGiveReference{"give the reference under `values` in the config"};
inline constexpr RemedyKind kGiveAcceptedValues{
    "give values that it accepts under `values` in the config"};
inline constexpr RemedyKind kGiveExpendable{
    "name one that may be used up under `values` in the config"};
inline constexpr RemedyKind kGiveFreeValues{
    "explore a service that has fewer of them, or give free values under `values`"};
inline constexpr RemedyKind kObserve{"name the read that shows it under `observe` in the config"};
inline constexpr RemedyKind kIgnore{"list it under `ignore` in the config"};
inline constexpr RemedyKind kWriteSteps{"write a `steps` relation for it"};
inline constexpr RemedyKind kCorrectRelation{"correct the relation"};
inline constexpr RemedyKind kAddRecord{"add one to the service"};
inline constexpr RemedyKind kVaryData{"give the service more varied data"};
inline constexpr RemedyKind kUseLessData{"use a service with less data"};
inline constexpr RemedyKind kStopOtherClients{"run it while no other client writes"};
inline constexpr RemedyKind kMendServerError{"mend the server error"};
inline constexpr RemedyKind kCheckLinks{"check that the service's links work below --url"};
inline constexpr RemedyKind kDescribePaging{"describe its paging parameters in the document"};
inline constexpr RemedyKind kDescribePage{
    "describe that page in the document as a GET, and keep it in scope"};
inline constexpr RemedyKind kLowerRate{"lower --rate-limit"};
inline constexpr RemedyKind kLowerWorkers{"check the service, or lower --workers"};
inline constexpr RemedyKind kRaiseTimeout{"check the service, or raise --timeout"};
inline constexpr RemedyKind kRaiseRounds{"raise --rounds"};
inline constexpr RemedyKind kRunLonger{"run again, for longer"};
inline constexpr RemedyKind kRunAgain{"run it again"};
inline constexpr RemedyKind kExplore{"run gtest-mr explore"};
inline constexpr RemedyKind kExploreOrReject{"explore again, or reject it in a review"};
inline constexpr RemedyKind kAnswer{"answer its question with gtest-mr review"};
inline constexpr RemedyKind kSeeRelations{"see why they are inconclusive"};
inline constexpr RemedyKind kUpgrade{"upgrade gtest-mr"};
inline constexpr RemedyKind kSetAllowWrites{"set MR_ALLOW_WRITES=1"};

}  // namespace remedy

}  // namespace gtest_mr::internal::explore
