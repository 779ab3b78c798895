#include "gtest_mr/rest/session.h"

#include <algorithm>
#include <cstdio>
#include <mutex>
#include <random>
#include <thread>
#include <vector>

#include "gtest_mr/http/url.h"
#include "gtest_mr/openapi/serialize.h"
#include "gtest_mr/support/text.h"
#include "rest/creations.h"
#include "rest/endings.h"
#include "rest/paths.h"
#include "rest/service.h"
#include "rest/transcript.h"

namespace gtest_mr {
namespace internal {
namespace {

bool LacksCredentials(const CallRecord& call) {
  return call.exchange.response.status == 401 && call.exchange.identity.empty() &&
         call.operation != nullptr && !call.operation->security.empty();
}

}  // namespace

class SessionState {
 public:
  struct Prepared {
    Request request;
    const openapi::Operation* operation = nullptr;
  };

  Prepared Prepare(std::string_view name, const Json& parameters, const CallBody& body,
                   const Headers& headers, Location where) {
    Prepared prepared;
    std::optional<openapi::Operation> undocumented;
    Halting(where, [&] {
      if (service().document() == nullptr && name.find(" /") != std::string_view::npos) {
        undocumented = UndocumentedOperation(name, parameters);
      } else {
        prepared.operation = &service().RequireDocument(name).At(name);
      }
    });
    const std::string* const media_type = headers.Find("Content-Type");
    try {
      prepared.request = openapi::Serialize(undocumented ? *undocumented : *prepared.operation,
                                            {parameters, body.json, media_type ? *media_type : ""});
    } catch (const Error& error) {
      FailCase(error.what(), where, thread_);
    }
    for (const auto& [header, value] : headers) {
      // That of a multipart body has its boundary.
      if (&value == media_type && prepared.request.headers.Find(header) != nullptr) continue;
      prepared.request.headers.Set(header, value);
    }
    return prepared;
  }

  Reply Send(Prepared prepared, const std::optional<std::string>& identity, Location where) {
    const auto call = std::make_shared<CallRecord>();
    call->session_thread = thread_;
    call->operation = prepared.operation;
    call->exchange.request = std::move(prepared.request);
    Halting(where, [&] { Address(*call, identity); });
    try {
      WithCreations(*call, [&](Creations& creations) { creations.Prepare(*call); });
      Exchange& exchange = call->exchange;
      exchange = service().client().Send(std::move(exchange.request), exchange.identity);
    } catch (const Error& error) {
      FailCase(error.what(), where, thread_);
    }
    {
      const std::lock_guard lock(calls_mutex_);
      if (call->exchange.error != NetworkError::kLogin) {  // else not sent
        calls_.push_back(call);
        AddSecretsOfCall(calls_, service().secret_fields());
      }
    }
    WithCreations(*call, [&](Creations& creations) { creations.Observe(call); });
    const std::string obstacle = service().Obstacle(*call);
    if (!obstacle.empty()) HaltTest(obstacle, where, thread_);
    if (!identity && LacksCredentials(*call)) {
      HaltTest(call->operation->Name() + " needs credentials, and there is no identity; put a " +
                   "token in a variable such as MR_TOKEN_ALICE, or call Anonymously().",
               where, thread_);
    }
    if (PlannedSubject* const subject = PlannedSubject::CurrentOrNull()) {
      const bool is_anonymous_on_purpose = identity && identity->empty();
      subject->AddPremise(service().PremiseOf(*call, is_anonymous_on_purpose));
    }
    return Reply(call);
  }

  void AddRemoval(Request request, const std::optional<std::string>& identity, Location where) {
    std::string name;
    Halting(where, [&] { name = service().IdentityNamed(identity); });
    const std::lock_guard lock(mutex_);
    creations_->AddRemoval(std::move(request), std::move(name));
  }

  void AddMarker(std::string marker) {
    const std::lock_guard lock(mutex_);
    markers_.push_back(std::move(marker));
  }

  void KeepCreated() { tracks_creations_ = false; }

