// Runs a relation inside a plain test and returns its outcome, which is not held against the test.
#pragma once

#include <gtest_mr/gtest_mr.h>

#include <functional>
#include <string>

#include "gtest_mr/search/outcome.h"
#include "gtest_mr/settings/settings.h"

namespace checking {

using mr::internal::Outcome;
using mr::internal::Settings;
using mr::internal::Verdict;

Outcome RunFixtures(const mr::internal::Plan& plan, mr::internal::FixtureMaker make,
                    const Settings& settings);
Outcome RunBody(const mr::internal::Plan& plan, const std::function<void()>& body,
                const Settings& settings);

// `Fixture` has a TestBody of its own.
template <typename Fixture, typename T>
Outcome CheckIn(const mr::Cases<T>& cases, const Settings& settings = {}) {
  const typename Fixture::ParamType param(cases);
  return RunFixtures(mr::internal::WithDefaultsOf<Fixture>(param.plan()),
                     &mr::internal::NewFixture<Fixture>, settings);
}

template <typename T, typename Body>
Outcome Check(const mr::Cases<T>& cases, const Body& body, const Settings& settings = {}) {
  return RunBody(
      cases.plan, [&] { body(mr::Property<T>::GetParam()); }, settings);
}

template <typename T>
T Draw(const mr::Gen<T>& gen) {
  return mr::Property<int>::Draw(gen);
}

Settings WithSeed(std::uint64_t seed);

// The input and the draws of the counterexample, joined by "; ".
std::string Smallest(const Outcome& outcome);

// Every message and summary line that the user would see.
std::string Shown(const Outcome& outcome);

}  // namespace checking
