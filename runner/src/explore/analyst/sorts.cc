// The orders in which a list can be asked for.
#include "explore/analyst/passes.h"

namespace gtest_mr::internal::explore {
namespace {

// Said of the keys, and not of how the parameter is spelt.
bool ComparesWithoutCase(const std::string& prose) {
  return std::ranges::any_of(SentencesOf(prose), [](const std::string& sentence) {
    return SaysAny(sentence, term::kIgnoresCase) && !SaysAny(sentence, term::kAboutTheParameter);
  });
}

// A parameter that says which way, with its value for each.
struct Direction {
  const ListParameter* parameter = nullptr;
  Json rising{};
  Json falling{};
};

// What stands between a key and its direction, as in "name,desc"; or nothing.
std::optional<std::string> SeparatorOf(const ListParameter& key) {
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
  bool is_suffix = HasWord(key.description, term::kDirectionSuffixes);
  for (const char* const quoted : {" desc`", " desc\"", " desc'"})
    is_suffix |= shown.find(quoted) != std::string::npos;
  return is_suffix && HasWord(shown, term::kDesc) ? std::optional<std::string>(" ") : std::nullopt;
}

// Its values; or, if it names only its default, such as "desc", that and the opposite.
std::vector<Json> PossibleDirections(const ListParameter& parameter) {
  const Json usual = parameter.default_value.value_or(Json());
  if (!parameter.values.empty() || !usual.IsString()) return parameter.values;
  const bool rises = HasOnlyWords(usual.AsString(), term::kAscending);
  if (!rises && !HasOnlyWords(usual.AsString(), term::kDescending)) return {};
  const std::string other = (rises ? "de" : "a") + usual.AsString().substr(rises ? 1 : 2);
  return {usual, usual.AsString() == Uppercase(usual.AsString()) ? Uppercase(other) : other};
}

Direction FindDirection(const List& list) {
  for (const ListParameter& parameter : list.parameters) {
    if (SeparatorOf(parameter)) continue;
    if (parameter.IsFlag() && HasOnlyWords(parameter.name, term::kDirectionFlags)) {
      const bool rises = HasWord(parameter.name, term::kRising);
      return {&parameter, rises, !rises};
    }
    Direction direction{&parameter};
    const std::vector<Json> values = PossibleDirections(parameter);
    for (const Json& value : values) {
      if (HasOnlyWords(value.Text(), term::kAscending)) direction.rising = value;
      if (HasOnlyWords(value.Text(), term::kDescending)) direction.falling = value;
    }
    // A third value may stand for no order at all.
    const bool has_neutral = parameter.default_value &&
                             parameter.default_value != direction.rising &&
                             parameter.default_value != direction.falling;
    if (values.size() == (has_neutral ? 3U : 2U) && !direction.rising.IsNull() &&
        !direction.falling.IsNull())
      return direction;
  }
  return {};
}

Json KeyQuery(const ListParameter& key, const std::string& value) {
  return Json::Object().With(key.name, key.IsList() ? Json::Array({value}) : Json(value));
}

// "-name", "name_desc", "name:asc" or "newest".
Sort ReadSort(const ListParameter& key, const std::string& value, const Shape& item) {
  Sort sort{KeyQuery(key, value), "", std::nullopt};
  if (value.starts_with('-') || HasWord(value, term::kFalling)) sort.rises = false;
  if (value.starts_with('+') || HasWord(value, term::kRising)) sort.rises = true;
  const std::string words =
      TextBut(value, term::kRising + term::kFalling + term::kSortValueFillers);
  sort.field = FieldNamed(item, words);
  if (words.empty() && HasWord(value, term::kByAge)) sort.field = FieldNamed(item, "created");
  return sort;
}

// "Newest first", or "ordered by due date".
Sort DescribedOrder(const std::string& prose, const Shape& item) {
  const std::string sentence = SentenceSaying(prose, term::kSaysItsOrder);
  Sort sort{Json::Object(), "", std::nullopt};
  sort.ignores_case = SaysAny(sentence, term::kIgnoresCase);
  if (HasWord(sentence, term::kMixedOrders)) return sort;
  if (HasWord(sentence, term::kFalling) != HasWord(sentence, term::kRising))
    sort.rises = HasWord(sentence, term::kRising);
  const Words words = WordsOf(sentence);
  const auto by = std::ranges::find(words, "by");
  for (auto end = by == words.end() ? by : by + 1; end != words.end() && end - by < 4; ++end) {
    const std::string field = FieldNamed(item, Joined({by + 1, end + 1}, " "));
    if (!field.empty()) sort.field = field;
  }
  const bool has_one_time = std::ranges::count_if(item.fields, [](const Field& field) {
                              return field.IsTime() && !HasWord(field.name, term::kUpdated);
                            }) == 1;
  if (by == words.end() && !sentence.empty() && has_one_time)
    sort.field = FieldNamed(item, "created");
  return sort;
}

// Where the values are not listed: the fields that the description names, or else some to try.
Words GuessedKeys(const ListParameter& key, const Shape& item, bool& is_certain) {
  Words keys;
  for (const Field& field : item.fields) {
    if (!field.schema->Is(Schema::kObject) && !field.IsList() &&
        Mentions(key.description, field.name))
      keys.push_back(SpellingIn(key.description, field.name));
  }
  is_certain = keys.size() > 1;
  for (const Field& field : item.fields) {
    const bool is_plain = field.IsNumber() || IsAmong(field.name, term::kOwnNames);
    if (!is_certain && is_plain && keys.size() < 3 && !IsIn(field.name, keys))
      keys.push_back(field.name);
  }
  return keys;
}

}  // namespace

void FindSorts(List& list, const Shape& item) {
  const Direction direction = FindDirection(list);
  const ListParameter* const key = FindIf(list.parameters, [&](const ListParameter& parameter) {
    const auto is_field = [&](const Json& value) {
      return !FieldNamed(item, value.Text()).empty();
    };
    return &parameter != direction.parameter &&
           (HasOnlyWords(parameter.OwnName(), term::kSortParameterWords) ||
            std::ranges::count_if(parameter.values, is_field) > 1) &&
           HasWord(parameter.name, term::kSortParameters) && !parameter.IsFlag() &&
           !parameter.IsNumber();
  });
  const auto both_ways = [&](Sort sort) {
    sort.reversed = sort.query.With(direction.parameter->name, direction.falling);
    sort.query[direction.parameter->name] = direction.rising;
    sort.rises = true;
    return sort;
  };
  if (key == nullptr) {
    const Sort usual = DescribedOrder(ProseOf(*list.operation), item);
    if (direction.parameter != nullptr)
      list.sorts.push_back(both_ways({Json::Object(), usual.field, std::nullopt}));
    if (direction.parameter == nullptr && !usual.field.empty()) list.sorts.push_back(usual);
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
      std::ranges::none_of(values, [](const auto& value) { return value.starts_with('-'); }) &&
      (!is_certain || HasWord(key->description, term::kMinusPrefix) ||
       key->description.find("`-") != std::string::npos);
  for (const std::string& value : values) {
    Sort sort = ReadSort(*key, value, item);
    sort.is_certain = is_certain;
    sort.source = !ScalarOf(*key->schema).values.empty() ? Source::kStructure
                  : is_certain                           ? Source::kProse
                                                         : Source::kName;
    sort.ignores_case = ComparesWithoutCase(
        key->description + "\n\n" + SentenceSaying(ProseOf(*list.operation), term::kAboutSorting));
    const auto other_way = std::ranges::find_if(list.sorts, [&](const Sort& earlier) {
      return !sort.field.empty() && earlier.field == sort.field && earlier.reversed.IsNull() &&
             earlier.rises.value_or(true) != sort.rises.value_or(true);
    });
    if (other_way != list.sorts.end()) {
      other_way->reversed = sort.query;
      other_way->rises = !sort.rises.value_or(true);
      continue;
    }
    if (separator) {
      sort.query = KeyQuery(*key, *separator == " " ? value : value + *separator + "asc");
      sort.reversed = KeyQuery(*key, value + *separator + "desc");
    } else if (direction.parameter != nullptr && !sort.rises) {
      sort = both_ways(sort);
    } else if (has_minus && !sort.rises) {
      sort.reversed = KeyQuery(*key, "-" + value);
    }
    if (!sort.reversed.IsNull()) sort.rises = true;
    list.sorts.push_back(std::move(sort));
  }
}

}  // namespace gtest_mr::internal::explore
