#include "http/login_reply.h"

#include <algorithm>
#include <array>

#include "gtest_mr/http/curl_line.h"
#include "gtest_mr/http/secret_names.h"
#include "gtest_mr/json/json.h"
#include "gtest_mr/json/pointer.h"
#include "gtest_mr/support/error.h"
#include "gtest_mr/support/text.h"
#include "http/header_syntax.h"

namespace gtest_mr::internal {
namespace {

constexpr std::string_view kInHeader = "header:";
constexpr std::string_view kInCookie = "cookie:";
constexpr int kDeepestEnvelope = 2;

// A value that the reply gives.
struct Offer {
  enum class Kind : std::uint8_t { kHeader, kCookie, kMember };

  Kind kind;
  std::string name;
  std::string value;
  std::string scheme{};  // "Bearer ", if a header has that before the value
  const Json* member = nullptr;
};

// The token, at the top or in an envelope.
const Json* FindToken(const Json& reply, int depth = 0) {
  constexpr std::array kNames = {"access_token", "accessToken", "token",    "auth_token",
                                 "authToken",    "jwt",         "id_token", "access"};
  if (!reply.IsObject()) return nullptr;
  for (const char* const name : kNames) {
    const Json* const token = reply.Find(name);
    if (token != nullptr && token->IsString()) return token;
  }
  if (depth == kDeepestEnvelope) return nullptr;
  for (const auto& member : reply.Members()) {
    if (const Json* const token = FindToken(member.value, depth + 1)) return token;
  }
  return nullptr;
}

// "X-Auth-Token", "auth_token" and "authToken" are all "authtoken".
std::string BareName(std::string_view name) {
  std::string bare = Lowercase(name);
  if (bare.starts_with("x-")) bare.erase(0, 2);
  std::erase_if(bare, [](char byte) { return !IsLetterOrDigit(byte); });
  return bare;
}

bool NamesCookie(std::string_view description, const std::string& cookie) {
  const auto is_of_name = [&](std::size_t at) {
    return at < description.size() &&
           (IsLetterOrDigit(description[at]) || description[at] == '_' || description[at] == '-');
  };
  for (std::size_t at = 0; (at = description.find(cookie, at)) != std::string::npos; ++at) {
    if (!is_of_name(at - 1) && !is_of_name(at + cookie.size())) return true;
  }
  return false;
}

bool IsTokenHeader(const Offer& offer) {
  const std::string name = BareName(offer.name);
  return offer.kind == Offer::Kind::kHeader && IsSecretName(offer.name) && !IsCsrfName(name) &&
         name.find("refresh") == std::string::npos;
}

class LoginReply {
 public:
  using Kind = Offer::Kind;

  LoginReply(const Exchange& exchange, const Login& login, const HttpOptions& options)
      : exchange_(exchange),
        login_(login),
        options_(options),
        body_(Json::TryParse(exchange.response.body).value_or(Json())) {
    for (const Header& header : exchange.response.headers) AddHeader(header);
    AddMembers(body_, 0);
  }

  LoginProof Proof() {
    std::optional<Offer> token = Token();
    if (token) Take(login_.use, *token);
    bool wants_cookies = !token || (token->kind == Kind::kHeader && login_.token_at.empty());
    std::vector<const LoginValue*> unmet;
    for (const LoginValue& value : login_.also) {
      const std::optional<Offer> offer = value.at.empty() ? Guess(value) : At(value.at);
      if (offer) Take(value.use, *offer);
      if (!offer && value.takes_token) unmet.push_back(&value);
      // The service compares a repeated cookie with the cookie itself.
      wants_cookies = wants_cookies || (offer && offer->kind == Kind::kCookie);
    }
    const bool has_token = token.has_value();
    if (!has_token) token = First(IsTokenHeader);
    if (token && !unmet.empty() && Uses(*token) == (has_token ? 1 : 0)) Take(unmet[0]->use, *token);
    if (wants_cookies) TakeCookies();
    if (token && proof_.credentials.empty()) {
      // Nothing says where it goes, and these are the two customs.
      Take(login_.use, *token);
      Take({.name = token->name}, *token);
    }
    if (proof_.credentials.empty())
      throw Error("its reply has no token and sets no cookie; set token_at");
    if (token && token->member != nullptr) TakeLife(token->member->Place());
    return std::move(proof_);
  }

