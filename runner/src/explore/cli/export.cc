// gtest-mr export: a finding's calls and its failed comparison, as a test on a REST fixture.
#include <iostream>
#include <set>

#include "explore/analyst/meanings.h"
#include "explore/cli/commands.h"
#include "explore/state/transcript.h"
#include "explore/verifier/matchers.h"
#include "gtest_mr/support/error.h"
#include "gtest_mr/support/secrets.h"

namespace gtest_mr::internal::explore {
namespace {

constexpr std::size_t kNonceBytes = 8;

constexpr const char* kColumnHelper =
    R"(// The value at `field` of each item of the list at `items`, over all the replies.
std::vector<mr::Json> Column(const std::vector<mr::Reply>& replies, const char* items, const char* field) {
  std::vector<mr::Json> values;
  for (const mr::Reply& reply : replies) {
    const mr::Json* list = reply.ok() ? reply.json().FindAt(items) : nullptr;
    if (list == nullptr || !list->IsArray()) continue;
    for (const mr::Json& item : *list) {
      if (const mr::Json* value = item.FindAt(field)) values.push_back(*value);
    }
  }
  return values;
}

)";

constexpr const char* kPartHelper = R"(// Null if the reply lacks it.
mr::Json Part(const mr::Reply& reply, const char* pointer) {
  const mr::Json* value = reply.ok() ? reply.json().FindAt(pointer) : nullptr;
  return value == nullptr ? mr::Json() : *value;
}

)";

constexpr const char* kSecretHelper =
    R"(// Secrets are not stored. Any text will do for one that the test makes up.
std::string Secret(const char* variable) {
  const char* value = std::getenv(variable);
  return value == nullptr ? "${" + std::string(variable) + "}" : value;
}

)";

std::string CppString(std::string_view text) {
  std::string quoted = "\"";
  for (const char byte : text) {
    const auto bits = static_cast<unsigned char>(byte);
    if (bits < 0x20 || bits == 0x7F) {
      quoted += {'\\', static_cast<char>('0' + bits / 64), static_cast<char>('0' + bits / 8 % 8),
                 static_cast<char>('0' + bits % 8)};
    } else {
      quoted += byte == '"' || byte == '\\' || byte == '?' ? std::string{'\\', byte}
                                                           : std::string(1, byte);
    }
  }
  return quoted + "\"";
}

std::string StringWithSecrets(std::string_view text) {
  Words parts;
  for (const TextPart& part : SplitAtPlaceholders(text))
    parts.push_back(part.is_variable ? "Secret(" + CppString(part.text) + ")"
                                     : CppString(part.text));
  return parts.empty() ? CppString("") : Joined(parts, " + ");
}

std::string CommentLine(const std::string& text) {
  std::string line = BriefText(text);
  std::erase(line, '\\');
  return "// " + line + "\n";
}

class TestWriter {
 public:
  explicit TestWriter(const Json& transcript)
      : transcript_(transcript), calls_(transcript["calls"]) {
    const std::string all = calls_.Dump();
    for (std::size_t at = all.find("\"mr"); at != std::string::npos && nonce_.empty();
         at = all.find("\"mr", at + 1)) {
      const std::string word = all.substr(at + 1, kNonceBytes + 4);
      if (std::ranges::all_of(word, IsLetter)) nonce_ = word.substr(0, kNonceBytes);
    }
  }

  std::string File(const std::string& finding) {
    Words lines;
    for (std::size_t at = 0; at < calls_.size(); ++at) lines.push_back(CallCode(at));
    const std::string check = CheckCode(transcript_["expect"]);
    std::string body = nonce_.empty() ? "" : "  const std::string run = Unique(\"\");\n";
    for (std::size_t at = 0; at < lines.size(); ++at)
      body += "  " + (used_.contains(at) ? "const mr::Reply " + NameAt(at) + " = " : "") +
              lines[at] + "\n";
    std::string name;
    for (const std::string& word : WordsOf(transcript_["relation"].Text()))
      name += Uppercase(word.substr(0, 1)) + word.substr(1);
    const bool has_column = check.find("Column(") != std::string::npos;
    const bool has_part = (body + check).find("Part(") != std::string::npos;
    const bool has_secret = (body + check).find("Secret(\"") != std::string::npos;
    return CommentLine("The relation: " + transcript_["wording"].Text() + ".") +
           CommentLine("Finding " + finding + ": " + transcript_["message"].Text() + ".") +
           "// Link gtest_mr::rest and gtest_mr::main, and run it with MR_SPEC, MR_URL and "
           "MR_IDENTITY.\n"
           "#include <gtest_mr/rest.h>\n\n#include <algorithm>\n#include <cstdlib>\n#include "
           "<functional>\n#include "
           "<set>\n\nnamespace {\n\n" +
           (has_column ? kColumnHelper : "") + (has_part ? kPartHelper : "") +
           (has_secret ? kSecretHelper : "") + "class Finding" + finding +
           " : public testing::Test, public mr::RestSession {};\n\nTEST_F(Finding" + finding +
           ", " + name + ") {\n" + body + "\n" + check + "}\n\n}  // namespace\n";
  }

