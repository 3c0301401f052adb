#include <cstring>

#include <nlohmann/json.hpp>

#include "api/host.hpp"

namespace lucida {
namespace {

LucidaArray value_of(const Host& host, LucidaNode node, const char* parameter) {
    LucidaArray value{sizeof value};
    ok(api().get_value(host, node, parameter, &value));
    return value;
}

std::vector<LucidaNode> nodes_of(const Host& host, const char* kind) {
    LucidaArray nodes{sizeof nodes};
    ok(api().list_nodes(host, kind, &nodes));
    return elements_of<LucidaNode>(nodes);
}

TEST_CASE("A model and an image may be given as bytes") {
    const Host host;
    const std::string model = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    const std::string image = std::string("P5 1 1 255\n") + '\0';
    const LucidaNode mesh = host.create("object", "mesh");
    ok(api().set_value(host, mesh, "data", LUCIDA_BYTE, model.data(), model.size()));
    ok(api().set_value(host, mesh, "format", LUCIDA_TEXT, "obj", 3));
    ok(api().set_value(host, host.find("environment"), "data", LUCIDA_BYTE, image.data(), image.size()));
    ok(host.commit());
    CHECK(host.statistics().at("scene").at("triangles") == 1);
    CHECK(host.statistics().at("scene").at("images") == 1);

    const LucidaArray lent = value_of(host, mesh, "data");
    CHECK(lent.element == LUCIDA_BYTE);
    CHECK(elements_of<char>(lent) == std::vector(model.begin(), model.end()));
    CHECK(refused(api().set_value(host, mesh, "data", LUCIDA_TEXT, "v", 1), LUCIDA_BAD_INPUT, "must be bytes"));
}

TEST_CASE("nodes are created, found, listed, described and removed") {
    const Host host;
    CHECK(nodes_of(host, "material").empty());
    const LucidaNode glass = host.create("material", "glass", "стекло: 1");
    const LucidaNode metal = host.create("material", "metal");
    CHECK(host.find("material", "стекло: 1") == glass);
    CHECK(nodes_of(host, "material") == std::vector{glass, metal});

    LucidaNodeInfo info{sizeof info};
    ok(api().describe_node(host, glass, &info));
    CHECK(std::vector<std::string>{info.kind, info.type, info.name} ==
          std::vector<std::string>{"material", "glass", "стекло: 1"});

    ok(api().remove_node(host, glass));
    CHECK(nodes_of(host, "material") == std::vector{metal});
    CHECK(host.create("material", "glass", "стекло: 1") != glass);

    const LucidaNode camera = host.create("camera", nullptr);
    CHECK(nodes_of(host, "camera") == std::vector{camera});
}

TEST_CASE("values come back as they were set, whatever their element type") {
    const Host host;
    const LucidaNode sphere = host.create("object", "sphere");
    const std::vector<double> fallback = host.numbers(sphere, "center");

    ok(api().set_value(host, sphere, "center", LUCIDA_INT32, std::array{1, -2, 3}.data(), 3));
    CHECK(host.numbers(sphere, "center") == std::vector<double>{1, -2, 3});
    ok(api().set_value(host, sphere, "center", LUCIDA_FLOAT32, std::array{0.5F, 0.25F, 8.F}.data(), 3));
    CHECK(host.numbers(sphere, "center") == std::vector<double>{0.5, 0.25, 8});
    ok(api().unset_value(host, sphere, "center"));
    CHECK(host.numbers(sphere, "center") == fallback);

    std::array<char, 1 + sizeof(double)> unaligned{};
    const double radius = 2.5;
    std::memcpy(&unaligned[1], &radius, sizeof radius);
    ok(api().set_value(host, sphere, "radius", LUCIDA_FLOAT64, &unaligned[1], 1));
    CHECK(host.numbers(sphere, "radius") == std::vector{2.5});

    ok(api().set_value(host, sphere, "movable", LUCIDA_BOOL, "\2", 1));
    CHECK(elements_of<std::uint8_t>(value_of(host, sphere, "movable")) == std::vector<std::uint8_t>{1});

    ok(api().set_value(host, host.find("render"), "integrator", LUCIDA_TEXT, "whitted, and no more", 7));
    CHECK(static_cast<const char*>(value_of(host, host.find("render"), "integrator").data) == std::string("whitted"));

    ok(api().set_value(host, host.find("film"), "size", LUCIDA_UINT32, std::array{7U, 5U}.data(), 2));
    CHECK(elements_of<std::int64_t>(value_of(host, host.find("film"), "size")) == std::vector<std::int64_t>{7, 5});

    CHECK(value_of(host, sphere, "material").element == LUCIDA_NONE);
    const LucidaNode material = host.create("material", "diffuse");
    const LucidaNode texture = host.create("texture", "checker");
    host.set_numbers(material, "color", {0.5});
    CHECK(host.numbers(material, "color") == std::vector{0.5, 0.5, 0.5});
    ok(api().set_value(host, material, "color", LUCIDA_NODE, &texture, 1));
    CHECK(elements_of<LucidaNode>(value_of(host, material, "color")) == std::vector{texture});
}

TEST_CASE("a transform is given row by row") {
    const Host host;
    ok(host.load("objects: [{type: sphere, transform: [{scale: [2, 3, 4]}, {translate: [5, 6, 7]}]}]"));
    const LucidaNode sphere = host.find("object");
    CHECK(host.numbers(sphere, "transform") == std::vector<double>{2, 0, 0, 5, 0, 3, 0, 6, 0, 0, 4, 7});

    host.set_numbers(sphere, "transform", {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 0, 0, 0, 1});
    CHECK(host.numbers(sphere, "transform") == std::vector<double>{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12});

    const std::array<double, 16> by_columns{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 5, 6, 7, 1};
    CHECK(refused(api().set_value(host, sphere, "transform", LUCIDA_FLOAT64, by_columns.data(), 16), LUCIDA_BAD_INPUT,
                  "row by row"));
}

TEST_CASE("arrays are copied during the call, and lent ones outlive their renderer") {
    LucidaArray lent{};
    {
        const Host host;
        const LucidaNode mesh = host.create("object", "mesh");
        std::vector<std::int64_t> indices{0, 1, 2};
        ok(api().set_value(host, mesh, "indices", LUCIDA_INT64, indices.data(), indices.size()));
        indices.assign(3, 9);
        lent = value_of(host, mesh, "indices");
    }
    CHECK(lent.element == LUCIDA_UINT32);
    CHECK(elements_of<std::uint32_t>(lent) == std::vector<std::uint32_t>{0, 1, 2});
}

TEST_CASE("a scene built from arrays equals the same scene in YAML") {
    const Host host;
    host.set_numbers(host.find("camera"), "position", {0, 0, 3});
    host.set_numbers(host.find("camera"), "look_at", {0, 0, 0});
    host.set("film.size", "[16, 16]");
    const LucidaNode lamp = host.create("material", "emitter");
    host.set_numbers(lamp, "radiance", {1, 2, 3});
    const LucidaNode mesh = host.create("object", "mesh");
    host.set_numbers(mesh, "positions", {-1, -1, 0, 1, -1, 0, 0, 1, 0});
    ok(api().set_value(host, mesh, "indices", LUCIDA_INT32, std::array{0, 1, 2}.data(), 3));
    ok(api().set_value(host, mesh, "materials", LUCIDA_NODE, &lamp, 1));

    const std::vector<float> picture = host.picture();
    CHECK(picture[4 * (8 * 16 + 8) + 2] == 3);
    CHECK(picture == picture_of(R"(
        camera: {position: [0, 0, 3], look_at: [0, 0, 0]}
        film: {size: [16, 16]}
        objects:
          - type: mesh
            positions: [[-1, -1, 0], [1, -1, 0], [0, 1, 0]]
            indices: [0, 1, 2]
            material: {type: emitter, radiance: [1, 2, 3]}
    )"));
}

TEST_CASE("every described type can be created, and takes back its own defaults") {
    const Host host;
    const char* json = nullptr;
    ok(api().describe_types(host, &json));
    int defaults = 0;
    for (const auto& kind : nlohmann::json::parse(json)) {
        const std::string kind_name = kind.at("name");
        CHECK_FALSE(kind.at("types").empty());
        if (kind_name == "integrator") continue;
        for (const auto& type : kind.at("types")) {
            const LucidaNode node = host.create(kind_name.c_str(), type.at("name").get<std::string>().c_str());
            for (const auto& parameter : type.at("parameters")) {
                const std::string name = parameter.at("name");
                CAPTURE(type.at("name"), name);
                CHECK_FALSE(parameter.at("help").get<std::string>().empty());
                const LucidaArray value = value_of(host, node, name.c_str());
                REQUIRE(parameter.contains("default") == (value.element != LUCIDA_NONE));
                if (value.element == LUCIDA_NONE) continue;
                ok(api().set_value(host, node, name.c_str(), value.element, value.data, value.count));
                ++defaults;
            }
        }
    }
    CHECK(defaults > 30);
}

}  // namespace
}  // namespace lucida
