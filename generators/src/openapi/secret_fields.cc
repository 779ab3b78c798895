#include "gtest_mr/openapi/secret_fields.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "gtest_mr/http/secret_names.h"
#include "gtest_mr/http/secret_origins.h"
#include "gtest_mr/http/url.h"
#include "gtest_mr/support/secrets.h"
#include "gtest_mr/support/text.h"
#include "openapi/secret_prose.h"

namespace gtest_mr::internal {

// Goes once through all that the operations use.
class SecretFields::Marking {
 public:
  Marking(const openapi::Document& document, SecretFields& fields)
      : document_(document), fields_(fields) {}

  void Mark() {
    for (const openapi::SecurityScheme& scheme : document_.security_schemes)
      fields_.parameters_.insert(Lowercase(scheme.parameter));
    for (const openapi::Operation& operation : document_.operations) Mark(operation);
    while (!due_.empty()) {
      const Schema* const schema = due_.back();
      due_.pop_back();
      MarkParts(*schema);
    }
  }

 private:
  static bool CanHoldSecret(const Schema& schema) {
    return schema.values.empty() && !schema.Is(Schema::kBoolean) &&
           !schema.format.starts_with("date");
  }

  static bool Says(const Schema& schema, std::string_view prose) {
    return CanHoldSecret(schema) &&
           reading::DescribesSecret(prose, schema.Is(Schema::kArray) || schema.Is(Schema::kObject));
  }

  // The description beside a reference hides that of the schema which it names.
  bool IsMarked(const Schema& schema) const {
    return IsSecretName(schema.format) || Says(schema, schema.description) ||
           Says(schema, schema.title) ||
           std::ranges::any_of(schema.bases, [&](const std::string& name) {
             const Schema* const base = document_.FindSchema(name);
             return base != nullptr && base != &schema && Says(schema, base->description);
           });
  }

  // Whether it holds a secret.
  bool Reach(const Schema* schema) {
    if (schema == nullptr) return false;
    if (reached_.insert(schema).second) {
      due_.push_back(schema);
      if (IsMarked(*schema)) fields_.schemas_.insert(schema);
    }
    return fields_.schemas_.contains(schema);
  }

  bool Reach(const openapi::Parameter& parameter) {
    AddCommonWord(parameter.name);
    return Reach(parameter.schema) || Says(*parameter.schema, parameter.description);
  }

  void Mark(const openapi::Operation& operation) {
    for (const std::string_view segment : SplitAtEach(operation.path, '/')) AddCommonWord(segment);
    for (const openapi::Parameter& parameter : operation.parameters) {
      if (Reach(parameter) && parameter.in != openapi::In::kPath)
        fields_.parameters_.insert(Lowercase(parameter.name));
    }
    if (operation.body) {
      for (const openapi::Content& content : operation.body->content) Reach(content.schema);
    }
    for (const openapi::Response& response : operation.responses) {
      if (reading::DescribesSecret(response.description, /*is_list=*/true))
        fields_.replies_.insert(response.description);
      for (const openapi::Content& content : response.content) Reach(content.schema);
      for (const openapi::Parameter& header : response.headers) {
        if (Reach(header)) fields_.reply_headers_.emplace(header.schema, header.description);
      }
    }
  }

  void MarkParts(const Schema& schema) {
    for (const Json& value : schema.values) {
      if (value.IsString()) AddCommonWord(value.AsString());
    }
    for (const Schema::Property& property : schema.properties) {
      AddCommonWord(property.name);
      if (Reach(property.schema)) fields_.fields_.insert(Lowercase(property.name));
    }
    for (const Schema::PatternProperty& property : schema.pattern_properties)
      Reach(property.schema);
    for (const Schema::Alternative& alternative : schema.alternatives) Reach(alternative.schema);
    for (const Schema* const item : schema.prefix_items) Reach(item);
    Reach(schema.items);
    Reach(schema.additional_properties);
  }

  const openapi::Document& document_;
  SecretFields& fields_;
  std::set<const Schema*> reached_;
  std::vector<const Schema*> due_;
};

// Goes through one reply, beside its schemas.
class SecretFields::Search {
 public:
  // A value may fit any of them.
  using Schemas = std::set<const Schema*>;

  Search(const SecretFields& fields, const WasSent& was_sent)
      : fields_(fields), was_sent_(was_sent) {}

  static void Include(const Schema* schema, Schemas& schemas) {
    if (schema == nullptr || !schemas.insert(schema).second) return;
    for (const Schema::Alternative& alternative : schema->alternatives)
      Include(alternative.schema, schemas);
  }

  // Of a record that is a credential, only the keys are secret, and not its id, name or dates.
  enum class Share : std::uint8_t { kNothing, kKeys, kAll };

