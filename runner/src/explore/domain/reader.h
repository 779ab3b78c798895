// The analyst's conclusions on what cannot be listed ahead of a run: the members of schemas that
// may contain themselves, and whatever only replies show. Threads may share it.
#pragma once

#include "explore/domain/record.h"

namespace gtest_mr::internal::explore {

struct List;

// What a refusal says.
struct Complaint : Conclusions {
  std::string text;  // without the names of its own members, and what it quotes of the request
  std::string whole;
  std::vector<Json> offered{};  // the values that it says it would take
  std::vector<Json> forms{};    // of the kinds of text that it asks for, such as an email address

  bool Names(const std::string& name) const { return Mentions(text, name); }
  bool Shows(const std::string& name) const { return Mentions(whole, name); }
};

class Reader {
 public:
  virtual ~Reader() = default;

  // Also for a value, such as a state.
  virtual const Conclusions& Name(const std::string& name) const = 0;
  // `owner` may be null.
  virtual Field FieldOf(const Resource* owner, const std::string& name, const Schema* schema,
                        bool required, const std::string& description) const = 0;
  // These also tell what the server sets, by what replies show in that place.
  virtual Field MemberOf(const Field& object, const std::string& name) const = 0;
  virtual Field ItemOf(const Field& array) const = 0;

  // `name` is a pointer into a page's body, or the name of a value beside it.
  virtual Conclusions Figure(const List& list, const std::string& name) const = 0;
  virtual Complaint ComplaintIn(const Record& refusal) const = 0;
  // Whether the complaint, or the description of the field that it blames, speaks of that kind.
  virtual bool SpeaksOf(const Complaint& complaint, const Field& field,
                        const Resource& kind) const = 0;
  // Whether an entry of a list names a member: a user, or else one of `noun`. `record` is the
  // member as it was read; null for a user or a word.
  virtual bool StandsFor(const Json& entry, const Json& key, const Json* record,
                         const std::string& noun) const = 0;
};

}  // namespace gtest_mr::internal::explore
