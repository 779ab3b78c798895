#include "survival/death.h"

#include <sys/wait.h>

#include <csignal>
#include <string>

#include "gtest_mr/print/print.h"
#include "gtest_mr/support/hash.h"

namespace gtest_mr::internal {
namespace {

std::string SignalText(int number) {
  switch (number) {
    case SIGSEGV:
      return "Crashed with SIGSEGV: an invalid memory access.";
    case SIGBUS:
      return "Crashed with SIGBUS: a misaligned or unbacked memory access.";
    case SIGFPE:
      return "Crashed with SIGFPE: an arithmetic fault, such as an integer division by zero.";
    case SIGILL:
      return "Crashed with SIGILL: an illegal instruction, such as a compiler's trap.";
    case SIGTRAP:
      return "Crashed with SIGTRAP: a breakpoint or a compiler's trap.";
    case SIGABRT:
      return "Aborted with SIGABRT: abort(), a failed assert, an uncaught exception or a corrupt "
             "heap. The program's output may say which.";
    case SIGPIPE:
      return "Ended by SIGPIPE: a write to a pipe or socket that nobody reads.";
    case SIGKILL:
      return "Killed by SIGKILL, perhaps for lack of memory.";
    case SIGTERM:
      return "Interrupted by SIGTERM.";
    case SIGINT:
      return "Interrupted by SIGINT (Ctrl-C).";
    case SIGHUP:
      return "Interrupted by SIGHUP.";
    case SIGQUIT:
      return "Interrupted by SIGQUIT.";
    default:
      return "Ended by signal " + std::to_string(number) + ".";
  }
}

std::string TextOf(const Death& death) {
  switch (death.cause) {
    case Death::Cause::kSignal:
      return SignalText(death.number);
    case Death::Cause::kStackOverflow:
      return "Crashed with SIGSEGV: a stack overflow.";
    case Death::Cause::kSanitizer: {
      const std::string fault = death.fault.data();
      return "A sanitizer found an error" + (fault.empty() ? "" : ": " + fault) +
             ". Its report is in the program's output.";
    }
    case Death::Cause::kExit:
      return "Exited before the end: the code called exit(" +
             (death.number == Death::kUnknownStatus ? "" : std::to_string(death.number)) +
             "), or a function like it.";
    case Death::Cause::kTimeout:
      return "Timed out: still running after " + Print(death.seconds) +
             " s, the limit of --mr_timeout (MR_TIMEOUT).";
    case Death::Cause::kUnseen:
      break;
  }
  return "The process ended without warning: it was killed, perhaps for lack of memory, or it "
         "ended where no handler could run, as when a second thread overflows its stack, or a "
         "program without gtest_mr::main calls _exit.";
}

}  // namespace

Death Death::FromWaitStatus(int status) {
  if (WIFSIGNALED(status)) return {Cause::kSignal, WTERMSIG(status)};
  return {Cause::kExit, WEXITSTATUS(status)};
}

bool Death::IsInterruption() const {
  return cause == Cause::kSignal &&
         (number == SIGTERM || number == SIGINT || number == SIGHUP || number == SIGQUIT);
}

Failure Death::AsFailure() const {
  // An exit status may depend on the input.
  const int detail = cause == Cause::kSignal ? number : 0;
  const std::uint64_t kind = Mix(HashText("death"), static_cast<std::uint64_t>(cause));
  return {"", -1, TextOf(*this), true,
          Mix(Mix(kind, static_cast<std::uint64_t>(detail)), HashText(fault.data()))};
}

}  // namespace gtest_mr::internal
