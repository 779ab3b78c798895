#include "explore/crafter/models.h"

#include <map>
#include <set>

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

// The most items that one old record shares with others. Those are codes, such as kinds of record,
// and not anything of its own.
std::vector<Json> ListOfSharedCodes(const Field& field, const std::vector<Json>& records) {
  std::vector<Json> lists;
  for (const Json& record : records) {
    if (Json list = ValueOf(record, field.name); list.IsArray()) lists.push_back(std::move(list));
  }
  std::map<Json, int> uses;
  for (const Json& list : lists) {
    for (const Json& item : std::set(list.begin(), list.end())) ++uses[item];
  }
  Json longest = Json::Array();
  for (const Json& list : lists) {
    Json shared = Json::Array();
    for (const Json& item : list) {
      if (item.IsString() && uses[item] > 1 && Masked(item.AsString()) == item.AsString() &&
          IsCode(Replaced(item.AsString(), ".", "")))
        shared.Append(item);
    }
    if (shared.size() > longest.size()) longest = std::move(shared);
  }
  return longest.empty() ? std::vector<Json>() : std::vector{longest};
}

}  // namespace

Json WithMarker(const Json& value, const std::string& marker) {
  std::string text = value.Dump();
  if (text.find(kMarkerGap) == std::string::npos) return value;
  return Json::Parse(Replaced(std::move(text), kMarkerGap, marker));
}

std::vector<Json> ValuesModelledOn(const Field& field, bool is_name,
                                   const std::vector<Json>& records) {
  if (field.IsList() && field.values.empty() && field.harm.empty() && !field.Is(trait::kRisky) &&
      !field.Is(trait::kHasSyntax) && !field.Is(trait::kSecret))
    return ListOfSharedCodes(field, records);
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
