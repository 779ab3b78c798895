#include "explore/crafter/fields.h"

#include <algorithm>
#include <tuple>

#include "explore/analyst/analyst.h"
#include "explore/analyst/shapes.h"
#include "explore/analyst/side_effects.h"
#include "explore/crafter/scalars.h"
#include "gtest_mr/http/secret_names.h"
#include "service/entities.h"
#include "vocabulary/words.h"

namespace gtest_mr::internal::explore {
namespace {

constexpr std::string_view kProseWords =
    "description body note comment text summary message content memo remark reason detail bio "
    "location address";

}  // namespace

const Json* FixedValue(const Settings& settings, const Operation& operation,
                       const std::string& name) {
  return settings.ValueFor(operation.Name(), name);
}

bool IsFreeText(const Field& field) {
  return field.IsText() && !HasSyntax(field) &&
         (EndsWithWord(field.name, "name title subject label") ||
          EndsWithWord(field.name, kProseWords) ||
          (field.schema->patterns.empty() && field.schema->max_length.value_or(0) >= 20));
}

bool MayBeId(const Field& field) {
  constexpr std::string_view kMeasures =
      "quantity qty count amount price cost cent total rate fee tax discount percent size weight "
      "length width height depth age year month week day hour minute second duration time limit "
      "min max minimum maximum capacity stock score rank rating priority level position seat guest "
      "night point balance credit budget estimate floor page unit nano";
  const Schema& scalar = ScalarOf(*field.schema);
  const bool has_bound = scalar.maximum && scalar.maximum->value < 2'000'000'000;
  return scalar.Is(Schema::kInteger) && field.values.empty() && !has_bound &&
         scalar.multiple_of.empty() && !field.IsEpoch() &&
         (EndsWithWord(field.name, "id") || !HasWord(field.name, kMeasures));
}

const Field* LabelOf(const Domain& domain, const Resource& resource) {
  const Field* best = nullptr;
  int best_score = 0;
  for (const Field& field : resource.body.fields) {
    const Reference reference = ReferenceOf(domain, &resource, field);
    const bool can_hold_it = field.IsText() && !HasSyntax(field) && !IsSecretName(field.name) &&
                             (field.required || !IsRisky(domain, resource, field)) &&
                             field.schema->max_length.value_or(12) >= 12 && !reference.is_strong();
    const int kind = HasOnlyWords(field.name, kLabelWords)   ? 4
                     : EndsWithWord(field.name, kLabelWords) ? 3
                     : IsFreeText(field)                     ? 2
                     : field.required                        ? 1
                                                             : 0;
    // The server might write over the marker.
    const int score = kind == 0 || field.setter != Setter::kClient
                          ? std::min(kind, 1)
                          : 1 + kind + (field.required ? 4 : 0) + (resource.Shows(field) ? 3 : 0);
    if (can_hold_it && score > best_score) std::tie(best, best_score) = std::pair(&field, score);
  }
  return best;
}

bool IsRisky(const Domain& domain, const Resource& resource, const Field& field) {
  const Schema& scalar = ScalarOf(*field.schema);
  const bool names_unknown_instance =
      EndsWithWord(field.name, "id uuid") && !ReferenceOf(domain, &resource, field).exists();
  const bool holds_address = std::ranges::any_of(
      scalar.properties,
      [](const Schema::Property& member) { return HasWord(member.name, "url uri host"); });
  const Resource* const kind = ReferenceOf(domain, &resource, field).resource;
  if (kind != nullptr && kind->create == nullptr && !HarmOfNaming(domain, resource, field).empty())
    return true;
  if (kind != nullptr && HasWord(scalar.format, "uri iri")) return false;
  return field.setter == Setter::kServer || names_unknown_instance || holds_address ||
         IsOwnIdName(field.name, resource.noun) || IsSecretName(field.name) ||
         field.schema->deprecated || HasWord(field.description.substr(0, 12), "deprecated") ||
         IsAmong(scalar.format, "uri url hostname ipv4 ipv6") ||
         HasWord(field.name, "url uri webhook callback endpoint host mirror") ||
         SaysAny(field.name, "finished at|completed at|processed at") ||
         HasOnlyWords(field.name, "version revision etag created updated modified last at by");
}

}  // namespace gtest_mr::internal::explore
