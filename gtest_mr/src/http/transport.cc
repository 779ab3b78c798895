#include "http/transport.h"

#include <curl/curl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

#include "gtest_mr/support/error.h"
#include "gtest_mr/support/text.h"
#include "http/cork.h"
#include "http/reuse.h"

namespace gtest_mr::internal {
namespace {

constexpr std::size_t kMostHeaderBytes = std::size_t{256} << 10;

struct Receiver {
  Response& response;
  std::size_t max_body_bytes;
  std::size_t header_bytes = 0;
  bool too_large = false;
};

// libcurl's own cap misses chunked and compressed bodies.
std::size_t OnBody(char* data, std::size_t /*one*/, std::size_t size, void* receiver) {
  Receiver& into = *static_cast<Receiver*>(receiver);
  into.too_large = size > into.max_body_bytes - into.response.body.size();
  if (into.too_large) return 0;
  into.response.body.append(data, size);
  return size;
}

std::size_t OnHeader(char* data, std::size_t /*one*/, std::size_t size, void* receiver) {
  Receiver& into = *static_cast<Receiver*>(receiver);
  into.header_bytes += size;
  if (into.header_bytes > kMostHeaderBytes) return 0;
  const std::string_view line(data, size);
  const std::size_t colon = line.find(':');
  if (line.starts_with("HTTP/")) {
    into.response.headers = {};  // those of an interim reply
  } else if (colon != std::string_view::npos && line.front() != ' ' && line.front() != '\t') {
    into.response.headers.Add(std::string(line.substr(0, colon)),
                              std::string(Trim(line.substr(colon + 1))));
  }
  return size;
}

bool HasContent(const Request& request) {
  return !request.body.empty() || request.method == "POST" || request.method == "PUT" ||
         request.method == "PATCH";
}

bool IsGrpc(const Request& request) {
  const std::string* const type = request.headers.Find("Content-Type");
  return type != nullptr && *type == "application/grpc";
}

// libcurl 7.88 fails every reuse of a cleartext HTTP/2 connection (curl issue 10634).
bool CanReuseCleartextHttp2() {
  constexpr unsigned kFirstMendedVersion = 0x080000;
  return curl_version_info(CURLVERSION_NOW)->version_num >= kFirstMendedVersion;
}

using HeaderList = std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)>;

// To libcurl, "Name;" is an empty header, and "Name:" drops one that it would add.
HeaderList HeaderListFor(const Request& request) {
  curl_slist* list = nullptr;
  for (const auto& [name, value] : request.headers) {
    std::string line = name;
    line += Trim(value).empty() ? ";" : ": " + value;
    list = curl_slist_append(list, line.c_str());
  }
  if (HasContent(request)) {
    list = curl_slist_append(list, "Expect:");
    if (request.headers.Find("Content-Type") == nullptr) {
      list = curl_slist_append(list, "Content-Type:");
    }
  }
  return {list, &curl_slist_free_all};
}

NetworkError ErrorFor(CURLcode code) {
  switch (code) {
    case CURLE_COULDNT_RESOLVE_PROXY:
    case CURLE_COULDNT_RESOLVE_HOST:
    case CURLE_COULDNT_CONNECT:
      return NetworkError::kUnreachable;
    case CURLE_OPERATION_TIMEDOUT:
      return NetworkError::kTimeout;
    case CURLE_SSL_CONNECT_ERROR:
    case CURLE_PEER_FAILED_VERIFICATION:
    case CURLE_SSL_CERTPROBLEM:
    case CURLE_SSL_CIPHER:
    case CURLE_SSL_CACERT_BADFILE:
      return NetworkError::kTls;
    case CURLE_WRITE_ERROR:
      return NetworkError::kTooLarge;
    default:
      return NetworkError::kBroken;
  }
}

}  // namespace

std::optional<std::chrono::system_clock::time_point> ParseHttpDate(const std::string& text) {
  constexpr std::time_t kLatest = 7'000'000'000;  // the clock overflows in 2262
  const std::time_t time = curl_getdate(text.c_str(), nullptr);
  if (time < 0) return std::nullopt;
  return std::chrono::system_clock::from_time_t(std::min(time, kLatest));
}

// At most one open connection, used by one thread at a time.
class Transport::Connection {
 public:
  Connection() {
    if (!multi_ || !easy_) throw Error("gtest_mr: libcurl could not start");
    // A server that serves one connection at a time would wait on the old one for ever.
    curl_multi_setopt(multi_.get(), CURLMOPT_MAX_TOTAL_CONNECTIONS, 1L);
  }

