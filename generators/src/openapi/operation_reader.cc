#include <algorithm>
#include <map>
#include <set>
#include <unordered_set>

#include "gtest_mr/support/text.h"
#include "openapi/message_reader.h"
#include "openapi/readers.h"

namespace gtest_mr::internal::reading {
namespace {

using openapi::In;
using openapi::Operation;

constexpr std::string_view kMethods[] = {"get",  "put",   "post",  "delete", "options",
                                         "head", "patch", "trace", "query"};

std::vector<std::string> PlaceholdersIn(std::string_view path) {
  std::vector<std::string> names;
  for (std::size_t open = path.find('{'); open != std::string_view::npos;) {
    const std::size_t close = path.find('}', open);
    if (close == std::string_view::npos) break;
    names.emplace_back(path.substr(open + 1, close - open - 1));
    open = path.find('{', close);
  }
  return names;
}

// OpenAPI has other ways to describe these, and says to ignore them as parameters.
bool IsReservedHeader(std::string_view name) {
  const std::string lower = Lowercase(name);
  return lower == "accept" || lower == "content-type" || lower == "authorization";
}

// Some frameworks give all methods of a path one description, with a part such as "get: ..." for
// each. What the others say is then not about this one.
std::string PartFor(std::string_view method, const std::string& description) {
  constexpr std::string_view kLabels[] = {"get", "post", "put", "patch", "delete", "head"};
  std::string part;
  bool is_its_line = true;
  int labels = 0;
  for (std::string_view line : SplitAtEach(description, '\n')) {
    const std::string_view label = line.substr(0, line.find(':'));
    if (label != line && std::ranges::count(kLabels, label) > 0) {
      is_its_line = EqualsIgnoringCase(label, method);
      line.remove_prefix(label.size() + 1);
      ++labels;
    }
    if (is_its_line) part += std::string(line) + "\n";
  }
  return labels < 2 ? description : std::string(Trim(part));
}

class OperationReader {
 public:
  OperationReader(Sources& sources, SchemaReader& schemas, bool is_swagger)
      : sources_(sources), schemas_(schemas), messages_(sources, schemas, is_swagger) {}

  std::vector<Operation> ReadAll() && {
    for (const auto& [path, item] : sources_.MembersOf(sources_.root(), "paths")) {
      if (path.starts_with("x-")) continue;
      if (path == "$ref") {
        ReadReferredPaths();
      } else {
        ReadPath(path, item);
      }
    }
    WarnOfRepeatedIds();
    return std::move(operations_);
  }

 private:
  // In one warning, since a generated document may repeat hundreds.
  void WarnOfRepeatedIds() {
    if (repeated_ids_.empty()) return;
    const Json& first = *repeated_ids_[0];
    const std::size_t more = repeated_ids_.size() - 1;
    sources_.Warn(first,
                  "the operation id " + Quoted(first.Text()) + " is not unique" +
                      (more == 0 ? "; call it" : ", like " + Grouped(more) + " more; call them") +
                      " by method and path");
  }

  // Not in the standard, but bundlers accept it.
  void ReadReferredPaths() {
    const Json* paths = sources_.Resolve(sources_.root()["paths"]);
    if (paths == nullptr || !paths->IsObject()) return;
    for (const auto& [path, item] : paths->Members()) {
      if (path.starts_with('/')) ReadPath(path, item);
    }
  }

  void ReadPath(std::string path, const Json& written) {
    if (!path.starts_with('/')) {
      sources_.Warn(written, "the path " + Quoted(path) + " should start with \"/\"");
      path.insert(0, "/");
    }
    // Members beside a reference add to those that it leads to.
    Nodes items = {&written};
    if (const Json* end = sources_.Resolve(written); end != nullptr && end != &written) {
      items.insert(items.begin(), end);
    }
    for (const Json* item : items) {
      if (!item->IsObject()) {
        if (!item->IsNull()) sources_.Warn(*item, "a path must hold an object; this is ignored");
        continue;
      }
      for (const auto& [key, node] : item->Members()) {
        sources_.Spend(node, sizeof(Json) + key.size());
        const bool is_replaced = item != &written && written.Has(key);
        if (std::ranges::count(kMethods, Lowercase(key)) > 0 && !is_replaced) {
          Read(Uppercase(key), path, node, items);
        }
      }
      for (const auto& [method, node] : sources_.MembersOf(*item, "additionalOperations")) {
        Read(method, path, node, items);
      }
    }
  }

