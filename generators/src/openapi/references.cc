// Following "$ref".
#include <filesystem>

#include "gtest_mr/http/request.h"
#include "gtest_mr/http/url.h"
#include "gtest_mr/json/pointer.h"
#include "gtest_mr/support/error.h"
#include "gtest_mr/support/files.h"
#include "gtest_mr/support/text.h"
#include "openapi/sources.h"

namespace gtest_mr::internal::reading {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxSuggestionCandidates = 2'000;

// A property may be named "$ref" too, but then it holds a schema.
const std::string* StringAt(const Json& node, std::string_view key) {
  const Json* value = node.Find(key);
  return value != nullptr && value->IsString() ? &value->AsString() : nullptr;
}

void WarnIfEmpty(Sources& sources, const Json* reference) {
  if (reference == nullptr || !reference->IsNull()) return;
  sources.Warn(*reference, "this $ref is empty; in YAML, put quotes round one that starts with #");
}

const Json* Pointed(const Json& start, const std::string& pointer) {
  try {
    return start.FindAt(pointer);
  } catch (const Error&) {
    return nullptr;
  }
}

std::string SuggestionFor(const Json& start, const std::string& pointer) {
  const std::size_t slash = pointer.rfind('/');
  const Json* parent = Pointed(start, pointer.substr(0, slash));
  if (parent == nullptr || !parent->IsObject()) return "";
  std::vector<std::string> keys;
  for (const auto& member : parent->Members()) {
    if (keys.size() == kMaxSuggestionCandidates) break;
    keys.push_back(member.key.substr(0, 200));
  }
  return Suggestion(pointer.substr(slash + 1), keys);
}

// What an "$id" or a "$ref" names below the "$id" `base`. A URN stands for itself.
std::string IdentifierOf(const std::string& base, const std::string& reference) {
  if (auto uri = ResolvedUri(base, reference)) return *std::move(uri);
  return ResolvedUri(kNoOrigin, reference).value_or(reference);
}

// Empty for a part of a schema, such as "/Pet/properties/id".
std::string NameIn(const std::string& address, const std::string& fragment) {
  if (fragment.empty()) return fs::path(address).stem().string();
  if (fragment[0] != '/') return fragment;
  const std::vector<std::string> tokens = SplitPointer(fragment);
  const bool is_part = PointerIndex(tokens.back()) || tokens.back() == "schema" ||
                       tokens.back() == "items" || tokens.back() == "additionalProperties" ||
                       (tokens.size() > 1 && tokens[tokens.size() - 2] == "properties");
  return is_part ? "" : tokens.back();
}

}  // namespace

void Sources::IndexIdentifiers(const Json& node, const Json& resource, const std::string& base) {
  if (node.IsArray()) {
    for (const Json& item : node) IndexIdentifiers(item, resource, base);
  }
  if (!node.IsObject()) return;
  const std::string* id = StringAt(node, "$id");
  if (id == nullptr) id = StringAt(node, "$self");
  const bool is_resource = id != nullptr && !id->starts_with('#');
  if (is_resource) {
    const std::string& address = resource_ids_[&node] =
        IdentifierOf(base, id->substr(0, id->find('#')));
    Spend(node, 2 * address.size());
    resources_.emplace(address, &node);
  }
  const Json& own_resource = is_resource ? node : resource;
  if (id != nullptr && !is_resource) anchors_[{&resource, id->substr(1)}] = &node;
  for (const char* keyword : {"$anchor", "$dynamicAnchor"}) {
    if (const std::string* name = StringAt(node, keyword)) anchors_[{&own_resource, *name}] = &node;
  }
  const std::string& own_base = is_resource ? resource_ids_[&node] : base;
  for (const auto& member : node.Members()) IndexIdentifiers(member.value, own_resource, own_base);
}

Sources::Opened Sources::Read(const std::string& address) {
  std::string text;
  if (fetch_) {
    try {
      text = fetch_(address);
    } catch (const Error& error) {
      return {nullptr, std::string("cannot be fetched: ") + error.what()};
    }
    text = DecodedText(std::move(text), ShownUrl(address));
  } else {
    // A pipe or a device might never end.
    std::error_code ignored;
    if (address.find('\0') != std::string::npos || !fs::is_regular_file(address, ignored)) {
      return {nullptr, "points nowhere: there is no file " + Quoted(address)};
    }
    text = ReadTextFile(address, "document", kMaxDocumentBytes);
  }
  return {&Add(address, std::move(text)).root};
}

