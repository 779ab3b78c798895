// The only file that sees RapidJSON. Only its SAX reader is used, with numbers left as text: its
// own conversions lose digits.

// A namespace of our own, since the user's program may hold another version.
#define RAPIDJSON_NAMESPACE gtest_mr_rapidjson
// Version 1.1.0 adds to a null pointer to learn that its stack is yet to be allocated.
#ifdef __clang__
#pragma clang attribute push(__attribute__((no_sanitize("pointer-overflow"))), apply_to = function)
#endif
#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>
#ifdef __clang__
#pragma clang attribute pop
#endif

#include <algorithm>

#include "gtest_mr/json/json.h"
#include "gtest_mr/json/source.h"
#include "gtest_mr/support/error.h"
#include "gtest_mr/support/text.h"
#include "json/storage.h"

namespace gtest_mr {
namespace internal {
namespace {

namespace rapid = RAPIDJSON_NAMESPACE;

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
constexpr const char* kHalfAPair = "a \\u escape in this string is half of a surrogate pair";
constexpr const char* kNumberTooLarge = "this number is too large for a double";

class Builder : public rapid::BaseReaderHandler<rapid::UTF8<>, Builder> {
 public:
  Builder(std::string_view text, const rapid::MemoryStream& stream, TextReading& reading)
      : text_(text), stream_(stream), reading_(reading) {}

  Json TakeRoot() { return std::move(root_); }

  bool Null() { return Add(nullptr, TokenStart()) != nullptr; }
  bool Bool(bool value) { return Add(value, TokenStart()) != nullptr; }
  bool String(const char* text, rapid::SizeType size, bool /*copy*/) {
    const std::size_t offset = TokenStart();
    return IsWhole({text, size}, offset) && Add(std::string(text, size), offset) != nullptr;
  }
  bool RawNumber(const char* text, rapid::SizeType size, bool /*copy*/) {
    std::optional<Json> number = NumberFromText({text, size});
    if (!number) reading_.error = {TokenStart(), kNumberTooLarge};
    return number && Add(*std::move(number), TokenStart()) != nullptr;
  }
  bool Key(const char* text, rapid::SizeType size, bool /*copy*/) {
    key_.assign(text, size);
    key_offset_ = TokenStart();
    if (open_.back()->Has(key_)) reading_.repeated_keys.push_back(key_offset_);
    return IsWhole(key_, key_offset_);
  }
  bool StartObject() { return Open(Json::Object()); }
  bool StartArray() { return Open(Json::Array()); }
  bool EndObject(rapid::SizeType /*size*/) { return Close(); }
  bool EndArray(rapid::SizeType /*size*/) { return Close(); }

 private:
  // The reader tells only where a token ends.
  std::size_t TokenStart() {
    const std::size_t start = text_.find_first_not_of(" \t\r\n,:[]{}", last_end_);
    last_end_ = stream_.Tell();
    return start;
  }

  // The reader lets the second half of a surrogate pair through on its own.
  bool IsWhole(std::string_view text, std::size_t offset) {
    for (auto at = text.find('\xED'); at != std::string_view::npos;
         at = text.find('\xED', at + 1)) {
      if (Utf8Length(text.substr(at)) > 0) continue;
      reading_.error = {offset, kHalfAPair};
      return false;
    }
    return true;
  }

  Json* Add(Json value, std::size_t offset) {
    if (++reading_.values > reading_.max_values) {
      reading_.error = {offset, "there are more than " + Counted(reading_.max_values, "value"),
                        true};
      return nullptr;
    }
    const bool is_member = !open_.empty() && open_.back()->IsObject();
    SetSourceOffset(value, is_member ? key_offset_ : offset);
    if (is_member) return &((*open_.back())[key_] = std::move(value));
    return open_.empty() ? &(root_ = std::move(value)) : &open_.back()->Append(std::move(value));
  }

  bool Open(Json container) {
    if (open_.size() == Json::kMaxDepth) {
      reading_.error = {stream_.Tell(),
                        "values nest more than " + Grouped(Json::kMaxDepth) + " deep", true};
      return false;
    }
    open_.push_back(Add(std::move(container), stream_.Tell()));
    return open_.back() != nullptr;
  }

