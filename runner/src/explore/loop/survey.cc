#include "explore/loop/survey.h"

#include <algorithm>

#include "explore/analyst/analyst.h"
#include "explore/instances/cleanup.h"
#include "explore/instances/listing.h"
#include "service/paths.h"
#include "explore/domain/values.h"
#include "gtest_mr/support/error.h"
#include "gtest_mr/support/hash.h"
#include "service/entities.h"
#include "service/paths.h"
#include "vocabulary/words.h"

namespace gtest_mr::internal::explore {
namespace {

constexpr std::size_t kMostHoldersTried = 6;

// Values that replies have shown below one holder, by the stem of their name.
using Sightings = std::map<std::string, Json>;

void Harvest(const Json& value, const std::string& noun, int depth, Sightings& sightings) {
  if (CanBeKey(value) && depth < 2) sightings.emplace(StemOf(noun), value);
  if (value.IsArray() && !value.empty()) Harvest(value[0], noun, depth + 1, sightings);
  if (!value.IsObject() || depth > 2) return;
  for (const std::string& field : {NameFieldOf(value), IdFieldOf(value, noun)}) {
    if (!field.empty()) sightings.emplace(StemOf(noun), ValueOf(value, field));
  }
  for (const auto& [name, member] : value.Members()) {
    const Words words = WordsOf(name);
    if (CanBeKey(member) && !words.empty()) sightings.emplace(StemOf(words.back()), member);
    if (member.IsArray() || member.IsObject()) Harvest(member, name, depth + 1, sightings);
  }
}

// For the parameters that the holder leaves open: by the noun before one, or by its own name.
Json GuessedParameters(const Domain& domain, const Operation& operation, std::size_t bound,
                       const Sightings& sightings) {
  Json parameters = Json::Object();
  const std::vector<std::string> names = ParametersOf(operation.path);
  for (std::size_t at = bound; at < names.size(); ++at) {
    if (IsUserParameter(domain, operation.path, names[at])) continue;
    const std::string noun(
        NounOf(std::string_view(operation.path).substr(0, operation.path.find("{" + names[at]))));
    const Words words = WordsOf(names[at]);
    const std::string last = words.empty() ? "" : words.back();
    const bool is_vague = IsAmong(last, "id name key");
    for (const std::string& name : {is_vague ? noun : last, noun,
                                    std::string(last == "filepath" ? "path"
                                                : last == "ref"    ? "sha"
                                                                   : "")}) {
      const auto found = sightings.find(StemOf(name));
      if (found != sightings.end() && !parameters.Has(names[at]))
        parameters[names[at]] = found->second;
    }
  }
  return parameters;
}

class Surveyor {
 public:
  explicit Surveyor(RunContext& context) : trial_(context, {}, /*is_fresh=*/false) {}

  void Run() {
    std::vector<const Operation*> reads;
    for (const Operation& operation : trial_.domain.document.operations) {
      const bool is_in_shard =
          HashText(operation.Name()) % trial_.settings.shards == trial_.settings.shard;
      const bool only_reads =
          operation.method == "GET" && trial_.domain.RoleOf(operation) == Role::kRead;
      if (only_reads && is_in_shard && trial_.executor.Allows(&operation))
        reads.push_back(&operation);
    }
    std::ranges::stable_sort(reads, {},
                             [](const Operation* read) { return ParametersOf(read->path).size(); });
    try {
      for (const Operation* const read : reads) Visit(*read);
    } catch (const Stopped&) {
      trial_.Note(trial_.executor.StopReason());
    }
    CleanUp(trial_);
  }

 private:
  std::vector<InstancePtr> HoldersOf(const Operation& read) {
    // An instance that the run cannot make is found by its name, in the list above it.
    const Resource* holder = trial_.domain.HolderOf(read.path);
    while (holder != nullptr && holder->create == nullptr) holder = holder->parent;
    if (holder == nullptr) return {nullptr};
    std::vector<InstancePtr> holders = PossibleHolders(trial_, *holder);
    // Those under which other reads showed most come first.
    std::ranges::stable_sort(holders, std::greater(),
                             [&](const InstancePtr& instance) { return sightings_[instance].size(); });
    holders.resize(std::min(holders.size(), kMostHoldersTried));
    return holders;
  }

  void Visit(const Operation& read) {
    std::vector<InstancePtr> holders;
    try {
      holders = HoldersOf(read);
    } catch (const Undecided& undecided) {
      trial_.executor.Explain(read, undecided);
    }
    for (const InstancePtr& holder : holders) {
      try {
        const Json guessed =
            GuessedParameters(trial_.domain, read, holder == nullptr ? 0 : holder->address.size(),
                              sightings_[holder]);
        const Reply reply = trial_.Send(CallOn(trial_, read, holder, guessed));
        trial_.transcript.clear();
        if (reply->ok())
          Harvest(reply->body, std::string(NounOf(read.path)), 0, sightings_[holder]);
        if (reply->ok() && !IsBlank(reply->body)) return;
      } catch (const Undecided& undecided) {
        trial_.executor.Explain(read, undecided);
      } catch (const Error& error) {
        trial_.executor.Explain(read, {Cause::kData, BriefText(error.what())});
      }
    }
  }

  Trial trial_;
  std::map<InstancePtr, Sightings> sightings_;
};

}  // namespace

void Survey(RunContext& context) { Surveyor(context).Run(); }

}  // namespace gtest_mr::internal::explore
