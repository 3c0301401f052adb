#pragma once

#include <SDL3/SDL_events.h>

#include "session.hpp"

namespace lucida::viewer {

/// What the mouse and the keys mean.
struct Controls {
    std::vector<std::string> integrators;
    /// What S saves.
    std::filesystem::path image;

    void apply(const SDL_Event& event, Wishes& wishes) const;
};

}  // namespace lucida::viewer
