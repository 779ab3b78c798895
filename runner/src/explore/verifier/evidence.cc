#include "explore/verifier/evidence.h"

#include "gtest_mr/support/secrets.h"

namespace gtest_mr::internal::explore {
namespace {

constexpr std::size_t kWidestCall = 72;

}  // namespace

std::string Padded(std::string text, std::size_t width) {
  text.resize(std::max(text.size(), width), ' ');
  return text;
}

std::string CallText(const Record& record, const Settings& settings) {
  const bool is_owner = record.call.identity == settings.Owner();
  return MaskedByNameAndValue(record.name) + (is_owner ? ""
                                              : record.call.identity.empty()
                                                  ? " as nobody"
                                                  : " as " + record.call.identity);
}

std::string EvidenceText(const Result& failure, const Settings& settings) {
  const Judgement& judgement = failure.judgement;
  std::size_t width = 0;
  for (const Exhibit& exhibit : judgement.exhibits)
    width = std::max(width, std::min(CallText(*exhibit.reply, settings).size(), kWidestCall));
  std::string text;
  for (const Exhibit& exhibit : judgement.exhibits) {
    const Call call = AsWritten(exhibit.reply->call);
    const bool is_search = call.body && call.operation->only_reads();
    text += "  " + Padded(exhibit.label, 11) + Padded(CallText(*exhibit.reply, settings), width) +
            "  " + exhibit.reply->StatusText() +
            (exhibit.summary.empty() ? "" : "  " + exhibit.summary) +
            (is_search ? " for " + Brief(*call.body) : "") + "\n";
  }
  for (const std::string& detail : judgement.details) text += "  " + detail + "\n";
  if (!failure.hypothesis.quote.empty())
    text += "  the document says: " + BriefText(failure.hypothesis.quote) + "\n";
  for (const std::string& note : failure.notes) text += "  note: " + note + "\n";
  return Legible(Masked(text));
}

}  // namespace gtest_mr::internal::explore
