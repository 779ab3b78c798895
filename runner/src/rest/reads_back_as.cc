#include "gtest_mr/rest/reads_back_as.h"

#include "service/normal_forms.h"

namespace gtest_mr {
namespace {

MATCHER_P(AgreesWith, sent,
          (negation ? "does not read back as " : "reads back as ") + sent.Dump()) {
  return internal::Agree({}, sent, arg).holds;
}

}  // namespace

testing::Matcher<const Json&> ReadsBackAs(const Json& sent) { return AgreesWith(sent); }

}  // namespace gtest_mr