  void Through(const Json& value, const Schemas& schemas, const std::string& name,
               Share share) const {
    const auto is_marked = [&](const Schema* schema) { return fields_.schemas_.contains(schema); };
    if (std::ranges::any_of(schemas, is_marked)) share = Share::kAll;
    if (value.IsObject()) {
      const auto is_record = [](const Schema* schema) { return !schema->properties.empty(); };
      if (std::ranges::any_of(schemas, is_record)) share = std::min(share, Share::kKeys);
      for (const auto& [key, member] : value.Members()) ThroughMember(key, member, schemas, share);
    } else if (value.IsArray()) {
      Schemas items;
      for (const Schema* const schema : schemas) {
        Include(schema->items, items);
        for (const Schema* const item : schema->prefix_items) Include(item, items);
      }
      // Where only a name suggests a secret, objects in an array are taken for records.
      for (const Json& item : value) {
        const bool is_record = item.IsObject() && schemas.empty();
        Through(item, items, name, is_record ? std::min(share, Share::kKeys) : share);
      }
    } else if (share == Share::kAll ? value.IsString() || value.IsNumber()
                                    : share == Share::kKeys && IsKey(name, value)) {
      Add(name, value.Text());
    }
  }

  void Add(const std::string& name, const std::string& value) const {
    if (!Trim(value).empty() && !was_sent_(value))
      AddSecretInEveryForm(value, SecretVariable(kNamedStem, name), name);
  }

 private:
  static bool IsKey(const std::string& name, const Json& value) {
    if (!value.IsString()) return false;
    const std::string& text = value.AsString();
    const bool is_date = text.size() > 7 && text[4] == '-' && text[7] == '-';
    return EqualsIgnoringCase(name, "value") || (!is_date && LooksLikeKey(name, text));
  }

  void ThroughMember(const std::string& key, const Json& member, const Schemas& holders,
                     Share share) const {
    Schemas own;
    for (const Schema* const holder : holders) {
      if (const Schema::Property* const property = holder->FindProperty(key)) {
        Include(property->schema, own);
        continue;
      }
      Include(holder->additional_properties, own);
      for (const Schema::PatternProperty& pattern : holder->pattern_properties)
        Include(pattern.schema, own);
    }
    // Where the document is silent, the name means what it does elsewhere.
    if (own.empty() && fields_.fields_.contains(Lowercase(key))) share = Share::kAll;
    Through(member, own, key, share);
  }

  const SecretFields& fields_;
  const WasSent& was_sent_;
};

SecretFields::SecretFields(const openapi::Document& document) { Marking(document, *this).Mark(); }

bool SecretFields::IsSecretParameter(std::string_view name) const {
  return parameters_.contains(Lowercase(name));
}

bool SecretFields::Names(std::string_view name) const {
  return IsSecretName(name) || IsSecretParameter(name) || fields_.contains(Lowercase(name));
}

void SecretFields::AddSecretsOf(const Headers& sent) const {
  AddSecretsOfHeaders(sent);
  for (const Header& header : sent) {
    if (IsSecretParameter(header.name)) AddCredentialOfHeader(header);
    if (!EqualsIgnoringCase(header.name, "Cookie")) continue;
    for (const auto& [name, value] : PairsIn(header.value, ";")) {
      if (IsSecretParameter(name)) AddCredential(value, SecretVariable(kNamedStem, name), name);
    }
  }
}

void SecretFields::AddSecretsOf(const openapi::Operation* operation, const Exchange& exchange,
                                const WasSent& was_sent) const {
  // Under this are words such as "none" and "true".
  constexpr std::size_t kShortestSecretByName = 6;
  const Search search(*this, was_sent);
  const std::string& target = exchange.request.target;
  const Response& response = exchange.response;
  AddSecretsOf(exchange.request.headers);
  AddSecretsOfHeaders(response.headers);
  for (const auto& [name, value] : PairsIn(target.substr(PathOf(target).size()), "?&")) {
    if (IsSecretParameter(PercentDecoded(name))) search.Add(name, value);
  }
  for (const std::string* const text : {&target, &response.body}) {
    for (const auto& [name, value] : NamedSecretsIn(*text)) {
      const std::string read = JsonUnescaped(value);
      if (read.size() >= kShortestSecretByName) search.Add(name, read);
    }
  }

  const openapi::Response* documented =
      operation == nullptr ? nullptr : operation->ResponseFor(response.status);
  // A service may answer 200 where its document has 201.
  if (documented == nullptr && operation != nullptr && response.ok())
    documented = operation->SuccessResponse();
  for (const auto& [name, value] : response.headers) {
    if (IsSecretParameter(name)) search.Add(name, value);
  }
  Search::Schemas schemas;
  if (documented != nullptr) {
    for (const openapi::Parameter& header : documented->headers) {
      const std::string* const value = response.headers.Find(header.name);
      if (value != nullptr && reply_headers_.contains({header.schema, header.description}))
        search.Add(header.name, *value);
    }
    for (const openapi::Content& content : documented->content)
      Search::Include(content.schema, schemas);
  }
  const bool gives_key =
      response.ok() && documented != nullptr && replies_.contains(documented->description);
  if (schemas_.empty() && !gives_key) return;
  const std::optional<Json> body = Json::TryParse(response.body);
  if (!body && !response.ok()) return;
  // In the service's own document, a secret's name stands before its schema.
  if (body && body->Has("paths") && (body->Has("openapi") || body->Has("swagger"))) return;
  search.Through(body ? *body : Json(Trim(response.body)), schemas, "reply",
                 gives_key ? Search::Share::kKeys : Search::Share::kNothing);
}

}  // namespace gtest_mr::internal
