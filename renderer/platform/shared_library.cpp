#include "platform/shared_library.hpp"

#include <filesystem>
#include <stdexcept>

#include <dlfcn.h>

#include "platform/file.hpp"

namespace lucida {
namespace {

void* open_library(const std::string& path) {
    if (const auto cause = why_unreadable(path)) throw std::runtime_error(*cause);
    const std::string whole_path = std::filesystem::absolute(path);
    if (void* handle = dlopen(whole_path.c_str(), RTLD_NOW | RTLD_LOCAL)) return handle;

    std::string_view cause = dlerror();
    if (cause.starts_with(whole_path + ": ")) cause.remove_prefix(whole_path.size() + 2);
    throw std::runtime_error("it is no shared library that this system can load (" + std::string(cause) + ")");
}

}  // namespace

SharedLibrary::SharedLibrary(const std::string& path) : handle_(open_library(path)) {}

void* SharedLibrary::symbol(const char* name) const { return dlsym(handle_, name); }

}  // namespace lucida
