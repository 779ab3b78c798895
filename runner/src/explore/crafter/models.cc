#include "explore/crafter/models.h"

#include "explore/domain/values.h"
#include "gtest_mr/support/secrets.h"

namespace gtest_mr::internal::explore {
namespace {

constexpr std::size_t kMostModels = 3;
constexpr std::size_t kLongestCode = 32;

bool IsInWord(char byte) {
  return IsLetterOrDigit(byte) || static_cast<unsigned char>(byte) >= 0x80;
}

// The punctuation stays. The other words are somebody's, and ".test" is a domain that reaches
// nobody.
std::string FormOf(const std::string& name) {
  std::string form;
  for (std::size_t at = 0; at < name.size(); ++at) {
    if (!IsInWord(name[at])) form += name[at];
    if (IsInWord(name[at]) && (at == 0 || !IsInWord(name[at - 1])))
      form += form.find(kMarkerGap) == std::string::npos ? kMarkerGap : "test";
  }
  return form.find(kMarkerGap) != std::string::npos && form != kMarkerGap ? form : "";
}

bool IsCode(const std::string& text) {
  return text.size() <= kLongestCode && std::ranges::all_of(text, [](char byte) {
           return IsLetterOrDigit(byte) || byte == '-' || byte == '_';
         });
}

}  // namespace

Json WithMarker(const Json& value, const std::string& marker) {
  std::string text = value.Dump();
  if (text.find(kMarkerGap) == std::string::npos) return value;
  return Json::Parse(Replaced(std::move(text), kMarkerGap, marker));
}

std::vector<Json> ValuesModelledOn(const Field& field, bool is_name,
                                   const std::vector<Json>& records) {
  // A few choices are soon tried one by one.
  const bool has_many_choices = !field.IsList() && field.values.size() > kMostModels;
  if (!(field.IsText() || has_many_choices) || field.Is(trait::kHasSyntax) ||
      field.Is(trait::kRisky) || field.Is(trait::kSecret) || field.Is(trait::kIdOrUuid) ||
      field.reference.is_strong() || (!is_name && field.Is(trait::kMayNameRecord)))
    return {};
  std::vector<Json> seen = is_name ? field.schema->examples : std::vector<Json>();
  for (const Json& record : records) seen.push_back(ValueOf(record, field.name));
  std::vector<Json> models;
  for (const Json& value : seen) {
    if (!value.IsString() || Masked(value.AsString()) != value.AsString() ||
        (has_many_choices && !IsIn(value, field.values)))
      continue;
    const std::string& text = value.AsString();
    const std::string model = is_name ? FormOf(text) : IsCode(text) ? text : "";
    if (!model.empty() && models.size() < kMostModels) AddOnce(models, model);
  }
  return models;
}

}  // namespace gtest_mr::internal::explore