  void Perform(const Request& request, const HttpOptions& options, Exchange& exchange) {
    Receiver receiver{exchange.response, options.max_reply_bytes};
    const HeaderList headers = HeaderListFor(request);
    curl_easy_reset(easy_.get());
    Configure(options);
    SetRequest(request, exchange.origin);
    Set(CURLOPT_HTTPHEADER, headers.get());
    Set(CURLOPT_WRITEDATA, &receiver);
    Set(CURLOPT_HEADERDATA, &receiver);
    const CURLcode code = Run(options.gives_up);
    // A gRPC server that has given its status may reset the stream.
    if (code == CURLE_OK ||
        (code == CURLE_HTTP2_STREAM && exchange.response.headers.Find("grpc-status") != nullptr)) {
      exchange.response.status = static_cast<int>(Info(CURLINFO_RESPONSE_CODE));
      reuse_.Observe(exchange.response.status, Info(CURLINFO_NUM_CONNECTS) == 0);
      return;
    }
    reuse_.Observe(0, false);
    exchange.response = {};
    exchange.error = ErrorFor(code);
    // Failing to connect for a second sending must not pass for never having sent it.
    if (sendings_ > 1 || (sendings_ == 1 && exchange.error == NetworkError::kUnreachable)) {
      exchange.error = NetworkError::kBroken;
      exchange.error_text = "the connection dropped before any reply; the request was not repeated";
    } else if (exchange.error != NetworkError::kTooLarge) {
      exchange.error_text = message_[0] == '\0' ? curl_easy_strerror(code) : message_.data();
    } else if (receiver.too_large) {
      exchange.error_text = "the reply has more than " + Counted(options.max_reply_bytes, "byte") +
                            ", the limit that max_reply_bytes sets";
    } else {
      exchange.error_text =
          "the reply's headers have more than " + Counted(kMostHeaderBytes, "byte");
    }
  }

 private:
  // When a reused connection drops, libcurl sends the request again, and does not tell. It calls
  // this before each sending.
  static int AllowOneSending(void* connection, char* /*ip*/, char* /*own_ip*/, int /*port*/,
                             int own_port) {
    Connection& self = *static_cast<Connection*>(connection);
    if (++self.sendings_ > 1) return CURL_PREREQFUNC_ABORT;
    if (self.corked_bytes_ > 0) self.cork_.Hold(own_port);
    return CURL_PREREQFUNC_OK;
  }

  static int NoteSocket(void* cork, curl_socket_t socket, curlsocktype /*purpose*/) {
    static_cast<Cork*>(cork)->Note(socket);
    return CURL_SOCKOPT_OK;
  }

  template <typename Value>
  void Set(CURLoption option, Value value) {
    curl_easy_setopt(easy_.get(), option, value);
  }

  long Info(CURLINFO which) const {
    long value = 0;
    curl_easy_getinfo(easy_.get(), which, &value);
    return value;
  }

  void Configure(const HttpOptions& options) {
    sendings_ = 0;
    corked_bytes_ = 0;
    message_[0] = '\0';
    Set(CURLOPT_ERRORBUFFER, message_.data());
    Set(CURLOPT_WRITEFUNCTION, &OnBody);
    Set(CURLOPT_HEADERFUNCTION, &OnHeader);
    Set(CURLOPT_NOSIGNAL, 1L);
    Set(CURLOPT_PATH_AS_IS, 1L);
    Set(CURLOPT_ACCEPT_ENCODING, "");
    Set(CURLOPT_USERAGENT, "gtest_mr");
    Set(CURLOPT_PROXY, options.proxy.c_str());
    Set(CURLOPT_NOPROXY, options.no_proxy.c_str());
    Set(CURLOPT_TIMEOUT_MS,
        static_cast<long>(std::chrono::ceil<std::chrono::milliseconds>(options.timeout).count()));
    const TlsFiles& tls = options.tls;
    if (!tls.ca.empty()) {
      Set(CURLOPT_CAINFO, tls.ca.c_str());
      Set(CURLOPT_CAPATH, static_cast<const char*>(nullptr));
    } else if (const char* const bundle = std::getenv("SSL_CERT_FILE");
               bundle != nullptr && access(bundle, R_OK) == 0) {
      // As the curl program does. A libcurl from another system knows only that system's file.
      Set(CURLOPT_CAINFO, bundle);
    }
    if (!tls.certificate.empty()) Set(CURLOPT_SSLCERT, tls.certificate.c_str());
    if (!tls.key.empty()) Set(CURLOPT_SSLKEY, tls.key.c_str());
  }

