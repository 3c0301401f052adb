#include "renderer/rendering.hpp"

#include <catch2/catch_test_macros.hpp>
#include <fmt/ranges.h>

#include "import/scene_file.hpp"
#include "support/temporary_folder.hpp"

namespace lucida {

Document read_yaml(std::string_view yaml) {
    const TemporaryFolder folder;
    Monitor monitor;
    return load_scene(folder.write("scene.yaml", yaml), monitor);
}

std::shared_ptr<const Scene> compile(const Document& document) {
    Monitor monitor;
    return SceneCompiler().compile(document, monitor);
}

std::shared_ptr<const Scene> compile(std::string_view yaml) { return compile(read_yaml(yaml)); }

Picture render(const std::shared_ptr<const Scene>& scene) {
    Monitor monitor;
    Render job(scene);
    job.run(monitor);
    for (const std::string& warning : monitor.take_warnings()) {
        if (warning.find("misses the caustics") == std::string::npos &&
            warning.find("draws this picture") == std::string::npos)
            FAIL_CHECK(warning);
    }
    return job.picture();
}

Picture render(std::string_view yaml, const Overrides& overrides) {
    Document document = read_yaml(yaml);
    for (const auto& [key, text] : overrides) override_value(document, key, text);
    return render(compile(document));
}

Vector3d pixel(const Picture& picture, int x, int y) {
    const float* rgba = &picture.rgba.at(4 * static_cast<std::size_t>(y * picture.width + x));
    return {rgba[0], rgba[1], rgba[2]};
}

Vector3d mean(const Picture& picture) {
    Vector3d total{0, 0, 0};
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x) total += pixel(picture, x, y);
    }
    return total / (picture.width * picture.height);
}

double largest_difference(const Picture& a, const Picture& b) {
    REQUIRE(a.rgba.size() == b.rgba.size());
    double largest = 0;
    for (std::size_t i = 0; i < a.rgba.size(); ++i)
        largest = std::max<double>(largest, std::abs(a.rgba[i] - b.rgba[i]));
    return largest;
}

double block_difference(const Picture& a, const Picture& b, int side) {
    double total = 0;
    int blocks = 0;
    for (int top = 0; top + side <= a.height; top += side) {
        for (int left = 0; left + side <= a.width; left += side, ++blocks) {
            Vector3d difference{0, 0, 0};
            for (int i = 0; i < side * side; ++i) {
                difference += pixel(a, left + i % side, top + i / side) - pixel(b, left + i % side, top + i / side);
            }
            total += average(square(difference / (side * side)));
        }
    }
    return std::sqrt(total / blocks) / average(mean(b));
}

std::string faceted_sphere(int rings, bool smooth) {
    const int around = 2 * rings;
    std::vector<double> positions;
    std::vector<int> indices;
    for (int ring = 0; ring <= rings; ++ring) {
        const double radius = ring % rings == 0 ? 0 : std::sin(radians(180.0 * ring / rings));
        for (int step = 0; step < around; ++step) {
            const double angle = radians(360.0 * step / around);
            positions.insert(positions.end(), {radius * std::cos(angle), std::cos(radians(180.0 * ring / rings)),
                                               radius * std::sin(angle)});
            const int here = ring * around + step;
            const int next = ring * around + (step + 1) % around;
            if (ring < rings)
                indices.insert(indices.end(), {here, next, next + around, here, next + around, here + around});
        }
    }
    return fmt::format("positions: {0}, indices: {1}{2}", positions, indices,
                       smooth ? fmt::format(", normals: {}", positions) : "");
}

}  // namespace lucida
