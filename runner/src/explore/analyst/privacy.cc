// What the document keeps from other users.
#include "explore/domain/domain.h"
#include "vocabulary/vocabulary.h"

namespace gtest_mr::internal::explore {
namespace {

bool IsOnlyForOwner(const std::string& sentence) {
  return (HasWord(sentence, term::kOnly) && HasWord(sentence, term::kOwners)) ||
         SaysAny(sentence, term::kNobodyElse);
}

bool SaysSecret(const std::string& sentence) {
  if (SaysAny(sentence, term::kNotAboutSecrecy)) return false;
  const bool is_open_too =
      HasWord(sentence, term::kEveryone) && HasWord(sentence, term::kChangingVerbs);
  return SaysAny(sentence, term::kSaysPrivate) ||
         (IsOnlyForOwner(sentence) && HasWord(sentence, term::kSeeingVerbs) && !is_open_too);
}

// The sentences of the document and its tags that are about the resource.
Words GeneralSentences(const Domain& domain, const Resource& resource) {
  Words sentences = SentencesOf(resource.entity.schema->description);
  std::string prose = domain.document.description;
  for (const openapi::Tag& tag : domain.document.tags) {
    const bool is_its_own = StemOf(tag.name) == StemOf(resource.noun);
    for (const std::string& sentence : SentencesOf(tag.description)) {
      if (is_its_own) sentences.push_back(sentence);
    }
    if (!is_its_own) prose += "\n\n" + tag.description;
  }
  for (const std::string& sentence : SentencesOf(prose)) {
    if (Mentions(sentence, resource.noun)) sentences.push_back(sentence);
  }
  return sentences;
}

// "A draft is private" holds only for drafts.
Json ConditionIn(const std::string& sentence, const Resource& resource) {
  for (const Field& field : resource.entity.fields) {
    if (field.IsFlag() && Mentions(sentence, Joined(WordsBut(field.name, term::kIs), " "))) {
      return Json::Object().With(field.name, !HasWord(field.name, term::kOpenFlags));
    }
    std::vector<Json> named;
    for (const Json& value : field.values) {
      if (Mentions(sentence, value.Text())) named.push_back(value);
    }
    // "Private until it is published" names the value under which it is not.
    if (named.size() == 1 && HasWord(sentence, term::kUntil)) {
      named = field.values;
      std::erase_if(named, [&](const Json& value) { return Mentions(sentence, value.Text()); });
      if (field.default_value && IsIn(*field.default_value, named)) named = {*field.default_value};
    }
    if (!named.empty() && field.IsChoice()) return Json::Object().With(field.name, named[0]);
  }
  return Json::Object();
}

bool FindSwitch(const Resource& resource, Privacy& privacy) {
  for (const Field& field : resource.body.fields) {
    Json value;
    if (field.IsFlag() && HasOnlyWords(field.name, term::kPrivacyFlags))
      value = !HasWord(field.name, term::kPublic);
    for (const Json& each : field.values) {
      if (HasOnlyWords(each.Text(), term::kPrivate) && HasWord(field.name, term::kVisibilityFields))
        value = each;
    }
    if (value.IsNull()) continue;
    privacy.secret_when[field.name] = value;
    privacy.source = Source::kName;
    privacy.secret_quote =
        field.description.empty() ? field.name + ": " + value.Text() : field.description;
    return true;
  }
  return false;
}

void FindSecrecy(const Resource& resource, Words sentences, Privacy& privacy) {
  if (FindSwitch(resource, privacy)) return;
  for (const Operation* const operation : {resource.create, resource.read}) {
    if (operation == nullptr) continue;
    for (const std::string& sentence : SentencesOf(ProseOf(*operation))) {
      const bool is_for_owner =
          operation == resource.read && IsOnlyForOwner(sentence) && WordsOf(sentence).size() <= 5;
      if (is_for_owner) privacy.secret_quote = sentence;
      sentences.push_back(sentence);
    }
  }
  const openapi::Response* const denial =
      resource.read == nullptr ? nullptr : resource.read->ResponseFor(403);
  const bool is_shared = denial != nullptr && HasWord(denial->description, term::kChangingVerbs);
  if (denial != nullptr && !is_shared && IsOnlyForOwner(denial->description))
    privacy.secret_quote = denial->description;
  for (const std::string& sentence : sentences) {
    // A sentence about one field keeps only that from others.
    const bool is_about_field =
        std::ranges::any_of(resource.entity.fields, [&](const Field& field) {
          return field.IsText() && field.name != resource.owner_field &&
                 sentence.find("`" + field.name + "`") != std::string::npos;
        });
    if (!SaysSecret(sentence) || is_about_field) continue;
    privacy.secret_quote = sentence;
    privacy.secret_when = ConditionIn(sentence, resource);
    return;
  }
}

std::string RuleOn(const Operation& operation, const Words& general, bool is_list) {
  for (const std::string& sentence : SentencesOf(ProseOf(operation))) {
    if (is_list ? SaysAny(sentence, term::kOnesOwn) && !HasWord(sentence, term::kMoreThanOwn)
                : IsOnlyForOwner(sentence)) {
      return sentence;
    }
  }
  if (is_list) return "";
  const openapi::Response* const denial = operation.ResponseFor(403);
  if (denial != nullptr && IsOnlyForOwner(denial->description)) return denial->description;
  Term verbs = operation.method == "DELETE" ? term::kDeletingVerbs : term::kChangingVerbs;
  for (const std::string& sentence : general) {
    if (IsOnlyForOwner(sentence) && HasWord(sentence, verbs)) return sentence;
  }
  return "";
}

Json OpenValues(const Resource& resource) {
  Json open = Json::Object();
  for (const auto& [name, value] : resource.privacy.secret_when.Members()) {
    const Field* const field = resource.body.Find(name);
    if (field == nullptr) continue;
    if (value.IsBool()) open[name] = !value.AsBool();
    for (const Json& other : field->values) {
      if (HasWord(other.Text(), term::kPublic)) open[name] = other;
    }
  }
  return open;
}

}  // namespace

void FindPrivacy(Domain& domain) {
  for (Resource& resource : domain.resources) {
    if (resource.create == nullptr) continue;
    Privacy& privacy = resource.privacy;
    const Words general = GeneralSentences(domain, resource);
    FindSecrecy(resource, general, privacy);
    privacy.open_when = OpenValues(resource);
    privacy.is_secret_below_open = SaysAny(privacy.secret_quote, term::kWhateverTheParent);
    resource.ConcludeIf(!domain.document.security_schemes.empty() ||
                            resource.create->ResponseFor(401) != resource.create->ResponseFor(499),
                        trait::kHasUsers, Source::kStructure);
    resource.ConcludeIf(!resource.owner_field.empty(), trait::kHasUsers, Source::kName);

    const auto reserve = [&](const Operation* operation, const Words& sentences, bool is_list) {
      const std::string rule = operation == nullptr ? "" : RuleOn(*operation, sentences, is_list);
      if (!rule.empty())
        privacy.reserved[operation] = {
            rule, HasWord(rule, term::kOwnerOrCreator) && !HasWord(rule, term::kOtherRoles)};
    };
    if (resource.parent != nullptr) reserve(resource.create, {}, false);
    std::vector<const Operation*> writes = resource.updates;
    writes.push_back(resource.remove);
    if (resource.machine != nullptr) {
      for (const Action& action : resource.machine->actions) writes.push_back(action.operation);
    }
    for (const Membership& membership : domain.memberships) {
      if (membership.list->holder == &resource)
        writes.insert(writes.end(), {membership.add, membership.remove});
    }
    for (const Operation* const write : writes) reserve(write, general, false);
    for (const List& list : domain.lists) {
      if (list.resource == &resource && list.holder == nullptr && list.user_parameter.empty())
        reserve(list.operation, general, true);
    }
  }
}

}  // namespace gtest_mr::internal::explore
