// This program's calls to the operating system.
#pragma once

#include <string>

namespace lucida::cli {

/// A symbol of the library lib<library>.so, which lies in ../lib beside this program. Throws if either is missing,
/// with a message that calls the library `what`.
void* library_symbol(const std::string& library, const char* name, const std::string& what);

/// The width of the terminal that standard error goes to, or zero if it goes to none.
int terminal_columns();

}  // namespace lucida::cli
