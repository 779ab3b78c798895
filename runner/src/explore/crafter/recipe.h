// What a create is asked for, and how its body is filled.
#pragma once

#include "explore/domain/instance.h"

namespace gtest_mr::internal::explore {

// The variant that is most likely to be accepted. Those from 0 on differ from each other.
inline constexpr int kPlain = -1;

// How to fill a body so that the service takes it.
struct Recipe {
  std::set<std::string> base;      // in every body
  std::set<std::string> optional;  // accepted too, and all together
  std::set<std::string> refused;
  std::set<std::string> shown;  // that came back
  // Of the whole numbers that might be ids: those that are not, and the resources that others name.
  std::set<std::string> plain_numbers;
  std::map<std::string, std::string> references;
  std::map<std::string, std::size_t> styles;
  std::map<std::string, std::vector<Json>> hints;  // values from error messages, or from a model
  std::map<std::string, Json> preparations;  // of its parent and what it refers to, by resource
  std::map<std::string, Json> undocumented;  // members that the service demands all the same
  std::map<std::string, std::string> undocumented_references;  // likewise, with their resources
  bool needs_rich_parent = false;
  bool has_counterpart = false;   // what it refers to must be another user's
  bool shares_referents = false;  // several instances may refer to the same records
  bool is_recalled = false;       // from an earlier run
  std::optional<Undecided> failure;

  bool HasUndocumented(const std::string& member) const {
    return undocumented.contains(member) || undocumented_references.contains(member);
  }
};

struct CreateOptions {
  Json with = Json::Object();  // fields that stand in place of the crafter's; null omits one
  std::set<std::string> without{};
  int variant = kPlain;
  bool is_full = false;  // with every optional field that is accepted
  std::optional<std::string> identity{};
  InstancePtr parent{};  // by default, one that is shared
  bool is_valid = true;
  std::optional<std::string> caller{};  // who sends the create, if not its owner
  bool is_literal = false;  // `with` means what it says, even a switch that the run would spare
  Json parameters = Json::Object();  // likewise in place of the crafter's
  Json beside = Json::Object();      // members of the body outside its envelope
};

// All that decides the body of one create.
struct Blueprint {
  const Resource& resource;
  const Recipe& recipe;
  const CreateOptions& options;
  InstancePtr parent;
  std::string identity;
};

struct Attempt {
  Reply reply;
  InstancePtr instance;  // null if it was refused
  Json fields = Json::Object();
  bool was_found_again = false;         // it answered with an instance that the run had made before
  bool shares_referents = false;        // with other instances
  bool may_need_own_referents = false;  // it failed, perhaps for that
};

}  // namespace gtest_mr::internal::explore
