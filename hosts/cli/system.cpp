#include "system.hpp"

#include <filesystem>
#include <stdexcept>

#include <dlfcn.h>
#include <sys/ioctl.h>
#include <unistd.h>

namespace lucida::cli {

void* plugin_symbol(const char* name) {
    const std::filesystem::path prefix = std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path();
    void* library = dlopen((prefix / "lib" / "liblucida.so").c_str(), RTLD_NOW | RTLD_LOCAL);
    void* symbol = library ? dlsym(library, name) : nullptr;
    if (!symbol) throw std::runtime_error(std::string("cannot load the plugin: ") + dlerror());
    return symbol;
}

int terminal_columns() {
    winsize size{};
    if (ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0) return 0;
    return size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace lucida::cli
