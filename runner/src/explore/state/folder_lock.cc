#include "explore/state/folder_lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>

#include "explore/domain/values.h"
#include "gtest_mr/support/error.h"
#include "gtest_mr/support/files.h"

namespace gtest_mr::internal::explore {

FolderLock::FolderLock(const std::string& folder, const std::string& name) {
  WriteFileAtomically(folder + "/.gitignore", "/journal/\n/*.lock\n", "state file");
  file_ = open((folder + "/" + name + ".lock").c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
  if (file_ < 0)
    throw Error(BriefText(folder) +
                ": cannot write there; give --state a folder that can be written");
  while (flock(file_, LOCK_EX) != 0 && errno == EINTR) {
  }
}

FolderLock::~FolderLock() { close(file_); }

}  // namespace gtest_mr::internal::explore
