// What a user can do about a relation that was not decided, or an operation that was not called.
#pragma once

#include <string>
#include <string_view>

namespace gtest_mr::internal::explore {

struct RemedyKind {
  std::string_view wording;   // "{}" stands for the subject
  std::string_view config{};  // the line of the config file that does it; "..." is for the user
  bool lifts_all = false;     // one act lifts every obstacle that has it, however each is worded
  // What to state in the domain file, under the resource; "{}" stands for a field.
  std::string_view fact{};
};

class Remedy {
 public:
  Remedy() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): most remedies are a kind and no more
  Remedy(const RemedyKind& kind, std::string subject = "")
      : kind_(&kind), subject_(std::move(subject)) {}

  bool operator==(const Remedy& other) const {
    return kind_ == other.kind_ && subject_ == other.subject_;
  }
  explicit operator bool() const { return kind_ != nullptr; }

  std::string Text() const { return kind_ == nullptr ? "" : Filled(kind_->wording, subject_); }
  // Such as `allow: [admin]`; empty if no setting helps, or its subject is not known.
  std::string ConfigLine() const {
    if (kind_ == nullptr ||
        (subject_.empty() && kind_->config.find("{}") != std::string_view::npos))
      return "";
    std::string subject;
    for (const char byte : subject_) {
      if (byte == '"' || byte == '\\') subject += '\\';
      subject += byte;
    }
    return Filled(kind_->config, subject);
  }
  // These name what it is about: a resource that could not be made, or else the resource that the
  // relation makes and the list that it reads, each of which may be empty. The first name stands.
  void ForMaking(const std::string& resource) {
    is_for_making_ = is_for_making_ || resource_.empty();
    For(resource, "");
  }
  void For(const std::string& resource, const std::string& list) {
    if (resource_.empty()) resource_ = resource;
    list_ = list;
  }
  bool is_for_making() const { return is_for_making_; }
  // Such as `stated: {resources: {pulls: {id: /...}}}`; empty if the domain file cannot help.
  std::string DomainLine() const;
  bool LiftsAll() const { return kind_ != nullptr && kind_->lifts_all; }
  // The end of a sentence on the cause: "; pass --allow-writes", or nothing.
  std::string Clause() const { return kind_ == nullptr ? "" : "; " + Text(); }

 private:
  static std::string Filled(std::string_view form, const std::string& subject) {
    std::string text(form);
    const std::size_t gap = text.find("{}");
    return gap == std::string::npos ? text : text.replace(gap, 2, subject);
  }

  const RemedyKind* kind_ = nullptr;
  std::string subject_;
  std::string resource_;
  std::string list_;  // the name of its operation
  bool is_for_making_ = false;
};

