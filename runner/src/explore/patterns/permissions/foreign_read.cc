// Another user, or none, cannot read what is private.
#include "explore/patterns/permissions/secrecy.h"

namespace gtest_mr::internal::explore::foreign_read {

void Propose(Proposals& proposals) {
  for (const Resource* const resource : proposals.Makeable()) {
    if (resource->read == nullptr || !resource->Is(trait::kHasUsers)) continue;
    for (const char* const who : kStrangers) {
      proposals.On(*resource, who, StrangerInWords(who) + " cannot read a private record",
                   {resource->create, resource->read}, {{"who", who}});
    }
  }
}

// Frameworks document credentials as needed even where they are optional.
bool SaysItIsPublic(const Domain& domain, const Json& record) {
  const Json fields = Flattened(record);
  return std::ranges::any_of(fields.Members(), [&](const Json::Member& member) {
    return member.value == Json(true) && domain.NameIs(member.key, trait::kPublic);
  });
}

Judgement Run(Trial& trial) {
  const Resource& resource = trial.resource();
  const Stranger stranger = StrangerOf(trial);
  const InstancePtr instance = Make(trial, resource, SecretOptions(trial, resource));
  Judgement failure = ExpectHidden(trial, instance, stranger.identity);
  const Reply leak = trial.transcript.back();
  if (trial.Bound("allowed") == Json(true))
    return ExpectAllowed(stranger, failure.failed(), leak, "read it");
  if (!failure.failed()) return Pass(stranger.name + " got " + leak->StatusText());
  const bool has_other = trial.settings.Users().size() > 1;
  std::string why = WhySecret(trial, instance, stranger);
  if (why.empty() && stranger.identity.empty()) {
    if (resource.read->Is(trait::kNeedsCredentials) && trial.domain.Is(trait::kMarksOpenReads) &&
        !SaysItIsPublic(trial.domain, *instance->seen))
      why = "the document says that it needs credentials";
    if (has_other && !CanSee(trial, instance, trial.other()))
      why = "the service does not let " + trial.other() + " read it";
  }
  failure.Meaning(stranger.name + " can read what " + trial.owner() + " created")
      .Showing("source", instance->seen.reply)
      .Showing("follow-up", leak, "the same record")
      .RootedIn(resource.Kind(), root::kOpenToReads);
  if (!why.empty()) return failure.Saying(why);
  if (stranger.identity.empty() || CanSee(trial, instance, ""))
    return Excuse(failure, "it is public");
  return AskIfAllowed(failure, "Should " + stranger.name + " be able to read " + trial.owner() +
                                   "'s " + resource.noun + "?");
}

std::string IfAllowed(const Json& bindings) {
  return StrangerInWords(ValueOf(bindings, "who").Text()) + " can read one";
}

extern const Pattern kPattern{"foreign-read", "permissions", Propose, Run, kWrites, "", IfAllowed};

}  // namespace gtest_mr::internal::explore::foreign_read
