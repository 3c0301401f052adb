#include "hosts/desktop.hpp"

#include <chrono>
#include <thread>

namespace lucida {
namespace {

constexpr std::size_t screen_width = 400;
constexpr std::size_t screen_height = 300;

std::string first_line(const std::string& text) { return text.substr(0, text.find('\n')); }

}  // namespace

bool eventually(const std::function<bool()>& condition) {
    using namespace std::chrono;
    for (const auto end = steady_clock::now() + 60s; steady_clock::now() < end; std::this_thread::sleep_for(20ms)) {
        if (condition()) return true;
    }
    return false;
}

Desktop::Desktop() {
    if (!HAS_VIEWER) SKIP("the viewer was not built, because there is no SDL3");
    if (Process({"sh", "-c", "command -v Xvfb && command -v xdotool"}, folder).finish().status != 0)
        SKIP("this needs Xvfb and xdotool");
    // It takes a display that is free, writes that one's number, and keeps its screen in a file.
    server_folder_.write("display", "");
    const std::string size = std::to_string(screen_width) + "x" + std::to_string(screen_height);
    server_.emplace(Words{"sh", "-c",
                          "exec Xvfb -displayfd 3 -nolisten tcp -noreset -nocursor -extension GLX -fbdir . -screen 0 " +
                              size + "x24 3>display"},
                    server_folder_);
    REQUIRE(eventually([&] { return server_folder_.read("display").ends_with('\n'); }));
    display_ = ":" + first_line(server_folder_.read("display"));
}

Desktop::~Desktop() {
    viewer.reset();
    // It removes its socket, unless it is killed.
    server_->interrupt();
    server_->finish();
}

Words Desktop::here(const Words& command) const {
    // SDL would talk to the real desktop's message buses.
    const std::string no_bus = "=unix:path=" + server_folder_ / "no-bus";
    Words words{"env", "DISPLAY=" + display_, "DBUS_SESSION_BUS_ADDRESS" + no_bus, "DBUS_SYSTEM_BUS_ADDRESS" + no_bus};
    words.insert(words.end(), command.begin(), command.end());
    return words;
}

void Desktop::open(const Words& arguments) {
    Words command{LUCIDA_PROGRAM, "view", "--threads", "1"};
    command.insert(command.end(), arguments.begin(), arguments.end());
    viewer.emplace(here(command), folder);
    REQUIRE(eventually([&] {
        window_ = first_line(
            Process(here({"xdotool", "search", "--onlyvisible", "--name", " - Lucida$"}), folder).finish().output);
        return !window_.empty();
    }));
    act({"windowfocus", "WINDOW", "mousemove", "--window", "WINDOW", "10", "10"});
}

void Desktop::act(Words commands) const {
    std::ranges::replace(commands, "WINDOW", window_);
    commands.insert(commands.begin(), "xdotool");
    const Outcome outcome = Process(here(commands), folder).finish();
    INFO(outcome.errors);
    REQUIRE(outcome.status == 0);
}

/// The file ends with the pixels, as blue, green, red and a spare byte.
Ppm Desktop::screenshot() const {
    const std::string file = server_folder_.read("Xvfb_screen0");
    Ppm screen;
    screen.width = screen_width;
    screen.height = screen_height;
    screen.rgb.resize(3 * screen_width * screen_height);
    const char* from = file.data() + file.size() - 4 * screen_width * screen_height;
    for (char *to = screen.rgb.data(), *end = to + screen.rgb.size(); to != end; from += 4) {
        *to++ = from[2];
        *to++ = from[1];
        *to++ = from[0];
    }
    return screen;
}

}  // namespace lucida
