#include "explore/instances/users.h"

#include "explore/crafter/calls.h"
#include "explore/instances/knowledge.h"
#include "explore/instances/making.h"
#include "explore/instances/reading.h"
#include "explore/instances/run_context.h"

namespace gtest_mr::internal::explore {
namespace {

constexpr int kMostProbes = 3;

View OwnAccount(Trial& trial, const std::string& identity) {
  if (!trial.Allows(trial.domain.who_am_i)) return {};
  Call call = CallOn(trial, *trial.domain.who_am_i, nullptr);
  call.identity = identity;
  return EntityOf(trial.Send(call), "user");
}

// Of the first resource at the top that the identity can make; or null.
InstancePtr SomethingMadeBy(Trial& trial, const std::string& identity, bool with_owner) {
  int probes = 0;
  // The relation's own kind first, since no other relation is watching that now.
  const Resource* own = trial.domain.FindResource(trial.BoundText("resource"));
  while (own != nullptr && own->parent != nullptr) own = own->parent;
  std::vector<const Resource*> kinds;
  for (const Resource& resource : trial.domain.resources)
    kinds.insert(&resource == own ? kinds.begin() : kinds.end(), &resource);
  for (const Resource* const kind : kinds) {
    const Resource& resource = *kind;
    const bool is_fit = resource.parent == nullptr && (resource.remove != nullptr || kind == own) &&
                        trial.Allows(resource.create) &&
                        (!with_owner || !resource.owner_field.empty()) &&
                        !IsIn(&resource, trial.in_the_making);
    if (!is_fit || probes++ >= kMostProbes) continue;
    try {
      return Make(trial, resource, {.identity = identity});
    } catch (const Undecided&) {
      continue;
    }
  }
  return nullptr;
}

// Whether a caller with no credentials would have fared otherwise than the instance's maker.
bool IsOnlyForUsers(Trial& trial, const Instance& instance) {
  const Resource& resource = *instance.resource;
  const InstancePtr anonymous = TryMake(trial, resource, {.identity = ""}).instance;
  if (anonymous == nullptr) return true;
  if (!resource.owner_field.empty()) {
    return ValueOf(*anonymous->seen, resource.owner_field) !=
           ValueOf(*instance.seen, resource.owner_field);
  }
  return !Read(trial, std::make_shared<Instance>(instance), "");
}

Json FindUser(Trial& trial, const std::string& identity) {
  if (const View account = OwnAccount(trial, identity)) return Flattened(*account);
  const InstancePtr instance = SomethingMadeBy(trial, identity, /*with_owner=*/true);
  if (instance == nullptr) return Json::Object();
  const std::string& field = instance->resource->owner_field;
  Json owner = ValueOf(*instance->seen, field);
  if (owner.IsObject()) return owner;
  return trial.domain.NameIs(field, trait::kId) || owner.IsNumber()
             ? Json{{"id", owner}}
             : Json{{"id", owner}, {"login", owner}};
}

}  // namespace

Json UserKey(Trial& trial, const std::string& identity, const std::string& key) {
  Json user = trial.knowledge.With([&](Facts& facts) { return facts.users[identity]; });
  if (user.IsNull()) {
    user = FindUser(trial, identity);
    trial.knowledge.With([&](Facts& facts) { facts.users[identity] = user; });
  }
  const Words fields =
      key.empty() ? Words{IdFieldOf(user, "user"), "login", "username"} : trial.domain.login_fields;
  for (const std::string& field : fields) {
    if (Json value = ValueOf(user, field); !value.IsNull()) return value;
  }
  if (identity.empty()) throw Undecided{Cause::kData, "it needs a user", remedy::kGiveIdentity};
  return identity;
}

void RequireAccepted(Trial& trial, const std::string& identity) {
  if (trial.context.executor.contact().IsRecognised(identity)) return;
  // Some services take a token that they do not know for none.
  const InstancePtr instance = SomethingMadeBy(trial, identity, /*with_owner=*/false);
  if (instance != nullptr && IsOnlyForUsers(trial, *instance)) return;
  throw Undecided{Cause::kEnvironment,
                  "nothing shows that the service accepts the credentials of " + identity,
                  {remedy::kCheckCredentials, identity}};
}

}  // namespace gtest_mr::internal::explore
