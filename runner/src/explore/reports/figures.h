// What every report must agree on: findings, coverage, and what went untested.
#pragma once

#include "explore/loop/exploration.h"

namespace gtest_mr::internal::explore {

// What a report is written from.
struct Subject {
  const Domain& domain;
  const Settings& settings;
  const Protocol& protocol;
  const Exploration& exploration;
};

// Failures with one cause. The first shows it best.
using Finding = std::vector<const Result*>;

std::vector<Finding> FindingsOf(const Exploration& exploration);
std::string FamilyOf(const Result& result);

struct Share {
  std::uint64_t part = 0;
  std::uint64_t whole = 0;

  std::string Text() const;  // "17 of 19 (89%)"
};

struct Figures {
  std::map<std::string, std::uint64_t> faults_by_kind;
  Share decided;      // of the relations proposed
  Share operations;   // that answered 2xx
  Share parameters;   // that were in such a call
  Share states;       // that were reached
  Share accepted;     // bodies, at the first try
  Share refinements;  // after which the relation passed
};

Figures FiguresOf(const Subject& subject);

// Instances that went untested for one reason.
struct Gap {
  std::string why;
  Remedy remedy;
  std::vector<std::string> names;
};

// The largest first.
std::vector<Gap> UndecidedRelations(const Exploration& exploration);
std::vector<Gap> UntestedOperations(const Subject& subject);

// Each once.
std::vector<std::string> QuestionsOf(const Exploration& exploration);

}  // namespace gtest_mr::internal::explore
