#include "controls.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace lucida::viewer {
namespace {

constexpr double zoom_for_a_notch = 1.15;
constexpr double walk_for_a_notch = 0.1;
/// In heights of the picture.
constexpr double drag_for_a_key = 1.0 / 24;
constexpr double stops_for_a_key = 0.5;
constexpr double most_stops = 64;

bool is_shifted() { return (SDL_GetModState() & SDL_KMOD_SHIFT) != 0; }

/// The scene follows the pointer, which has moved by these heights of the picture.
void drag(Wishes& wishes, double right, double down, bool pans) {
    Viewpoint& view = wishes.shot.viewpoint;
    pans ? view.pan(-right, down, wishes.scene.slope) : view.orbit(-right * std::numbers::pi, down * std::numbers::pi);
}

void roll(Wishes& wishes, double notches, bool walks) {
    Viewpoint& view = wishes.shot.viewpoint;
    walks ? view.walk(notches * walk_for_a_notch) : view.zoom(std::pow(zoom_for_a_notch, notches));
}

void expose(Look& look, double stops) { look.exposure = std::clamp(look.exposure + stops, -most_stops, most_stops); }

/// The keys that act again and again while they are held.
void hold(SDL_Keycode key, bool shifted, Wishes& wishes) {
    switch (key) {
        case SDLK_LEFT: return drag(wishes, drag_for_a_key, 0, shifted);
        case SDLK_RIGHT: return drag(wishes, -drag_for_a_key, 0, shifted);
        case SDLK_UP: return drag(wishes, 0, drag_for_a_key, shifted);
        case SDLK_DOWN: return drag(wishes, 0, -drag_for_a_key, shifted);
        case SDLK_PAGEUP: return roll(wishes, 1, shifted);
        case SDLK_PAGEDOWN: return roll(wishes, -1, shifted);
        case SDLK_PLUS:
        case SDLK_EQUALS:
        case SDLK_KP_PLUS: return expose(wishes.look, stops_for_a_key);
        case SDLK_MINUS:
        case SDLK_KP_MINUS: return expose(wishes.look, -stops_for_a_key);
        default: return;
    }
}

/// The place of a number key in its row, which has 0 last.
std::optional<std::size_t> digit_place(SDL_Scancode key) {
    if (key >= SDL_SCANCODE_1 && key <= SDL_SCANCODE_0) return key - SDL_SCANCODE_1;
    if (key >= SDL_SCANCODE_KP_1 && key <= SDL_SCANCODE_KP_0) return key - SDL_SCANCODE_KP_1;
    return std::nullopt;
}

void press(const Controls& controls, const SDL_KeyboardEvent& key, Wishes& wishes) {
    const bool shifted = (key.mod & SDL_KMOD_SHIFT) != 0;
    const std::vector<std::string>& names = controls.integrators;
    const std::optional<std::size_t> place = digit_place(key.scancode);
    if (!place) hold(key.key, shifted, wishes);
    if (key.repeat) return;
    if (const std::size_t index = place.value_or(names.size()) + (shifted ? 10 : 0); index < names.size())
        wishes.shot.integrator = names[index];

    if (key.key == SDLK_TAB && (key.mod & SDL_KMOD_ALT) == 0) {
        std::size_t index = std::ranges::find(names, wishes.shot.integrator) - names.begin();
        do {
            index = (index + (shifted ? names.size() - 1 : 1)) % names.size();
        } while (names[index] == wishes.failed_integrator);
        wishes.shot.integrator = names[index];
    } else if (key.key == SDLK_R || key.key == SDLK_HOME) {
        wishes.shot.viewpoint = wishes.scene.shot.viewpoint;
    } else if (key.key == SDLK_D) {
        wishes.look.denoise = !wishes.look.denoise;
    } else if (key.key == SDLK_S) {
        std::filesystem::path path = controls.image;
        wishes.saves.push_back({shifted ? path.replace_extension(".exr") : path, wishes.shot});
    } else if (key.key == SDLK_F5) {
        wishes.reload = true;
    } else if (key.key == SDLK_Q) {
        wishes.quit = true;
    }
}

}  // namespace

void Controls::apply(const SDL_Event& event, Wishes& wishes) const {
    if (event.type == SDL_EVENT_QUIT) {
        wishes.quit = true;
    } else if (event.type == SDL_EVENT_KEY_DOWN) {
        press(*this, event.key, wishes);
    } else if (event.type == SDL_EVENT_MOUSE_WHEEL) {
        roll(wishes, event.wheel.y, is_shifted());
    } else if (event.type == SDL_EVENT_MOUSE_MOTION && event.motion.state != 0) {
        const double height = wishes.shot.height;
        drag(wishes, event.motion.xrel / height, event.motion.yrel / height,
             event.motion.state != SDL_BUTTON_LMASK || is_shifted());
    }
}

}  // namespace lucida::viewer
