#include "service/preconditions.h"

#include "gtest_mr/json/json.h"
#include "gtest_mr/support/text.h"
#include "vocabulary/vocabulary.h"

namespace gtest_mr::internal {

bool WantsIfMatch(const Response& refusal) {
  return refusal.status == 412 || refusal.status == 428 ||
         (refusal.refused() && Lowercase(refusal.body).find("if-match") != std::string::npos);
}

std::string StrongTag(const std::string& tag) {
  return tag.starts_with("W/") ? tag.substr(2) : tag;
}

std::vector<std::string> IfMatchValues(const Response& read) {
  std::vector<std::string> values;
  if (const std::string* const tag = read.ok() ? read.headers.Find("ETag") : nullptr) {
    values.push_back(StrongTag(*tag));
    if (*tag != values[0]) values.push_back(*tag);
  } else if (const Json body = Json::TryParse(read.body).value_or(Json()); body.IsObject()) {
    for (const std::string& name : EntriesOf(term::kEtagMembers)) {
      if (body.Has(name)) values.push_back(OnOneLine(body[name].Text()));
    }
  }
  values.emplace_back("*");
  return values;
}

}  // namespace gtest_mr::internal
