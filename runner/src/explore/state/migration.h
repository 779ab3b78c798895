// Reads what earlier formats of relations.json stored otherwise.
#pragma once

#include "explore/domain/refinement.h"

namespace gtest_mr::internal::explore {

// Format 1 stored a refinement as an English sentence.
Refinement RefinementFromSentence(const std::string& sentence);

}  // namespace gtest_mr::internal::explore
