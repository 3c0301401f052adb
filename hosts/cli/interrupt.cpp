#include "interrupt.hpp"

#include <atomic>
#include <csignal>
#include <cstdlib>

#include "status_line.hpp"

namespace lucida::cli {
namespace {

std::atomic<bool> interrupted = false;

}  // namespace

void catch_interrupts() {
    std::signal(SIGINT, [](int) { interrupted = true; });
}

bool is_interrupted() { return interrupted; }

void while_loading() {
    show_status_line("Loading");
    if (!interrupted) return;
    print_message(nothing_rendered);
    std::_Exit(1);
}

}  // namespace lucida::cli
