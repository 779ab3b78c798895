// Every exchange, as HTTP Archive 1.2.
#include "explore/reports/figures.h"

namespace gtest_mr::internal::explore {
namespace {

Json HeadersAsJson(const Headers& headers) {
  Json json = Json::Array();
  for (const auto& [name, value] : headers) json.Append({{"name", name}, {"value", value}});
  return json;
}

std::string HeaderOr(const Headers& headers, const char* name) {
  const std::string* const value = headers.Find(name);
  return value == nullptr ? "" : *value;
}

Json MessageAsJson(const Headers& headers, const std::string& body) {
  return {{"httpVersion", "HTTP/1.1"},
          {"cookies", Json::Array()},
          {"headers", HeadersAsJson(headers)},
          {"headersSize", -1},
          {"bodySize", body.size()}};
}

Json RequestAsJson(const Exchange& exchange) {
  const Request& request = exchange.request;
  Json json =
      Merged({{"method", request.method}, {"url", exchange.url()}, {"queryString", Json::Array()}},
             MessageAsJson(request.headers, request.body));
  const std::size_t mark = request.target.find('?');
  for (const std::string_view pair : SplitAtEach(
           mark == std::string::npos ? "" : std::string_view(request.target).substr(mark + 1),
           '&')) {
    const std::size_t equals = std::min(pair.find('='), pair.size());
    json["queryString"].Append(
        {{"name", PercentDecoded(pair.substr(0, equals))},
         {"value", PercentDecoded(pair.substr(std::min(equals + 1, pair.size())))}});
  }
  if (!request.body.empty())
    json["postData"] = {{"mimeType", HeaderOr(request.headers, "Content-Type")},
                        {"text", request.body}};
  return json;
}

Json EntryOf(const Exchange& exchange) {
  const Response& response = exchange.response;
  const auto since =
      std::chrono::duration_cast<std::chrono::milliseconds>(exchange.started.time_since_epoch())
          .count();
  const double milliseconds = exchange.elapsed.count() * 1000;
  Json entry = {{"startedDateTime", TimeText(since / 1000).substr(0, 19) + "." +
                                        std::to_string(1000 + since % 1000).substr(1) + "Z"},
                {"time", milliseconds},
                {"request", RequestAsJson(exchange)},
                {"response", Merged({{"status", response.status},
                                     {"statusText", ""},
                                     {"content",
                                      {{"size", response.body.size()},
                                       {"mimeType", HeaderOr(response.headers, "Content-Type")},
                                       {"text", response.body}}},
                                     {"redirectURL", HeaderOr(response.headers, "Location")}},
                                    MessageAsJson(response.headers, response.body))},
                {"cache", Json::Object()},
                {"timings", {{"send", 0}, {"wait", milliseconds}, {"receive", 0}}},
                {"_identity", exchange.identity}};
  if (!exchange.error_text.empty()) entry["comment"] = exchange.error_text;
  return entry;
}

}  // namespace

std::string HarReport(const Subject& subject) {
  // An entry to a line, so that no tree of them all is built.
  std::string text =
      R"({"log": {"version": "1.2", "creator": {"name": "gtest-mr", "version": ")" GTEST_MR_VERSION
      R"("}, "entries": [)";
  const std::vector<Exchange>& log = subject.exploration.traffic.log;
  // Masked again, since a reply may have shown a secret before it was known to be one.
  for (const Exchange& exchange : log)
    text += (&exchange == log.data() ? "\n" : ",\n") + EntryOf(WithoutSecrets(exchange)).Dump();
  return text + "\n]}}\n";
}

}  // namespace gtest_mr::internal::explore
