#include "explore/llm/providers.h"

#include <algorithm>
#include <array>

#include "service/fields.h"

namespace gtest_mr::internal::explore {
namespace {

Json MessagesOf(const Prompt& prompt, Json messages) {
  for (std::size_t at = 0; at < prompt.turns.size(); ++at) {
    messages.Append({{"role", at % 2 == 0 ? "user" : "assistant"}, {"content", prompt.turns[at]}});
  }
  return messages;
}

std::uint64_t TokensIn(const Json& reply, std::initializer_list<const char*> counts) {
  std::uint64_t tokens = 0;
  for (const char* const name : counts) {
    const Json count = ValueOf(ValueOf(reply, "usage"), name);
    tokens += count.IsUint() ? count.AsUint() : 0;
  }
  return tokens;
}

Headers OpenAiHeaders(const std::string& key) {
  return key.empty() ? Headers() : Headers{{"Authorization", "Bearer " + key}};
}

// No temperature is sent to a provider's own models, since some of them refuse one.
Json OpenAiRequest(const std::string& model, const Prompt& prompt, bool is_own_url) {
  Json request = {
      {"model", model},
      {"messages",
       MessagesOf(prompt, Json::Array({{{"role", "system"}, {"content", prompt.system}}}))},
      {"response_format",
       {{"type", "json_schema"},
        {"json_schema", {{"name", "answer"}, {"strict", true}, {"schema", prompt.schema}}}}}};
  // OpenAI has deprecated the name that every other server knows.
  request[is_own_url ? "max_completion_tokens" : "max_tokens"] = prompt.most_tokens;
  if (!is_own_url) request["temperature"] = 0;
  return request;
}

Completion OpenAiCompletion(const Json& reply) {
  const Json& content = reply.At("/choices/0/message/content");
  return {content.IsNull() ? "" : content.AsString(),
          TokensIn(reply, {"prompt_tokens", "completion_tokens"})};
}

Headers AnthropicHeaders(const std::string& key) {
  Headers headers{{"anthropic-version", "2023-06-01"}};
  if (!key.empty()) headers.Add("x-api-key", key);
  return headers;
}

// Its structured outputs take no bound on the length of an array.
Json WithoutMaxItems(Json schema) {
  if (!schema.IsObject()) return schema;
  Json plain = Json::Object();
  for (const auto& [key, value] : schema.Members()) {
    if (key != "maxItems") plain[key] = WithoutMaxItems(value);
  }
  return plain;
}

Json AnthropicRequest(const std::string& model, const Prompt& prompt, bool /*is_own_url*/) {
  return {{"model", model},
          {"max_tokens", prompt.most_tokens},
          {"system", prompt.system},
          {"messages", MessagesOf(prompt, Json::Array())},
          {"output_config",
           {{"format", {{"type", "json_schema"}, {"schema", WithoutMaxItems(prompt.schema)}}}}}};
}

Completion AnthropicCompletion(const Json& reply) {
  Completion completion{"", TokensIn(reply, {"input_tokens", "cache_read_input_tokens",
                                             "cache_creation_input_tokens", "output_tokens"})};
  for (const Json& block : reply.At("/content")) {
    if (ValueOf(block, "type") == "text") completion.text += block["text"].AsString();
  }
  return completion;
}

constexpr std::array kProviders = {
    Provider{"openai", "https://api.openai.com/v1", "/chat/completions", "OPENAI_API_KEY",
             OpenAiHeaders, OpenAiRequest, OpenAiCompletion},
    Provider{"anthropic", "https://api.anthropic.com/v1", "/messages", "ANTHROPIC_API_KEY",
             AnthropicHeaders, AnthropicRequest, AnthropicCompletion},
};

}  // namespace

const Provider* FindProvider(std::string_view name) {
  const auto* const found = std::ranges::find(kProviders, name, &Provider::name);
  return found == kProviders.end() ? nullptr : found;
}

}  // namespace gtest_mr::internal::explore
