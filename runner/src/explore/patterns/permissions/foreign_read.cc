// Another user, or none, cannot read what is private.
#include <algorithm>

#include "explore/patterns/permissions/secrecy.h"

namespace gtest_mr::internal::explore {
namespace {
namespace foreign_read {

void Propose(Proposals& proposals) {
  for (const Resource* const resource : proposals.Makeable()) {
    if (resource->read == nullptr || !HasUsers(proposals.domain, *resource)) continue;
    for (const char* const who : kStrangers) {
      proposals.On(*resource, who, StrangerInWords(who) + " cannot read a private one",
                   {resource->create, resource->read}, {{"who", who}});
    }
  }
}

// A document that asks for credentials everywhere says little about any one read.
bool SaysWhichNeedCredentials(const Domain& domain) {
  return std::ranges::any_of(domain.document.operations, [](const Operation& operation) {
    return operation.method == "GET" && EndsWithWord(operation.path, "id") &&
           !NeedsCredentials(operation);
  });
}

Judgement Run(Trial& trial) {
  const Resource& resource = trial.resource();
  const Stranger stranger = StrangerOf(trial);
  const InstancePtr instance = Make(trial, resource, SecretOptions(trial, resource));
  const bool can_see = CanSee(trial, instance, stranger.identity);
  const Reply leak = trial.transcript.back();
  if (trial.Bound("allowed") == Json(true))
    return can_see ? Pass(stranger.name + " could read it") : Denied(stranger, leak);
  if (!can_see) return Pass(stranger.name + " got " + std::to_string(leak->status()));
  const bool has_other = trial.settings.http.identities.size() > 1;
  std::string why = WhySecret(trial, instance, stranger);
  if (why.empty() && stranger.identity.empty()) {
    if (NeedsCredentials(*resource.read) && SaysWhichNeedCredentials(trial.domain))
      why = "the document says that it needs credentials";
    if (has_other && !CanSee(trial, instance, trial.other()))
      why = "the service does not let " + trial.other() + " read it";
  }
  Judgement failure = Fail(stranger.name + " can read what " + trial.owner() + " created")
                          .Showing("source", instance->seen.reply)
                          .Showing("follow-up", leak, "the same thing")
                          .RootedIn(resource.Kind() + " is open to reads")
                          .Since(StatusOf(leak), "IsRefused");
  if (!why.empty()) return failure.Saying(why);
  if (stranger.identity.empty() || CanSee(trial, instance, "")) return Excuse(failure, "it is public");
  return Ask(
      failure,
      "Should " + stranger.name + " be able to read " + trial.owner() + "'s " + resource.noun + "?",
      /*holds_if_yes=*/false);
}

}  // namespace foreign_read
}  // namespace

extern const Pattern kForeignRead{"foreign-read", "permissions", foreign_read::Propose,
                                  foreign_read::Run};

}  // namespace gtest_mr::internal::explore
