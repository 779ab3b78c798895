#include "explore/analyst/sightings.h"

#include "vocabulary/vocabulary.h"

namespace gtest_mr::internal::explore {

void Sightings::Harvest(const Json& value, const std::string& noun, int depth) {
  if (CanBeKey(value) && depth < 2) values_.emplace(StemOf(noun), value);
  if (value.IsArray() && !value.empty()) Harvest(value[0], noun, depth + 1);
  if (!value.IsObject() || depth > 2) return;
  for (const std::string& field : {NameFieldOf(value), IdFieldOf(value, noun)}) {
    if (!field.empty()) values_.emplace(StemOf(noun), ValueOf(value, field));
  }
  for (const auto& [name, member] : value.Members()) {
    const std::string last = LastWordOf(name);
    if (CanBeKey(member) && !last.empty()) values_.emplace(StemOf(last), member);
    if (member.IsArray() || member.IsObject()) Harvest(member, name, depth + 1);
  }
}

void Sightings::Add(const Record& read) {
  Harvest(read.body, std::string(NounOf(read.call.operation->path)), 0);
}

// By the noun before a parameter, or by its own name.
Json Sightings::ParametersFor(const Operation& read, std::size_t bound) const {
  Json parameters = Json::Object();
  const Words names = ParametersOf(read.path);
  for (std::size_t at = bound; at < names.size(); ++at) {
    const std::string& name = names[at];
    const Argument* const argument = FindBy(read.arguments, name, &Argument::name);
    if (argument != nullptr && argument->Is(trait::kNamesUser)) continue;
    const std::string noun(NounOf(read.path.substr(0, read.path.find("{" + name))));
    const std::string last = LastWordOf(name);
    const std::string other = Translated(last, term::kParameterSynonyms);
    const std::string synonym = other == last ? "" : other;
    for (const std::string& key : {IsAmong(last, term::kVagueKeys) ? noun : last, noun, synonym}) {
      const auto found = values_.find(StemOf(key));
      if (found != values_.end() && !parameters.Has(name)) parameters[name] = found->second;
    }
  }
  return parameters;
}

}  // namespace gtest_mr::internal::explore
