// The analyst's model reads the document and the notes, and writes `steps` relations.
#include "explore/llm/counsel.h"
#include "explore/llm/forms.h"
#include "explore/llm/slices.h"
#include "explore/patterns/steps/script.h"
#include "explore/verifier/matchers.h"
#include "gtest_mr/support/files.h"

namespace gtest_mr::internal::explore {
namespace {

constexpr int kMostRelations = 4;
constexpr int kMostCalls = 8;
constexpr int kMostChecks = 3;

constexpr const char* kAnalystInstructions =
    R"(You design metamorphic tests of a REST API. Propose business rules that the notes or the descriptions state, as calls and checks of their replies. Plain create, read, update, delete, paging, filtering, sorting and ownership are tested already. Propose none rather than a guess.
In a call, `parameters` and `body` are JSON objects written as text, or "". A create needs only the fields that matter; the rest, and the ids in a path, are filled in. The text "$a/id" stands for that part of the reply to the call named a. Write no URLs.
In a check, `part` is a JSON pointer such as "/total", or "status"; `value` is JSON written as text, or a part of a reply.
Example: {"relations":[{"name":"members pay less","says":"A member pays less than a guest.","confidence":"high","calls":[{"as":"a","call":"POST /tickets","user":"owner","parameters":"","body":"{\"member\":false}"},{"as":"b","call":"POST /tickets","user":"owner","parameters":"","body":"{\"member\":true}"}],"checks":[{"reply":"b","part":"/price","matcher":"Lt","value":"$a/price"}]}]})";

Json ProposalSchema(const Slice& slice) {
  const Json name = TextSchema({"a", "b", "c", "d", "e", "f", "g", "h"});
  const Json call = ObjectSchema({{"as", name},
                                  {"call", TextSchema(slice.operations)},
                                  {"user", TextSchema({"owner", "other", "nobody"})},
                                  {"parameters", TextSchema()},
                                  {"body", TextSchema()}});
  const Json check = ObjectSchema({{"reply", name},
                                   {"part", TextSchema()},
                                   {"matcher", TextSchema(MatcherNames())},
                                   {"value", TextSchema()}});
  const Json relation = ObjectSchema({{"name", TextSchema()},
                                      {"says", TextSchema()},
                                      {"confidence", TextSchema({"high", "medium", "low"})},
                                      {"calls", ArraySchema(call, kMostCalls)},
                                      {"checks", ArraySchema(check, kMostChecks)}});
  return ObjectSchema({{"relations", ArraySchema(relation, kMostRelations)}});
}

Json ScriptOf(const Json& relation) {
  Json steps = Json::Array();
  for (const Json& call : relation["calls"]) {
    Json& step = steps.Append({{"call", call["call"]}, {"as", call["as"]}, {"user", call["user"]}});
    for (const char* const part : {"parameters", "body"}) {
      if (!IsBlank(ValueWritten(call[part]))) step[part] = ValueWritten(call[part]);
    }
  }
  for (const Json& check : relation["checks"]) {
    const std::string part = check["part"].Text();
    const std::string pointer = part == "status"                        ? ".status"
                                : part.empty() || part.starts_with('/') ? part
                                                                        : "/" + part;
    Json& step = steps.Append(
        {{"expect", "$" + check["reply"].Text() + pointer}, {"matcher", check["matcher"]}});
    if (FindMatcher(check["matcher"].Text())->takes_value())
      step["value"] = ValueWritten(check["value"]);
  }
  return {{"name", relation["name"].Text().substr(0, 60)},
          {"says", BriefText(relation["says"].Text())},
          {"confidence", relation["confidence"]},
          {"steps", steps}};
}

Words MistakesOf(const Json& script, const Domain& domain, const Settings& settings) {
  Words mistakes = MistakesIn(script, domain, settings);
  if (HasAddress(script["steps"])) mistakes.emplace_back("it has a URL; leave that field out");
  for (const Json& step : script["steps"]) {
    if (step.Has("body") && !step["body"].IsObject() && !step["body"].IsArray())
      mistakes.push_back("the body of " + step["call"].Text() + " is no JSON object");
  }
  for (std::string& mistake : mistakes) mistake.insert(0, Brief(script["name"]) + ": ");
  return mistakes;
}

// The latest first, as far as there is room.
std::string FeedbackOn(const Slice& slice, const Words& feedback, std::size_t room) {
  std::string text;
  for (auto line = feedback.rbegin(); line != feedback.rend() && text.size() + line->size() < room;
       ++line) {
    const bool is_about_it =
        Mentions(Joined(slice.operations, " "), line->substr(0, line->find_first_of(".:")));
    if (is_about_it || line->starts_with("steps.")) text += *line + "\n";
  }
  return text;
}

}  // namespace

std::vector<Hypothesis> ModelCounsel::Propose(const Words& feedback) {
  std::string notes;
  for (const std::string& path : settings_.notes)
    notes += ReadTextFile(path, "file of notes") + "\n\n";
  std::vector<Hypothesis> hypotheses;
  if (!consultant_.Has("analyst")) return hypotheses;
  const std::size_t room = consultant_.Room();
  for (const Slice& slice : SlicesOf(domain_, std::string(Trim(notes)), room * 3 / 4)) {
    const std::string subject = AsData("operations", slice.text) + AsData("notes", slice.notes);
    const auto check = [&](const Json& answer) {
      Words mistakes;
      for (const Json& relation : answer["relations"]) {
        for (const std::string& mistake : MistakesOf(ScriptOf(relation), domain_, settings_))
          mistakes.push_back(mistake);
      }
      return mistakes;
    };
    const std::optional<Json> answer = consultant_.Ask(
        {"analyst", subject, kAnalystInstructions,
         subject + AsData("feedback from earlier runs", FeedbackOn(slice, feedback, room / 8)),
         ProposalSchema(slice), check});
    for (const Json& relation : answer ? (*answer)["relations"] : Json::Array()) {
      const Json script = ScriptOf(relation);
      const bool is_usable = MistakesOf(script, domain_, settings_).empty();
      consultant_.Count("analyst", is_usable);
      if (is_usable) hypotheses.push_back(HypothesisFrom(script, domain_, Origin::kModel));
    }
  }
  return hypotheses;
}

}  // namespace gtest_mr::internal::explore
