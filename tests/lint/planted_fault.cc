// ./dev lint fails unless clang-tidy, with the plugin loaded, finds the fault here.

#include <string>

bool IsBlank(const std::string& text) { return text.size() == 0; }
