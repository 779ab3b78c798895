#include "gtest_mr/http/url.h"

#include <gtest/gtest.h>

#include <string>
#include <utility>
#include <vector>

namespace gtest_mr::internal {
namespace {

using UrlTable = std::vector<std::pair<std::string, std::string>>;

std::string Described(const std::optional<Url>& url) {
  return url ? url->origin + " " + url->target : "none";
}

TEST(Urls, AnOriginHasOneSpellingAndATargetStaysAsWritten) {
  for (const auto& [text, parts] : UrlTable{
           {"HTTP://A.test:80", "http://a.test "},
           {"https://a_b.test:443/", "https://a_b.test /"},
           {"https://a.test:80?x", "https://a.test:80 ?x"},
           {"http://[::FFFF:1]:081/a#b", "http://[::ffff:1]:81 /a"},
           {"http://a.test/b/../%2F//c?d=%2f+@", "http://a.test /b/../%2F//c?d=%2f+@"},
           {"http://a.test/é {b}?c d\n", "http://a.test /%C3%A9%20%7Bb%7D?c%20d%0A"},
           {std::string("http://a.test/\0b", 16), "http://a.test /%00b"},
           {"http://a.test#@b.test", "http://a.test "},
       }) {
    EXPECT_EQ(Described(Url::Parse(text)), parts) << text;
  }
}

TEST(Urls, OnlyHttpWithAPlainHostAndNoUserIsTaken) {
  for (const char* text : {"",
                           "a.test",
                           "//a.test",
                           "ftp://a.test",
                           "file:///a",
                           "http:/a.test",
                           "http:///api",
                           "http://",
                           "http://:80",
                           "http://a:0",
                           "http://a:65536",
                           "http://a:b",
                           "http://a b",
                           "http://{host}/",
                           "http://a%2Fb",
                           "http://a%25b",
                           "http://[::1",
                           "http://[::1%25lo]",
                           "http://me@a.test",
                           "http://@a.test",
                           "http://a.test\\@b.test",
                           " http://a.test"}) {
    EXPECT_EQ(Described(Url::Parse(text)), "none") << text;
  }
}

TEST(Urls, ReferencesResolveAsInRfc3986) {
  const Url base{"http://a", "/b/c/d;p?q"};
  for (const auto& [reference, parts] : UrlTable{
           {"", "http://a /b/c/d;p?q"},
           {"#s", "http://a /b/c/d;p?q"},
           {"?y z", "http://a /b/c/d;p?y%20z"},
           {"g#s", "http://a /b/c/g"},
           {"./g/.", "http://a /b/c/g/"},
           {"..", "http://a /b/"},
           {"../../../g", "http://a /g"},
           {"/./g//é", "http://a /g//%C3%A9"},
           {"g?y/../x", "http://a /b/c/g?y/../x"},
           {"g/h:i", "http://a /b/c/g/h:i"},
           {"\\\\g", "http://a /b/c/%5C%5Cg"},
           {"//G:81/h", "http://g:81 /h"},
           {"HTTPS://a/b/../c", "https://a /c"},
           {"//me@a/", "none"},
           {"ftp://a/", "none"},
       }) {
    EXPECT_EQ(Described(base.Resolve(reference)), parts) << reference;
  }
}

TEST(Urls, AUserAndAPasswordAreGivenAsWritten) {
  for (const auto& [text, parts] : UrlTable{
           {"http://me:p@s:é %41@a.test/b?c@d", "http://a.test/b?c@d|me|p@s:é %41"},
           {"https://key@a.test", "https://a.test|key|"},
           {"http://a.test/me:p@b", "none"},
           {"http://me:p@a:b/", "none"},
       }) {
    const std::optional<UrlWithUser> url = UrlWithUser::Parse(text);
    EXPECT_EQ(url ? url->url + "|" + url->user + "|" + url->password : "none", parts);
  }
}

TEST(Urls, EvenAMalformedOneIsShownWithoutItsSecrets) {
  EXPECT_EQ(ShownUrl("https://me:p@ss@{host}:x/a@b?key=k#c"), "https://{host}:x/a@b");
}

}  // namespace
}  // namespace gtest_mr::internal
