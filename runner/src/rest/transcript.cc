#include "rest/transcript.h"

#include <algorithm>
#include <set>

#include "gtest_mr/http/curl_line.h"
#include "gtest_mr/http/secret_names.h"
#include "gtest_mr/support/secrets.h"
#include "gtest_mr/support/text.h"
#include "rest/id_flow.h"

namespace gtest_mr::internal {
namespace {

constexpr std::size_t kMostCalls = 200;
constexpr std::size_t kMostCommandBytes = std::size_t{32} << 10;
constexpr std::size_t kMostReplyBytes = 400;
constexpr std::string_view kReplyFile = "mr-reply.json";

// The body is quoted, since an interactive zsh knows no comments.
std::string ReplyComment(const Exchange& exchange) {
  if (exchange.error != NetworkError::kNone) return "# no reply";
  const std::string body =
      Legible(Shortened(OnOneLine(MaskedByNameAndValue(exchange.response.body)), kMostReplyBytes));
  return "# " + std::to_string(exchange.response.status) +
         (body.empty() ? "" : " " + ShellWord(body));
}

std::string Extraction(const IdFlow::Id& id) {
  constexpr std::size_t kMostDigitsInDouble = 15;  // jq 1.6 rounds longer numbers
  const std::string file(kReplyFile);
  if (!id.value.IsNumber() || id.value.Text().size() <= kMostDigitsInDouble) {
    return JqCommand(id.pointer) + " " + file;
  }
  return R"(sed -E 's/(^|: *)([0-9]{10,})( *[,}]|$)/\1"\2"\3/g' )" + file + " | " +
         JqCommand(id.pointer);
}

std::string Heading(const std::string& commands, const std::set<std::string>& assigned) {
  constexpr std::string_view kOfNames = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
  std::set<std::string> needed;
  for (std::size_t at = commands.find("${MR_"); at != std::string::npos;
       at = commands.find("${MR_", at + 1)) {
    const std::size_t start = at + 2;
    needed.insert(commands.substr(start, commands.find_first_not_of(kOfNames, start) - start));
  }
  std::string names;
  for (const std::string& name : needed) {
    if (!assigned.contains(name)) names += (names.empty() ? "" : ", ") + name;
  }
  return names.empty() ? "The calls:" : "The calls, for a shell that has " + names + ":";
}

}  // namespace

void AddSecretsOfCall(const std::vector<std::shared_ptr<const CallRecord>>& calls,
                      const SecretFields& fields) {
  const auto was_sent = [&](const std::string& value) {
    const std::string quoted = Json(value).Dump();
    return std::ranges::any_of(calls, [&](const auto& call) {
      const std::string& body = call->exchange.request.body;
      // Any body may have a short one by chance.
      const bool is_long = value.size() >= kShortestEmbeddedSecret;
      return body.find(quoted) != std::string::npos ||
             body.find("=" + PercentEncoded(value)) != std::string::npos ||
             (is_long && body.find(value) != std::string::npos);
    });
  };
  fields.AddSecretsOf(calls.back()->operation, calls.back()->exchange, was_sent);
}

std::string Transcript(const std::vector<std::shared_ptr<const CallRecord>>& calls,
                       const HttpOptions& options) {
  IdFlow flow;
  std::vector<Exchange> exchanges;
  for (std::size_t i = 0; i < std::min(calls.size(), kMostCalls); ++i) {
    exchanges.push_back(flow.Add(*calls[i]));
  }
  std::string text;
  std::string commands;
  std::set<std::string> assigned;
  for (std::size_t i = 0; i < exchanges.size(); ++i) {
    std::string command;
    for (const UsedCredential& used : exchanges[i].credentials) {
      if (used.command.empty() || !assigned.insert(used.variable).second) continue;
      command += used.variable + "=$(" + used.command + ")\n  ";
    }
    std::string kept;
    for (const IdFlow::Id& id : flow.ids()) {
      if (id.call == i && !id.variable.empty())
        kept += "; " + id.variable + "=$(" + Extraction(id) + ")";
    }
    command += CurlLine(exchanges[i], options, flow.substitutions(), kept.empty() ? "-sSi" : "-sS");
    if (!kept.empty()) command += " | tee " + std::string(kReplyFile) + kept;
    if (command.size() > kMostCommandBytes) {
      command = "# left out for its size: " +
                ShellWord(calls[i]->method() + " " + Shortened(Masked(calls[i]->path), 200));
    }
    commands += command;
    text += "\n  " + command + "\n  " + ReplyComment(exchanges[i]);
  }
  if (calls.size() > kMostCalls)
    text += "\n  # and " + Counted(calls.size() - kMostCalls, "more call");
  return Heading(commands, assigned) + text;
}

}  // namespace gtest_mr::internal
