// The form of what goes to a model, and of what comes back.
#pragma once

#include "gtest_mr/json/json.h"
#include "vocabulary/words.h"

namespace gtest_mr::internal::explore {

// For schemas in the strict form that every provider takes: all members, and no others.
Json ObjectSchema(const Json& properties);
Json ArraySchema(const Json& items, int most);
Json TextSchema(const Words& choices = {});

// Text that came from a service or a document, as one JSON string, so that it cannot pose as more.
std::string AsData(const std::string& label, const std::string& text);

// A value that a model wrote as text: JSON if it reads as JSON, else that text.
Json ValueWritten(const Json& text);

// Whether the value has an address, which could make the service call another host.
bool HasAddress(const Json& value);

}  // namespace gtest_mr::internal::explore
