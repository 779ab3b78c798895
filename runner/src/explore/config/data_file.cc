#include "explore/config/data_file.h"

#include <memory>

#include "gtest_mr/support/error.h"
#include "gtest_mr/support/files.h"
#include "gtest_mr/support/text.h"
#include "openapi/yaml.h"
#include "service/fields.h"

namespace gtest_mr::internal::explore {
namespace {

constexpr std::size_t kMostDataBytes = std::size_t{64} << 20;
constexpr std::size_t kMostDataValues = 2'000'000;

}  // namespace

DataFile::DataFile(const std::string& path, const std::string& what)
    : DataFile(path, what, ReadTextFile(path, what, kMostDataBytes)) {}

DataFile::DataFile(std::string path, const std::string& what, std::string text)
    : path_(std::move(path)), text_(std::move(text)) {
  TextReading reading{.max_values = kMostDataValues};
  std::size_t bytes = 0;
  reading::Spellings spellings;
  std::optional<Json> root = path_.ends_with(".json")
                                 ? ParseJson(text_, reading)
                                 : reading::ParseYaml(text_, reading, bytes, spellings);
  if (!root) {
    const std::size_t at = std::min(reading.error.offset, text_.size());
    const std::size_t line = text_.rfind('\n', at) + 1;
    const bool is_in_expression = text_.find("$(", line) < at;
    throw Error(PlaceAt(reading.error.offset) + ": " + reading.error.cause + "; correct the " +
                what +
                (is_in_expression ? ", perhaps with single quotes around the expression" : ""));
  }
  if (!reading.repeated_keys.empty())
    throw Error(PlaceAt(reading.repeated_keys[0]) + ": this key is repeated; merge the two");
  root_ = std::move(*root);
}

std::string DataFile::PlaceAt(std::size_t offset) const {
  return Legible(path_) + ":" +
         TextPosition().After(std::string_view(text_).substr(0, offset)).Text();
}

std::string DataFile::PlaceOf(const Json& part) const { return PlaceAt(SourceOffset(part)); }

std::function<std::string(const Json&)> DataFile::Places() const {
  return [file = std::make_shared<const DataFile>(*this)](const Json& part) {
    return file->PlaceOf(part);
  };
}

void DataFile::RequireFormat(int newest) const {
  const Json* const format = root_.Find("format");
  const double number = format == nullptr ? 1 : NumberOf(*format).value_or(0);
  if (number >= 1 && number <= newest) return;
  throw Error(PlaceOf(*format) + ": this version of gtest-mr reads format " +
              std::to_string(newest) + ", and not " + JsonExcerpt(*format) + "; upgrade gtest-mr");
}

}  // namespace gtest_mr::internal::explore
