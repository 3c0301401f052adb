#include "system.hpp"

#include <filesystem>
#include <stdexcept>

#include <dlfcn.h>
#include <sys/ioctl.h>
#include <unistd.h>

namespace lucida::cli {

void* library_symbol(const std::string& library, const char* name, const std::string& what) {
    const std::filesystem::path prefix = std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path();
    void* handle = dlopen((prefix / "lib" / ("lib" + library + ".so")).c_str(), RTLD_NOW | RTLD_LOCAL);
    void* symbol = handle ? dlsym(handle, name) : nullptr;
    if (!symbol) throw std::runtime_error("cannot load " + what + ": " + dlerror());
    return symbol;
}

int terminal_columns() {
    winsize size{};
    if (ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0) return 0;
    return size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace lucida::cli
