// The analyst's passes, in the order in which they run. Each adds to the domain.
#pragma once

#include "explore/analyst/field_reader.h"
#include "explore/analyst/paths.h"
#include "explore/analyst/prose.h"
#include "explore/analyst/references.h"
#include "explore/analyst/shapes.h"
#include "explore/domain/settings.h"
#include "vocabulary/vocabulary.h"

namespace gtest_mr::internal::explore {

// The parts of a domain point to each other as constants, since only the passes may change them.
template <typename Part>
Part& Amend(const Part* part) {
  return const_cast<Part&>(*part);
}

// These find the parts.
void FindOutOfScope(Domain& domain, const Settings& settings);
void FindHazards(Domain& domain, const Settings& settings);
// `no_creates` look as if they created something, and do not.
void FindResources(Domain& domain, const Paths& paths, const std::set<const Operation*>& no_creates,
                   const Settings& settings);
// For a resource that the domain file adds or changes; and then to name all and find their parents.
Resource ResourceAt(const Paths& paths, const Operation* create, const std::string& item_path);
void LinkResources(Domain& domain);
// Adds what the replies' schema, the operation's prose and the names say to the body's fields.
void MarkServerFields(Shape& body, const Shape& entity, const Operation& write, bool is_update);
void FindReferences(Domain& domain);
void FindLists(Domain& domain, const Paths& paths, const Settings& settings);
void FindListParameters(List& list);
// Whether it searches all of the service, as "/search" does.
bool IsGlobalSearch(const Paths& paths, const Operation& operation);
void FindPaging(List& list);
void FindSorts(List& list, const Shape& item);
void FindFilters(List& list, const Shape& item);
void FindMemberships(Domain& domain, const Paths& paths);
void FindStateMachines(Domain& domain, const Paths& paths);
void FindPricings(Domain& domain);
void FindFormulas(Pricing& pricing);
void FindPrivacy(Domain& domain);
// Takes out the values, actions and filters that would reach beyond the run's own instances.
void FindSideEffects(Domain& domain);

// These give the parts their traits.
void ReadOperations(Domain& domain, const FieldReader& reader, const Settings& settings);
void ReadBodies(Domain& domain, const FieldReader& reader, const Settings& settings);
void ReadListPromises(Domain& domain, const FieldReader& reader);
void ReadPricePromises(Domain& domain);
void FindPreparations(Domain& domain);
void FindDelays(Domain& domain);

// These connect the parts, once they have their traits.
void FindViews(Domain& domain, const Paths& paths);
void FindLinks(Domain& domain);
void FindDraws(Domain& domain, const Paths& paths);
void FindKnownActions(Domain& domain, const Paths& paths);
void ReadWritePromises(Domain& domain);
// Gives an operation the standard headers that its replies imply, before its arguments are read.
void AddImpliedHeaders(const Domain& domain, Operation& operation);
void ReadStandardHeader(Argument& argument);

// The field of an item, or of an object in it, that these words name; or empty.
std::string FieldNamed(const Shape& item, const std::string& words, bool wants_number = false);
// Whether its reply has a header with one of the words in its name.
bool HasHeader(const Operation& operation, Term words);
bool IsAmount(const Field& field);
// The first whose name has one of `words` and none of `but`; or empty.
std::string FirstAmount(const std::vector<Field>& fields, Term words, Term but = {});

}  // namespace gtest_mr::internal::explore
