// All that flags and the config file can say.
#pragma once

#include "explore/domain/operation.h"
#include "gtest_mr/http/client.h"
#include "gtest_mr/http/secret_names.h"
#include "gtest_mr/rest/observer.h"

namespace gtest_mr::internal::explore {

// In a hint or under `values`, this stands for a new marker.
inline constexpr std::string_view kMarkerGap = "{marker}";

// Globs by what they match: "path", "method", "tag" or "operation-id".
using Globs = std::map<std::string, std::vector<std::string>>;

// A read that shows what a write did, where the document gives no sign of it.
struct Observation {
  std::string after;
  std::string call;
  std::string place;
};

// Gives "shop.yaml:3:5" for a value that was read from a file, or for a copy of one.
using Locator = std::function<std::string(const Json&)>;

// A relation of the pattern `steps`, as it was written.
struct Script {
  Json steps;
  Locator place_of;
};

// What the domain file says in place of the analyst. See docs/guide/explore_domain.md.
struct Corrections {
  Json facts = Json::Object();     // `stated`, and from `proposed` what that leaves open
  Json proposed = Json::Object();  // by a model, and not reviewed
  Locator place_of{};
};

struct ModelChoice {
  std::string provider;
  std::string name;
  std::string url;  // empty for the provider's own
};

struct ModelSettings {
  std::map<std::string, ModelChoice> roles;  // "analyst", "crafter", "verifier"
  std::uint64_t most_calls = 60;
  std::uint64_t most_tokens = 400'000;
  std::uint64_t context_tokens = 16'000;
  double timeout_seconds = 120;
};

struct Settings {
  std::string protocol;  // "rest", "graphql" or "grpc"; empty if nothing has said, which is REST
  std::string spec;      // empty if the service is to be asked, which REST cannot do
  std::vector<std::string> config_files;
  HttpOptions http{.timeout = std::chrono::seconds(10)};
  bool allow_writes = false;
  std::vector<std::string> allowed_hazards;
  std::vector<std::string> known_errors;  // globs of operations whose 5xx is accepted for now
  Globs include;
  Globs exclude;

  std::uint64_t seed = 1;
  int rounds = 5;
  double max_seconds = 0;  // 0 for no limit
  double min_decided_percent = 0;
  double settle_seconds = 10;
  std::optional<int> workers;  // by default, as many as the service's latency calls for
  std::uint64_t shard = 0;     // from 0
  std::uint64_t shards = 1;
  std::uint64_t most_requests = 0;  // but for cleanup; 0 for no limit
  std::vector<std::string> only;    // globs of the relations that are to run

  // By the name of a parameter or field, or by "POST /orders name".
  Json values = Json::Object();
  std::vector<std::string> ignored_fields;  // globs
  std::vector<Observation> observations;
  std::vector<Observer> observers;
  std::vector<Script> relations;
  std::vector<std::string> relation_folders;
  std::string domain_file;
  Corrections corrections;
  std::vector<std::string> notes;
  ModelSettings models;

  std::string state = ".gtest-mr";
  std::string junit;
  std::string json;
  std::string html;
  std::string har;

  bool IsRest() const { return protocol.empty() || protocol == "rest"; }
  // What `values` gives for a field or parameter of the operation, or null.
  const Json* ValueFor(const Operation& operation, const std::string& name) const {
    const Json* const own = values.Find(operation.Name() + " " + name);
    return own != nullptr ? own : values.Find(name);
  }
  // Whether --only lets the relation run.
  bool Selects(const std::string& id) const {
    return only.empty() ||
           std::ranges::any_of(only, [&](const std::string& glob) { return FitsGlob(id, glob); });
  }
  // Whether the field is left out of comparisons.
  bool Ignores(const std::string& field) const {
    return IsSecretName(field) || std::ranges::any_of(ignored_fields, [&](const std::string& glob) {
             return FitsGlob(field, glob);
           });
  }

  std::vector<std::string> Users() const {
    std::vector<std::string> names;
    names.reserve(http.identities.size());
    for (const Identity& identity : http.identities) names.push_back(identity.name);
    return names;
  }
  // Whether a call with no identity carries no credentials, and one with the owner's does.
  bool CanCallAsNobody() const {
    return !Owner().empty() &&
           std::none_of(http.headers.begin(), http.headers.end(),
                        [](const Header& header) { return IsSecretName(header.name); });
  }
  // The first identity, or empty if there is none.
  std::string Owner() const { return http.identities.empty() ? "" : http.identities[0].name; }
};

}  // namespace gtest_mr::internal::explore
