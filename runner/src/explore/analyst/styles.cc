#include "explore/analyst/styles.h"

#include "explore/analyst/paths.h"
#include "explore/analyst/shapes.h"
#include "vocabulary/vocabulary.h"

namespace gtest_mr::internal::explore {
namespace {

constexpr std::string_view kFormatSuffix = ".json";

// The procedures on one kind of record.
struct Procedures {
  Operation* create = nullptr;
  Operation* read = nullptr;
  Operation* list = nullptr;
  Operation* update = nullptr;
  Operation* remove = nullptr;
  std::string collection{};
};

constexpr std::pair<Term, Operation * Procedures::*> kVerbs[] = {
    {term::kCreatingVerbs, &Procedures::create},
    {term::kReadProcedures, &Procedures::read},
    {term::kListProcedures, &Procedures::list},
    {term::kUpdateProcedures, &Procedures::update},
    {term::kDeleteProcedures, &Procedures::remove}};

void Recast(Operation& operation, std::string method, std::string path) {
  if (operation.written == nullptr)
    operation.written = std::make_shared<const openapi::Operation>(operation);
  operation.role = method == "GET" ? Role::kRead : Role::kOther;
  operation.method = std::move(method);
  operation.path = std::move(path);
}

// A parameter that is JSON wherever the document says how to write it is JSON where it forgets to.
void SpreadJsonParameters(Description& description) {
  std::map<std::string, std::string> media_types;
  for (const Operation& operation : description.operations) {
    for (const openapi::Parameter& parameter : operation.parameters) {
      if (parameter.in == openapi::In::kQuery && !parameter.encoding.media_type.empty())
        media_types.emplace(parameter.name, parameter.encoding.media_type);
    }
  }
  for (Operation& operation : description.operations) {
    for (openapi::Parameter& parameter : operation.parameters) {
      const bool is_unsaid = parameter.in == openapi::In::kQuery &&
                             parameter.encoding.media_type.empty() &&
                             parameter.encoding.style == openapi::Style::kForm;
      if (is_unsaid && parameter.schema->Is(Schema::kObject) &&
          media_types.contains(parameter.name))
        parameter.encoding.media_type = media_types[parameter.name];
    }
  }
}

// Only where the suffix hides the address of a record, and no path is there with and without it.
void DropFormatSuffixes(Description& description) {
  const Paths paths(description);
  const auto bare = [](const Operation& operation) {
    return operation.path.substr(0, operation.path.size() - kFormatSuffix.size());
  };
  std::vector<Operation*> suffixed;
  for (Operation& operation : description.operations) {
    if (operation.path.ends_with(kFormatSuffix) && !paths.Find(operation.method, bare(operation)))
      suffixed.push_back(&operation);
  }
  if (std::ranges::none_of(suffixed, [&](Operation* each) { return EndsInParameter(bare(*each)); }))
    return;
  for (Operation* const operation : suffixed)
    Recast(*operation, operation->method, bare(*operation));
}

// "/notes.list", "/notes/list" and "/ListNotes" are all about "/notes".
std::map<std::string, Procedures> ProceduresIn(Description& description) {
  std::map<std::string, Procedures> kinds;
  for (Operation& operation : description.operations) {
    const Words words = WordsOf(LastSegmentOf(operation.path));
    if (words.empty() || IsTemplated(operation.path)) continue;
    for (const auto& [verbs, procedure] : kVerbs) {
      const bool leads = IsAmong(words.front(), verbs);
      if (!leads && !IsAmong(words.back(), verbs)) continue;
      const Words noun(words.begin() + (leads ? 1 : 0), words.end() - (leads ? 0 : 1));
      const std::string collection =
          WithoutLastSegment(operation.path) + (noun.empty() ? "" : "/" + Joined(noun, "-"));
      Procedures& kind = kinds[WithoutLastSegment(collection) + " " + StemOf(NounOf(collection))];
      if (kind.*procedure == nullptr) kind.*procedure = &operation;
      if (kind.collection.empty() || procedure == &Procedures::list) kind.collection = collection;
    }
  }
  return kinds;
}

// Its parameters in the query, and the members of its body.
std::vector<Field> InputsOf(const Operation& operation) {
  std::vector<Field> inputs = QueryShape(operation).fields;
  if (!operation.body) return inputs;
  for (Field& member : FieldsOf(Concrete(operation.body->content.front().schema)))
    inputs.push_back(std::move(member));
  return inputs;
}

// The input by which a read names its record; or empty.
std::string KeyOfRead(const Operation& read, std::string_view noun) {
  std::vector<Field> inputs = InputsOf(read);
  const auto is_id = [&](const Field& input) { return IsOwnIdName(input.name, noun); };
  if (const Field* const id = FindIf(inputs, is_id)) return id->name;
  if (inputs.size() > 1) std::erase_if(inputs, [](const Field& input) { return !input.required; });
  return inputs.size() == 1 && !inputs[0].IsList() ? inputs[0].name : "";
}

// Only with the very key by which a read has shown the record: any other could select more.
void AddressByKey(Operation* operation, const char* method, const std::string& collection,
                  const std::string& key) {
  const std::vector<Field> inputs =
      operation == nullptr ? std::vector<Field>() : InputsOf(*operation);
  const Field* const field = FindBy(inputs, key, &Field::name);
  if (field == nullptr || field->IsList()) return;
  const bool is_update = std::string_view(method) == "PATCH";
  Recast(*operation, method, collection + "/{" + key + "}");
  std::erase_if(operation->parameters,
                [&](const auto& parameter) { return parameter.name == key; });
  operation->parameters.push_back(
      {.name = key, .in = openapi::In::kPath, .required = true, .schema = field->schema});
  if (is_update) return;
  for (const Field& input : inputs) {
    if (input.required && operation->FindParameter(input.name) == nullptr)
      operation->parameters.push_back(
          {.name = input.name, .required = true, .schema = input.schema});
  }
  operation->body.reset();
}

void RecastProcedures(Description& description) {
  const Paths paths(description);
  for (const auto& [name, kind] : ProceduresIn(description)) {
    const std::string& collection = kind.collection;
    if (kind.create == nullptr || kind.read == nullptr || kind.create->method != "POST" ||
        collection.empty() || paths.Has(collection) || paths.Has(collection + "/{}"))
      continue;
    const std::string key = KeyOfRead(*kind.read, NounOf(collection));
    // "Get or create" is no read.
    if (key.empty() || HasWord(kind.read->summary, term::kWritingVerbs)) continue;
    Recast(*kind.create, "POST", collection);
    AddressByKey(kind.read, "GET", collection, key);
    AddressByKey(kind.update, "PATCH", collection, key);
    AddressByKey(kind.remove, "DELETE", collection, key);
    if (kind.update != nullptr && kind.update->written != nullptr) {
      kind.update->verb = "update";
      kind.update->Conclude(trait::kMayReplace, Source::kName);
    }
    if (kind.list != nullptr)
      Recast(*kind.list, kind.list->method,
             collection + (kind.list->method == "GET" ? "" : "/list"));
  }
}

}  // namespace

void Restyle(Description& description) {
  SpreadJsonParameters(description);
  DropFormatSuffixes(description);
  RecastProcedures(description);
}

}  // namespace gtest_mr::internal::explore
