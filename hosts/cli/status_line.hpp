// Standard error: messages and, on a terminal only, one line below them that is drawn again and again.
#pragma once

#include <string_view>

namespace lucida::cli {

void print_message(std::string_view message);
/// Prints each warning once, however many commits and renders repeat it.
void print_warning(std::string_view warning);

void show_status_line(std::string_view text);
/// A bar with the time left, for work of which `fraction` took `seconds`.
void show_progress(double fraction, double seconds, std::string_view activity = "Rendering");
void clear_status_line();

}  // namespace lucida::cli
