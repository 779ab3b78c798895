// Asks the models: within a budget, through a cache, and with one chance to correct an answer.
// Whatever goes wrong costs a warning. Threads may share it.
#pragma once

#include <atomic>
#include <mutex>

#include "explore/domain/settings.h"
#include "explore/llm/providers.h"

namespace gtest_mr::internal::explore {

struct Consultation {
  std::string role;
  // All that the answer depends on, for the cache. The question also has what differs between runs.
  std::string subject;
  std::string instructions;
  std::string question;
  Json schema;
  // What is wrong with an answer that fits the schema.
  std::function<Words(const Json& answer)> check;
};

class Consultant {
 public:
  Consultant(const Settings& settings, const std::atomic<bool>& interrupted);

  bool Has(const std::string& role) const { return settings_.models.roles.contains(role); }
  // The bytes that a question may have.
  std::size_t Room() const;

  // An answer that fits the schema, though `check` may still find fault with parts of it; or
  // nothing.
  std::optional<Json> Ask(const Consultation& consultation);

  void Count(const std::string& role, bool is_usable);
  Json UseAsJson() const;
  Words warnings() const;

 private:
  struct Use {
    std::uint64_t calls = 0;
    std::uint64_t tokens = 0;
    std::uint64_t cached = 0;
    std::uint64_t proposed = 0;
    std::uint64_t accepted = 0;
    bool is_down = false;
  };

  std::optional<std::string> Complete(const std::string& role, const Prompt& prompt);
  void Warn(const std::string& warning);

  const Settings& settings_;
  const std::atomic<bool>& interrupted_;
  const std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  mutable std::recursive_mutex mutex_;
  std::map<std::string, Use> uses_;
  Words warnings_;
};

}  // namespace gtest_mr::internal::explore
