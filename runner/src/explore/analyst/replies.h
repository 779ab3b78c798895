// Reads what only a service's replies say. Reader describes each of these.
#pragma once

#include "explore/domain/domain.h"

namespace gtest_mr::internal::explore {

Complaint ReadComplaint(const Record& refusal);
Conclusions ReadFigure(const List& list, const std::string& name);
bool EntryStandsFor(const Json& entry, const Json& key, const Json* record,
                    const std::string& noun);

}  // namespace gtest_mr::internal::explore
