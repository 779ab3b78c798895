// What the explorer believes of a part of a service, and why.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace gtest_mr::internal::explore {

enum class Source : std::uint8_t {
  kStructure,   // of the document: paths, schemas, formats and links
  kProse,       // its summaries and descriptions
  kName,        // of a field, a parameter or a path
  kExperiment,  // on the service
  kUser,        // a flag or the config
};
const char* NameOf(Source source);

// Something that can be true of a field, an operation or the like. traits.h has them all.
struct Trait {
  std::string_view says;
};

struct Conclusion {
  const Trait* trait = nullptr;
  Source source = Source::kName;
  std::string quote{};  // the sentence that says so, where reports show it
};

// The traits that one part has.
class Conclusions {
 public:
  bool Is(const Trait& trait) const { return Find(trait) != nullptr; }
  // Null if it lacks the trait.
  const Conclusion* Find(const Trait& trait) const;
  std::string QuoteFor(const Trait& trait) const { return Is(trait) ? Find(trait)->quote : ""; }
  const std::vector<Conclusion>& conclusions() const { return conclusions_; }

  // Of two for one trait, the first stands.
  void Conclude(const Trait& trait, Source source, std::string quote = "");
  void ConcludeIf(bool holds, const Trait& trait, Source source);
  void Adopt(const Conclusions& others);

 private:
  std::vector<Conclusion> conclusions_;
};

}  // namespace gtest_mr::internal::explore