 private:
  std::string NameAt(std::size_t at) const {
    const std::string operation = calls_[at]["operation"].Text();
    const std::string noun = Singular(Joined(WordsOf(NounOf(operation)), "_"));
    return (operation.starts_with("GET")         ? "read"
            : noun.empty() || !IsLetter(noun[0]) ? "reply"
                                                 : noun) +
           std::to_string(at + 1);
  }

  std::string Use(std::size_t at) {
    used_.insert(at);
    return NameAt(at);
  }

  // The latest earlier reply that gave the value: one about that noun, if there is any.
  std::optional<std::string> Origin(const Json& value, const std::string& noun, std::size_t before,
                                    bool is_for_path) {
    for (const bool needs_noun : {true, false}) {
      for (std::size_t at = before; at-- > 0;) {
        const std::string operation = calls_[at]["operation"].Text();
        // What was refused without the fault has no reply to refer to.
        if ((is_for_path && operation.starts_with("GET")) ||
            (calls_[at].Has("user") && operation.ends_with('}')))
          continue;
        if (needs_noun ? !Mentions(noun, NounOf(operation)) : value.IsNumber()) continue;
        if (const std::optional<std::string> pointer = PlaceIn(calls_[at]["reply"], value, ""))
          return "Part(" + Use(at) + ", " + CppString(*pointer) + ")";
      }
    }
    return std::nullopt;
  }

  static std::optional<std::string> PlaceIn(const Json& reply, const Json& value,
                                            const std::string& pointer) {
    if (!reply.IsObject()) {
      const bool can_be_it = !value.IsNumber() || MeaningOfName(pointer).Is(trait::kSerial);
      return can_be_it && reply.Text() == value.Text() ? std::optional(pointer) : std::nullopt;
    }
    for (const bool is_nested : {false, true}) {
      for (const auto& [name, member] : reply.Members()) {
        if (member.IsObject() != is_nested) continue;
        if (std::optional<std::string> found = PlaceIn(member, value, pointer + PointerStep(name)))
          return found;
      }
    }
    return std::nullopt;
  }

  std::string TextCode(std::string_view text) const {
    const std::size_t at = nonce_.empty() ? std::string::npos : text.find(nonce_);
    if (at == std::string::npos) return StringWithSecrets(text);
    std::string_view rest = text.substr(at + nonce_.size());
    // Unique() is two bytes longer, and padded text may be as long as its field allows.
    if (rest.ends_with("xxxxxx")) rest.remove_suffix(2);
    return (at == 0 ? "" : StringWithSecrets(text.substr(0, at)) + " + ") + "run" +
           (rest.empty() ? "" : " + " + TextCode(rest));
  }

  // Such as "project", after a POST to /projects.
  bool NamesWhatWasMade(const std::string& field, std::size_t before) const {
    return std::any_of(calls_.begin(), calls_.begin() + before, [&](const Json& call) {
      const std::string operation = call["operation"].Text();
      return operation.starts_with("POST") && !field.empty() &&
             StemOf(field) == StemOf(NounOf(operation));
    });
  }

  // `name` is that of the field that holds it; `before` counts the calls that it may refer to.
  std::string ValueCode(const Json& value, const std::string& name, std::size_t before,
                        bool is_for_path = false) {
    const bool is_own_text =
        value.IsString() && !nonce_.empty() && value.AsString().find(nonce_) != std::string::npos;
    const bool may_refer = is_for_path || NamesWhatWasMade(name, before) ||
                           MeaningOfName(name).Is(trait::kHandle) ||
                           (value.IsString() && !nonce_.empty() && HasText(value.Text(), nonce_));
    if (CanBeKey(value) && may_refer && !is_own_text) {
      if (std::optional<std::string> origin = Origin(value, name, before, is_for_path))
        return *origin;
    }
    if (value.IsString()) return TextCode(value.AsString());
    if (!value.IsArray() && !value.IsObject()) return value.IsNull() ? "nullptr" : value.Dump();
    Words parts;
    if (value.IsArray()) {
      for (const Json& item : value) parts.push_back(ValueCode(item, name, before));
      return "mr::Json::Array({" + Joined(parts, ", ") + "})";
    }
    for (const auto& [key, member] : value.Members())
      parts.push_back("{" + CppString(key) + ", " + ValueCode(member, key, before) + "}");
    return parts.empty() ? "mr::Json::Object()" : "{" + Joined(parts, ", ") + "}";
  }