  void Read(const std::string& method, const std::string& path, const Json& written,
            Nodes holders) {
    const Json* resolved = sources_.Resolve(written);
    if (resolved == nullptr) return;
    const Json& node = *resolved;
    if (!node.IsObject()) {
      return sources_.Warn(node, "an operation must be an object; check the indentation below");
    }
    sources_.Spend(node, 2 * sizeof(Operation) + method.size() + path.size());
    Operation operation{
        .id = sources_.Text(node, "operationId"),
        .method = method,
        .path = path,
        .summary = sources_.Text(node, "summary"),
        .description = PartFor(method, sources_.Text(node, "description")),
        .tags = sources_.Texts(node, "tags"),
        .deprecated = Flag(node, "deprecated"),
        .responses = messages_.ReadResponses(node),
        .security = ReadSecurity(sources_, node.Has("security") ? node : sources_.root()),
        .location = sources_.Where(node)};
    if (!operation.id.empty() && !ids_.insert(operation.id).second)
      repeated_ids_.push_back(&node["operationId"]);
    holders.push_back(&node);
    operation.body = messages_.ReadBody(node, ReadParameters(holders, operation));
    if (operation.body &&
        operation.body->content[0].format == openapi::Content::Format::kUnsupported) {
      operation.unsupported = "its body is " + Quoted(operation.body->content[0].media_type) +
                              ", and only JSON, forms, text and bytes can be written";
    }
    operations_.push_back(std::move(operation));
  }

  // Of those with one name and place, the last holder's wins.
  Nodes DeclaredParameters(const Nodes& holders) {
    Nodes declared;
    std::map<std::pair<std::string, std::string>, std::size_t> positions;
    for (const Json* holder : holders) {
      for (const Json& written : sources_.ItemsOf(*holder, "parameters")) {
        const Json* node = sources_.Resolve(written);
        if (node == nullptr) continue;
        const std::string in = PlaceOf(sources_, *node);
        const std::string name = in == "body" ? in : sources_.Text(*node, "name");
        if (name.empty() || (!InNamed(in) && in != "body" && in != "formdata")) {
          sources_.Warn(*node,
                        "a parameter needs a \"name\", and an \"in\" such as \"query\"; "
                        "this one is ignored");
          continue;
        }
        const auto [entry, is_new] = positions.emplace(
            std::pair(in, in == "header" ? Lowercase(name) : name), declared.size());
        (is_new ? declared.emplace_back() : declared[entry->second]) = node;
      }
    }
    return declared;
  }

  // Returns those that describe the body.
  Nodes ReadParameters(const Nodes& holders, Operation& operation) {
    const std::vector<std::string> placeholders = PlaceholdersIn(operation.path);
    std::set<std::string> undeclared(placeholders.begin(), placeholders.end());
    Nodes of_body;
    for (const Json* node : DeclaredParameters(holders)) {
      const std::optional<In> in = InNamed(PlaceOf(sources_, *node));
      const std::string name = sources_.Text(*node, "name");
      if (!in) {
        of_body.push_back(node);
      } else if (in == In::kPath && undeclared.erase(name) == 0) {
        sources_.Warn(*node, "the path " + Quoted(operation.path) + " has no place for " +
                                 Quoted(name) + ", which is ignored");
      } else if (in != In::kHeader || !IsReservedHeader(name)) {
        operation.parameters.push_back(messages_.ReadParameter(*node, name, *in));
      }
    }
    for (const std::string& name : placeholders) {
      if (undeclared.erase(name) == 0) continue;
      sources_.Warn(*holders.back(), "no parameter describes " + Quoted("{" + name + "}") +
                                         "; it is taken to be a string");
      Schema& text = schemas_.Make(*holders.back());
      text.types = Schema::kString;
      text.nullable = false;
      operation.parameters.push_back(
          {name, In::kPath, true, &text, {openapi::Style::kSimple, false}});
    }
    return of_body;
  }

  Sources& sources_;
  SchemaReader& schemas_;
  MessageReader messages_;
  std::vector<Operation> operations_;
  std::unordered_set<std::string> ids_;
  Nodes repeated_ids_;
};

}  // namespace

std::vector<Operation> ReadOperations(Sources& sources, SchemaReader& schemas, bool is_swagger) {
  return OperationReader(sources, schemas, is_swagger).ReadAll();
}

}  // namespace gtest_mr::internal::reading