Sources::Opened Sources::Open(const File& from, const std::string& reference) {
  std::string address;
  if (fetch_) {
    const std::optional<std::string> url = ResolvedWithinOrigin(from.address, reference);
    if (!url) return {nullptr, "is not on the document's host, so it is not fetched"};
    address = *url;
  } else if (!reads_files_) {
    return {nullptr, "points outside the schema"};
  } else if (!PathFromRoot(reference)) {
    return {nullptr, "is a URL, so it is not fetched; save it beside the document"};
  } else {
    const fs::path path = fs::path(from.address).parent_path() / PercentDecoded(reference);
    address = path.lexically_normal().string();
  }
  if (const auto found = opened_.find(address); found != opened_.end()) return found->second;
  if (opened_.size() > kMaxDocumentFiles) {
    Fail(from.root, "references name more than " + Counted(kMaxDocumentFiles, "file") +
                        ", which is the limit; simplify the document");
  }
  const Opened opened = Read(address);
  return opened_[address] = opened;
}

const Json* Sources::Follow(const Json& node, const std::string& reference, std::string& problem) {
  const std::size_t hash = std::min(reference.find('#'), reference.size());
  const std::string address = reference.substr(0, hash);
  const std::string fragment =
      PercentDecoded(reference.substr(std::min(hash + 1, reference.size())));

  const Json* start = &node;
  while (JsonParent(*start) != nullptr && !resource_ids_.contains(start))
    start = JsonParent(*start);
  if (!address.empty()) {
    const auto base = resource_ids_.find(start);
    const auto known =
        resources_.find(IdentifierOf(base == resource_ids_.end() ? "" : base->second, address));
    const Opened opened =
        known != resources_.end() ? Opened{known->second} : Open(FileOf(node), address);
    problem = opened.problem;
    start = opened.root;
    if (start == nullptr) return nullptr;
  }

  const auto anchor = anchors_.find({start, fragment});
  const Json* target = anchor != anchors_.end() ? anchor->second : Pointed(*start, fragment);
  // A schema that was pasted into a document still refers to its own "#/$defs".
  for (const Json* outer = &node; target == nullptr && outer != nullptr && address.empty();
       outer = JsonParent(*outer)) {
    target = Pointed(*outer, fragment);
  }
  if (target == nullptr) {
    problem = "points nowhere" + (has_more_warnings_ ? "" : SuggestionFor(*start, fragment));
    return nullptr;
  }
  if (!names_.contains(target) && anchor == anchors_.end())
    Name(*target, NameIn(address, fragment));
  return target;
}

const Json* Sources::Referent(const Json& node) {
  const std::string_view keyword = node.Has("$dynamicRef") ? "$dynamicRef" : "$ref";
  const std::string* reference = StringAt(node, keyword);
  WarnIfEmpty(*this, node.Find(keyword));
  if (reference == nullptr) return nullptr;
  if (const auto found = referents_.find(&node); found != referents_.end()) return found->second;
  std::string problem;
  const Json* target = Follow(node, *reference, problem);
  if (target == nullptr) {
    problem = "$ref " + Quoted(*reference) + " " + problem;
    Warn(node[keyword], problem);
    if (first_broken_reference_.empty()) first_broken_reference_ = Where(node) + ": " + problem;
  }
  return referents_[&node] = target;
}

const Json* Sources::Resolve(const Json& node) {
  const Json* current = &node;
  for (std::size_t step = 0; step < Json::kMaxDepth; ++step) {
    if (current == nullptr) return nullptr;
    WarnIfEmpty(*this, current->Find("$ref"));
    if (StringAt(*current, "$ref") == nullptr) return current;
    Spend(node, sizeof(Json));
    current = Referent(*current);
  }
  Warn(node["$ref"], "this $ref leads only to other references");
  return nullptr;
}

std::string_view Sources::NameOf(const Json& node) const {
  const auto found = names_.find(&node);
  return found == names_.end() ? std::string_view() : found->second;
}

}  // namespace gtest_mr::internal::reading
