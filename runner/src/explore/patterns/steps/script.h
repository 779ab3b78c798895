// The relations that people and models write: a short list of calls and comparisons.
//
//   name: staff-pay-less
//   says: Bob pays no more than Alice for the same order.
//   steps:
//     - {call: POST /products, as: product}
//     - {call: POST /orders, as: a, body: {items: [{productId: $product/id, quantity: 1}]}}
//     - {call: POST /orders, as: b, user: bob, body: {items: $a/items}}
//     - {expect: $b/total, matcher: Le, value: $a/total}
#pragma once

#include "explore/domain/domain.h"
#include "explore/domain/hypothesis.h"
#include "explore/domain/settings.h"

namespace gtest_mr::internal::explore {

// "$order/items/0/id", "$order.status" or "$order".
struct StepReference {
  std::string name;
  std::string pointer;
  bool is_status = false;
};

// Nothing for any other value. "$$" starts text that starts with "$".
std::optional<StepReference> ReferenceIn(const Json& value);

// By its id, or by its method and path, whatever the parameters are called; or null.
const Operation* OperationNamed(const Domain& domain, const std::string& name);

// All that is wrong with the script, each with its step and the remedy.
Words MistakesIn(const Json& script, const Domain& domain, const Settings& settings);

// Of a script that has no mistakes.
Hypothesis HypothesisFrom(const Json& script, const Domain& domain, Origin origin);

}  // namespace gtest_mr::internal::explore
