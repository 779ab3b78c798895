// Looking things up in a document.
#include <algorithm>

#include "gtest_mr/http/headers.h"
#include "gtest_mr/http/url.h"
#include "gtest_mr/openapi/document.h"
#include "gtest_mr/support/error.h"
#include "gtest_mr/support/text.h"
#include "openapi/readers.h"

namespace gtest_mr {
namespace {

constexpr std::string_view kPlaces[] = {"path", "query", "header", "cookie", "querystring"};

template <typename Items, typename Predicate>
auto FirstOf(const Items& items, const Predicate& predicate) {
  const auto found = std::ranges::find_if(items, predicate);
  return found == items.end() ? nullptr : &*found;
}

}  // namespace

std::optional<openapi::In> internal::reading::InNamed(std::string_view name) {
  const auto* found = std::ranges::find(kPlaces, name);
  if (found == std::end(kPlaces)) return std::nullopt;
  return static_cast<openapi::In>(found - std::begin(kPlaces));
}

namespace openapi {

namespace reading = internal::reading;

std::string_view NameOf(In in) { return kPlaces[static_cast<std::size_t>(in)]; }

const Schema* Response::JsonSchema() const {
  return !content.empty() && content[0].format == Content::Format::kJson ? content[0].schema
                                                                         : nullptr;
}

const Parameter* Operation::FindParameter(std::string_view name) const {
  const auto find = [&](std::string_view wanted, std::optional<In> in) {
    // With no place given, the path's comes first: no call can do without it.
    const Parameter* best = nullptr;
    for (const Parameter& one : parameters) {
      const bool named = one.in == In::kHeader ? internal::EqualsIgnoringCase(one.name, wanted)
                                               : one.name == wanted;
      if (named && one.in == in.value_or(one.in) && (best == nullptr || one.in < best->in))
        best = &one;
    }
    return best;
  };
  if (const Parameter* found = find(name, std::nullopt)) return found;
  // Links write "query.id".
  const std::size_t mark = name.find_first_of(":.");
  const std::optional<In> in = reading::InNamed(name.substr(0, mark));
  return in && mark != std::string_view::npos ? find(name.substr(mark + 1), in) : nullptr;
}

const Response* Operation::ResponseFor(int status) const {
  for (const std::string& key :
       {std::to_string(status), std::to_string(status / 100) + "XX", std::string("default")}) {
    const auto found = std::ranges::find(responses, key, &Response::status);
    if (found != responses.end()) return &*found;
  }
  return nullptr;
}

const Response* Operation::SuccessResponse() const {
  const auto succeeds = [](const Response& one) { return one.status.starts_with('2'); };
  const Response* found = FirstOf(
      responses, [&](const Response& one) { return succeeds(one) && one.JsonSchema() != nullptr; });
  if (found == nullptr) found = FirstOf(responses, succeeds);
  return found != nullptr ? found : ResponseFor(200);
}

const Operation* Document::Find(std::string_view operation) const {
  if (operation.empty()) return nullptr;
  const auto by_id = std::ranges::find(operations, operation, &Operation::id);
  if (by_id != operations.end()) return &*by_id;
  const std::size_t space = std::min(operation.find(' '), operation.size());
  const std::string_view path = internal::Trim(operation.substr(space));
  return FirstOf(operations, [&](const Operation& one) {
    return one.path == path && internal::EqualsIgnoringCase(one.method, operation.substr(0, space));
  });
}

const Operation& Document::At(std::string_view operation) const {
  const Operation* found = Find(operation);
  if (found == nullptr) {
    std::vector<std::string> names;
    for (const Operation& one : operations) {
      if (!one.id.empty()) names.push_back(one.id);
      names.push_back(one.Name());
    }
    const std::string suggestion = reading::Suggestion(operation, names);
    throw Error(source + " has no operation " + reading::Quoted(operation) +
                (suggestion.empty() ? "; give an operation id, or a method and a path such as "
                                      "\"GET /pets/{id}\""
                                    : suggestion));
  }
  const Operation* twin = FirstOf(
      operations, [&](const Operation& one) { return one.id == operation && &one != found; });
  if (twin != nullptr) {
    throw Error(source + " has two operations with the id " + reading::Quoted(operation) +
                "; write " + reading::Quoted(found->Name()) + " or " +
                reading::Quoted(twin->Name()));
  }
  return *found;
}

const Schema* Document::FindSchema(std::string_view name) const {
  const auto found = std::ranges::find(schemas, name, &NamedSchema::name);
  return found == schemas.end() ? nullptr : found->schema;
}

std::string Document::BasePath() const {
  const std::string_view path = servers.empty() ? "" : internal::WrittenPathOf(servers[0]);
  return std::string(path.substr(std::min(path.find('/'), path.size())));
}

std::string Document::BaseUrl(std::string_view given, std::string_view flag) const {
  if (!given.empty()) return std::string(given.substr(0, given.find_last_not_of('/') + 1));
  const auto own = internal::Url::Parse(source);
  const auto server = servers.empty() ? std::nullopt : internal::Url::Parse(servers[0]);
  if (own && server && own->origin == server->origin) return servers[0];
  throw Error(source + ": the address of the service is not known; give its whole base URL with " +
              std::string(flag) + ", such as http://localhost:8080" +
              internal::Legible(BasePath()));
}

}  // namespace openapi
}  // namespace gtest_mr