 private:
  void AddHeader(const Header& header) {
    const auto& [name, value] = header;
    if (EqualsIgnoringCase(name, "Set-Cookie")) {
      const std::string pair = value.substr(0, value.find(';'));
      const std::size_t equals = pair.find('=');
      if (equals == std::string::npos || equals == 0) return;
      const std::string cookie = pair.substr(0, equals);
      // A login that renews its session sets the cookie twice, and the last counts.
      std::erase_if(offers_, [&](const Offer& earlier) {
        return earlier.kind == Kind::kCookie && earlier.name == cookie;
      });
      if (equals + 1 < pair.size())
        offers_.push_back({Kind::kCookie, cookie, pair.substr(equals + 1)});
    } else if (!value.empty()) {
      const std::size_t space = value.find(' ');
      const std::size_t start = space == std::string::npos ? 0 : space + 1;
      offers_.push_back({Kind::kHeader, name, value.substr(start), value.substr(0, start)});
    }
  }

  void AddMembers(const Json& object, int depth) {
    if (!object.IsObject() || depth > kDeepestEnvelope) return;
    for (const auto& [name, value] : object.Members()) {
      if ((value.IsString() || value.IsNumber()) && !value.Text().empty())
        offers_.push_back({Kind::kMember, name, value.Text(), "", &value});
    }
    for (const auto& member : object.Members()) AddMembers(member.value, depth + 1);
  }

  template <typename Test>
  std::optional<Offer> First(const Test& test) const {
    const auto found = std::ranges::find_if(offers_, test);
    return found == offers_.end() ? std::nullopt : std::optional(*found);
  }

  std::optional<Offer> Named(Kind kind, std::string_view name) const {
    return First([&](const Offer& offer) {
      return offer.kind == kind && EqualsIgnoringCase(offer.name, name);
    });
  }

  Offer At(const std::string& place) const {
    std::optional<Offer> offer;
    if (place.starts_with(kInHeader)) {
      offer = Named(Kind::kHeader, Trim(std::string_view(place).substr(kInHeader.size())));
    } else if (place.starts_with(kInCookie)) {
      offer = Named(Kind::kCookie, Trim(std::string_view(place).substr(kInCookie.size())));
    } else if (const Json* const member = body_.FindAt(place);
               member != nullptr && (member->IsString() || member->IsNumber())) {
      offer = {Kind::kMember, "", member->Text(), "", member};
    }
    if (!offer) throw Error("its reply has no text at " + place);
    return *offer;
  }

  std::optional<Offer> Token() const {
    if (!login_.token_at.empty()) return At(login_.token_at);
    if (const Json* const member = FindToken(body_))
      return Offer{Kind::kMember, "", member->AsString(), "", member};
    return Named(Kind::kHeader, login_.use.name);
  }

  std::optional<Offer> Guess(const LoginValue& value) const {
    const std::string& name = value.use.name;
    if (value.use.place == Credential::Place::kCookie) return Named(Kind::kCookie, name);
    if (auto same =
            First([&](const Offer& offer) { return BareName(offer.name) == BareName(name); }))
      return same;
    if (!IsCsrfName(name) && Lowercase(value.description).find("cookie") == std::string::npos)
      return std::nullopt;
    // Its description may well name the session's cookie too, so a name such as "csrf" goes first.
    const auto is_described = [&](const Offer& offer) {
      return offer.kind == Kind::kCookie && NamesCookie(value.description, offer.name);
    };
    const auto is_csrf = [&](const Offer& offer) {
      return IsCsrfName(name) && IsCsrfName(offer.name);
    };
    if (auto both =
            First([&](const Offer& offer) { return is_described(offer) && is_csrf(offer); }))
      return both;
    if (auto csrf = First(is_csrf)) return csrf;
    const auto is_other_scheme = [&](const Offer& offer) {
      return std::ranges::any_of(login_.also, [&](const LoginValue& other) {
        return other.use.place == Credential::Place::kCookie && other.use.name == offer.name;
      });
    };
    return First(
        [&](const Offer& offer) { return is_described(offer) && !is_other_scheme(offer); });
  }