namespace remedy {

inline constexpr std::string_view kSetupFact = "setup: [{call: ..., as: made}], body: {{}: ...}";

constexpr RemedyKind Stating(std::string_view wording, std::string_view fact) {
  return {wording, {}, /*lifts_all=*/false, fact};
}
// Its subject is a key of `values`: "POST /zones name", or "name".
constexpr RemedyKind UnderValues(std::string_view wording, std::string_view fact = {}) {
  return {wording, R"(values: {"{}": ...})", /*lifts_all=*/false, fact};
}
constexpr RemedyKind LiftingAll(std::string_view wording, std::string_view config = {}) {
  return {wording, config, /*lifts_all=*/true};
}

inline constexpr RemedyKind kAllowWrites = LiftingAll("pass --allow-writes", "allow_writes: true");
inline constexpr RemedyKind kAllow = LiftingAll("pass --allow {}", "allow: [{}]");
inline constexpr RemedyKind kNarrowExclusion =
    LiftingAll("narrow --exclude-{}", "exclude-{}: [...]");
inline constexpr RemedyKind kWidenInclusion = LiftingAll("widen --include-{}", "include-{}: [...]");
inline constexpr RemedyKind kTestByHand{"test it by hand"};
inline constexpr RemedyKind kExcludeIfItActs{"use --exclude-path if it has an effect"};
inline constexpr RemedyKind kGiveIdentity =
    LiftingAll("pass --identity", R"(identities: {first: "Authorization: Bearer ..."})");
inline constexpr RemedyKind kGiveSecondIdentity =
    LiftingAll("pass a second --identity", R"(identities: {second: "Authorization: Bearer ..."})");
inline constexpr RemedyKind kGiveThirdIdentity =
    LiftingAll("pass a third --identity", R"(identities: {third: "Authorization: Bearer ..."})");
inline constexpr RemedyKind kGiveTwoUsers{"pass the credentials of two users"};
inline constexpr RemedyKind kUseIdentityFlag{"pass the credentials with --identity"};
inline constexpr RemedyKind kUseOtherIdentity{"use an identity that may do this"};
inline constexpr RemedyKind kCheckCredentials{"check the credentials of {}"};
inline constexpr RemedyKind kCheckLogin{"check the login of {}"};
inline constexpr RemedyKind kGiveValue =
    UnderValues("give it under `values` in the config", "parameters: {{}: ...}");
inline constexpr RemedyKind kGiveValues =
    UnderValues("give some under `values` in the config", "fields: {{}: {values: [...]}}");
inline constexpr RemedyKind kGiveDiscount =
    UnderValues("give one under `values` in the config", "fields: {{}: {values: [...]}}");
inline constexpr RemedyKind kGiveReference =
    UnderValues("give the reference under `values` in the config", "fields: {{}: {refers: ...}}");
inline constexpr RemedyKind kGiveAcceptedValues =
    UnderValues("give values that it accepts under `values` in the config", kSetupFact);
inline constexpr RemedyKind kGiveValuesToUpdate =
    UnderValues(kGiveAcceptedValues.wording, "fields: {{}: {values: [...]}}");
inline constexpr RemedyKind kGiveExpendable =
    UnderValues("name a record that the run may change, under `values` in the config");
inline constexpr RemedyKind kGiveFreeValues =
    UnderValues("explore a service that has fewer of them, or give free values under `values`",
                "fields: {{}: {values: [...]}}");
inline constexpr RemedyKind kObserve{"name the read that shows it under `observe` in the config",
                                     R"(observe: [{after: "{}", call: ...}])",
                                     /*lifts_all=*/false, "read: ..., id: /..., list: ..."};
inline constexpr RemedyKind kIgnore{"list it under `ignore` in the config", R"(ignore: ["{}"])"};
inline constexpr RemedyKind kWriteSteps{"write a `steps` relation for it"};
inline constexpr RemedyKind kCorrectRelation{"correct the relation"};
inline constexpr RemedyKind kCorrectSetup = Stating("correct it in the domain file", kSetupFact);
inline constexpr RemedyKind kAddRecord = Stating("add one to the service", "create: ...");
inline constexpr RemedyKind kVaryData =
    Stating("give the service more varied data", "fields: {{}: {values: [...]}}");
inline constexpr RemedyKind kUseLessData{"use a service with less data"};
inline constexpr RemedyKind kStopOtherClients{"run it while no other client writes"};
inline constexpr RemedyKind kMendServerError{"fix the server error"};
inline constexpr RemedyKind kCheckLinks{"check that the service's links work below --url"};
inline constexpr RemedyKind kDescribePaging{"describe its paging parameters in the document"};
inline constexpr RemedyKind kDescribePage{
    "describe that page in the document as a GET, and keep it in scope"};
inline constexpr RemedyKind kLowerRate{"lower --rate-limit", "rate_limit: ..."};
inline constexpr RemedyKind kLowerWorkers{"check the service, or lower --workers", "workers: 1"};
inline constexpr RemedyKind kRaiseTimeout{"check the service, or raise --timeout", "timeout: ..."};
inline constexpr RemedyKind kRaiseSettle{"correct the relation, or raise --settle", "settle: ..."};
inline constexpr RemedyKind kRaiseRounds = LiftingAll("raise --rounds", "rounds: ...");
inline constexpr RemedyKind kRunLonger = LiftingAll("run again, for longer", "max_time: ...");
inline constexpr RemedyKind kRunAgain{"run it again"};
inline constexpr RemedyKind kExplore{"run gtest-mr explore"};
inline constexpr RemedyKind kExploreOrReject{"explore again, or reject it in a review"};
inline constexpr RemedyKind kAnswer = LiftingAll("answer its question with gtest-mr review");
inline constexpr RemedyKind kReviewDomain =
    LiftingAll("check it, and accept it with gtest-mr review --accept domain");
inline constexpr RemedyKind kSeeRelations{"see why they are inconclusive"};
inline constexpr RemedyKind kUpgrade{"upgrade gtest-mr"};
inline constexpr RemedyKind kSetAllowWrites{"set MR_ALLOW_WRITES=1"};

}  // namespace remedy

}  // namespace gtest_mr::internal::explore
