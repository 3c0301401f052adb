#include "scene/scene_compiler.hpp"

#include <set>
#include <unordered_set>

#include "scene/scene.hpp"

namespace lucida {
namespace {

/// The nodes themselves, and all that they refer to, directly or not.
std::vector<const Node*> with_references(std::vector<const Node*> nodes, const Document& document) {
    std::unordered_set<NodeId> seen;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const Node& node = *nodes[i];
        for (const Parameter& parameter : node.type().parameters) {
            const auto* id = node.is_set(parameter.name) ? std::get_if<NodeId>(&node.value(parameter.name)) : nullptr;
            if (id && seen.insert(*id).second) nodes.push_back(&document.referenced(node, parameter.name, *id));
        }
    }
    return nodes;
}

std::vector<std::shared_ptr<const Image>> distinct_images(std::span<const Node* const> nodes,
                                                          const ImageLibrary& library) {
    std::set<std::shared_ptr<const Image>> images;
    for (const Node* node : nodes) {
        if (has_image(*node)) images.insert(library.image_of(*node));
    }
    return {images.begin(), images.end()};
}

void add_emitting_shapes(Scene& scene) {
    const auto emission = [&](std::uint32_t material) { return scene.materials.materials[material].emission; };
    for (std::uint32_t shape = 0; shape < scene.geometry.shapes.size(); ++shape) {
        if (std::ranges::none_of(scene.assignment.materials_of(shape),
                                 [&](std::uint32_t material) { return sum(emission(material)) > 0; })) {
            scene.lights.skip_shape();
            continue;
        }
        scene.lights.add_shape(scene.geometry.shapes[shape], [&](std::size_t primitive) {
            return emission(scene.assignment.material_of(shape, primitive));
        });
    }
}

SceneStatistics count_contents(const Scene& scene) {
    SceneStatistics statistics{.width = static_cast<int>(scene.film.width),
                               .height = static_cast<int>(scene.film.height),
                               .objects = scene.geometry.shapes.size(),
                               .instances = scene.geometry.instance_count,
                               .materials = scene.materials.materials.size(),
                               .images = scene.images.size(),
                               .lights = scene.lights.count(),
                               .bounds = scene.geometry.bounds,
                               .bvh_builds = scene.geometry.bvh_builds};
    for (const Shape& shape : scene.geometry.shapes)
        (shape.mesh ? statistics.triangles : statistics.spheres) += shape.primitive_count();
    return statistics;
}

}  // namespace

const SceneStatistics& statistics_of(const Scene& scene) { return scene.statistics; }

struct SceneCompiler::Caches {
    GeometryBuilder geometry;
    ImageLibrary images;
    std::shared_ptr<const Scene> last = std::make_shared<const Scene>();
};

SceneCompiler::SceneCompiler() : caches_(std::make_unique<Caches>()) {}
SceneCompiler::~SceneCompiler() = default;

// What is quick to check comes first, so that a mistake is reported before a long build.
std::shared_ptr<const Scene> SceneCompiler::compile(const Document& document, Monitor& monitor) {
    auto scene = std::make_shared<Scene>();
    scene->settings = read_render_settings(*document.first(Kind::render));
    scene->film = read_film_settings(*document.first(Kind::film));
    scene->camera =
        read_camera(*document.first(Kind::camera), static_cast<double>(scene->film.width) / scene->film.height);
    for (const auto& light : document.all(Kind::light))
        static_cast<const LightType&>(light->type()).add(*light, scene->lights);

    const auto objects = document.all(Kind::object);
    const std::vector<const Node*> materials = used_materials(objects, document);
    const Node& environment = *document.first(Kind::environment);
    std::vector<const Node*> image_users = with_references(materials, document);
    image_users.push_back(&environment);
    caches_->images.load(image_users, monitor);
    scene->images = distinct_images(image_users, caches_->images);
    scene->materials = compile_materials(materials, document, caches_->images);
    scene->lights.environment = read_environment(environment, caches_->images, caches_->last->lights.environment);

    scene->geometry = caches_->geometry.build(objects, monitor);
    scene->assignment = MaterialAssignment(objects, scene->geometry.shapes, materials);
    add_emitting_shapes(*scene);
    scene->lights.finish(caches_->last->lights);
    scene->statistics = count_contents(*scene);
    return caches_->last = std::move(scene);
}

}  // namespace lucida
