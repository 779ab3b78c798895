#include "filter/attributes.h"

#include <algorithm>

#include "filter/levels.h"

namespace gtest_mr::internal {
namespace {

constexpr std::uint32_t kDeepestPlace = 6;
constexpr std::uint64_t kPlacedItems = 6;  // and the last one
constexpr std::size_t kComparedChoices = 10;
constexpr std::size_t kLongestSearchForRepeats = 256;
constexpr std::uint64_t kFewestValuesWithRemainders = 8;
constexpr std::uint64_t kLengthKey = 1000;
constexpr std::uint64_t kLastItemKey = 1001;

constexpr const char* kWholeInput = "the input";

std::uint64_t LevelsOf(Aspect aspect, const Domain& domain) {
  switch (aspect) {
    case Aspect::kExact:
      return domain.kind == Kind::kSymbol ? kMostLevels - 1 : kMostExactValues;
    case Aspect::kMagnitude:
      return 2 * kLargestMagnitude + 1;
    case Aspect::kCharacterSorts:
      return 64;
    case Aspect::kBin:
    case Aspect::kLeast:
    case Aspect::kGreatest:
    case Aspect::kMean:
      return kRangeBins;
    default:
      return 6;
  }
}

bool AreComparable(const Node& left, const Node& right) {
  if (left.kind() != right.kind()) return false;
  if (left.kind() == Kind::kOption || left.kind() == Kind::kSymbol) {
    return left.domain == right.domain;
  }
  return left.domain.Has(Domain::kSigned) == right.domain.Has(Domain::kSigned);
}

ListOrder OrderOf(bool rises, bool stays, bool falls) {
  if (rises == falls) return rises ? ListOrder::kMixed : ListOrder::kLevel;
  if (rises) return stays ? ListOrder::kNeverFalling : ListOrder::kRising;
  return stays ? ListOrder::kNeverRising : ListOrder::kFalling;
}

}  // namespace

bool Attribute::IsOrdered() const {
  if (domain.kind == Kind::kOption || domain.kind == Kind::kSymbol) return false;
  return aspect == Aspect::kExact || aspect == Aspect::kBin || aspect == Aspect::kMagnitude ||
         aspect == Aspect::kLeast || aspect == Aspect::kGreatest || aspect == Aspect::kMean;
}

AttributeSpace::AttributeSpace() {
  places_.reserve(kMostPlaces);
  places_.emplace_back();  // holds the root, which may be of different kinds
}

template <typename Name>
std::uint16_t AttributeSpace::Child(std::uint16_t parent, std::uint64_t key, Kind kind,
                                    const Name& name) {
  key = key << 4 | static_cast<std::uint64_t>(kind);
  for (const auto& [known, place] : places_[parent].children) {
    if (known == key) return place;
  }
  if (places_.size() == kMostPlaces) return kNone;
  places_[parent].children.emplace_back(key, static_cast<std::uint16_t>(places_.size()));
  const std::string& within = places_[parent].name;
  Place& place = places_.emplace_back();
  place.name = name();
  if (!within.empty() && within != kWholeInput) place.name += " of " + within;
  place.attributes.fill(kNone);
  place.comparisons.fill(kNone);
  return places_[parent].children.back().second;
}

void AttributeSpace::Set(std::uint16_t place, Aspect aspect, const Domain& domain,
                         std::uint64_t level) {
  std::uint16_t& index = places_[place].attributes[static_cast<std::size_t>(aspect)];
  if (index == kNone) {
    if (attributes_.size() == kMostAttributes) return;
    index = static_cast<std::uint16_t>(attributes_.size());
    const auto levels = static_cast<std::uint8_t>(LevelsOf(aspect, domain) + 1);
    attributes_.push_back({aspect, levels, domain, places_[place].name, ""});
  }
  (*levels_)[index] = static_cast<std::uint8_t>(level + 1);
}

void AttributeSpace::Compare(const PlacedChoice& left, const PlacedChoice& right) {
  if (!AreComparable(*left.node, *right.node)) return;
  std::uint16_t& index = places_[left.place].comparisons[right.place];
  if (index == kNone) {
    if (attributes_.size() == kMostAttributes) return;
    index = static_cast<std::uint16_t>(attributes_.size());
    attributes_.push_back({Aspect::kComparison, 4, left.node->domain, places_[left.place].name,
                           places_[right.place].name});
  }
  const std::uint64_t first = OrderKey(*left.node);
  const std::uint64_t second = OrderKey(*right.node);
  (*levels_)[index] = first < second ? 1 : first == second ? 2 : 3;
}

void AttributeSpace::VisitChoice(const Node& node, std::uint16_t place) {
  const Domain& domain = node.domain;
  if (node.kind() == Kind::kOpaque || domain.low == domain.high) return;
  // Items of one list are compared with their neighbours even past the limit.
  const std::size_t compared = choices_.size() < kComparedChoices ? choices_.size() : 1;
  for (std::size_t i = choices_.size() - compared; i < choices_.size(); ++i) {
    Compare(choices_[i], {place, &node});
  }
  choices_.push_back({place, &node});

  const bool is_float = node.kind() == Kind::kFloat;
  const std::uint64_t exact_values = LevelsOf(Aspect::kExact, domain);
  const bool is_narrow = !is_float && domain.Width() < exact_values;
  // Short lists and plain characters matter one by one, however wide their range.
  if (is_narrow || node.kind() == Kind::kSize || node.kind() == Kind::kSymbol) {
    Set(place, Aspect::kExact, domain, std::min(node.value - domain.low, exact_values - 1));
  }
  if (!is_narrow) Set(place, Aspect::kBin, domain, BinAt(PositionOf(node)));
  if (node.kind() == Kind::kOption || node.kind() == Kind::kSymbol) return;
  if (is_narrow && domain.Width() < kFewestValuesWithRemainders) return;
  if (!is_narrow) Set(place, Aspect::kMagnitude, domain, MagnitudeOf(node));
  if (is_float) {
    Set(place, Aspect::kFloatSort, domain,
        static_cast<std::uint64_t>(SortOfFloat(ToFloat(node.value))));
    return;
  }
  const bool negative = node.number() < 0;
  const std::uint64_t remainder = negative ? 60 - (0 - node.value) % 60 : node.value % 60;
  Set(place, Aspect::kRemainderOf3, domain, remainder % 3);
  Set(place, Aspect::kRemainderOf4, domain, remainder % 4);
  Set(place, Aspect::kRemainderOf5, domain, remainder % 5);
}

void AttributeSpace::Summarise(std::span<const Node> items, std::uint16_t place) {
  const Domain& domain = items.front().domain;
  bool rises = false;
  bool stays = false;
  bool falls = false;
  bool mirrored = true;
  double least = 1;
  double greatest = 0;
  double sum = 0;
  std::uint64_t sorts = 0;
  for (std::size_t i = 0; i < items.size(); ++i) {
    const double position = PositionOf(items[i]);
    least = std::min(least, position);
    greatest = std::max(greatest, position);
    sum += position;
    sorts |= std::uint64_t{1} << static_cast<int>(SortOfCharacter(items[i].value));
    mirrored = mirrored && items[i].value == items[items.size() - 1 - i].value;
    if (i == 0) continue;
    const std::uint64_t before = OrderKey(items[i - 1]);
    const std::uint64_t now = OrderKey(items[i]);
    (before < now ? rises : before == now ? stays : falls) = true;
  }
  Set(place, Aspect::kOrder, domain, static_cast<std::uint64_t>(OrderOf(rises, stays, falls)));
  Set(place, Aspect::kMirrored, domain, mirrored ? 1 : 0);
  if (items.size() <= kLongestSearchForRepeats) {
    sorted_.clear();
    if (rises && falls && !stays) {
      for (const Node& item : items) sorted_.push_back(item.value);
      std::ranges::sort(sorted_);
    }
    const bool repeats = stays || std::ranges::adjacent_find(sorted_) != sorted_.end();
    Set(place, Aspect::kRepeats, domain, repeats ? 1 : 0);
  }
  if (domain.Has(Domain::kPlainFirst)) return Set(place, Aspect::kCharacterSorts, domain, sorts);
  Set(place, Aspect::kLeast, domain, BinAt(least));
  Set(place, Aspect::kGreatest, domain, BinAt(greatest));
  Set(place, Aspect::kMean, domain, BinAt(sum / static_cast<double>(items.size())));
}

std::size_t AttributeSpace::VisitList(std::size_t index, std::uint16_t place) {
  const std::size_t end = EndOf(input_, index);
  if (end == index + 1) return end;
  const std::uint64_t size = input_[index + 1].value;
  Visit(index + 1, Child(place, kLengthKey, Kind::kSize, [] { return "the length"; }));
  const std::span<const Node> items = input_.subspan(index + 2, end - index - 2);
  if (items.empty()) return end;
  if (items.size() == size && items.front().is_choice()) Summarise(items, place);

  std::size_t at = index + 2;
  for (std::uint64_t item = 0; item < kPlacedItems && at < end; ++item) {
    const auto name = [&] { return "item " + std::to_string(item + 1); };
    at = Visit(at, Child(place, item, input_[at].kind(), name));
  }
  if (at == end) return end;
  std::size_t last = end - 1;
  while (input_[last].depth > input_[at].depth) --last;
  Visit(last, Child(place, kLastItemKey, input_[last].kind(), [] { return "the last item"; }));
  return end;
}

// Returns the index after the node's descendants.
std::size_t AttributeSpace::Visit(std::size_t index, std::uint16_t place) {
  const Node& node = input_[index];
  if (place == kNone || node.depth > kDeepestPlace) return EndOf(input_, index);
  if (node.is_choice()) {
    VisitChoice(node, place);
    return index + 1;
  }
  if (node.kind() == Kind::kList) return VisitList(index, place);
  std::size_t at = index + 1;
  for (std::uint64_t part = 0; at < input_.size() && input_[at].depth > node.depth; ++part) {
    const bool is_variant = node.kind() == Kind::kVariant;
    const std::uint64_t key = is_variant && part > 0 ? input_[index + 1].value + 1 : part;
    const auto name = [&]() -> std::string {
      if (!is_variant) return "part " + std::to_string(part + 1);
      return part == 0 ? "the kind" : "kind " + std::to_string(key);
    };
    at = Visit(at, Child(place, key, input_[at].kind(), name));
  }
  return at;
}

void AttributeSpace::Extract(std::span<const Node> input, Levels& levels) {
  input_ = input;
  levels_ = &levels;
  levels.fill(kAbsent);
  choices_.clear();
  if (!input.empty()) Visit(0, Child(0, 0, input.front().kind(), [] { return kWholeInput; }));
}

}  // namespace gtest_mr::internal
