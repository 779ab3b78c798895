// The state folder: what runs have learnt, and what people have decided. See
// docs/reference/explore_files.md.
#pragma once

#include "explore/domain/hypothesis.h"

namespace gtest_mr::internal::explore {

enum class Standing : std::uint8_t {
  kOpen,         // no run has decided it
  kWithdrawn,    // it does not apply
  kWaiting,      // for a person
  kEstablished,  // the gate runs it
  kKnown,        // the gate runs it, and expects it to fail
  kRejected,
};

const char* NameOf(Standing standing);

struct Entry {
  Hypothesis hypothesis;
  Standing standing = Standing::kOpen;
  bool is_reviewed = false;
  std::string document{};  // the fingerprint of its operations when it last ran
  // Of its last run.
  Verdict verdict = Verdict::kProposed;
  std::string message{};
  std::string evidence{};
  std::string question{};
  bool holds_if_yes = false;
  Json focus{};
  Json moves{};                  // of an action on states, as MovesShownBy gives them
  Json history = Json::Array();  // its changes, the oldest first

  bool IsInGate() const {
    return standing == Standing::kEstablished || standing == Standing::kKnown;
  }
  void Chronicle(const std::string& event);
};

struct StoredState {
  std::map<std::string, Entry> entries;
  Json run = Json::Object();     // the last exploration
  Json learnt = Json::Object();  // by the crafter
  Words feedback;                // for models, the oldest first
  Words reported_errors;         // the operations on which an exploration got a server error

  // By the id of a relation, or of a finding.
  std::vector<Entry*> Named(const std::string& id);
  void AddFeedback(const std::string& line);
};

// Empty if the folder is not there. Throws Error for a file that it cannot read, and changes
// nothing.
StoredState LoadState(const std::string& folder);

// Loads, changes and saves it under a lock, so that runs at the same time lose nothing of each
// other's. Each file is replaced whole.
void UpdateState(const std::string& folder, const std::function<void(StoredState&)>& change);

}  // namespace gtest_mr::internal::explore
