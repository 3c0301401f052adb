#include "scene/placed_objects.hpp"

#include <ranges>

#include <fmt/format.h>

#include "geometry/ray.hpp"

namespace lucida {
namespace {

constexpr std::size_t deepest_instance = 64;
constexpr double most_shapes = 20'000'000;

/// An object, then what it is an instance of, and so on down to a shape.
std::vector<const Node*> chain_from(const Node& object, const Document& document) {
    std::vector chain{&object};
    while (chain.back()->type().name == "instance") {
        if (chain.size() > deepest_instance)
            object.fail("object", fmt::format("it is an instance of itself, or more than {} deep", deepest_instance));
        chain.push_back(&document.referenced(*chain.back(), "object", chain.back()->get<NodeId>("object")));
    }
    return chain;
}

std::size_t copies_in(const Node& object) {
    return object.is_set("transforms") ? object.get<Array<float>>("transforms").size() / 12 : 1;
}

/// What is the same for all copies. The outermost node that gives a material or an id decides.
PlacedObject common_to(std::span<const Node* const> chain, std::uint32_t place) {
    static constexpr std::array<std::pair<std::string_view, RayKind>, 4> visibilities{
        {{"visible_to_camera", camera_ray},
         {"visible_to_diffuse", diffuse_ray},
         {"visible_to_glossy", glossy_ray},
         {"visible_to_transmission", transmission_ray}}};
    PlacedObject result{chain.back(), chain.back(), {}, {.id = place}};
    ObjectTraits& traits = result.traits;
    for (const Node* link : chain | std::views::reverse) {
        const Node& node = *link;
        const auto is = [&](std::string_view name, bool value) {
            return node.is_set(name) && node.get<bool>(name) == value;
        };
        if (node.is_set("material")) result.painter = &node;
        if (node.is_set("id")) traits.id = static_cast<std::uint32_t>(node.get<std::int64_t>("id"));
        for (const auto& [name, kind] : visibilities) traits.hidden_from |= is(name, false) ? kind : 0;
        traits.casts_shadows &= !is("casts_shadows", false);
        traits.catches_shadows |= is("shadow_catcher", true);
        traits.movable |= is("movable", true);
    }
    return result;
}

void append_copies(std::vector<PlacedObject>& placed, std::span<const Node* const> chain, PlacedObject object) {
    const Node& node = *chain.front();
    const auto& start = node.get<Transform>("transform");
    const Motion outer =
        object.to_world *
        (node.is_set("end_transform") ? Motion::between(start, node.get<Transform>("end_transform")) : Motion{start});
    for (std::size_t copy = 0; copy < copies_in(node); ++copy) {
        object.to_world = outer;
        if (node.is_set("transforms")) {
            const float* rows = &node.get<Array<float>>("transforms")[12 * copy];
            const auto column = [&](std::size_t i) { return Vector3d{rows[i], rows[4 + i], rows[8 + i]}; };
            object.to_world = outer * Motion{{column(0), column(1), column(2), column(3)}};
        }
        if (chain.size() == 1) {
            placed.push_back(object);
        } else {
            append_copies(placed, chain.subspan(1), object);
        }
    }
}

}  // namespace

std::vector<PlacedObject> place_objects(const Document& document) {
    std::vector<PlacedObject> placed;
    std::uint32_t place = 0;
    for (const auto& object : document.all(Kind::object)) {
        if (!object->get<bool>("enabled")) continue;
        const std::vector<const Node*> chain = chain_from(*object, document);
        double copies = 1;
        for (const Node* link : chain) copies *= static_cast<double>(copies_in(*link));
        if (static_cast<double>(placed.size()) + copies > most_shapes)
            object->fail({}, fmt::format("the scene would have more than the limit of {:.0f} shapes", most_shapes));
        ++place;
        if (copies > 0) append_copies(placed, chain, common_to(chain, place));
    }
    return placed;
}

}  // namespace lucida