  std::string CallCode(std::size_t at) {
    const Json& call = calls_[at];
    if (call.Has("follows_link"))
      throw Error(
          "this finding follows links, which an exported test cannot; run it with gtest-mr replay");
    const std::string operation = call["operation"].Text();
    Words parameters;
    for (const auto& [name, value] : call["parameters"].Members()) {
      const std::size_t open = operation.find("{" + name + "}");
      const std::string noun =
          open == std::string::npos
              ? name
              : std::string(NounOf(std::string_view(operation).substr(0, open)));
      parameters.push_back("{" + CppString(name) + ", " +
                           ValueCode(value, noun, at, open != std::string::npos) + "}");
    }
    const std::string caller = !call.Has("user") ? ""
                               : call["user"].Text().empty()
                                   ? "Anonymously()."
                                   : "As(" + CppString(call["user"].Text()) + ").";
    const std::string rest = call.Has("body") ? ", " + ValueCode(call["body"], "", at) : "";
    return caller + "Call(" + CppString(operation) +
           (parameters.empty() && rest.empty() ? "" : ", {" + Joined(parameters, ", ") + "}") +
           rest + ");";
  }

  std::string OperandCode(const Json& operand, Matcher::Form form, bool is_actual) {
    using enum Matcher::Form;
    if (operand.Has("value")) {
      const std::string code = ValueCode(
          operand["value"], operand.Has("name") ? operand["name"].Text() : "", calls_.size());
      return form != kJson
                 ? code
                 : "mr::Json(" + (code.starts_with('{') ? "mr::Json" : std::string()) + code + ")";
    }
    Words names;
    for (const Json& at : operand["calls"]) names.push_back(Use(at.AsUint()));
    if (operand["part"] == "text") return names[0] + ".body()";
    if (operand["part"] == "status")
      return form == kStatus && is_actual ? names[0] : "mr::Json(" + names[0] + ".status())";
    const std::string pointer = operand["pointer"].Text();
    const std::size_t star = pointer.find("/*");
    if (star != std::string::npos)
      return "Column({" + Joined(names, ", ") + "}, " + CppString(pointer.substr(0, star)) + ", " +
             CppString(pointer.substr(star + 2)) + ")";
    const std::string part = "Part(" + names[0] + ", " + CppString(pointer) + ")";
    if (form == kText) return part + ".Text()";
    if (form == kNumber) return "std::stod(" + part + ".Text())";
    return !is_actual && form == kSize ? part + ".AsUint()" : part;
  }

  std::string CheckCode(const Json& expect) {
    const std::string name = expect["matcher"].Text();
    const Matcher* const matcher = FindMatcher(name);
    if (matcher == nullptr)
      throw Error("this version has no matcher " + BriefText(name) + "; upgrade gtest-mr");
    const std::string actual = OperandCode(expect["actual"], matcher->form, /*is_actual=*/true);
    const bool is_used_twice = matcher->code.find('@') != std::string_view::npos;
    std::string code;
    for (const char byte : matcher->code) {
      code += byte == '$'   ? OperandCode(expect["expected"], matcher->form, /*is_actual=*/false)
              : byte == '@' ? "values"
                            : std::string(1, byte);
    }
    return is_used_twice
               ? "  const auto values = " + actual + ";\n  EXPECT_THAT(values, " + code + ");\n"
               : "  EXPECT_THAT(" + actual + ", " + code + ");\n";
  }

  const Json& transcript_;
  const Json& calls_;
  std::string nonce_;
  std::set<std::size_t> used_;
};

}  // namespace

int ExportCommand(Invocation& invocation) {
  StoredState stored = RequireState(invocation.settings.state);
  const std::string finding = FindingNamed(stored, invocation).hypothesis.finding;
  if (finding.empty() || !std::ranges::all_of(finding, IsLetterOrDigit))
    throw Error(BriefText(invocation.operand) + " has not failed, so there is nothing to export");
  std::cout << TestWriter(LoadTranscript(invocation.settings.state, finding)).File(finding);
  return 0;
}

}  // namespace gtest_mr::internal::explore
