// This program's calls to the operating system.
#pragma once

namespace lucida::cli {

/// A symbol of the plugin, which lies in ../lib beside this program. Throws if either is missing.
void* plugin_symbol(const char* name);

/// The width of the terminal that standard error goes to, or zero if it goes to none.
int terminal_columns();

}  // namespace lucida::cli
