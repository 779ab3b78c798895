#include "explore/patterns/permissions/secrecy.h"

#include <algorithm>

#include "explore/instances/recipes.h"
#include "explore/instances/users.h"
#include "gtest_mr/http/secret_names.h"

namespace gtest_mr::internal::explore {

namespace {

bool HasCounterpart(Trial& trial) {
  for (const Resource* each = &trial.resource(); each != nullptr; each = each->parent) {
    if (trial.executor.Allows(each->create) && RecipeFor(trial, *each)->has_counterpart)
      return true;
  }
  return false;
}

Json OpenValues(const Resource& resource, const Json& secret) {
  Json open = Json::Object();
  for (const auto& [name, value] : secret.Members()) {
    if (value.IsBool()) open[name] = !value.AsBool();
    for (const Json& other : resource.body.Find(name)->values) {
      if (HasWord(other.Text(), "public")) open[name] = other;
    }
  }
  return open;
}

std::string ThirdIdentity(const Trial& trial) {
  const std::vector<Identity>& identities = trial.settings.http.identities;
  if (identities.size() > 2) return identities[2].name;
  throw Undecided{Cause::kEnvironment, "both users are parties to it, so neither is a stranger",
                  "pass a third --identity"};
}

}  // namespace

Stranger StrangerOf(Trial& trial) {
  trial.executor.Require(*trial.resource().create);
  if (trial.BoundText("who") == "other") {
    const std::string identity = HasCounterpart(trial) ? ThirdIdentity(trial) : trial.other();
    RequireAccepted(trial, identity);
    return {identity, identity};
  }
  const Headers& headers = trial.settings.http.headers;
  if (trial.owner().empty() ||
      std::any_of(headers.begin(), headers.end(),
                  [](const Header& header) { return IsSecretName(header.name); })) {
    throw Undecided{Cause::kEnvironment, "it needs one call with credentials and one without",
                    "pass the credentials with --identity"};
  }
  return {"", StrangerInWords("nobody")};
}

std::string StrangerInWords(std::string_view who) {
  return who == "other" ? "another user" : "a caller with no credentials";
}

CreateOptions SecretOptions(Trial& trial, const Resource& resource) {
  CreateOptions options;
  for (const auto& [name, value] : trial.domain.privacy.at(&resource).secret_when.Members()) {
    if (resource.body.Find(name) != nullptr) options.with[name] = value;
  }
  if (resource.parent != nullptr && resource.parent->create != nullptr) {
    CreateOptions above = SecretOptions(trial, *resource.parent);
    // An open parent is the harder case, where the document says that it makes no difference.
    if (SaysAny(trial.domain.privacy.at(&resource).secret_quote,
                "even if|even when|even though|regardless"))
      above.with = OpenValues(*resource.parent, above.with);
    options.parent = NewParentFor(trial, resource, above);
  }
  return options;
}

bool CanSee(Trial& trial, const InstancePtr& instance, const std::string& identity) {
  const View view = Read(trial, instance, identity);
  if (view.reply->status() >= 500) throw Refusal(*view.reply);
  if (!view) return false;
  if (!instance->marker.empty()) return HasText((*view).Dump(), instance->marker);
  // A parent that the config names has only an address.
  return !instance->seen || IsSameInstance(*instance->seen, *view, instance->resource->noun);
}

std::string WhySecret(Trial& trial, const InstancePtr& instance, const Stranger& stranger) {
  const Privacy& privacy = trial.domain.privacy.at(instance->resource);
  const bool applies =
      std::ranges::all_of(privacy.secret_when.Members(), [&](const Json::Member& condition) {
        return ValueOf(*instance->seen, condition.key) == condition.value;
      });
  if (applies && !privacy.secret_quote.empty())
    return "the document says: " + BriefText(privacy.secret_quote);
  for (InstancePtr above = instance->parent; above != nullptr && above->is_own; above = above->parent) {
    if (above->resource->read == nullptr || CanSee(trial, above, stranger.identity)) continue;
    return "the service hides its " + Singular(above->resource->noun) + " from " + stranger.name;
  }
  return "";
}

Judgement Denied(const Stranger& stranger, const Reply& denial) {
  return Fail(stranger.name + " is denied what a review allowed")
      .Showing("follow-up", denial)
      .Since(StatusOf(denial), "IsSuccess");
}

bool NeedsCredentials(const Operation& operation) {
  return !operation.security.empty() &&
         std::ranges::none_of(operation.security, &openapi::SecurityRequirement::empty);
}

std::string Reservation(const Domain& domain, const Resource& resource,
                        const Operation& operation) {
  const std::map<const Operation*, std::string>& reserved = domain.privacy.at(&resource).reserved;
  const auto found = reserved.find(&operation);
  return found == reserved.end() || found->second.empty()
             ? ""
             : "the document says: " + BriefText(found->second);
}

bool HasUsers(const Domain& domain, const Resource& resource) {
  return !domain.document.security_schemes.empty() || !resource.owner_field.empty() ||
         resource.create->ResponseFor(401) != resource.create->ResponseFor(499);
}

const Resource* GuardedHolder(const Domain& domain, const Membership& membership) {
  const Resource* const holder = membership.list->holder;
  if (holder == nullptr || holder->create == nullptr || holder->read == nullptr) return nullptr;
  return !membership.is_of_caller && HasUsers(domain, *holder) ? holder : nullptr;
}

std::string WhyReserved(Trial& trial, const InstancePtr& instance, const Operation& operation,
                        const Stranger& stranger) {
  if (std::string why = Reservation(trial.domain, *instance->resource, operation); !why.empty())
    return why;
  if (stranger.identity.empty() && NeedsCredentials(operation))
    return "the document says that it needs credentials";
  if (std::string why = WhySecret(trial, instance, stranger); !why.empty()) return why;
  return CanSee(trial, instance, stranger.identity)
             ? ""
             : "the service does not let " + stranger.name + " read it";
}

}  // namespace gtest_mr::internal::explore
