// The analyst: from a document to a domain model, by rules on names, schemas, links and prose.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "explore/domain/domain.h"
#include "explore/domain/settings.h"

namespace gtest_mr::internal::explore {

// Throws Error for a setting that names what the document lacks.
std::unique_ptr<const Domain> Analyse(openapi::Document document, const Settings& settings);

// What a field or parameter names, as seen from `user`, which may be null.
Reference ReferenceOf(const Domain& domain, const Resource* user, const Field& field);

bool IsUserNoun(const Domain& domain, std::string_view noun);

// Whether a path parameter stands for a user: "/users/{id}", "/repos/{owner}".
bool IsUserParameter(const Domain& domain, std::string_view path, std::string_view parameter);

// The kinds of operation that are skipped unless --allow names them.
std::vector<std::string> AllowableHazards();

}  // namespace gtest_mr::internal::explore
