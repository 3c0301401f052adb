#include "platform/shared_library.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <span>
#include <stdexcept>

#include <dlfcn.h>
#include <link.h>

#include "platform/file.hpp"

namespace lucida {
namespace {

/// The loader maps such a file without a check, and then crashes on it. The table of sections comes last in a file.
bool is_cut_short(const std::string& path) {
    ElfW(Ehdr) header{};
    std::ifstream(path, std::ios::binary).read(reinterpret_cast<char*>(&header), sizeof header);
    std::error_code unknown_size;
    return std::ranges::equal(std::span(header.e_ident, SELFMAG), std::string_view(ELFMAG)) &&
           header.e_ehsize == sizeof header &&
           header.e_shoff + std::size_t{header.e_shnum} * header.e_shentsize >
               std::filesystem::file_size(path, unknown_size);
}

void* open_library(const std::string& path) {
    if (const auto cause = why_unreadable(path)) throw std::invalid_argument(*cause);
    if (is_cut_short(path)) throw std::invalid_argument("the file is cut short");
    const std::string whole_path = std::filesystem::absolute(path);
    if (void* handle = dlopen(whole_path.c_str(), RTLD_NOW | RTLD_LOCAL)) return handle;

    std::string_view cause = dlerror();
    if (cause.starts_with(whole_path + ": ")) cause.remove_prefix(whole_path.size() + 2);
    throw std::invalid_argument("it is no shared library that this system can load (" + std::string(cause) + ")");
}

}  // namespace

SharedLibrary::SharedLibrary(const std::string& path) : handle_(open_library(path), dlclose) {}

void* SharedLibrary::symbol(const char* name) const { return dlsym(handle_.get(), name); }

}  // namespace lucida
