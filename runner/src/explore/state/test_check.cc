#include "explore/state/test_check.h"

#include "explore/verifier/matchers.h"
#include "gtest_mr/rest/parts.h"

namespace gtest_mr::internal::explore {
namespace {

constexpr std::size_t kRunWordBytes = 8;
constexpr std::size_t kWholeMarkerBytes = 12;

// What the test will write.
struct Written {
  std::string text;
  std::string run;

  // False for what another trial left behind, such as a record that is only marked as deleted.
  bool Covers(const Json& item) const {
    const std::string shown = Lowercase(item.Dump());
    const std::size_t at = run.empty() ? std::string::npos : shown.find(run);
    return at == std::string::npos || HasText(text, shown.substr(at, kWholeMarkerBytes));
  }
};

// The field that tells the compared items apart. One item goes by its name if it can, since its id
// must be traced to a reply.
std::optional<std::string> TellingField(const Operand& actual, const Operand& expected) {
  std::vector<View> items = actual.items;
  items.insert(items.end(), expected.items.begin(), expected.items.end());
  if (items.empty()) return "";
  const bool is_of_one = expected.part == Operand::Part::kConstant && !expected.items.empty();
  Words fields = {IdFieldOf(*items[0], actual.noun), NameFieldOf(*items[0])};
  if (is_of_one) std::ranges::reverse(fields);
  std::erase(fields, "");
  for (const std::string& field : fields.empty() ? Words(1) : fields) {
    const Json last = At(items.back(), field).value;
    std::map<Json, std::string> keys;
    const auto is_told = [&](const View& item) {
      const Json value = At(item, field).value;
      const std::string key = KeyOf(*item, actual.noun);
      return value.kind() == last.kind() &&
             (keys.emplace(value, key).first->second == key || (is_of_one && value != last));
    };
    if (std::ranges::all_of(items, is_told)) return field;
  }
  return std::nullopt;
}

// Makes a value that was taken from an item of a list find that item by its key, not its place.
void FindByKey(TestOperand& operand) {
  const Record& reply = *operand.within.reply;
  const std::string place = (*operand.within).Place();
  const std::string list = place.substr(0, place.rfind('/'));
  const std::string_view noun = NounOf(reply.call.operation->path);
  const std::string id = IdFieldOf(*operand.within, noun);
  const std::string field = id.empty() ? NameFieldOf(*operand.within) : id;
  // The lines of a record keep their places.
  const auto holder = RecordKeyOf(reply.body.At(list.substr(0, list.rfind('/'))), noun);
  if (!reply.call.operation->only_reads() || !reply.body.At(list).IsArray() || field.empty() ||
      (holder && holder->field == "id"))
    return;
  operand.pointer = list + "/*" + operand.pointer.substr(place.size());
  operand.having = ValueOf(*operand.within, field);
  operand.having_in = StepsTo(operand.within, field);
}

// Each step is both noted for the test and taken here, so the value is the one that it would have.
TestOperand ForTest(TestOperand operand, const Matcher& matcher, const Written& written) {
  if (operand.part != Operand::Part::kBody) return operand;
  const bool is_of_order =
      matcher.match == Match::kIsAscending || matcher.match == Match::kIsDescending;
  if (operand.within) FindByKey(operand);
  if (is_of_order && operand.pointer.find("/*") == std::string::npos) operand.pointer += "/*";
  const std::size_t star = operand.pointer.find("/*");
  if (star == std::string::npos) return operand;

  const std::string below = operand.pointer.substr(star + 2);
  Parts parts;
  const Json all = At(operand.replies, operand.pointer.substr(0, star + 2)).value;
  for (const Json& item : all) {
    if (matcher.form == Matcher::Form::kSize || written.Covers(item)) parts.push_back(item);
  }
  const auto step = [&](const char* call, const Json& arguments, Parts result) {
    operand.steps.Append(Merged({{"call", call}}, arguments));
    parts = std::move(result);
  };
  if (const std::optional<Json>& key = operand.having; key && operand.having_in.empty()) {
    step("Having", {{"value", *key}}, parts.Having(*key));
  } else if (key) {
    step("Where", {{"at", operand.having_in}, {"value", *key}},
         parts.Where(operand.having_in, *key));
  }
  parts = parts.At(below);
  if (operand.having && !below.empty()) {
    operand.pointer.resize(star + 2);
    step("At", {{"at", below}}, parts);
  }
  const auto is_amount = [](const Json& key) { return MagnitudeOf(key).has_value(); };
  if (is_of_order && std::ranges::all_of(operand.value, is_amount)) {
    step("Amounts", {}, parts.Amounts());
  } else if (operand.is_only_comparable) {
    const Json run = written.run;
    if (!is_of_order || parts.WordsFrom(run).size() < operand.value.size())
      step("Lowercased", {}, parts.Lowercased());
    if (is_of_order) step("WordsFrom", {{"value", run}}, parts.WordsFrom(run));
  }
  const bool is_one = operand.within && operand.having;
  if (is_one) step("First", {}, parts);
  operand.value = is_one ? parts.First() : Json(parts);
  const std::string& path = operand.replies[0]->call.operation->path;
  operand.name = operand.is_only_comparable ? operand.having_in : AfterParameters(path) + " id";

  // A mended service may need more pages, so the test finds the last one itself. It would take a
  // counted page that repeats for the end.
  const Call& last = operand.replies.back()->call;
  if (last.body || !last.link.empty() ||
      (matcher.match == Match::kHasNoRepeats && !operand.paged_by.Has("cursor")))
    operand.paged_by = nullptr;
  if (!operand.paged_by.IsNull()) operand.replies.resize(1);
  return operand;
}

// Items that the pattern left out may lawfully be listed twice.
bool OthersRepeat(const Operand& actual, const std::string& field) {
  const Json all = At(actual.replies, actual.pointer).value;
  std::map<Json, int> counts;
  for (const Json& key : all) ++counts[key];
  for (const View& item : actual.items) counts.erase(At(item, field).value);
  return std::ranges::any_of(counts, [](const auto& count) { return count.second > 1; });
}

}  // namespace

std::string RunWordIn(std::string_view text) {
  const std::string all = " " + Lowercase(text);
  for (std::size_t at = 0; (at = all.find("mr", at + 1)) != std::string::npos;) {
    if (!IsLetter(all[at - 1]) && std::ranges::all_of(all.substr(at, kWholeMarkerBytes), IsLetter))
      return all.substr(at, kRunWordBytes);
  }
  return "";
}

std::optional<TestCheck> TestCheckOf(const Result& result) {
  const Judgement& failure = result.judgement;
  if (!failure.comparison) return std::nullopt;
  Written written;
  for (const Reply& reply : result.transcript) {
    if (!reply->call.operation->only_reads())
      written.text += reply->call.body.value_or(Json()).Dump() + reply->call.parameters.Dump();
  }
  written.run = RunWordIn(written.text);
  TestOperand actual{failure.comparison->actual};
  TestOperand expected{failure.comparison->expected};
  const Matcher* matcher = FindMatcher(failure.comparison->matcher);
  const auto is_unseen = [](const Operand& operand) {
    return operand.part == Operand::Part::kMetadata ||
           (operand.part == Operand::Part::kBody && !operand.replies[0]->ok());
  };
  if (is_unseen(actual) || is_unseen(expected) ||
      (matcher->form == Matcher::Form::kStatus && actual.part != Operand::Part::kStatus))
    return std::nullopt;

  expected.name = expected.pointer;
  if (!actual.noun.empty() && matcher->form != Matcher::Form::kSize) {
    const std::optional<std::string> field = TellingField(actual, expected);
    if (!field) return std::nullopt;
    const std::string steps =
        StepsTo((actual.items.empty() ? expected : actual).items.at(0), *field);
    actual.pointer += steps;
    expected.pointer += steps;
    if (expected.part == Operand::Part::kConstant && !expected.items.empty()) {
      if (!written.Covers(*expected.items[0])) return std::nullopt;
      expected.value = At(expected.items[0], *field).value;
      expected.name = expected.noun + " id";
    }
    if (matcher->match == Match::kHasNoRepeats && OthersRepeat(actual, *field)) {
      actual.having = At(failure.culprit, *field).value;
      actual.having_in = steps;
    }
  }
  TestCheck check{ForTest(actual, *matcher, written), "", ForTest(expected, *matcher, written)};
  // mr::ReadsBackAs knows nothing of the field, such as that it must keep its order.
  check.expected.leeway = {};
  if (matcher->match == Match::kReadsBackAs && !matcher->mismatch(check.actual, check.expected))
    matcher = &MatcherFor(Match::kEq);
  check.matcher = matcher->name;
  try {
    if (matcher->mismatch(check.actual, check.expected)) return check;
  } catch (const Undecided&) {
    // Such as a version that has vanished, for which mr::Amount fails every comparison.
    if (matcher->form == Matcher::Form::kNumber) return check;
  }
  return std::nullopt;
}

}  // namespace gtest_mr::internal::explore
