#include "explore/llm/slices.h"

#include "explore/analyst/shapes.h"

namespace gtest_mr::internal::explore {
namespace {

constexpr std::size_t kMostProseBytes = 400;

std::string FieldsText(const std::vector<Field>& fields, int depth) {
  Words parts;
  for (const Field& field : fields) parts.push_back(FieldText(field, depth));
  return "{" + Joined(parts, "; ") + "}";
}

// A reply's schema is spelt out once in a slice.
std::string OperationText(const Operation& operation, std::set<const Schema*>& spelt) {
  std::string text = operation.Name() + " - " +
                     Shortened(Joined(SentencesOf(ProseOf(operation)), ". "), kMostProseBytes);
  const std::vector<Field> parameters = QueryShape(operation).fields;
  if (!parameters.empty()) text += "\n query " + FieldsText(parameters, 0);
  if (operation.body)
    text += "\n body " + FieldsText(FieldsOf(Concrete(operation.body->content.front().schema)), 0);
  const Schema& reply = Concrete(ReplySchema(operation));
  const Schema& entity = ScalarOf(reply);
  if (!entity.properties.empty()) {
    text += "\n reply " + std::string(&entity == &reply ? "" : "list of ") + entity.name +
            (spelt.insert(&entity).second ? FieldsText(FieldsOf(entity), 0) : "");
  }
  return text + "\n";
}

// All of them if they fit; else the sentences that mention the noun.
std::string NotesOn(const std::string& notes, const std::string& noun, std::size_t room) {
  if (notes.size() <= room) return notes;
  std::string chosen;
  for (const std::string& sentence : SentencesOf(notes)) {
    if (Mentions(sentence, noun) && chosen.size() + sentence.size() + 2 <= room)
      chosen += sentence + ".\n";
  }
  return chosen;
}

std::vector<const Operation*> NeededCreates(const Domain& domain,
                                            const std::vector<const Operation*>& operations) {
  std::vector<const Operation*> creates;
  for (const Operation* const operation : operations) {
    const Resource* const made = domain.CreatedBy(*operation);
    std::vector<const Resource*> needs =
        made == nullptr ? std::vector<const Resource*>() : made->references;
    needs.push_back(domain.HolderOf(operation->path));
    for (const Resource* const need : needs) {
      const Operation* const create = need == nullptr ? nullptr : need->create;
      if (create == nullptr || create->exclusion.has_value() ||
          std::ranges::count(operations, create) + IsIn(create, creates))
        continue;
      creates.push_back(create);
    }
  }
  return creates;
}

}  // namespace

std::string FieldText(const Field& field, int depth) {
  const Schema& scalar = ScalarOf(*field.schema);
  std::string kind = scalar.Is(Schema::kNumber)    ? "number"
                     : scalar.Is(Schema::kBoolean) ? "boolean"
                     : scalar.Is(Schema::kObject)  ? "object"
                                                   : "string";
  if (!scalar.properties.empty() && depth == 0) kind = FieldsText(FieldsOf(scalar), depth + 1);
  if (!field.values.empty()) kind = Shortened(Json(field.values).Dump(), kMostProseBytes);
  if (!scalar.patterns.empty()) kind += " /" + scalar.patterns[0] + "/";
  return field.name + (field.required ? "*: " : ": ") + (field.IsList() ? "list of " : "") + kind +
         (field.description.empty()
              ? ""
              : " (" + Shortened(field.description, kMostProseBytes / 2) + ")");
}

std::vector<Slice> SlicesOf(const Domain& domain, const std::string& notes, std::size_t room) {
  std::map<std::string, std::vector<const Operation*>> groups;
  for (const Operation& operation : domain.operations) {
    const Resource* resource = domain.CreatedBy(operation);
    if (resource == nullptr) resource = domain.HolderOf(operation.path);
    if (!operation.exclusion)
      groups[resource != nullptr ? resource->noun : std::string(NounOf(operation.path))].push_back(
          &operation);
  }
  std::vector<Slice> slices;
  for (const bool is_mentioned : {true, false}) {
    for (auto [noun, operations] : groups) {
      if (Mentions(notes, noun) != is_mentioned) continue;
      const std::vector<const Operation*> creates = NeededCreates(domain, operations);
      operations.insert(operations.end(), creates.begin(), creates.end());
      const std::string own_notes = NotesOn(notes, noun, room / 3);
      const std::size_t space = room - own_notes.size();
      std::set<const Schema*> spelt;
      slices.push_back({{}, "", own_notes});
      for (const Operation* const operation : operations) {
        std::string text = OperationText(*operation, spelt);
        if (!slices.back().text.empty() && slices.back().text.size() + text.size() > space) {
          slices.push_back({{}, "", own_notes});
          spelt.clear();
          text = OperationText(*operation, spelt);
        }
        slices.back().operations.push_back(operation->Name());
        slices.back().text += Shortened(text, space);
      }
    }
  }
  return slices;
}

}  // namespace gtest_mr::internal::explore
