// A generated document often lacks the body of a write whose code reads the request by hand. Such a
// write borrows the fields of its record.
#include "explore/analyst/passes.h"
#include "explore/analyst/styles.h"
#include "vocabulary/vocabulary.h"

namespace gtest_mr::internal::explore {
namespace {

// It takes nothing, and yet has a reply for invalid input.
bool LacksItsBody(const Operation& post) {
  return post.method == "POST" && !post.body && post.parameters.empty() &&
         std::ranges::any_of(post.responses, [](const openapi::Response& response) {
           return IsAmong(response.status, "400 422");
         });
}

void Lend(const std::shared_ptr<const Schema>& record, Operation& write) {
  write.lent_schema = record;
  write.body = {.required = true,
                .content = {{.media_type = "application/json", .schema = record.get()}}};
}

}  // namespace

void LendBodies(Description& description) {
  const Paths paths(description);
  for (Operation& create : description.operations) {
    const Operation* const read =
        LacksItsBody(create) ? paths.Find("GET", create.path + "/{}") : nullptr;
    if (read == nullptr) continue;
    const Shape shown = EntityShape(ReplySchema(*read), NounOf(create.path));
    // Without a marker, a guessed body could not be told from one that changed an old record.
    const auto can_hold_marker = [](const Field& field) {
      return field.schema->Is(Schema::kString) && !field.Is(trait::kServers) &&
             (HasOnlyWords(field.name, term::kLabels) || field.schema->format == "email");
    };
    if (std::ranges::none_of(shown.fields, can_hold_marker)) continue;
    const auto record = std::make_shared<Schema>(*shown.schema);
    for (Schema::Property& member : record->properties) member.required = false;
    Lend(record, create);
    const Operation* const update = paths.Find("PATCH", read->path);
    if (update != nullptr && !update->body) Lend(record, Amend(update));
  }
}

}  // namespace gtest_mr::internal::explore
