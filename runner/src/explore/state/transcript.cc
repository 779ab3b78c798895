#include "explore/state/transcript.h"

#include <filesystem>
#include <set>

#include "explore/config/data_file.h"
#include "gtest_mr/http/masked_json.h"
#include "gtest_mr/support/error.h"
#include "gtest_mr/support/files.h"

namespace gtest_mr::internal::explore {
namespace {

constexpr int kTranscriptFormat = 1;

std::string TranscriptPath(const std::string& folder, const std::string& finding) {
  return folder + "/findings/" + finding + ".json";
}

// Only what a later call could refer to.
Json KeysOnly(const Json& body, int depth) {
  if (!body.IsObject()) return body.IsArray() ? Json() : body;
  Json keys = Json::Object();
  for (const auto& [name, value] : body.Members()) {
    const Json kept = depth < 2 ? KeysOnly(value, depth + 1) : Json();
    if (!IsBlank(kept) && kept.Dump().size() < 2000) keys[name] = kept;
  }
  return keys;
}

Json OperandAsJson(const Operand& operand, const std::vector<Reply>& calls) {
  if (operand.part == Operand::Part::kConstant)
    return {{"value", MaskedJson(operand.spelling.value_or(operand.value),
                                 operand.pointer.substr(operand.pointer.rfind('/') + 1))},
            {"name", operand.pointer}};
  Json places = Json::Array();
  for (const Reply& reply : operand.replies)
    places.Append(std::ranges::find(calls, reply) - calls.begin());
  const char* const part = operand.part == Operand::Part::kStatus ? "status"
                           : operand.part == Operand::Part::kText ? "text"
                                                                  : "body";
  return {{"calls", places}, {"part", part}, {"pointer", operand.pointer}};
}

}  // namespace

void SaveTranscript(const Settings& settings, const Result& failure) {
  if (!failure.judgement.comparison) return;
  const Comparison& comparison = *failure.judgement.comparison;
  std::set<Reply> compared(comparison.actual.replies.begin(), comparison.actual.replies.end());
  compared.insert(comparison.expected.replies.begin(), comparison.expected.replies.end());
  std::vector<Reply> calls;
  std::size_t met = 0;
  for (const Reply& reply : failure.transcript) {
    const bool is_shown = IsIn(reply, failure.judgement.exhibits, &Exhibit::reply);
    const bool writes = !reply->call.operation->only_reads() && (reply->ok() || is_shown);
    if (met < compared.size() && (compared.contains(reply) || writes)) calls.push_back(reply);
    met += compared.count(reply);
  }
  if (met < compared.size()) return;

  Json json = {{"format", kTranscriptFormat},
               {"relation", failure.hypothesis.id},
               {"wording", failure.hypothesis.wording},
               {"message", failure.judgement.message},
               {"calls", Json::Array()}};

  for (const Reply& reply : calls) {
    const Call& call = reply->call;
    Json& entry = json["calls"].Append({{"operation", call.operation->Name()},
                                        {"parameters", call.parameters},
                                        {"status", reply->status()},
                                        {"reply", KeysOnly(reply->body, 0)}});
    if (call.identity != settings.Owner()) entry["user"] = call.identity;
    if (call.body) entry["body"] = *call.body;
    if (!call.link.empty()) entry["follows_link"] = true;
  }
  json["expect"] = {{"actual", OperandAsJson(comparison.actual, calls)},
                    {"matcher", comparison.matcher},
                    {"expected", OperandAsJson(comparison.expected, calls)}};
  const Json masked = MaskedRecord(json, {"relation", "operation", "user", "expect"},
                                   {"parameters", "reply", "body"});
  WriteFileAtomically(TranscriptPath(settings.state, failure.finding),
                      MaskedByName(masked.Dump(1)) + "\n", "finding");
}

Json LoadTranscript(const std::string& folder, const std::string& finding) {
  const std::string path = TranscriptPath(folder, finding);
  std::error_code ignored;
  if (!std::filesystem::exists(path, ignored)) {
    throw Error("the finding " + BriefText(finding) +
                " cannot be written as calls and one comparison; run it with gtest-mr replay");
  }
  const DataFile file(path, "finding");
  file.RequireFormat(kTranscriptFormat);
  return file.root();
}

}  // namespace gtest_mr::internal::explore