  void End() {
    if (service_ == nullptr) return;
    PlannedSubject* const subject = PlannedSubject::CurrentOrNull();
    if (subject != nullptr && !calls_.empty() && subject->report().status == Status::kFailed) {
      std::string hint = subject->report().halted() ? "" : service_->BasePathHint();
      if (calls_.back()->exchange.response.status != 404) hint.clear();
      subject->Explain(Transcript(calls_, service_->client().options()) +
                       (hint.empty() ? "" : "\n" + hint));
    }
    creations_->RemoveAll();
  }

 private:
  // Not before the first call, since SetUp may name the service.
  Service& service() {
    std::call_once(binding_, [&] {
      service_ = Service::Current();
      creations_.emplace(*service_, markers_);
    });
    return *service_;
  }

  template <typename Action>
  void Halting(Location where, const Action& action) {
    try {
      action();
    } catch (const Error& error) {
      HaltTest(error.what(), where, thread_);
    }
  }

  template <typename Action>
  void WithCreations(const CallRecord& call, const Action& action) {
    if (!tracks_creations_ || call.method() == "GET") return;
    const std::lock_guard lock(mutex_);
    action(*creations_);
  }

  void Address(CallRecord& call, const std::optional<std::string>& identity) {
    call.exchange.identity = service().IdentityNamed(identity);
    call.path = PathOf(call.exchange.request.target);
    if (const std::optional<Url> url =
            call.path.starts_with('/') ? std::nullopt : Url::Parse(call.path)) {
      const Url base = Url::ParseBase(service().client().options().url, "the base URL");
      if (IsBelow(url->target, base.target)) call.path = url->target.substr(base.target.size());
    }
    if (call.operation != nullptr || service().document() == nullptr) return;
    call.operation = OperationAt(*service().document(), call.method(), call.path);
  }

  const std::thread::id thread_ = std::this_thread::get_id();
  std::once_flag binding_;
  std::shared_ptr<Service> service_;
  std::atomic<bool> tracks_creations_ = true;

  std::mutex mutex_;
  std::vector<std::string> markers_;
  std::optional<Creations> creations_;

  // Never held during a request, whose `record` function may tag or fail the case.
  std::mutex calls_mutex_;
  std::vector<std::shared_ptr<const CallRecord>> calls_;
};

}  // namespace internal

Reply Caller::Call(std::string_view operation, const Json& parameters,
                   const internal::CallBody& body, internal::Location where) const {
  return state_->Send(state_->Prepare(operation, parameters, body, headers_, where), identity_,
                      where);
}

Reply Caller::Send(Request request, internal::Location where) const {
  for (const auto& [name, value] : headers_) request.headers.Set(name, value);
  return state_->Send({std::move(request)}, identity_, where);
}

Caller Caller::With(std::string header, std::string value) const {
  Caller caller = *this;
  caller.headers_.Set(std::move(header), std::move(value));
  return caller;
}

void Caller::CleanUpWith(std::string_view operation, const Json& parameters,
                         const internal::CallBody& body, internal::Location where) const {
  state_->AddRemoval(state_->Prepare(operation, parameters, body, headers_, where).request,
                     identity_, where);
}

RestSession::RestSession() : Caller(std::make_shared<internal::SessionState>()) {}

RestSession::~RestSession() {
  try {
    state_->End();
  } catch (const Error& error) {
    std::printf("[     LEFT ] the cleanup stopped: %s\n", internal::Masked(error.what()).c_str());
  }
}

Caller RestSession::As(std::string_view identity) const {
  Caller caller(state_);
  caller.identity_ = identity;
  return caller;
}

std::string RestSession::Unique(std::string_view prefix) const {
  // No vowels, and so no words for a search to stem or a filter to refuse.
  constexpr std::string_view kCharacters = "bcdfghjklmnpqrtvwxz0123456789";
  constexpr std::size_t kLetters = kCharacters.find('0');
  std::random_device random;
  std::string marker(1, kCharacters[random() % kLetters]);
  while (marker.size() < 10) marker += kCharacters[random() % kCharacters.size()];
  state_->AddMarker(marker);
  return std::string(prefix) + marker;
}

void RestSession::KeepCreated() const { state_->KeepCreated(); }

}  // namespace gtest_mr
