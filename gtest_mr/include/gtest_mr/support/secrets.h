// The secrets that this process knows. Whatever is printed or stored shows "${VARIABLE}" in their
// place. Threads may call all of this at once.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gtest_mr::internal {

// A shorter secret is masked only as a whole word, or it would garble all text.
inline constexpr std::size_t kShortestEmbeddedSecret = 8;

// `variable` is a name that a shell accepts. A value keeps the first one that it was given.
//
// `label` is the name that it goes under. A value that any text may have, such as "1" or a common
// word, is masked only right after that.
void AddSecret(std::string_view value, std::string_view variable, std::string_view label = {});

// One that output has whatever the secrets are, such as the name of a user or of a field.
void AddCommonWord(std::string_view word);

bool HasSecrets();

// It finds a secret also behind the escapes of JSON, URLs and HTML.
std::string Masked(std::string_view text);

// The variable for the value, if it is a secret that goes under this label.
std::optional<std::string> VariableUnder(std::string_view label, std::string_view value);

// The text with the secret for each placeholder, where this process knows it.
std::string Unmasked(std::string_view text);

// "${NAME}".
std::string Placeholder(std::string_view variable);

struct TextPart {
  std::string text;
  bool is_variable = false;  // then `text` is its name
};

// The text in order, with a variable for each secret.
std::vector<TextPart> SplitAtSecrets(std::string_view text);

// The same for masked text: a variable for each placeholder.
std::vector<TextPart> SplitAtPlaceholders(std::string_view text);

// One word to a POSIX shell, in which only the variables expand.
std::string ShellWordOf(const std::vector<TextPart>& parts);

}  // namespace gtest_mr::internal
