#include "openapi/yaml_events.h"

#include <libfyaml.h>

#include <algorithm>
#include <memory>
#include <new>
#include <optional>
#include <utility>

#include "gtest_mr/json/source.h"
#include "gtest_mr/support/text.h"
#include "openapi/limits.h"

namespace gtest_mr::internal::reading {
namespace {

using Type = YamlEvent::Type;

std::string_view TextOf(fy_token* token) {
  std::size_t size = 0;
  const char* text = token == nullptr ? nullptr : fy_token_get_text(token, &size);
  return text == nullptr ? std::string_view() : std::string_view(text, size);
}

bool IsText(const fy_event_scalar_data& scalar) {
  const std::string_view tag = TextOf(scalar.tag);
  if (tag == "!" || tag.ends_with(":str")) return true;
  if (tag.ends_with(":int") || tag.ends_with(":float") || tag.ends_with(":bool")) return false;
  return scalar.value != nullptr && fy_token_scalar_style(scalar.value) != FYSS_PLAIN;
}

std::optional<YamlEvent> Translate(const fy_event& event) {
  switch (event.type) {
    case FYET_SCALAR:
      return YamlEvent{Type::kScalar, TextOf(event.scalar.value), TextOf(event.scalar.anchor),
                       IsText(event.scalar)};
    case FYET_ALIAS:
      return YamlEvent{Type::kAlias, TextOf(event.alias.anchor)};
    case FYET_MAPPING_START:
      return YamlEvent{Type::kMapping, {}, TextOf(event.mapping_start.anchor)};
    case FYET_SEQUENCE_START:
      return YamlEvent{Type::kSequence, {}, TextOf(event.sequence_start.anchor)};
    case FYET_MAPPING_END:
    case FYET_SEQUENCE_END:
      return YamlEvent{Type::kEnd};
    default:
      return std::nullopt;
  }
}

// Turns the parser's lines and columns, which count from 0, into offsets. It never goes back.
class Cursor {
 public:
  explicit Cursor(std::string_view text) : text_(text) {}

  std::size_t offset() const { return offset_; }

  void MoveTo(int line, int column) {
    if (line < line_) return;
    for (; line_ < line && offset_ < text_.size(); ++line_, column_ = 0) {
      offset_ = std::min(text_.find('\n', offset_), text_.size() - 1) + 1;
    }
    for (; column_ < column && offset_ < text_.size() && text_[offset_] != '\n'; ++column_) {
      offset_ += std::max<std::size_t>(Utf8Length(text_.substr(offset_)), 1);
    }
  }

 private:
  std::string_view text_;
  std::size_t offset_ = 0;
  int line_ = 0;
  int column_ = 0;
};

// While a bracket might still turn out to open a key, libfyaml keeps every token after it, at
// hundreds of bytes each. So it gets the text in pieces, and no more once it is too far ahead.
struct Feed {
  std::string_view rest;
  std::size_t lookahead = 0;

  static ssize_t Read(void* self, void* buffer, std::size_t size) {
    Feed& feed = *static_cast<Feed*>(self);
    if (feed.lookahead > kMaxYamlLookahead) return 0;
    const std::string_view piece = feed.rest.substr(0, std::min<std::size_t>(size, 1 << 14));
    feed.rest.remove_prefix(piece.copy(static_cast<char*>(buffer), piece.size()));
    for (const char byte : piece) {
      feed.lookahead += IsLetterOrDigit(byte) || (byte & 0x80) != 0 ? 0 : 1;
    }
    return static_cast<ssize_t>(piece.size());
  }
};

SyntaxError FirstError(fy_diag* diagnostics, std::string_view text, std::size_t last_offset) {
  void* position = nullptr;
  const fy_diag_error* error = fy_diag_errors_iterate(diagnostics, &position);
  if (error == nullptr) return {last_offset, "the text after this is not YAML"};
  Cursor cursor(text);
  cursor.MoveTo(error->line - 1, error->column - 1);
  return {cursor.offset(),
          Legible(Trim(error->msg)) + "; check the indentation and quotes here and just above"};
}

}  // namespace

void ReadYamlEvents(std::string_view text, const std::function<void(const YamlEvent&)>& take) {
  fy_diag_cfg silent{};
  fy_diag_cfg_default(&silent);
  silent.fp = nullptr;
  silent.output_fn = [](fy_diag*, void*, const char*, std::size_t) {};
  const std::unique_ptr<fy_diag, void (*)(fy_diag*)> diagnostics(fy_diag_create(&silent),
                                                                 &fy_diag_destroy);
  if (!diagnostics) throw std::bad_alloc();
  fy_diag_set_collect_errors(diagnostics.get(), true);

  // Most parsers let a bracket close at its key's indentation, so documents do that.
  constexpr unsigned kFlags = FYPCF_QUIET | FYPCF_JSON_NONE | FYPCF_SLOPPY_FLOW_INDENTATION;
  fy_parse_cfg settings{};
  settings.flags = static_cast<fy_parse_cfg_flags>(kFlags);
  settings.diag = diagnostics.get();
  const std::unique_ptr<fy_parser, void (*)(fy_parser*)> parser(fy_parser_create(&settings),
                                                                &fy_parser_destroy);
  Feed feed{text};
  if (!parser || fy_parser_set_input_callback(parser.get(), &feed, &Feed::Read) != 0) {
    throw std::bad_alloc();
  }

  const auto release = [&](fy_event* event) { fy_parser_event_free(parser.get(), event); };
  using Event = std::unique_ptr<fy_event, decltype(release)>;
  Cursor cursor(text);
  while (true) {
    const Event event(fy_parser_parse(parser.get()), release);
    if (std::exchange(feed.lookahead, 0) > kMaxYamlLookahead) {
      throw SyntaxError{cursor.offset(),
                        "the value after this has more than " + Grouped(kMaxYamlLookahead) +
                            " brackets, blanks and other marks",
                        /*past_limit=*/true};
    }
    if (!event || fy_parser_get_stream_error(parser.get())) {
      throw FirstError(diagnostics.get(), text, cursor.offset());
    }
    if (event->type == FYET_STREAM_END) return;
    std::optional<YamlEvent> translated = Translate(*event);
    if (!translated) continue;
    const fy_mark* mark = fy_event_start_mark(event.get());
    if (mark != nullptr) cursor.MoveTo(mark->line, mark->column);
    translated->offset = cursor.offset();
    take(*translated);
  }
}

}  // namespace gtest_mr::internal::reading
