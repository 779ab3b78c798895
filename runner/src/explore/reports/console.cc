#include "explore/reports/console.h"

#include "explore/verifier/evidence.h"
#include "gtest_mr/support/secrets.h"

namespace gtest_mr::internal::explore {
namespace {

constexpr std::size_t kMostLinesOfAKind = 8;

std::string SomeOf(Words names, std::size_t most) {
  const std::size_t more = names.size() - std::min(names.size(), most);
  names.resize(names.size() - more);
  return Joined(names, ", ") + (more == 0 ? "" : ", and " + Grouped(more) + " more");
}

std::string Section(const std::string& heading, Words lines) {
  if (lines.empty()) return "";
  if (lines.size() > kMostLinesOfAKind + 1) {
    const std::size_t more = lines.size() - kMostLinesOfAKind;
    lines.resize(kMostLinesOfAKind);
    lines.push_back("and " + Grouped(more) + " more, which --json and --html list");
  }
  return heading + "\n  " + Joined(lines, "\n  ") + "\n\n";
}

Words ObstacleLines(const Exploration& exploration) {
  Words lines;
  for (const Gap& gap : ObstaclesIn(exploration.results)) {
    const std::string config = gap.remedy.ConfigLine();
    const std::string fact = gap.remedy.DomainLine();
    lines.push_back(
        Padded(Grouped(gap.names.size()) + " ", 5) + SomeOf(gap.names, 1) + ": " + gap.why +
        gap.remedy.Clause() + (config.empty() ? "" : "\n         " + config) +
        (fact.empty() ? "" : "\n       or, in the file of --domain:\n         " + fact));
  }
  return lines;
}

// By remedy, since that is what the reader can act on.
Words GapLines(const std::vector<Gap>& gaps) {
  std::vector<std::pair<std::size_t, std::vector<const Gap*>>> groups;
  for (const Gap& gap : gaps) {
    auto group = std::ranges::find(groups, gap.remedy,
                                   [](const auto& each) { return each.second[0]->remedy; });
    if (group == groups.end()) group = groups.emplace(group);
    group->first += gap.names.size();
    group->second.push_back(&gap);
  }
  std::ranges::stable_sort(groups, std::greater(), [](const auto& group) { return group.first; });
  Words lines;
  for (const auto& [count, group] : groups) {
    const Gap& gap = *group[0];

    lines.push_back(Padded(Grouped(count) + " ", 5) +
                    (group.size() > 1 ? "such as " + gap.names[0] : SomeOf(gap.names, 1)) + ": " +
                    gap.why + gap.remedy.Clause());
  }
  return lines;
}

std::string RepeatsText(const Result& failure) {
  const std::string repeats = std::to_string(failure.repeats);
  return failure.repeats == 1 ? "as in an earlier run"
                              : "repeated " + repeats + " of " + repeats + " times";
}

// A reader can type a path into a browser or curl, but not a gRPC call.
std::string GrpcurlText(const Subject& subject, const Record& record) {
  constexpr std::size_t kLongestLine = 2000;
  if (subject.settings.protocol != "grpc") return "";
  const std::string line = subject.protocol.CommandFor(record);
  return line.size() > kLongestLine ? "" : "  " + line + "\n";
}

std::string FindingText(const Finding& finding, const Subject& subject, bool is_stored,
                        const std::string& replay_flags) {
  const Result& first = *finding[0];
  std::string text = (first.is_known_fault ? "KNOWN " : "FAIL  ") + first.hypothesis.subject +
                     ": " + first.judgement.message + "  (" + first.Confidence() +
                     " confidence)\n" + EvidenceText(first, subject.settings);
  if (!first.judgement.exhibits.empty())
    text += GrpcurlText(subject, *first.judgement.exhibits.back().reply);
  Words others;
  for (std::size_t at = 1; at < finding.size(); ++at) others.push_back(finding[at]->hypothesis.id);
  if (!others.empty()) text += "  with the same cause: " + SomeOf(others, 3) + "\n";
  return text + "  " + RepeatsText(first) + "; replay: gtest-mr replay " +
         (is_stored ? first.finding : ShellWord(first.hypothesis.id)) + replay_flags + "\n\n";
}

std::string SuspectText(const Result& suspect, const Settings& settings,
                        const std::string& replay_flags) {
  const std::string id = ShellWord(suspect.hypothesis.id);
  const std::string state =
      settings.state == Settings().state ? "" : " --state " + ShellWord(settings.state);
  return "ASK   " + suspect.hypothesis.subject + ": " + suspect.judgement.violation +
         "  (a model's relation)\n" + SuspectEvidence(suspect, settings) + "  " +
         RepeatsText(suspect) + "; replay: gtest-mr replay " + id + replay_flags +
         "\n  it is a fault if the relation should hold: gtest-mr review" + state + " --answer " +
         id + "=yes, or =no\n\n";
}

std::string SummaryText(const Subject& subject) {
  const Exploration& exploration = subject.exploration;
  const Figures figures = FiguresOf(subject);
  Words kinds;
  std::uint64_t faults = 0;
  for (const auto& [kind, count] : figures.faults_by_kind) {
    kinds.push_back(kind + " " + Grouped(count));
    faults += count;
  }
  Words verdicts;
  for (const Verdict verdict :
       {Verdict::kPass, Verdict::kFail, Verdict::kInconclusive, Verdict::kWithdrawn}) {
    verdicts.push_back(Grouped(exploration.Count(verdict)) + " " + NameOf(verdict));
  }
  std::string text = "Faults       " + Grouped(faults) +
                     (kinds.empty() ? "" : " (" + Joined(kinds, ", ") + ")") +
                     (exploration.server_errors.empty()
                          ? ""
                          : ", and " + Counted(exploration.server_errors.size(), "server error")) +
                     "\n";
  if (const std::size_t suspects = SuspectsOf(exploration).size(); suspects > 0)
    text += "Suspected    " + Counted(suspects, "fault") + ", by a model; see ASK above\n";
  text += "Relations    " + Grouped(exploration.results.size()) +
          " proposed: " + Joined(verdicts, ", ") + "\n";
  if (exploration.waiting > 0)
    text += "Review       " + Grouped(exploration.waiting) + " waiting; see gtest-mr review\n";
  const std::uint64_t only_called = figures.operations.part - figures.compared.part;
  text += "Coverage     operations " + figures.compared.Text() + " compared" +
          (only_called == 0 ? "" : " and " + Grouped(only_called) + " more only called") +
          ", parameters " + figures.parameters.Text() +
          (figures.states.whole == 0 || exploration.command != "explore"
               ? ""
               : ", states " + figures.states.Text()) +
          "\n";
  if (figures.accepted.whole > 0)
    text += "Data         " + figures.accepted.Text() + " accepted at first try\n";
  if (figures.refinements.whole > 0)
    text += "Refinements  " + figures.refinements.Text() + " held\n";
  if (!exploration.left_behind.empty())
    text += "Left behind  " + Counted(exploration.left_behind.size(), "record") + "\n";
  const Json models = Merged({}, exploration.model_use);
  for (const auto& [role, use] : models.Members()) {
    text += "Model        " + role + ": " + Counted(use["calls"].AsUint(), "call") + ", " +
            Counted(use["tokens"].AsUint(), "token") + ", " + use["cached"].Text() +
            " from the cache, " + use["accepted"].Text() + " of " +
            Counted(use["proposed"].AsUint(), "proposal") + " usable\n";
  }
  const auto tenths = static_cast<std::uint64_t>(exploration.seconds * 10);
  return text + "Requests     " + Grouped(exploration.traffic.requests) + " in " +
         Grouped(tenths / 10) + "." + std::to_string(tenths % 10) + " s, " +
         Counted(static_cast<std::uint64_t>(exploration.rounds), "round") +
         (exploration.stop_reason.empty() ? "" : "; " + exploration.stop_reason) +
         "\nVerdict      " + HeadlineOf(exploration) + "\n";
}

Words RefinementLines(const Exploration& exploration) {
  Words lines;
  for (const Result& result : exploration.results) {
    for (const Refinement& step : result.refinements)
      AddOnce(lines, result.hypothesis.subject + ": " + TextOf(step));
  }
  return lines;
}

}  // namespace

std::string ServerErrorText(const ServerError& error, const Settings& settings) {
  const Record& record = *error.reply;
  const std::string seen = error.seen.empty() ? "" : "\n  " + Joined(error.seen, "\n  ");
  return Legible(Masked("  request    " + CallText(record, settings) +
                        (record.call.body ? "  " + Brief(*record.call.body) : "") +
                        "\n  reply      " + OutcomeOf(record) + seen + "\n  repeated " +
                        std::to_string(error.repeats) + " of " + std::to_string(error.repeats) +
                        " times\n"));
}

std::string SuspectEvidence(const Result& suspect, const Settings& settings) {
  constexpr std::size_t kMostBodyBytes = 200;
  std::string text = EvidenceText(suspect, settings);
  const Words calls = OwnCallLines(suspect, settings, kMostBodyBytes);
  return calls.empty() ? text : text + "  its calls:\n    " + Joined(calls, "\n    ") + "\n";
}

std::string CommandsFor(const Result& failure, const Protocol& protocol) {
  std::string lines;
  for (const Exhibit& exhibit : failure.judgement.exhibits)
    lines += protocol.CommandFor(*exhibit.reply) + "\n";
  return lines;
}

std::string RunText(const Subject& subject, const std::string& replay_flags) {
  const Exploration& exploration = subject.exploration;
  std::string text;
  for (const Finding& finding : FindingsOf(exploration))
    text +=
        FindingText(finding, subject, /*is_stored=*/exploration.command == "explore", replay_flags);
  for (const Result* const suspect : SuspectsOf(exploration))
    text += SuspectText(*suspect, subject.settings, replay_flags);
  for (const ServerError& error : exploration.server_errors) {
    text += "ERROR " + error.Text() + "\n" + ServerErrorText(error, subject.settings) +
            GrpcurlText(subject, *error.reply) + "  to accept it for now: --known-error " +
            ShellWord(error.reply->call.operation->Name()) + "\n\n";
  }
  text += Section("Refined on evidence", RefinementLines(exploration));
  text += Section("Fields that differ between two reads, and so were not compared",
                  exploration.volatile_fields);
  text +=
      Section("Fields that were never accepted (give them a value under `values` in the config)",
              exploration.fields_never_accepted);
  text += Section("Replies that contradict the document (these do not fail the run)",
                  ContradictionLines(subject));
  text += Section("Questions, for gtest-mr review", QuestionLines(exploration));
  text += Section("Relations that were not decided", ObstacleLines(exploration));
  if (exploration.command == "explore" && subject.settings.only.empty()) {
    text += Section("Operations that never succeeded", GapLines(UntestedOperations(subject)));
    text += Section("Operations that succeeded, but were not tested",
                    GapLines(UncomparedOperations(subject)));
  }
  const Words left = LeftoverLines(exploration);
  // Whole, since nothing else may record them.
  if (!left.empty()) text += "Left behind\n  " + Joined(left, "\n  ") + "\n\n";
  return Legible(Masked(text + SummaryText(subject)));
}

}  // namespace gtest_mr::internal::explore
