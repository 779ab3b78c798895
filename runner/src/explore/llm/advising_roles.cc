// The crafter's model suggests values for a refused body. The verifier's diagnoses what did not
// pass, and may suggest values under which the relation is worth running beside the first.
#include "explore/domain/fingerprint.h"
#include "explore/llm/counsel.h"
#include "explore/llm/forms.h"
#include "explore/llm/slices.h"
#include "explore/verifier/evidence.h"

namespace gtest_mr::internal::explore {
namespace {

constexpr int kMostValues = 8;
constexpr std::size_t kMostDiagnoses = 12;

constexpr const char* kCrafterInstructions =
    "A REST service refused a body that fits its schema. Give realistic values for the fields that "
    "are the likely "
    "cause, each as JSON written as text. Write no URLs.";

constexpr const char* kVerifierInstructions =
    "A check on a REST service failed, or could not be decided. Say in one sentence what the "
    "likely cause is. If the check "
    "might hold for things with certain values, give those, each as JSON written as text; else "
    "give none.";

// The marker's field stays the crafter's, and so do references, which must be to own instances.
std::vector<Field> OpenFields(const Resource* resource) {
  if (resource == nullptr) return {};
  std::vector<Field> fields = resource->body.fields;
  const Field* const label = resource->label;
  std::erase_if(fields, [&](const Field& field) {
    const Reference& reference = field.reference;
    return field.Is(trait::kRisky) || (field.Is(trait::kMayBeId) && field.IsList()) ||
           (reference.is_strong()) || (label != nullptr && label->name == field.name);
  });
  return fields;
}

Json ValuesSchema(const std::vector<Field>& fields) {
  Words names;
  for (const Field& field : fields) names.push_back(field.name);
  return ArraySchema(ObjectSchema({{"field", TextSchema(names)}, {"value", TextSchema()}}),
                     fields.empty() ? 0 : kMostValues);
}

std::string FieldLines(const std::vector<Field>& fields) {
  std::string lines;
  for (const Field& field : fields) lines += FieldText(field) + "\n";
  return lines;
}

// Those that fit their schemas; `mistakes` gets the others.
Json UsableValues(const Json& values, const std::vector<Field>& fields, Words& mistakes) {
  Json usable = Json::Object();
  for (const Json& entry : values) {
    const auto field = std::ranges::find(fields, entry["field"].Text(), &Field::name);
    if (field == fields.end()) continue;
    Json value = ValueWritten(entry["value"]);
    if (field->schema->Is(Schema::kString)) value = value.Text();
    const std::optional<SchemaViolation> violation = ValuesOf(*field->schema).Check(value);
    if (violation || HasAddress(value)) {
      mistakes.push_back(field->name + ": " + (violation ? violation->Text() : "it has a URL"));
    } else {
      usable[field->name] = value;
    }
  }
  return usable;
}

auto ValueCheck(const std::vector<Field>& fields) {
  return [&fields](const Json& answer) {
    Words mistakes;
    UsableValues(answer["values"], fields, mistakes);
    return mistakes;
  };
}

bool IsWorthDiagnosing(const Result& result) {
  const Judgement& judgement = result.judgement;
  const bool is_open = judgement.verdict == Verdict::kInconclusive &&
                       judgement.cause != Cause::kEnvironment && !judgement.refinement &&
                       judgement.question.empty();
  return result.hypothesis.origin != Origin::kModel && (judgement.failed() || is_open);
}

}  // namespace

Json ModelCounsel::Advise(const Resource& resource, const Record& refusal) {
  const std::vector<Field> fields = OpenFields(&resource);
  if (fields.empty()) return Json::Object();
  const std::size_t part = consultant_.Room() / 4;
  const std::string question =
      AsData("operation",
             resource.create->Name() + " - " + Shortened(ProseOf(*resource.create), part / 2)) +
      AsData("fields", Shortened(FieldLines(fields), part * 2)) +
      AsData("body", Brief(refusal.call.body.value_or(Json()))) +
      AsData("refusal", OutcomeOf(refusal));
  const std::optional<Json> answer =
      consultant_.Ask({"crafter", FingerprintOf(*resource.create), kCrafterInstructions, question,
                       ObjectSchema({{"values", ValuesSchema(fields)}}), ValueCheck(fields)});
  Words mistakes;
  Json usable = UsableValues(answer ? (*answer)["values"] : Json::Array(), fields, mistakes);
  for (std::size_t count = 0; count < usable.size() + mistakes.size(); ++count)
    consultant_.Count("crafter", count < usable.size());
  return usable;
}

std::vector<Hypothesis> ModelCounsel::Reflect(std::vector<Result>& results) {
  std::vector<Result*> open;
  for (Result& result : results) {
    if (consultant_.Has("verifier") && IsWorthDiagnosing(result)) open.push_back(&result);
  }
  std::ranges::stable_partition(open,
                                [](const Result* result) { return result->judgement.failed(); });
  std::vector<Hypothesis> variants;
  for (Result* const result : open) {
    const Hypothesis& hypothesis = result->hypothesis;
    // One for each finding, and one for each subject that could not be decided.
    const std::string topic = result->judgement.failed() ? result->finding : hypothesis.subject;
    if (diagnosed_.size() >= kMostDiagnoses || !diagnosed_.insert(topic).second) continue;
    const Resource* const resource = domain_.ResourceIn(hypothesis.bindings);
    const std::vector<Field> fields = OpenFields(resource);
    const std::string question =
        AsData("check", hypothesis.subject + ": " + hypothesis.wording) +
        AsData(NameOf(result->judgement.verdict), result->judgement.message) +
        AsData("evidence", Shortened(EvidenceText(*result, settings_), consultant_.Room() / 3)) +
        AsData("fields", Shortened(FieldLines(fields), consultant_.Room() / 3));
    const Json schema =
        ObjectSchema({{"cause", TextSchema({"defect", "relation", "data", "environment"})},
                      {"values", ValuesSchema(fields)},
                      {"diagnosis", TextSchema()}});
    const std::optional<Json> answer =
        consultant_.Ask({"verifier", topic + FieldLines(fields), kVerifierInstructions, question,
                         schema, ValueCheck(fields)});
    if (!answer) continue;
    result->notes.push_back("a model suspects the " + (*answer)["cause"].Text() + ": " +
                            BriefText((*answer)["diagnosis"].Text()));
    Words mistakes;
    const Json pins = UsableValues((*answer)["values"], fields, mistakes);
    if (!pins.empty() || !mistakes.empty()) consultant_.Count("verifier", !pins.empty());
    if (pins.empty()) continue;
    Hypothesis& variant = variants.emplace_back(
        Hypothesis{hypothesis.id + ".suggested", hypothesis.pattern, hypothesis.subject,
                   hypothesis.wording + ", for things with " + Brief(pins), hypothesis.operations,
                   hypothesis.bindings, "low", Origin::kModel});
    variant.bindings = Merged(variant.bindings, {{"resource", resource->name}, {"pins", pins}});
  }
  return variants;
}

}  // namespace gtest_mr::internal::explore