  void SetRequest(const Request& request, const std::string& origin) {
    Set(CURLOPT_URL, (origin + request.target).c_str());
    if (IsGrpc(request)) {
      Set(CURLOPT_HTTP_VERSION, static_cast<long>(CURL_HTTP_VERSION_2_PRIOR_KNOWLEDGE));
      if (origin.starts_with("http:") && !CanReuseCleartextHttp2()) Set(CURLOPT_FORBID_REUSE, 1L);
      Set(CURLOPT_SOCKOPTFUNCTION, &NoteSocket);
      Set(CURLOPT_SOCKOPTDATA, &cork_);
      if (request.body.size() <= Cork::kLongestBody) corked_bytes_ = std::ssize(request.body);
    }
    if (request.method == "HEAD") return Set(CURLOPT_NOBODY, 1L);
    if (HasContent(request)) {
      Set(CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(request.body.size()));
      Set(CURLOPT_POSTFIELDS, request.body.data());
    }
    Set(CURLOPT_CUSTOMREQUEST, request.method.c_str());
    if (IsSafeMethod(request.method)) return;
    Set(CURLOPT_PREREQDATA, this);
    const bool is_guarded =
        curl_easy_setopt(easy_.get(), CURLOPT_PREREQFUNCTION, &AllowOneSending) == CURLE_OK;
    if (!is_guarded || !reuse_.AdmitsWrite()) Set(CURLOPT_FRESH_CONNECT, 1L);
  }

  CURLcode Run(const std::function<bool()>& gives_up) {
    constexpr int kLongestPollMs = 1000;
    curl_multi_add_handle(multi_.get(), easy_.get());
    int running = 0;
    while (curl_multi_perform(multi_.get(), &running) == CURLM_OK && running > 0) {
      if (gives_up && gives_up()) break;
      curl_off_t sent = 0;
      if (corked_bytes_ > 0) curl_easy_getinfo(easy_.get(), CURLINFO_SIZE_UPLOAD_T, &sent);
      if (sent >= corked_bytes_) cork_.Release();
      if (curl_multi_poll(multi_.get(), nullptr, 0, kLongestPollMs, nullptr) != CURLM_OK) break;
    }
    cork_.Release();
    int queued = 0;
    const CURLMsg* const done = curl_multi_info_read(multi_.get(), &queued);
    const CURLcode code = done == nullptr ? CURLE_RECV_ERROR : done->data.result;
    curl_multi_remove_handle(multi_.get(), easy_.get());
    return code;
  }

  ConnectionReuse reuse_;
  int sendings_ = 0;  // of a write
  Cork cork_;
  curl_off_t corked_bytes_ = 0;
  std::array<char, CURL_ERROR_SIZE> message_{};
  std::unique_ptr<CURLM, decltype(&curl_multi_cleanup)> multi_{curl_multi_init(),
                                                               &curl_multi_cleanup};
  std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> easy_{curl_easy_init(), &curl_easy_cleanup};
};

Transport::Transport(const HttpOptions& options) : options_(options), process_(getpid()) {
  static const CURLcode started = curl_global_init(CURL_GLOBAL_DEFAULT);
  if (started != CURLE_OK) {
    throw Error(std::string("gtest_mr: libcurl could not start: ") + curl_easy_strerror(started));
  }
}

Transport::~Transport() { ForgetParentsConnections(); }

// After a fork, using one of them or even closing it would disturb the parent.
void Transport::ForgetParentsConnections() {
  const pid_t self = getpid();
  if (std::exchange(process_, self) == self) return;
  static auto* const kept = new std::vector<std::unique_ptr<Connection>>;
  for (; !idle_.empty(); idle_.pop_back()) kept->push_back(std::move(idle_.back()));
}

std::unique_ptr<Transport::Connection> Transport::Borrow() {
  const std::lock_guard lock(mutex_);
  ForgetParentsConnections();
  if (idle_.empty()) return std::make_unique<Connection>();
  std::unique_ptr<Connection> connection = std::move(idle_.back());
  idle_.pop_back();
  return connection;
}

void Transport::Perform(const Request& request, Exchange& exchange) {
  std::unique_ptr<Connection> connection = Borrow();
  exchange.started = std::chrono::system_clock::now();
  const auto start = std::chrono::steady_clock::now();
  connection->Perform(request, options_, exchange);
  exchange.elapsed = std::chrono::steady_clock::now() - start;
  const std::lock_guard lock(mutex_);
  idle_.push_back(std::move(connection));
}

}  // namespace gtest_mr::internal
