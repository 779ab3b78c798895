#include "explore/instances/player.h"

#include "explore/executor/ledger.h"
#include "explore/instances/listing.h"
#include "explore/instances/locating.h"
#include "explore/instances/polling.h"
#include "explore/instances/step_values.h"

namespace gtest_mr::internal::explore {
namespace {

constexpr std::size_t kMostPagesOfStep = 200;

bool IsOfKind(const InstancePtr& instance, const Resource* kind) {
  return instance != nullptr && kind != nullptr && instance->resource->Kind() == kind->Kind();
}

// The parameters of the operation's path that make up the address of one of that kind.
Words AddressParameters(const Operation& operation, const Resource& kind) {
  Words names = ParametersOf(operation.path);
  names.resize(std::min(names.size(), SharedParameters(operation.path, kind.item_path)));
  return names;
}

bool GivesAddress(const Operation& operation, const Json& parameters, const Resource& kind) {
  return std::ranges::any_of(AddressParameters(operation, kind),
                             [&](const std::string& name) { return parameters.Has(name); });
}

bool AgreesWith(const Operation& operation, const Json& parameters, const Instance& instance) {
  const Words names = AddressParameters(operation, *instance.resource);
  for (std::size_t at = 0; at < std::min(names.size(), instance.address.size()); ++at) {
    if (parameters.Has(names[at]) && parameters[names[at]].Text() != instance.address[at].Text())
      return false;
  }
  return true;
}

Undecided Miswritten(const std::string& why) {
  return {Cause::kRelation, why, remedy::kCorrectRelation};
}

}  // namespace

void Player::Adopt(const std::string& name, const InstancePtr& instance) {
  made_.push_back(instance);
  const Operation* const read = instance->resource->read;
  Reply reply = instance->created;
  if (instance->seen && instance->seen.reply->call.operation == read) reply = instance->seen.reply;
  // As one that `values` names.
  if (reply == nullptr && read != nullptr) reply = trial_.Send(CallOn(trial_, *read, instance));
  if (reply == nullptr) throw Miswritten("no operation reads " + instance->resource->noun);
  replies_.Name(name, {{reply, instance}}, /*are_several=*/false);
}

Player::Request Player::RequestFor(const Json& step) {
  const std::string user = step.Has("user") ? step["user"].Text() : "owner";
  const auto resolved = [&](const char* key) {
    return step.Has(key) ? std::optional(replies_.ToSend(step[key])) : std::nullopt;
  };
  return {*OperationNamed(trial_.domain, step["call"].Text()),
          user == "owner"    ? owner_
          : user == "other"  ? trial_.CounterpartOf(owner_)
          : user == "nobody" ? ""
                             : user,
          Merged(Json::Object(), resolved("parameters").value_or(Json())),
          resolved("body"),
          resolved("set"),
          step.Has("on") ? replies_.InstanceNamed(step["on"].Text()) : nullptr};
}

// Of that kind, or else of the nearest kind above it; or null.
InstancePtr Player::Latest(const Request& request, const Resource* kind, bool must_agree) const {
  const std::vector<InstancePtr> known =
      request.on != nullptr ? std::vector{request.on} : std::vector(made_.rbegin(), made_.rend());
  for (; kind != nullptr; kind = kind->parent) {
    for (const InstancePtr& each : known) {
      InstancePtr instance = AncestorOf(each, kind);
      if (instance != nullptr &&
          (!must_agree || AgreesWith(request.operation, request.parameters, *instance)))
        return instance;
    }
  }
  return nullptr;
}

// One that no step has made, and whatever lies between it and `above`, which may be null.
InstancePtr Player::Provide(const Resource& kind, const InstancePtr& above) {
  if (IsOfKind(above, &kind)) return above;
  const InstancePtr parent = above == nullptr ? nullptr : Provide(*kind.parent, above);
  return made_.emplace_back(trial_.Relative(kind, parent, owner_, kPlain, Json::Object()));
}

InstancePtr Player::SubjectOf(const Request& request) {
  const Operation& operation = request.operation;
  const Resource* const holder = trial_.domain.HolderOf(operation.path);
  InstancePtr agreed = Latest(request, holder, /*must_agree=*/true);
  if (IsOfKind(agreed, holder)) return agreed;
  InstancePtr latest = Latest(request, holder, /*must_agree=*/false);
  if (latest == nullptr && request.on != nullptr) return request.on;
  const Words names = holder == nullptr ? Words() : AddressParameters(operation, *holder);
  if (names.empty() || GivesAddress(operation, request.parameters, *holder)) return latest;
  const Argument* const key = FindBy(operation.arguments, names.back(), &Argument::name);
  if (key == nullptr || key->Is(trait::kNamesUser) || !key->values.empty() ||
      trial_.settings.ValueFor(operation, key->name) != nullptr)
    return latest;
  // A relation in the first form read what the document's example names.
  const bool has_example =
      !key->examples.empty() || !key->schema->examples.empty() || key->default_value;
  if (has_example && operation.only_reads() && trusts_examples_ &&
      (!is_wide_ || !trial_.Allows(holder->create))) {
    has_used_example_ = true;
    return latest;
  }
  return Provide(*holder, latest);
}

// Null for the one that trials share.
InstancePtr Player::ParentFor(const Request& request, const Resource& resource) {
  const Resource* const kind = resource.parent;
  if (kind == nullptr) return nullptr;
  const InstancePtr agreed = Latest(request, kind, /*must_agree=*/true);
  const Words names = AddressParameters(request.operation, *kind);
  if (IsOfKind(agreed, kind) || names.empty() || !request.parameters.Has(names.back()))
    return agreed == nullptr ? nullptr : Provide(*kind, agreed);
  const InstancePtr latest = Latest(request, kind, /*must_agree=*/false);
  Instance named{kind, AncestorOf(agreed, kind->parent), owner_};
  for (std::size_t at = 0; at < names.size(); ++at) {
    const bool is_known = latest != nullptr && at < latest->address.size();
    if (!request.parameters.Has(names[at]) && !is_known)
      throw Miswritten("`parameters` lacks " + Ticked(names[at]));
    named.address.push_back(request.parameters.Has(names[at]) ? request.parameters[names[at]]
                                                              : latest->address[at]);
  }
  const Json* const allowed = trial_.settings.ValueFor(request.operation, names.back());
  if (kind->create != nullptr && !trial_.ledger.ownership().IsAtOrBelowOwn(PathOfInstance(named)) &&
      (allowed == nullptr || allowed->Text() != named.address.back().Text()))
    throw Blaming(request.operation, Cause::kData, " would add to what this run did not create",
                  {remedy::kGiveExpendable, request.operation.Name() + " " + names.back()});
  return std::make_shared<Instance>(std::move(named));
}

// Null also for a write to an instance that is there, by the operation that makes one.
const Resource* Player::CreatedBy(const Request& request) const {
  const Resource* const resource = trial_.domain.CreatedBy(request.operation);
  if (resource == nullptr || request.changes) return nullptr;
  const bool names_one = resource->IsNamedByItsCreate() &&
                         request.parameters.Has(ParametersOf(request.operation.path).back());
  return names_one && IsOfKind(Latest(request, resource, /*must_agree=*/true), resource) ? nullptr
                                                                                         : resource;
}

std::vector<Answered> Player::Create(const Resource& resource, const std::vector<Request>& requests,
                                     bool may_be_refused) {
  std::vector<CreateOptions> all;
  for (const Request& request : requests) {
    const Json body = request.body.value_or(Json());
    const Json* const fields = body.FindAt(resource.body.envelope);
    // A calculation may take its fields in the query.
    const Json query = resource.create->only_reads() ? request.parameters : Json::Object();
    const Words envelope = SplitPointer(resource.body.envelope);
    const bool is_wrapped = fields != nullptr && body.IsObject() && !envelope.empty();
    all.push_back({.with = Merged(query, fields != nullptr ? *fields : body),
                   .identity = request.identity,
                   .parent = ParentFor(request, resource),
                   .is_literal = true,
                   .parameters = request.parameters,
                   .beside = is_wrapped ? body.Without(envelope[0]) : Json::Object()});
  }
  std::vector<Answered> calls;
  for (const Attempt& attempt :
       maker_(trial_, resource, all, may_be_refused, recipes_[&resource])) {
    calls.push_back({attempt.reply, attempt.instance});
    if (attempt.instance != nullptr) made_.push_back(attempt.instance);
    if (!attempt.reply->ok()) refusals_.emplace(&resource, attempt.reply);
  }
  return calls;
}

Answered Player::ReadPages(const Request& request) {
  const List& list = *FindBy(trial_.domain.lists, &request.operation, &List::operation);
  const ListScope scope{&list, SubjectOf(request), request.identity, request.parameters};
  Json query = Json::Object();
  for (const ListParameter& parameter : list.parameters) {
    const Json& given = parameter.in_body && request.body ? *request.body : request.parameters;
    const Json* const value = parameter.clause ? nullptr : given.FindAt(parameter.pointer);
    if (value != nullptr) query[parameter.name] = *value;
  }
  const Json size = list.paging.size == nullptr ? Json() : ValueOf(query, list.paging.size->name);
  const Listing listing = size.IsInt() ? Walk(trial_, scope, query, size.AsInt(), kMostPagesOfStep)
                                       : TryReadAll(trial_, scope, query);
  if (listing.ok() && !listing.is_whole)
    throw listing.obstacle.value_or(
        Undecided{Cause::kData, list.operation->Name() + " could not be read to its end",
                  remedy::kUseLessData});
  Json items = Json::Array();
  for (const View& item : listing.items) items.Append(*item);
  return {listing.pages[0], scope.holder, items};
}

std::vector<Answered> Player::SendAtOnce(const std::vector<Request>& requests,
                                         bool may_be_refused) {
  if (const Resource* const resource = CreatedBy(requests[0]))
    return Create(*resource, requests, may_be_refused);
  std::vector<Call> calls;
  std::vector<InstancePtr> subjects;
  for (const Request& request : requests) {
    const InstancePtr subject = subjects.emplace_back(SubjectOf(request));
    if (request.changes && (subject == nullptr || !request.changes->IsObject()))
      throw Miswritten("`set` needs a mapping of fields, and a record that a step has made");
    Call call = request.changes ? UpdateCall(trial_, subject, request.operation, *request.changes)
                                : CallOn(trial_, request.operation, subject, request.parameters);
    call.parameters = Merged(call.parameters, request.parameters);
    call.identity = request.identity;
    if (request.body) call.body = request.body;
    calls.push_back(std::move(call));
  }
  trial_.LetSettle(calls[0]);
  const std::vector<Reply> replies = calls.size() == 1
                                         ? std::vector{trial_.Send(calls[0])}
                                         : trial_.SendOverlapping(calls, {}, [](std::size_t) {});
  std::vector<Answered> answers;
  for (std::size_t at = 0; at < replies.size(); ++at) {
    const Request& request = requests[at];
    const InstancePtr& subject = subjects[at];
    answers.push_back({replies[at], subject});
    if (!replies[at]->ok() || subject == nullptr ||
        !IsIn(&request.operation, subject->resource->updates) ||
        !AgreesWith(request.operation, request.parameters, *subject))
      continue;
    subject->sent = Merged(subject->sent, request.changes.value_or(Json()));
    Follow(trial_, subject, replies[at]);
  }
  return answers;
}

std::vector<Answered> Player::SendAll(const Json& step, bool may_be_refused) {
  const Json values = step.Has("each") ? replies_.Resolved(step["each"]) : Json::Array({Json()});
  if (!values.IsArray() || values.empty() || values.size() > kMostValuesOfEach)
    throw Miswritten("`each` is " + Brief(values) + ", and must be a list of 1 to " +
                     std::to_string(kMostValuesOfEach) + " values");
  std::vector<Request> requests;
  for (const Json& value : values) {
    replies_.Define("each", value);
    requests.push_back(RequestFor(step));
  }
  if (ValueOf(step, "together") == Json(true)) return SendAtOnce(requests, /*may_be_refused=*/true);
  std::vector<Answered> answers;
  for (const Request& request : requests) {
    const auto send = [&] {
      return step.Has("pages") ? ReadPages(request) : SendAtOnce({request}, may_be_refused)[0];
    };
    has_used_example_ = false;
    Answered answer = send();
    if (has_used_example_ && answer.reply->absent() && !may_be_refused) {
      trusts_examples_ = false;
      answer = send();
    }
    answers.push_back(answer);
    if (answer.reply->broke() || (!answer.reply->ok() && !may_be_refused)) break;
  }
  return answers;
}

void Player::Play(const Json& step, const Json& steps) {
  const std::string name = step.Has("as") ? step["as"].Text() : "";
  const bool may_be_refused =
      IsStatusChecked(steps, name) || ValueOf(step, "together") == Json(true);
  const auto is_usable = [&](const Answered& call) {
    return call.reply->ok() || (may_be_refused && !call.reply->broke());
  };
  const auto start = std::chrono::steady_clock::now();
  std::vector<Answered> answers;
  while (true) {
    answers = SendAll(step, may_be_refused);
    replies_.Name(name, answers, step.Has("each"));
    if (!step.Has("until")) break;
    if (std::ranges::all_of(answers, is_usable)) {
      const Json holds = replies_.Resolved(step["until"]);
      if (!holds.IsNull() && holds != Json(false)) break;
    }
    if (!PauseToTryAgain(trial_, start)) {
      unsettled_ = step["until"].Text();
      break;
    }
  }
  for (const Answered& call : answers)
    calls_.push_back(
        {name, call.reply, call.items.IsNull() ? "" : Counted(call.items.size(), "item")});
  for (const Answered& call : answers) {
    if (!is_usable(call)) throw Refusal(*call.reply);
  }
}

void Player::RequireTellingRefusals() const {
  for (const auto& [resource, refusal] : refusals_) {
    if (recipes_.at(resource) == nullptr) throw Refusal(*refusal);
  }
}

void Player::RequireSettled() const {
  if (!unsettled_.empty())
    throw Undecided{Cause::kData, BriefText(unsettled_) + " did not come to hold",
                    remedy::kRaiseSettle};
}

}  // namespace gtest_mr::internal::explore
