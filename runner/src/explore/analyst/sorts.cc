// The orders in which a list can be asked for.
#include <algorithm>

#include "explore/analyst/passes.h"
#include "explore/analyst/prose.h"
#include "explore/analyst/shapes.h"
#include "gtest_mr/support/text.h"
#include "service/words.h"

namespace gtest_mr::internal::explore {
namespace {

// Said of the keys, and not of how the parameter is spelt.
bool ComparesWithoutCase(const std::string& prose) {
  return std::ranges::any_of(SentencesOf(prose), [](const std::string& sentence) {
    return IgnoresCase(sentence) &&
           !SaysAny(sentence,
                    "name of the field|field name|property name|direction is|parameter|keyword");
  });
}

constexpr std::string_view kRising = "asc ascending oldest earliest lowest cheapest";
constexpr std::string_view kFalling = "desc descending newest latest highest";

// A parameter that says which way, with its value for each.
struct Direction {
  const Knob* knob = nullptr;
  Json rising{};
  Json falling{};
};

// What stands between a key and its direction, as in "name,desc"; or nothing.
std::optional<std::string> SeparatorOf(const Knob& key) {
  if (!ScalarOf(*key.schema).values.empty()) return std::nullopt;
  std::string shown = key.description + "\n" + key.default_value.value_or(Json()).Dump() +
                      Json(key.schema->examples).Dump();
  std::erase_if(shown, [](char byte) { return byte == '(' || byte == '['; });
  for (const std::string separator : {",", ":", ".", "_"}) {
    for (const char* const way : {"asc", "desc"}) {
      const std::size_t at = Lowercase(shown).find(separator + way);
      const std::size_t end = at + 1 + std::string_view(way).size();
      if (at != std::string::npos && !IsLetter(shown[end])) return separator;
    }
  }
  const bool is_suffix = HasWord(key.description, "suffix append appended followed space") ||
                         shown.find(" desc`") != std::string::npos ||
                         shown.find(" desc\"") != std::string::npos ||
                         shown.find(" desc'") != std::string::npos;
  return is_suffix && HasWord(shown, "desc") ? std::optional<std::string>(" ") : std::nullopt;
}

Direction FindDirection(const List& list) {
  for (const Knob& knob : list.knobs) {
    if (SeparatorOf(knob)) continue;
    if (knob.IsFlag() && HasOnlyWords(knob.name, "sort order is asc ascending desc descending")) {
      const bool rises = HasWord(knob.name, kRising);
      return {&knob, rises, !rises};
    }
    Direction direction{&knob};
    for (const Json& value : knob.values) {
      if (HasOnlyWords(value.Text(), "asc ascending")) direction.rising = value;
      if (HasOnlyWords(value.Text(), "desc descending")) direction.falling = value;
    }
    if (knob.values.size() == 2 && !direction.rising.IsNull() && !direction.falling.IsNull())
      return direction;
  }
  return {};
}

Json KeyQuery(const Knob& key, const std::string& value) {
  return Json::Object().With(key.name, key.IsList() ? Json::Array({value}) : Json(value));
}

// "-name", "name_desc", "name:asc" or "newest".
Sort ReadSort(const Knob& key, const std::string& value, const Shape& item) {
  Sort sort{KeyQuery(key, value), "", std::nullopt};
  if (value.starts_with('-') || HasWord(value, kFalling)) sort.rises = false;
  if (value.starts_with('+') || HasWord(value, kRising)) sort.rises = true;
  const std::string words = Joined(
      WordsBut(value, std::string(kRising) + " " + std::string(kFalling) + " by first"), " ");
  sort.field = FieldNamed(item, words, /*wants_number=*/false);
  if (words.empty() && HasWord(value, "oldest newest"))
    sort.field = FieldNamed(item, "created", false);
  return sort;
}

// "Newest first", or "ordered by due date".
Sort DescribedOrder(const std::string& prose, const Shape& item) {
  const std::string sentence =
      SentenceSaying(prose, "sorted by|ordered by|newest first|oldest first");
  Sort sort{Json::Object(), "", std::nullopt};
  sort.ignores_case = IgnoresCase(sentence);
  if (HasWord(sentence, "pinned then unless")) return sort;
  if (HasWord(sentence, kFalling) != HasWord(sentence, kRising))
    sort.rises = HasWord(sentence, kRising);
  const Words words = WordsOf(sentence);
  const auto by = std::ranges::find(words, "by");
  for (auto end = by == words.end() ? by : by + 1; end != words.end() && end - by < 4; ++end) {
    const std::string field =
        FieldNamed(item, Joined({by + 1, end + 1}, " "), /*wants_number=*/false);
    if (!field.empty()) sort.field = field;
  }
  const bool has_one_time = std::ranges::count_if(item.fields, [](const Field& field) {
                              return field.IsTime() && !HasWord(field.name, "updated modified");
                            }) == 1;
  if (by == words.end() && !sentence.empty() && has_one_time)
    sort.field = FieldNamed(item, "created", /*wants_number=*/false);
  return sort;
}

// Where the values are not listed: the fields that the description names, or else some to try.
Words GuessedKeys(const Knob& key, const Shape& item, bool& is_certain) {
  Words keys;
  for (const Field& field : item.fields) {
    if (!field.schema->Is(Schema::kObject) && !field.IsList() &&
        Mentions(key.description, field.name)) {
      keys.push_back(SpellingIn(key.description, field.name));
    }
  }
  is_certain = keys.size() > 1;
  for (const Field& field : item.fields) {
    const bool is_plain = field.IsNumber() || IsAmong(field.name, "name title");
    if (!is_certain && is_plain && keys.size() < 3 && std::ranges::count(keys, field.name) == 0) {
      keys.push_back(field.name);
    }
  }
  return keys;
}

}  // namespace

void FindSorts(List& list, const Shape& item) {
  const Direction direction = FindDirection(list);
  const auto key = std::ranges::find_if(list.knobs, [&](const Knob& knob) {
    return &knob != direction.knob &&
           HasOnlyWords(knob.name, "sort sorting order ordering orderby sortby by field key") &&
           HasWord(knob.name, "sort sorting order ordering orderby sortby") && !knob.IsFlag() &&
           !knob.IsNumber();
  });
  const auto add_both_ways = [&](Sort sort) {
    sort.reversed = sort.query.With(direction.knob->name, direction.falling);
    sort.query[direction.knob->name] = direction.rising;
    sort.rises = true;
    list.sorts.push_back(std::move(sort));
  };
  if (key == list.knobs.end()) {
    const Sort usual = DescribedOrder(ProseOf(*list.operation), item);
    if (direction.knob != nullptr) add_both_ways({Json::Object(), usual.field, std::nullopt});
    if (direction.knob == nullptr && !usual.field.empty()) list.sorts.push_back(usual);
    return;
  }

  bool is_certain = true;
  Words values;
  for (const Json& value : key->values) values.push_back(value.Text());
  std::erase_if(values, [](const std::string& value) { return WordsOf(value).empty(); });
  const std::optional<std::string> separator = SeparatorOf(*key);
  if (values.empty() || separator) values = GuessedKeys(*key, item, is_certain);
  const bool has_minus =
      key->schema->values.empty() &&
      std::ranges::none_of(values,
                           [](const std::string& value) { return value.starts_with('-'); }) &&
      (!is_certain || HasWord(key->description, "prefix prefixed minus leading hyphen dash") ||
       key->description.find("`-") != std::string::npos);
  for (const std::string& value : values) {
    Sort sort = ReadSort(*key, value, item);
    sort.is_certain = is_certain;
    sort.ignores_case = ComparesWithoutCase(
        key->description + "\n\n" +
        SentenceSaying(ProseOf(*list.operation), "sort|sorted|sorting|order|ordered"));
    const auto other_way = std::ranges::find_if(list.sorts, [&](const Sort& earlier) {
      return !sort.field.empty() && earlier.field == sort.field && earlier.reversed.IsNull() &&
             earlier.rises.value_or(true) != sort.rises.value_or(true);
    });
    if (other_way != list.sorts.end()) {
      other_way->reversed = sort.query;
      other_way->rises = !sort.rises.value_or(true);
    } else if (separator) {
      sort.query = KeyQuery(*key, *separator == " " ? value : value + *separator + "asc");
      sort.reversed = KeyQuery(*key, value + *separator + "desc");
      sort.rises = true;
      list.sorts.push_back(std::move(sort));
    } else if (direction.knob != nullptr && !sort.rises) {
      add_both_ways(std::move(sort));
    } else {
      if (has_minus && !sort.rises) {
        sort.reversed = KeyQuery(*key, "-" + value);
        sort.rises = true;
      }
      list.sorts.push_back(std::move(sort));
    }
  }
}

}  // namespace gtest_mr::internal::explore
