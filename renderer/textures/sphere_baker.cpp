#include "textures/sphere_baker.hpp"

#include <cstring>

#include "core/parallel.hpp"
#include "textures/interpreter.simd.hpp"

namespace lucida {
namespace {

constexpr int least_default_width = 2048;
constexpr int greatest_default_width = 8192;

int width_of(const Node& environment, const ProgramBuilder& builder) {
    if (environment.is_set("resolution")) return static_cast<int>(environment.get<std::int64_t>("resolution"));
    int width = least_default_width;
    for (const Instruction& instruction : builder.program()) {
        if (instruction.operation != Operation::image) continue;
        width = std::max(width,
                         static_cast<int>(std::bit_cast<TexelSource>(builder.constants()[instruction.constant]).width));
    }
    return std::min(width, greatest_default_width);
}

bool reads_camera(const Program& program) {
    return reads(program, Attribute::window) ||
           std::ranges::count(program, Operation::space, &Instruction::operation) > 0;
}

Geometry unit_sphere(const Affine<float>& to_world) {
    static constexpr std::array<float, 8> white{1, 1, 1, 1};
    Geometry geometry;
    geometry.placements = {{to_world, std::copysign(1.0F, to_world.determinant()), 0, no_index, 0}};
    geometry.meshes.push_back({.colors = {white.data(), nullptr}});
    return geometry;
}

}  // namespace

Parameters SphereBaker::parameters() {
    using namespace parameter;
    return {reference("texture", Kind::texture,
                      "Instead of an image: a texture, which is read on the unit sphere and kept as an image."),
            without_default(integer("resolution", 0, {2, 16384},
                                    "The width of that image. Left out: that of the widest which the texture reads, "
                                    "from 2048 to 8192."))};
}

void SphereBaker::bake(const Node& environment, const Document& document, ImageLibrary& images,
                       const std::vector<std::shared_ptr<const Image>>& sources, const CameraView& view,
                       const Monitor& monitor) {
    if (!environment.is_set("texture")) {
        *this = {};
        return;
    }
    if (has_image(environment)) environment.fail("texture", "give either an image or a texture, not both");
    ProgramBuilder builder(environment, document, images);
    const Register result =
        builder.place(builder.texture(document.referenced(environment, "texture", environment.get<NodeId>("texture"))));
    const auto& map = environment.get<Transform>("transform");
    Recipe recipe{.program = builder.program(),
                  .result = result,
                  .to_world = Transform{normalize(map.x), normalize(map.y), normalize(map.z), {0, 0, 0}}.as<float>(),
                  .view = reads_camera(builder.program()) ? view : CameraView(),
                  .width = width_of(environment, builder)};
    // What is infinitely far away looks the same from everywhere.
    recipe.view.to_world.origin = {0, 0, 0};
    recipe.view.pixel_height = 0;
    for (const Constant& constant : builder.constants())
        recipe.constants.push_back(std::bit_cast<std::array<std::uint32_t, 4>>(constant));

    if (!image_ || recipe != recipe_) {
        image_ = std::make_shared<const Image>(draw(recipe, builder.constants().data(), monitor));
        recipe_ = std::move(recipe);
    }
    sources_ = sources;
    images.put(environment, image_);
}

Image SphereBaker::draw(const Recipe& recipe, const Constant* constants, const Monitor& monitor) {
    Image image(recipe.width, recipe.width / 2, 3, PixelFormat::float32);
    const auto width = static_cast<std::size_t>(image.width);
    const Geometry sphere = unit_sphere(recipe.to_world);
    const SceneValues scene{recipe.view, {{{1, 1, 1}, 1, 0, 0}}};
    const auto all_constants = for_each_lane([&](std::size_t) { return constants; });
    run_in_parallel(image.height, [&](std::size_t row) {
        monitor.throw_if_cancelled();
        Interpreter registers;
        const Vec2 down = on_circle(pi * (static_cast<float>(row) + 0.5F) / static_cast<float>(image.height));
        for (std::size_t x = 0; x < width; x += lanes) {
            const Vec2 around =
                on_circle((to_float(UInt::counting_from(x)) + 0.5F) * (2 * pi / static_cast<float>(width)) - pi);
            const ShapePoints points(sphere, {{down.y * around.y, down.x, -down.y * around.x}, 1, 0, 0}, 0, true);
            const Vec3 outward = points.position();
            const Surface surface{outward, outward, outward, true};
            registers.run(recipe.program, all_constants, {points, surface, -outward, 0, scene});

            const Color& color = registers[recipe.result];
            const Color finite = only_where(sum(abs(color)) < infinity, color);
            const auto red = finite.x.per_lane(), green = finite.y.per_lane(), blue = finite.z.per_lane();
            const auto pixels =
                for_each_lane([&](std::size_t lane) { return Vector3f{red[lane], green[lane], blue[lane]}; });
            std::memcpy(&image.bytes[(row * width + x) * sizeof(Vector3f)], pixels.data(),
                        std::min(lanes, width - x) * sizeof(Vector3f));
        }
    });
    return image;
}

}  // namespace lucida
