// An HTTP client for one service. Threads may share it. See docs/reference/http.md.
//
//   mr::HttpClient client({.url = "http://127.0.0.1:8080/api",
//                          .identities = {mr::Identity::Bearer("alice", token)}});
//   const mr::Exchange exchange = client.Send({.target = "/orders"}, "alice");
#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "gtest_mr/http/exchange.h"
#include "gtest_mr/support/namespace.h"

namespace gtest_mr {
namespace internal {
class Transcoder;
}  // namespace internal

// Paths of PEM files. The server's certificate and name are always checked.
struct TlsFiles {
  std::string ca{};  // in place of the system's
  std::string certificate{};
  std::string key{};  // unless the certificate's file has it
};

struct HttpOptions {
  std::string url{};
  std::vector<Identity> identities{};
  Headers headers{};  // for each request that has none of that name
  TlsFiles tls{};
  std::string proxy{};  // variables such as http_proxy are ignored

  std::chrono::duration<double> timeout = std::chrono::seconds(30);  // of one attempt
  std::size_t max_reply_bytes = std::size_t{32} << 20;               // once decompressed
  double requests_per_second = 0;                                    // 0 for no limit
  int max_retries = 2;
  std::chrono::duration<double> max_retry_wait = std::chrono::seconds(10);
  int max_redirects = 5;

  // Gets every exchange WithoutSecrets: logins, retries and redirects too. It is called in the
  // thread that sent the request, and must not use the client.
  std::function<void(const Exchange&)> record{};

  std::string no_proxy{};  // hosts to reach without the proxy, as in curl's variable of that name

  // For gtest_mr's own use.
  std::shared_ptr<const internal::Transcoder> transcoder{};
  std::function<bool()> gives_up{};  // asked about once a second, while a reply is awaited
};

class HttpClient {
 public:
  // Sends nothing. Throws Error for a bad option.
  explicit HttpClient(HttpOptions options);
  ~HttpClient();

  // The last exchange, after any login, retries and redirects. Its reply is as it came, secrets
  // included. With no identity, the request has no credentials.
  //
  // A network error is a result. Throws Error for an unknown identity, a malformed method or
  // header, or a target that is neither a path nor a URL of the service's origin.
  Exchange Send(Request request, std::string_view identity = {}) const;

  const HttpOptions& options() const;

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace gtest_mr