  bool Close() {
    open_.pop_back();
    return true;
  }

  std::string_view text_;
  const rapid::MemoryStream& stream_;
  TextReading& reading_;
  Json root_;
  std::vector<Json*> open_;
  std::string key_;
  std::size_t key_offset_ = 0;
  std::size_t last_end_ = 0;
};

std::string CauseOf(rapid::ParseErrorCode code, std::string_view rest) {
  const auto expected = [&](const std::string& what) {
    if (rest.empty()) return "the text ends where " + what + " should be";
    const std::string_view found = rest.substr(0, std::max<std::size_t>(Utf8Length(rest), 1));
    return "expected " + what + ", but found '" + Legible(found) + "'";
  };
  switch (code) {
    case rapid::kParseErrorDocumentRootNotSingular:
      return expected("the end of the text");
    case rapid::kParseErrorObjectMissName:
      return expected("a key in double quotes");
    case rapid::kParseErrorObjectMissColon:
      return expected("':'");
    case rapid::kParseErrorObjectMissCommaOrCurlyBracket:
      return expected("',' or '}'");
    case rapid::kParseErrorArrayMissCommaOrSquareBracket:
      return expected("',' or ']'");
    case rapid::kParseErrorStringUnicodeEscapeInvalidHex:
      return "\\u needs four hexadecimal digits";
    case rapid::kParseErrorStringUnicodeSurrogateInvalid:
      return kHalfAPair;
    case rapid::kParseErrorStringEscapeInvalid:
      return "a string has an unknown escape, or a line break or control character that needs one";
    case rapid::kParseErrorStringMissQuotationMark:
      return expected("the '\"' that closes a string");
    case rapid::kParseErrorStringInvalidEncoding:
      return "a string is not valid UTF-8";
    case rapid::kParseErrorNumberTooBig:
      return kNumberTooLarge;
    case rapid::kParseErrorNumberMissFraction:
    case rapid::kParseErrorNumberMissExponent:
      return expected("a digit");
    default:
      return expected("a value");
  }
}

}  // namespace

std::size_t SourceOffset(const Json& value) { return JsonAccess::OffsetOf(value); }

void SetSourceOffset(Json& value, std::size_t offset) {
  JsonAccess::SetOffset(value, static_cast<std::uint32_t>(offset));
}

const Json* JsonParent(const Json& value) { return JsonAccess::ParentOf(value); }

std::optional<Json> ParseJson(std::string_view text, TextReading& reading) {
  constexpr unsigned kFlags = rapid::kParseIterativeFlag | rapid::kParseValidateEncodingFlag |
                              rapid::kParseNumbersAsStringsFlag;
  rapid::MemoryStream stream(text.data(), text.size());
  Builder builder(text, stream, reading);
  rapid::ParseResult result = rapid::Reader().Parse<kFlags>(stream, builder);
  // The reader takes a NUL byte for the end.
  if (!result.IsError() && stream.Tell() < text.size()) {
    result.Set(rapid::kParseErrorDocumentRootNotSingular, stream.Tell());
  }
  if (!result.IsError()) return builder.TakeRoot();
  if (result.Code() != rapid::kParseErrorTermination) {
    const std::size_t offset = std::min(result.Offset(), text.size());
    reading.error = {offset, CauseOf(result.Code(), text.substr(offset))};
  }
  return std::nullopt;
}

}  // namespace internal

Json Json::Parse(std::string_view text, std::string_view name) {
  std::string error;
  std::optional<Json> value = TryParse(text, &error);
  if (!value) throw Error(std::string(name) + ":" + error);
  return *std::move(value);
}

std::optional<Json> Json::TryParse(std::string_view text, std::string* error) {
  if (text.starts_with(internal::kByteOrderMark))
    text.remove_prefix(internal::kByteOrderMark.size());
  internal::TextReading reading;
  std::optional<Json> value = internal::ParseJson(text, reading);
  if (!value && error != nullptr) {
    const auto position = internal::TextPosition().After(text.substr(0, reading.error.offset));
    *error = position.Text() + ": " + reading.error.cause;
  }
  return value;
}

}  // namespace gtest_mr
