#include "service/reference_harm.h"

#include <algorithm>

#include "vocabulary/vocabulary.h"

namespace gtest_mr::internal {
namespace {

std::string ProseWithReplies(const openapi::Operation* operation) {
  if (operation == nullptr) return "";
  const openapi::Response* const success = operation->SuccessResponse();
  return operation->summary + "\n\n" + operation->description + "\n\n" +
         (success == nullptr ? "" : success->description);
}

bool SaysItStays(const std::string& sentence) {
  return HasWord(sentence, term::kStayingWords) && !SaysAny(sentence, term::kBeingUndone);
}

// "Creates a product in a category" does nothing to the category.
bool SaysOfReferent(const std::string& prose, const Referral& referral, Term verbs) {
  return std::ranges::any_of(SentencesOf(prose), [&](const std::string& sentence) {
    return Mentions(sentence, referral.referent_noun) && HasWord(sentence, verbs) &&
           !SaysItStays(sentence);
  });
}

template <typename Test>
bool ReferentHas(const Referral& referral, Test test) {
  return referral.referent != nullptr && std::ranges::any_of(referral.referent->properties, test);
}

bool IsLookup(const Referral& referral) {
  if (EndsWithWord(referral.referent_noun, term::kLookupNouns)) return true;
  // Photos may have only a name too, so a list of them needs the noun to tell.
  return !referral.is_list && referral.referent != nullptr &&
         !referral.referent->properties.empty() &&
         !ReferentHas(referral, [](const Schema::Property& property) {
           return !HasOnlyWords(property.name, term::kLookupFields);
         });
}

// A refund makes a payment "refunded", and a booking a room "booked".
bool HasStateNamedAfterIt(const Referral& referral) {
  constexpr std::size_t kSharedLetters = 4;
  const std::string start = StemOf(referral.noun).substr(0, kSharedLetters);
  const auto echoes = [&](std::string_view text) {
    return std::ranges::any_of(WordsOf(text), [&](const std::string& word) {
      return word.starts_with(start) && word.ends_with("ed");
    });
  };
  return ReferentHas(referral, [&](const Schema::Property& property) {
    return echoes(property.name) ||
           std::ranges::any_of(property.schema->values,
                               [&](const Json& value) { return echoes(value.Text()); });
  });
}

bool HasSupply(const Referral& referral) {
  return ReferentHas(referral, [](const Schema::Property& property) {
    return property.schema->Is(Schema::kNumber) && HasWord(property.name, term::kSupplyFields);
  });
}

// One that a new record could move on. In an address, a state is a place.
bool HasState(const Referral& referral) {
  const bool has_address = ReferentHas(referral, [](const Schema::Property& property) {
    return HasWord(property.name, term::kPostalFields);
  });
  return ReferentHas(referral, [&](const Schema::Property& property) {
    const std::vector<Json>& states = property.schema->values;
    const auto rests = [](const Json& state) {
      return HasOnlyWords(state.Text(), term::kRestingStates);
    };
    if (!states.empty())
      return HasWord(property.name, term::kState) && !std::ranges::all_of(states, rests);
    return HasWord(property.name, has_address ? term::kAvailability : term::kStateOrAvailability);
  });
}

// As a photo with an `albumId`, which a new album would take from its old one.
bool PointsBack(const Referral& referral) {
  return ReferentHas(referral, [&](const Schema::Property& property) {
    return StemBut(property.name, term::kIdOrUuid) == StemOf(referral.noun) &&
           !property.schema->Is(Schema::kArray) &&
           (EndsWithWord(property.name, term::kIdOrUuid) ||
            Singular(property.name) == property.name);
  });
}

}  // namespace

bool IsDeletedWithIt(const Referral& referral) {
  if (referral.is_parent) return false;
  const std::vector<std::string> sentences = SentencesOf(ProseWithReplies(referral.remove));
  const bool takes_contents = std::ranges::any_of(sentences, [&](const std::string& sentence) {
    if (SaysItStays(sentence)) return false;
    // "Removes a product from its category" takes only the product.
    const std::string object = sentence.substr(0, sentence.find(" from "));
    return Mentions(object, referral.referent_noun) ||
           Mentions(object, Joined(WordsBut(referral.field, term::kIdOrUuid), " ")) ||
           (!EndsWithWord(referral.referent_noun, term::kLookupNouns) &&
            !EndsWithWord(referral.referent_noun, term::kHolderNouns) &&
            SaysAny(sentence, term::kCascades));
  });
  const bool is_said_of_field =
      (HasWord(referral.description, term::kRemovingWords) && !SaysItStays(referral.description)) ||
      SaysAny(referral.description, term::kTakesOwnership);
  return takes_contents || is_said_of_field ||
         SaysOfReferent(ProseWithReplies(referral.write), referral, term::kRemovingWords);
}

std::string HarmOf(const Referral& referral) {
  if (IsDeletedWithIt(referral)) return "the document says that it may be deleted";
  const std::string prose = ProseWithReplies(referral.write);
  const bool is_lookup = IsLookup(referral);
  // The verb of an update is about its own record.
  const bool is_create = referral.write->method == "POST";
  if (PointsBack(referral) || HasStateNamedAfterIt(referral) ||
      (!is_lookup && is_create && SaysOfReferent(prose, referral, term::kChangingWords)))
    return "that would change it";
  const bool only_annotates =
      referral.is_parent && EndsWithWord(referral.noun, term::kAnnotationNouns);
  if (HasSupply(referral) && !only_annotates) return "that may use some of it up";
  if (is_lookup) return "";
  if (referral.remove == nullptr || SaysAny(prose, term::kIrreversible))
    return "that could not be undone";
  if (HasState(referral) && !only_annotates) return "that may change its state";
  return referral.is_list || !referral.is_required ? "it may be deleted with the new record" : "";
}

}  // namespace gtest_mr::internal
