#include "explore/analyst/side_effects.h"

#include "service/acting_reads.h"
#include "service/privileges.h"
#include "service/reference_harm.h"
#include "vocabulary/vocabulary.h"

namespace gtest_mr::internal::explore {
namespace {

void Withhold(const Domain& domain, const Operation& write, Shape& body) {
  for (Field& field : body.fields) {
    const auto is_withheld = [&, whole = field](const Json& value) {
      return WhyWithheld(domain, write, whole, value).has_value();
    };
    if (!std::ranges::all_of(field.values, is_withheld)) std::erase_if(field.values, is_withheld);
    if (!field.default_value || !is_withheld(*field.default_value)) continue;
    // Left out, it would get that value.
    field.default_value.reset();
    field.required = true;
  }
}

}  // namespace

std::optional<Undecided> WhyWithheld(const Domain& domain, const Operation& write,
                                     const Field& field, const Json& value) {
  if (!value.IsString() && !value.IsNumber() && value != Json(true)) return std::nullopt;
  const Assignment assignment{field.name, field.description, value, !field.values.empty()};
  const auto because = [&](const char* why, const Remedy& remedy) {
    return Undecided{Cause::kData, Ticked(field.name) + ": " + value.Dump() + why, remedy};
  };
  if (!domain.allows_admin && AsksForAdminRights(assignment))
    return because(" asks for admin rights", {remedy::kAllow, "admin"});
  const std::string collection(CollectionPath(write.path));
  if (IsExclusive(assignment, domain.operations_by_collection.All({collection})))
    return because(" can be set on only one record, so another record would lose it",
                   remedy::kTestByHand);
  return std::nullopt;
}

bool NamesHolder(const Field& field) {
  const Resource* const kind = field.reference.resource;
  return kind != nullptr && !field.IsList() && HasOnlyWords(kind->noun, term::kWholeHolderNouns);
}

std::string HarmOfNaming(const Resource& user, const Field& field) {
  const Reference& reference = field.reference;
  const Resource* const kind = reference.resource;
  const bool names_unknown_kind = !reference.exists() &&
                                  EndsWithWord(field.name, term::kIdOrUuid) &&
                                  !IsOwnIdName(field.name, user.noun);
  if (!user.is_stored || user.create == nullptr || (kind == nullptr && !names_unknown_kind))
    return "";
  return HarmOf(
      {.write = user.create,
       .remove = user.remove,
       .noun = user.noun,
       .referent_noun = kind != nullptr ? kind->noun : TextBut(field.name, term::kIdOrUuid),
       .referent = kind != nullptr ? kind->entity.schema : nullptr,
       .field = field.name,
       .description = field.description,
       .is_required = field.required || NamesHolder(field),
       .is_list = field.IsList()});
}

std::string HarmToParent(const Resource& child) {
  if (!child.is_stored || child.parent == nullptr) return "";
  return HarmOf({.write = child.create,
                 .remove = child.remove,
                 .noun = child.noun,
                 .referent_noun = child.parent->noun,
                 .referent = child.parent->entity.schema,
                 .is_parent = true});
}

std::string HarmToMember(const Membership& membership) {
  const Resource* const holder = membership.list->holder;
  const Resource* const kind = membership.member.resource;
  if (holder == nullptr || kind == nullptr) return "";
  return HarmOf({.write = membership.add,
                 .remove = holder->remove,
                 .noun = holder->noun,
                 .referent_noun = kind->noun,
                 .referent = kind->entity.schema});
}

void FindSideEffects(Domain& domain) {
  for (Resource& resource : domain.resources) {
    if (resource.create != nullptr && resource.is_stored)
      Withhold(domain, *resource.create, resource.body);
  }
  for (Membership& membership : domain.memberships)
    Withhold(domain, *membership.add, membership.body);
  for (StateMachine& machine : domain.machines) {
    const Field& state = *machine.resource->entity.Find(machine.field);
    std::erase_if(machine.actions, [&](const Action& action) {
      return WhyWithheld(domain, *action.operation, state, action.target).has_value();
    });
  }
  for (List& list : domain.lists) {
    std::erase_if(list.filters, [](const Filter& filter) {
      return ParameterActs(filter.parameter->name, filter.parameter->description);
    });
  }
}

}  // namespace gtest_mr::internal::explore