  std::ptrdiff_t Uses(const Offer& offer) const {
    return std::ranges::count(proof_.credentials, offer.value, &Credential::secret);
  }

  // The first for a header, a parameter or a cookie stands.
  void Take(Credential use, const Offer& offer) {
    const auto is_same = [&](const Credential& other) {
      return other.place == use.place && EqualsIgnoringCase(other.name, use.name);
    };
    if (std::ranges::any_of(proof_.credentials, is_same)) return;
    if (!offer.scheme.empty() && EqualsIgnoringCase(offer.name, use.name))
      use.prefix = offer.scheme;
    use.secret = offer.value;
    // As a browser's script reads it.
    if (offer.kind == Kind::kCookie && use.place != Credential::Place::kCookie)
      use.secret = PercentDecoded(offer.value);
    proof_.credentials.push_back(std::move(use));
    proof_.commands.push_back(CommandFor(offer));
  }

  void TakeCookies() {
    for (const Offer& offer : offers_) {
      if (offer.kind == Kind::kCookie) Take({Credential::Place::kCookie, offer.name}, offer);
    }
    const auto is_csrf_header = [](const Credential& credential) {
      return credential.place == Credential::Place::kHeader && IsCsrfName(credential.name);
    };
    const auto csrf = First([](const Offer& offer) { return IsCsrfName(offer.name); });
    if (proof_.credentials.empty() || !csrf ||
        std::ranges::any_of(proof_.credentials, is_csrf_header))
      return;
    // Frameworks want "csrftoken" back as X-CSRFToken, and "XSRF-TOKEN" as X-XSRF-TOKEN.
    std::string header = csrf->kind == Kind::kHeader   ? csrf->name
                         : csrf->kind == Kind::kCookie ? "X-" + csrf->name
                                                       : "X-CSRF-Token";
    std::ranges::replace(header, '_', '-');
    if (IsHeaderName(header) && options_.headers.Find(header) == nullptr)
      Take({.name = header}, *csrf);
  }

  void TakeLife(const std::string& token_at) {
    const Json* const life = body_.FindAt(token_at.substr(0, token_at.rfind('/')) + "/expires_in");
    if (life != nullptr && life->IsNumber() && life->AsDouble() > 0)
      proof_.life_seconds = life->AsDouble();
  }

  std::string CommandFor(const Offer& offer) const {
    const auto curl = [&](std::string_view flags) {
      return CurlLine(exchange_, options_, {}, flags);
    };
    if (offer.kind == Kind::kMember) return curl("-sS") + " | " + JqCommand(offer.member->Place());
    if (offer.kind == Kind::kCookie) {
      return curl("-sS -o /dev/null -c -") + " | awk -v " + ShellWord("name=" + offer.name) +
             " '$6 == name {print $7}'";
    }
    return curl("-sS -o /dev/null -D -") + R"( | tr -d '\r' | awk -v )" +
           ShellWord("name=" + Lowercase(offer.name) + ":") + " 'tolower($1) == name {print $NF}'";
  }

  const Exchange& exchange_;
  const Login& login_;
  const HttpOptions& options_;
  const Json body_;
  std::vector<Offer> offers_;
  LoginProof proof_;
};

}  // namespace

void CheckPlacesOf(const Login& login) {
  const auto check = [](const std::string& place) {
    if (place.starts_with(kInHeader) || place.starts_with(kInCookie)) return;
    if (!place.empty() && !place.starts_with('/')) {
      throw Error("\"" + Legible(place) + "\" is no place in a login's reply; write a JSON " +
                  "Pointer such as /data/token, header:NAME or cookie:NAME");
    }
    SplitPointer(place);
  };
  check(login.token_at);
  for (const LoginValue& value : login.also) check(value.at);
}

LoginProof ProofIn(const Exchange& exchange, const Login& login, const HttpOptions& options) {
  return LoginReply(exchange, login, options).Proof();
}

}  // namespace gtest_mr::internal
