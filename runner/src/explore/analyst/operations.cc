// What each operation takes, and what it promises.
#include "explore/analyst/passes.h"
#include "explore/analyst/prose.h"

namespace gtest_mr::internal::explore {
namespace {

Argument ArgumentOf(const Domain& domain, const FieldReader& reader, const Settings& settings,
                    const Operation& operation, const openapi::Parameter& parameter) {
  const std::string& name = parameter.name;
  Argument argument{FieldFrom(name, parameter.schema, parameter.required, parameter.description),
                    parameter.in == openapi::In::kPath, parameter.examples};
  reader.Read(argument, nullptr);
  ReadStandardHeader(argument);
  argument.ConcludeIf(EqualsIgnoringCase(name, "Authorization"), trait::kCredential,
                      Source::kStructure);
  argument.ConcludeIf(settings.http.headers.Find(name) != nullptr, trait::kCredential,
                      Source::kUser);
  if (!argument.is_in_path || !IsUserParameter(domain, operation.path, name)) return argument;
  argument.Conclude(trait::kNamesUser, Source::kName);
  argument.ConcludeIf(!argument.schema->Allows(Schema::kString), trait::kWantsId,
                      Source::kStructure);
  argument.ConcludeIf(argument.Is(trait::kId), trait::kWantsId, Source::kName);
  argument.ConcludeIf(DescribesId(parameter.description), trait::kWantsId, Source::kProse);
  return argument;
}

void ReadWrite(Operation& write) {
  const std::string prose = ProseOf(write);
  const std::string said = SentenceSaying(prose, term::kPartialUpdates);
  write.ConcludeIf(write.method == "PUT", trait::kIdempotent, Source::kStructure);
  write.ConcludeIf(write.method == "POST", trait::kMayRecreate, Source::kStructure);
  write.ConcludeIf(write.method == "DELETE", trait::kRemoves, Source::kStructure);
  // A body that demands fields is no list of changes, if the document speaks of replacing too.
  write.ConcludeIf(write.method == "PATCH" && HasWord(prose, term::kReplacing) &&
                       std::ranges::any_of(write.input.fields, &Field::required),
                   trait::kMayReplace, Source::kProse);
  write.ConcludeIf(write.method == "PATCH" && !write.Is(trait::kMayReplace), trait::kPartial,
                   Source::kStructure);
  const Schema& body = Concrete(write.input.root);
  write.ConcludeIf(write.method == "PATCH" && body.Is(Schema::kArray) &&
                       SchemaAt(body.items, "/op") != nullptr &&
                       SchemaAt(body.items, "/path") != nullptr,
                   trait::kTakesPatchSteps, Source::kStructure);
  write.ConcludeIf(!said.empty() && !HasWord(said, term::kNotPartial), trait::kPartial,
                   Source::kProse);
  const std::string promise = PromiseOf(prose, term::kOmittedFields);
  if (!write.Is(trait::kPartial) && HasWord(promise, term::kResetting))
    write.Conclude(trait::kResetsOmitted, Source::kProse, promise);
}

void ReadAddition(Operation& add) {
  const std::string prose = ProseOf(add);
  add.ConcludeIf(add.Is(trait::kIdempotent), trait::kAddsOnce, Source::kStructure);
  add.ConcludeIf(SaysAny(prose, term::kAddsOnce), trait::kAddsOnce, Source::kProse);
  add.ConcludeIf(SaysAny(prose, term::kIdleRepeats), trait::kRepeatIsIdle, Source::kProse);
  add.ConcludeIf(!WordsOf(prose).empty() && (!HasWord(prose, term::kSaysItAddsMembers) ||
                                             HasWord(prose, term::kAwaitsApproval)),
                 trait::kMayOnlyAsk, Source::kProse);
}

void MarkMember(const Domain& domain, const Membership& membership, Shape& input) {
  const Resource* const kind = membership.member.resource;
  for (Field& field : input.fields) {
    const Reference named = ReferenceOf(domain, membership.list->holder, field);
    field.ConcludeIf(kind == nullptr ? named.is_user
                                     : named.resource != nullptr &&
                                           StemOf(named.resource->noun) == StemOf(kind->noun),
                     trait::kNamesMember, named.source);
  }
}

}  // namespace

void ReadOperations(Domain& domain, const FieldReader& reader, const Settings& settings) {
  std::map<const Operation*, const Resource*> subjects;
  std::map<const Operation*, const Membership*> memberships;
  for (const Resource& resource : domain.resources) {
    for (const Operation* const operation : {resource.create, resource.read, resource.remove})
      subjects.emplace(operation, &resource);
    for (const Operation* const update : resource.updates) subjects.emplace(update, &resource);
  }
  for (Membership& membership : domain.memberships) {
    memberships[membership.add] = memberships[membership.remove] = &membership;
    reader.Read(membership.body, nullptr);
  }
  for (Operation& operation : domain.operations) {
    const Membership* const membership = memberships[&operation];
    const Resource* subject = membership != nullptr ? nullptr : subjects[&operation];
    if (subject == nullptr && membership == nullptr) subject = domain.HolderOf(operation.path);
    const std::string noun = membership != nullptr           ? membership->list->noun
                             : &operation == domain.who_am_i ? "user"
                             : subject != nullptr            ? subject->noun
                                                             : "";
    operation.input = BodyShape(operation, noun);
    operation.reply_envelope = ReplyEnvelope(operation, noun);
    reader.Read(operation.input, subject);
    AddImpliedHeaders(domain, operation);
    for (const openapi::Parameter& parameter : operation.parameters)
      operation.arguments.push_back(ArgumentOf(domain, reader, settings, operation, parameter));
    const bool needs_credentials =
        !operation.security.empty() &&
        std::ranges::none_of(operation.security, &openapi::SecurityRequirement::empty);
    operation.ConcludeIf(needs_credentials, trait::kNeedsCredentials, Source::kStructure);
    // A document that asks for credentials everywhere says little about any one read.
    domain.ConcludeIf(
        !needs_credentials && operation.method == "GET" && EndsWithWord(operation.path, term::kId),
        trait::kMarksOpenReads, Source::kStructure);
    operation.ConcludeIf(operation.only_reads() && operation.method == "GET", trait::kFetches,
                         Source::kStructure);
    if (!operation.only_reads()) ReadWrite(operation);
    if (membership == nullptr) continue;
    MarkMember(domain, *membership, operation.input);
    if (&operation == membership->add) ReadAddition(operation);
  }
}

}  // namespace gtest_mr::internal::explore
