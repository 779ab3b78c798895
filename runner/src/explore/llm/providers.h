// The wire formats of language models. To add a provider, add it in providers.cc.
#pragma once

#include "gtest_mr/http/headers.h"
#include "gtest_mr/json/json.h"

namespace gtest_mr::internal::explore {

struct Prompt {
  std::string system;
  std::vector<std::string> turns;  // the user's and the model's, in turn
  Json schema;                     // of the answer
  std::uint64_t most_tokens = 0;
};

struct Completion {
  std::string text;
  std::uint64_t tokens = 0;
};

struct Provider {
  std::string_view name;
  std::string_view url;
  std::string_view path;
  std::string_view key_variable;
  Headers (*headers)(const std::string& key);  // which may be empty
  Json (*request)(const std::string& model, const Prompt& prompt, bool is_own_url);
  // Throws Error for a reply of another form.
  Completion (*read)(const Json& reply);
};

// Null if there is none.
const Provider* FindProvider(std::string_view name);

}  // namespace gtest_mr::internal::explore
