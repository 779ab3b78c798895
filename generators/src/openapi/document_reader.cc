#include <filesystem>

#include "gtest_mr/http/url.h"
#include "gtest_mr/openapi/document.h"
#include "gtest_mr/support/files.h"
#include "openapi/readers.h"

namespace gtest_mr {
namespace internal::reading {

Json::MemberRange Components(Sources& sources, std::string_view section,
                             std::string_view swagger_section) {
  const Json* components = sources.root().Find("components");
  if (components != nullptr) components = sources.Resolve(*components);
  if (components == nullptr) return sources.MembersOf(sources.root(), swagger_section);
  // Not in the standard, but bundlers accept a reference in place of a whole section.
  const Json* written = components->Find(section);
  const Json* referred = written == nullptr ? nullptr : sources.Resolve(*written);
  if (referred != nullptr && referred->IsObject()) return referred->Members();
  return sources.MembersOf(written == nullptr ? sources.root() : *components,
                           written == nullptr ? swagger_section : section);
}

namespace {

std::string DialectOf(Sources& sources) {
  const Json& root = sources.root();
  if (root.IsNull()) sources.Fail(root, "the document is empty");
  const Json* version = root.Find(root.Has("openapi") ? "openapi" : "swagger");
  if (version == nullptr) {
    sources.Fail(root,
                 "this is not an OpenAPI document: it has no \"openapi\" or \"swagger\" at "
                 "the top; if the document has several files, give the main one");
  }
  std::string dialect = sources.TextOf(version);
  if (dialect == "2" || dialect.starts_with("2.0")) return "2.0";
  if (dialect != "3" && !dialect.starts_with("3.")) {
    sources.Fail(*version, "version " + Quoted(dialect) +
                               " cannot be read; convert it to Swagger 2.0 or OpenAPI 3");
  }
  return dialect;
}

openapi::Document ReadDocument(const std::string& address, std::string text, openapi::Fetch fetch) {
  Sources sources(address, std::move(text), std::move(fetch));
  const Json& root = sources.root();
  openapi::Document document;
  document.source = IsHttpUrl(address) ? ShownUrl(address) : address;
  document.dialect = DialectOf(sources);
  if (const Json* paths = root.Find("paths");
      paths != nullptr && !paths->IsNull() && !paths->IsObject()) {
    sources.Fail(*paths, "\"paths\" must be an object, with a key such as \"/pets\" for each path");
  }
  if (const Json* info = root.Find("info")) {
    document.title = sources.Text(*info, "title");
    document.version = sources.Text(*info, "version");
    document.description = sources.Text(*info, "description");
  }
  const bool is_swagger = document.dialect == "2.0";
  SchemaReader schemas(
      sources, is_swagger || document.dialect.starts_with("3.0") || document.dialect == "3");
  const Json::MemberRange components = Components(sources, "schemas", "definitions");
  for (const auto& [name, node] : components) sources.Name(node, name);
  for (const auto& [name, node] : components)
    document.schemas.push_back({name, schemas.Read(&node)});
  document.operations = ReadOperations(sources, schemas, is_swagger);
  schemas.Finish(document.schemas);
  document.servers = ReadServers(sources, is_swagger);
  document.security_schemes = ReadSecuritySchemes(sources);
  for (const Json& tag : sources.ItemsOf(root, "tags")) {
    document.tags.push_back({sources.Text(tag, "name"), sources.Text(tag, "description")});
  }
  if (document.operations.empty()) sources.Warn(root, "the document has no operations");
  document.warnings = sources.Warnings();
  document.storage = schemas.storage();
  return document;
}

std::string Normal(const std::string& path) {
  return std::filesystem::path(path).lexically_normal().string();
}

}  // namespace
}  // namespace internal::reading

openapi::Document openapi::Load(const std::string& path_or_url, const Fetch& fetch) {
  namespace reading = internal::reading;
  if (!internal::IsHttpUrl(path_or_url)) {
    return reading::ReadDocument(
        reading::Normal(path_or_url),
        internal::ReadTextFile(path_or_url, "OpenAPI document", reading::kMaxDocumentBytes), {});
  }
  const std::string url = path_or_url.substr(0, path_or_url.find('#'));
  const Fetch chosen = fetch ? fetch : reading::PlainFetch(url);
  return reading::ReadDocument(url, internal::DecodedText(chosen(url), internal::ShownUrl(url)),
                               chosen);
}

openapi::Document openapi::Parse(std::string_view text, const std::string& name) {
  const std::string path = internal::reading::Normal(name);
  return internal::reading::ReadDocument(path, internal::DecodedText(std::string(text), path), {});
}

}  // namespace gtest_mr
