#include "explore/instances/jobs.h"

#include "explore/crafter/calls.h"
#include "explore/instances/reading.h"

namespace gtest_mr::internal::explore {
namespace {

// The ids, and the ends of the links, that a job has beside its own.
std::vector<Json> ResultKeysIn(const Domain& domain, const Json& job, const Json& own_key) {
  std::vector<Json> keys;
  for (const auto& [place, value] : internal::SourcesOf(&job, Json::Object(), "", "")) {
    const bool is_link = value.Text().find('/') != std::string::npos;
    const Json key = is_link ? Json(EndOfLocation(value.Text())) : value;
    const bool is_key =
        is_link || domain.NameIs(place, trait::kIdOrUuid) || domain.NameIs(place, trait::kNameLike);
    if (is_key && (place != "/id" || key.Text() != own_key.Text())) AddOnce(keys, key);
  }
  return keys;
}

}  // namespace

bool MayAnswerWithJob(const Instance& instance) {
  return instance.created != nullptr && instance.created->is_pending && !instance.marker.empty() &&
         !HasText(instance.created->text(), instance.marker);
}

View AwaitJob(Trial& trial, const Instance& instance, const Address& start) {
  const Resource& resource = *instance.resource;
  if (!trial.Allows(resource.job) || !trial.Allows(resource.read)) return {};
  const std::string noun(NounOf(resource.job->path));
  const Json accepted = RecordFrom(&instance.created->body, noun);
  Json job_key = ValueOf(accepted, IdFieldOf(accepted, noun));
  if (job_key.IsNull()) job_key = EndOfLocation(instance.created->location);
  Call poll = CallOn(trial, *resource.job, instance.parent,
                     Json::Object().With(ParametersOf(resource.job->path).back(), job_key));
  poll.identity = instance.created->call.identity;

  const auto candidate = std::make_shared<Instance>(instance);
  View made;
  trial.Await(*resource.job, [&] {
    const View job = EntityOf(trial.Send(poll), noun);
    if (!job) return false;
    return std::ranges::any_of(ResultKeysIn(trial.domain, *job, job_key), [&](const Json& key) {
      candidate->address = start;
      candidate->address.push_back(key);
      const View read = Read(trial, candidate);
      if (read && HasText(read.reply->text(), instance.marker)) made = read;
      return static_cast<bool>(made);
    });
  });
  return made;
}

}  // namespace gtest_mr::internal::explore
