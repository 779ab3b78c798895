#include <dlfcn.h>
#include <link.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

#include "gtest_mr/survival/immediate_exit.h"
#include "survival/processes.h"
#include "survival/traps.h"

// Null in a program without the sanitizer.
extern "C" {
__attribute__((weak)) void __sanitizer_set_death_callback(void (*callback)());
__attribute__((weak)) int __asan_report_present();
__attribute__((weak)) const char* __asan_get_report_description();
__attribute__((weak)) void __interceptor__exit(int status);
}

namespace gtest_mr::internal {
namespace {

DeathHandler on_exit_death = nullptr;
void (*library_exit)(int) = nullptr;

void OnExit(int status) {
  if (on_exit_death != nullptr && on_exit_death({Death::Cause::kExit, status})) {
    ExitAtOnce(EXIT_FAILURE);
  }
}

void OnFlushingExit(int status) {
  std::fflush(stdout);
  OnExit(status);
}

void OnSanitizerDeath() {
  Death death{Death::Cause::kSanitizer};
  if (__asan_report_present != nullptr && __asan_report_present() != 0) {
    std::string_view(__asan_get_report_description())
        .copy(death.fault.data(), death.fault.size() - 1);
  }
  on_exit_death(death);
}

// GCC links each sanitizer as a library of its own, with a callback of its own.
void TrapSanitizers() {
  if (__sanitizer_set_death_callback == nullptr) return;
  __sanitizer_set_death_callback(OnSanitizerDeath);
  std::vector<std::string> libraries;
  dl_iterate_phdr(
      [](dl_phdr_info* library, std::size_t /*size*/, void* names) {
        static_cast<std::vector<std::string>*>(names)->emplace_back(library->dlpi_name);
        return 0;
      },
      &libraries);
  for (const std::string& name : libraries) {
    if (name.find("san.so") == std::string::npos) continue;
    void* const library = dlopen(name.c_str(), RTLD_LAZY | RTLD_NOLOAD);
    if (library == nullptr) continue;
    if (void* const set = dlsym(library, "__sanitizer_set_death_callback")) {
      reinterpret_cast<decltype(&__sanitizer_set_death_callback)>(set)(OnSanitizerDeath);
    }
    dlclose(library);
  }
}

}  // namespace

void TrapExits(DeathHandler handler) {
  on_exit_death = handler;
  library_exit = __interceptor__exit;  // a sanitizer's, which may change the status
  if (library_exit == nullptr) {
    library_exit = reinterpret_cast<void (*)(int)>(dlsym(RTLD_NEXT, "_exit"));
  }
#ifdef __GLIBC__
  on_exit([](int status, void* /*argument*/) { OnFlushingExit(status); }, nullptr);
#else
  std::atexit([] { OnFlushingExit(Death::kUnknownStatus); });
#endif
  std::at_quick_exit([] { OnExit(Death::kUnknownStatus); });
  TrapSanitizers();
}

void OnImmediateExit(int status) {
  OnExit(status);
  if (library_exit != nullptr) library_exit(status);
  ExitAtOnce(status);
}

}  // namespace gtest_mr::internal
