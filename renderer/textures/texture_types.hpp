#pragma once

#include "textures/program_builder.hpp"

namespace lucida {

struct TextureType : Type {
    Register (*compile)(const Node& texture, ProgramBuilder& builder);
};

std::span<const TextureType> texture_types();

}  // namespace lucida
