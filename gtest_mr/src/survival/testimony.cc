#include "survival/testimony.h"

#include <unistd.h>

#include <string_view>
#include <utility>

#include "gtest_mr/search/outcome_text.h"
#include "gtest_mr/search/replay_code.h"
#include "gtest_mr/support/error.h"
#include "gtest_mr/support/text.h"
#include "search/corpus.h"
#include "survival/board.h"

namespace gtest_mr::internal {
namespace {

class Testifier {
 public:
  Testifier(const WatchedRelation& relation, bool with_inputs)
      : relation_(relation), settings_(relation.settings), with_inputs_(with_inputs) {}

  Testimony Of(const Death& death, Activity during) && {
    const Board& board = TheBoard();
    if (board.has_earlier_failure) AddCase(board.earlier_failure, nullptr);
    if (during == Activity::kRunningCase || during == Activity::kAwaitingCase) {
      AddCase(board.current, &death);
    } else {
      testimony_.failures.push_back(death.AsFailure());
      const bool generating = during == Activity::kGenerating;
      Explain(std::string("This happened ") +
              (generating ? "while an input was being generated" : "between two cases") +
              ".\nReplay: " + Command(settings_.replay));
    }
    if (board.has_earlier_failure) {
      testimony_.failures.back().message.insert(0, "While the failure above was being shrunk:\n");
    }
    testimony_.interrupted = death.IsInterruption() && testimony_.failures.size() == 1;
    for (Failure& failure : testimony_.failures) {
      if (!failure.file.empty() || relation_.where.file == nullptr) continue;
      failure.file = relation_.where.file;
      failure.line = relation_.where.line;
    }
    return std::move(testimony_);
  }

 private:
  std::string Command(const std::string& code) const {
    return ReplayCommand(relation_.program, relation_.name, code, settings_);
  }

  void Explain(const std::string& text) { AddParagraph(testimony_.failures.back().message, text); }

  // The input is generated anew from its choices, since the dead process may have damaged its own.
  std::optional<Counterexample> Rebuilt(const CaseMirror& mirror) const {
    if (!with_inputs_ || mirror.overflowed()) return std::nullopt;
    PlannedSubject& subject = relation_.subject;
    const std::optional<std::size_t> example = mirror.example();
    Tape tape;
    tape.StartReplay(mirror.values());
    if (!(example ? subject.LoadExample(*example, tape) : subject.Generate(tape))) {
      return std::nullopt;
    }
    Counterexample found;
    found.steps = mirror.Report().steps;
    if (found.steps.empty()) found.steps = {subject.DescribeInput()};
    found.shrink_cut_short = true;
    if (example) {
      found.origin = Origin::kExample;
      found.number = *example + 1;
      return found;
    }
    if (!settings_.replay.empty()) found.origin = Origin::kReplay;
    RecordedCase recorded = RecordedCase::Of(tape);
    recorded.values.assign(mirror.values().begin(), mirror.values().end());
    found.replay_code = recorded.Encode();
    return found;
  }

  // Returns what went wrong, if anything did.
  std::string KeepInCorpus(Counterexample& found) const {
    if (settings_.corpus.empty() || found.origin != Origin::kSearch) return "";
    try {
      found.corpus_file = Corpus(settings_.corpus, relation_.name).Keep(found);
    } catch (const Error& error) {
      return std::string("\n") + error.what();
    }
    return "";
  }

  std::string Advice() const {
    return "\nIf it passes alone, an earlier case did the damage; repeat the search: " +
           Command("") + "\nWith " + (settings_.has_runner ? "--mr_isolate" : "MR_ISOLATE=on") +
           ", the search shrinks such a case and the remaining tests run.";
  }

  void AddCase(const CaseMirror& mirror, const Death* death) {
    std::vector<Failure> failures = mirror.Report().failures;
    if (death != nullptr) failures.push_back(death->AsFailure());
    if (failures.empty()) return;
    testimony_.failures.insert(testimony_.failures.end(), failures.begin(), failures.end());
    std::optional<Counterexample> found = Rebuilt(mirror);
    if (!found) {
      return Explain("The input could not be printed.\nReplay: " + Command(settings_.replay));
    }
    if (death != nullptr && death->IsInterruption()) {
      return Explain("The case that was running had the input " + found->steps.front().value +
                     "\nReplay: " + Command(found->replay_code));
    }
    const std::string trouble = KeepInCorpus(*found);
    const bool advises = death != nullptr && found->origin == Origin::kSearch && !settings_.isolate;
    Explain(CounterexampleText(*found, Command(found->replay_code)) + (advises ? Advice() : "") +
            trouble);
  }

  const WatchedRelation& relation_;
  const Settings& settings_;
  const bool with_inputs_;
  Testimony testimony_;
};

}  // namespace

Testimony TestifyTo(const WatchedRelation& relation, const Death& death, Activity during,
                    bool with_inputs) {
  relation.subject.set_observer(nullptr);
  return Testifier(relation, with_inputs).Of(death, during);
}

void PrintTestimony(const Testimony& testimony, const std::string& name) {
  std::string text;
  for (const Failure& failure : testimony.failures) {
    if (!failure.file.empty()) text += failure.file + ":" + std::to_string(failure.line) + ": ";
    text += "Failure\n" + failure.message + "\n";
  }
  text = Legible(text + "[  FAILED  ] " + name + " (the run ends here)\n");
  // Not through stdout, whose buffer is a copy of the watched process's.
  for (std::string_view rest = text; !rest.empty();) {
    const ssize_t written = write(STDOUT_FILENO, rest.data(), rest.size());
    if (written <= 0) return;
    rest.remove_prefix(static_cast<std::size_t>(written));
  }
}

}  // namespace gtest_mr::internal
