#include <algorithm>
#include <bit>

#include <catch2/generators/catch_generators.hpp>
#include <fmt/format.h>

#include "geometry/mesh.hpp"
#include "support/models.hpp"

namespace lucida {
namespace {

using Catch::Matchers::ContainsSubstring;
using Floats = std::vector<float>;
using Indices = std::vector<std::uint32_t>;

struct PlyWriter {
    PlyWriter(std::string format_name, std::string_view declarations)
        : format(std::move(format_name)),
          text(fmt::format("ply\nformat {} 1.0\n{}end_header\n", format, declarations)) {}

    PlyWriter& entry(auto... values) {
        (write(values), ...);
        if (format == "ascii") text += '\n';
        return *this;
    }
    void write(auto value) {
        auto bytes = std::bit_cast<std::array<char, sizeof value>>(value);
        if (format == "binary_big_endian") std::ranges::reverse(bytes);
        text += format == "ascii" ? fmt::format("{} ", +value) : std::string(bytes.begin(), bytes.end());
    }

    std::string format;
    std::string text;
};

constexpr std::string_view vertices = "element vertex 3\nproperty float x\nproperty float y\nproperty float z\n";
constexpr std::string_view one_face = "element face 1\nproperty list uchar int vertex_indices\n";
constexpr std::uint8_t three = 3;

std::string every_format() { return GENERATE("ascii", "binary_little_endian", "binary_big_endian"); }

PlyWriter three_vertices(const std::string& format, std::string_view faces = one_face, float last_z = 0) {
    PlyWriter ply(format, std::string(vertices) + std::string(faces));
    return ply.entry(0.0F, 0.0F, 0.0F).entry(1.0F, 0.0F, 0.0F).entry(0.0F, 1.0F, last_z);
}

LoadedModel load(const std::string& contents) { return LoadedModel(TemporaryFolder().write("m.ply", contents)); }
std::string refusal(const std::string& contents) { return refusal_of(TemporaryFolder().write("m.ply", contents)); }

TEST_CASE("PLY properties may have any type and order, among others", "[ply]") {
    PlyWriter ply(every_format(),
                  "comment made for a test\nelement camera 1\nproperty list ushort double view\n"
                  "element vertex 4\nproperty short z\nproperty double x\nproperty float quality\nproperty int8 y\n"
                  "element face 2\nproperty uchar flags\nproperty list int ushort vertex_index\nproperty uint id\n"
                  "element edge 1\nproperty int from\n");
    using U16 = std::uint16_t;
    ply.entry(U16{2}, 0.5, 0.25);
    for (const int i : {0, 1, 2, 3}) ply.entry(std::int16_t(-300 * i), 0.5 + i, std::nanf(""), std::int8_t(-i));
    ply.entry(three, 4, U16{0}, U16{1}, U16{2}, U16{3}, 4'000'000'000U).entry(three, 3, U16{3}, U16{1}, U16{0}, 7U);
    ply.entry(1);

    const LoadedModel model = load(ply.text);
    CHECK(model.floats("positions") == Floats{0.5, 0, 0, 1.5, -1, -300, 2.5, -2, -600, 3.5, -3, -900});
    CHECK(model.indices("indices") == Indices{0, 1, 2, 3, 3, 1, 0});
    CHECK(model.indices("face_sizes") == Indices{4, 3});
    CHECK(model.floats("normals").empty());
    CHECK(model.floats("uvs").empty());
    CHECK(model.warnings.empty());
}

TEST_CASE("PLY normals and UVs are read under their usual names", "[ply]") {
    const auto [u, v] = GENERATE(table<std::string, std::string>({{"s", "t"}, {"u", "v"}, {"texture_u", "texture_v"}}));
    PlyWriter ply(every_format(), fmt::format("{}property float nx\nproperty float ny\nproperty float nz\n"
                                              "property float {}\nproperty float {}\n{}",
                                              vertices, u, v, one_face));
    for (const float i : {0.0F, 1.0F, 2.0F}) ply.entry(i, i * i, 0.0F, 0.0F, i, 1.0F, i / 4, 1 - i / 4);
    const LoadedModel model = load(ply.entry(three, 0, 1, 2).text);
    CHECK(model.floats("normals") == Floats{0, 0, 1, 0, 1, 1, 0, 2, 1});
    CHECK(model.floats("uvs") == Floats{0, 1, 0.25, 0.75, 0.5, 0.5});
    CHECK(model.indices("face_sizes").empty());
}

TEST_CASE("PLY faces may hold their UVs, and those that are only edges are left out", "[ply]") {
    PlyWriter ply = three_vertices(
        every_format(), "element face 3\nproperty list uchar int vertex_indices\nproperty list int float texcoord\n");
    ply.entry(three, 0, 1, 2, 0).entry(std::uint8_t{2}, 0, 1, 0);
    const LoadedModel model = load(ply.entry(three, 2, 1, 0, 6, 1.0F, 2.0F, 3.0F, 4.0F, 5.0F, 6.0F).text);
    CHECK(model.indices("indices") == Indices{0, 1, 2, 2, 1, 0});
    CHECK(model.floats("uvs") == Floats{0, 0, 0, 0, 0, 0, 1, 2, 3, 4, 5, 6});
    CHECK(model.indices("uv_indices") == Indices{0, 1, 2, 3, 4, 5});
    CHECK_THAT(model.warnings, ContainsSubstring("fewer than three corners"));
}

TEST_CASE("a text PLY may be untidy", "[ply]") {
    const LoadedModel model = load(
        "\xef\xbb\xbfPLY\r\nformat  ASCII 1.0\r\n\r\nelement Vertex 3\r\nproperty float X\r\nproperty float Y\r\n"
        "property\tfloat Z \r\nelement face 1\r\nproperty list uchar int vertex_indices\r\nend_header\r\n\r\n"
        " 0 -.5 +1\r\n1e1\t2. 25E-2 \r\n\r\n0 1 0\r\n3 0 1 2");
    CHECK(model.floats("positions") == Floats{0, -0.5, 1, 10, 2, 0.25, 0, 1, 0});
    CHECK(model.indices("indices") == Indices{0, 1, 2});
}

TEST_CASE("binary PLY data may start with the byte of a line break", "[ply]") {
    const float x = std::bit_cast<float>(GENERATE(0x3f80000a, 0x3f800a0d, 0x3f800020));
    PlyWriter ply("binary_little_endian", std::string(vertices) + std::string(one_face));
    ply.entry(x, 0.0F, 0.0F).entry(0.0F, 1.0F, 0.0F).entry(0.0F, 0.0F, 1.0F).entry(three, 0, 1, 2);
    CHECK(load(ply.text).floats("positions") == Floats{x, 0, 0, 0, 1, 0, 0, 0, 1});
}

TEST_CASE("a PLY that is cut short anywhere is refused", "[ply]") {
    const std::string whole = three_vertices(every_format()).entry(three, 0, 1, 2).text;
    const std::size_t needed = whole.find_last_not_of(" \n") + 1;
    for (std::size_t size = 0; size < needed; ++size) {
        CAPTURE(size);
        CHECK_THAT(refusal(whole.substr(0, size)), ContainsSubstring("m.ply"));
    }
}

TEST_CASE("bad PLY data is refused with its place and cause", "[ply]") {
    const std::string format = every_format();
    CHECK_THAT(refusal(three_vertices(format).entry(three, 0, 1, 3).text),
               ContainsSubstring("m.ply: face 0: vertex index 3 is out of range"));
    CHECK_THAT(refusal(three_vertices(format).entry(three, 0, -1, 2).text), ContainsSubstring("index -1"));
    CHECK_THAT(refusal(three_vertices(format, one_face, std::nanf("")).entry(three, 0, 1, 2).text),
               ContainsSubstring("vertex 2: z must be a number") && ContainsSubstring("nan"));
    CHECK_THAT(refusal(three_vertices(format).entry(three, 0, 1, 2).entry(three, 0, 1, 2).text),
               ContainsSubstring("than the header announces"));

    const auto faces = [](std::string_view count) {
        return fmt::format("element face {}\nproperty list uint int vertex_indices\n", count);
    };
    CHECK_THAT(refusal(three_vertices(format, faces("200000000")).entry(3, 0, 1, 2).text),
               ContainsSubstring("holds 1 of the 200000000 'face' entries"));
    CHECK_THAT(refusal(three_vertices(format, faces("99999999999999999999")).text), ContainsSubstring("m.ply:7:14"));
    CHECK_THAT(refusal(three_vertices(format, faces("-1")).text), ContainsSubstring("not '-1'"));
    CHECK_THAT(refusal(three_vertices(format, faces("1")).entry(4'000'000'000U, 0, 1, 2).text),
               ContainsSubstring("cut short") || ContainsSubstring("too soon"));
}

TEST_CASE("bad PLY text is refused with its line and column", "[ply]") {
    const std::string start = PlyWriter("ascii", std::string(vertices) + std::string(one_face)).text + "0 0 0\n";
    CHECK_THAT(refusal(start + "1 0,5 0\n"),
               ContainsSubstring("m.ply:11:3: 'y' needs a number of type float, not '0,5'"));
    CHECK_THAT(refusal(start + "1 0\n0 1 0 0\n3 0 1 2\n"), ContainsSubstring("m.ply:11:4: the line ends too soon"));
    CHECK_THAT(refusal(start + "1 0 0\n3 0 1 2\n"), ContainsSubstring("m.ply:12:7: there are more numbers"));
    CHECK_THAT(refusal(start + "1 0 0\n0 1 0\n3 0 1 4294967298\n"), ContainsSubstring("m.ply:13:7"));
    CHECK_THAT(refusal("ply\nformat ascii 1.0\nelement vertex 1\nproperty flaot x\n"),
               ContainsSubstring("m.ply:4:10") && ContainsSubstring("did you mean 'float'"));
    CHECK_THAT(refusal("solid cube\n"), ContainsSubstring("must start with 'ply'"));
}

TEST_CASE("a PLY with a random byte changed loads as a valid mesh or is refused", "[ply]") {
    const std::string whole = three_vertices(every_format()).entry(three, 0, 1, 2).text;
    const TemporaryFolder folder;
    std::mt19937 random(4);
    int refused = 0;
    for (int round = 0; round < 400; ++round) {
        std::string damaged = whole;
        const std::size_t place = random() % damaged.size();
        damaged[place] = static_cast<char>(random());
        try {
            const LoadedModel model(folder.write("m.ply", damaged));
            // Without its faces it is a cloud of points.
            if (model.mesh().type().name == "points") continue;
            CHECK_NOTHROW(validate({Array(model.floats("positions")), Array(model.indices("indices"))}));
        } catch (const InputError&) {
            ++refused;
        }
    }
    CHECK(refused > 200);
}

}  // namespace
}  // namespace lucida
