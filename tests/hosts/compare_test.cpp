#include <iterator>
#include <map>

#include "hosts/ppm.hpp"
#include "hosts/user.hpp"

namespace lucida {
namespace {

namespace fs = std::filesystem;

/// The table's cells, by the first word of their row and by their heading.
struct Table {
    explicit Table(const std::string& output) {
        std::istringstream lines(output);
        Words headings;
        for (std::string line; std::getline(lines, line);) {
            std::istringstream stream(line);
            const Words words{std::istream_iterator<std::string>(stream), {}};
            if (headings.empty()) headings = words;
            for (std::size_t i = 0; i < words.size() && i < headings.size(); ++i)
                cells[words[0]][headings[i]] = words[i];
        }
    }
    double number(const std::string& row, const std::string& heading) const {
        return std::stod(cells.at(row).at(heading));
    }

    std::map<std::string, std::map<std::string, std::string>> cells;
};

struct Comparing : User {
    Comparing() {
        // Whitted lacks the light that the floor and the ball give each other.
        folder.write("lit.yaml", R"(
            camera: {position: [0, 1, 5], look_at: [0, 0, 0]}
            film: {size: [48, 32]}
            render: {samples: 1, noise: 0.5}
            lights: [{type: point, position: [3, 4, 1], intensity: 50}]
            objects:
              - {type: sphere, radius: 1, material: {type: diffuse, color: 0.9}}
              - {type: sphere, center: [0, -101, 0], radius: 100, material: {type: diffuse, color: 0.9}}
        )");
    }
    static Words command(const std::string& integrators, const Words& flags = {},
                         const std::string& scene = "lit.yaml") {
        Words words{"compare", scene, "--integrators", integrators, "--seconds", "0.1", "--threads", "1"};
        words.insert(words.end(), flags.begin(), flags.end());
        return words;
    }
};

TEST_CASE_METHOD(Comparing, "compare finds the integrator that misses light", "[compare]") {
    const std::string output = output_of(command("Whitted, path", {"--seconds", "0.4"}));
    CHECK_THAT(output, ContainsSubstring("against path") && ContainsSubstring("lit-compare.png"));
    CHECK(folder.read("lit-compare.png").starts_with("\x89PNG"));
    const Table table(output);
    CHECK(table.number("path", "Samples") > 2);
    CHECK(table.number("whitted", "Light") < -2);
    CHECK(table.number("whitted", "Error") > table.number("path", "Error"));
}

TEST_CASE_METHOD(Comparing, "compare goes on past a plugin that fails", "[compare]") {
    const std::string plugin = (fs::path(LUCIDA_LIBRARY).parent_path() / "plugins" / "probes.so").string();
    const Outcome outcome =
        run(command("path,clumsy,whitted", {"--plugin", plugin, "--set", "integrators.clumsy.mistake=status"}));
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.errors, ContainsSubstring("clumsy"));
    const Table table(outcome.output);
    CHECK((table.cells.contains("path") && table.cells.contains("whitted") && !table.cells.contains("clumsy")));
    CHECK(folder.read("lit-compare.png").starts_with("\x89PNG"));
}

TEST_CASE_METHOD(Comparing, "a reference confirms what compare estimates without one", "[compare]") {
    output_of({"render", "lit.yaml", "-o", "right.exr", "--samples", "512", "--noise", "0", "--seed", "9"});
    const Words by_samples{"--seconds", "1000", "--set", "render.samples=16"};
    Words with_reference = by_samples;
    with_reference.insert(with_reference.end(), {"--reference", "right.exr"});
    const Table estimated(output_of(command("path,whitted", by_samples)));
    const Table measured(output_of(command("path,whitted", with_reference)));

    CHECK(measured.number("path", "Samples") == 32);
    CHECK(measured.cells.at("path").at("Bias") == "none");
    CHECK(std::abs(measured.number("path", "Light")) < 0.5);
    CHECK(std::abs(estimated.number("whitted", "Light") - measured.number("whitted", "Light")) < 0.5);
    CHECK(std::abs(estimated.number("whitted", "Bias") / measured.number("whitted", "Bias") - 1) < 0.1);
}

TEST_CASE_METHOD(Comparing, "the sheet shows pictures as render writes them", "[compare]") {
    // The quad covers whole pixels, so every seed gives the same picture.
    folder.write("flat.yaml", R"(
        camera: {type: orthographic, height: 1}
        film: {size: [300, 10], filter: box}
        render: {samples: 1}
        environment: {color: [0.1, 0.2, 3]}
        objects: [{type: quad, corner: [-5, 0, 0], edge_u: [2, 0, 0], material: {type: emitter, radiance: [2, 0.1, 0]}}]
    )");
    const Words flags{"--view", "filmic", "--exposure", "-1", "--set", "render.samples=1", "-o"};
    Words render{"render", "flat.yaml"};
    render.insert(render.end(), flags.begin(), flags.end());
    render.emplace_back("picture.ppm");
    output_of(render);
    Words compare = command("path", flags, "flat.yaml");
    compare.emplace_back("sheet.ppm");
    output_of(compare);
    CHECK(Ppm(folder.read("sheet.ppm")).contains(Ppm(folder.read("picture.ppm"))));
}

TEST_CASE_METHOD(Comparing, "compare refuses what it can before the scene is read", "[compare]") {
    const auto check = [&](const std::string& integrators, const Words& flags, const std::string& cause) {
        check_refused(command(integrators, flags, "lost.yaml"), cause);
    };
    check("path,witted", {}, "did you mean 'whitted'?");
    check("path,whitted,PATH", {}, "'path' is named twice");
    check("path", {"--integrators", "path"}, "'path' is named twice");
    check("path, ,whitted", {}, "empty");
    check(",", {}, "--integrators");
    check("path", {"--seconds", "0"}, "--seconds");
    check("path", {"--size", "5"}, "WxH");
    check("path", {"-o", "nowhere/sheet.png"}, "nowhere");
    check("path", {"-o", "sheet.pgn"}, "pgn");
    check("path", {}, "lost.yaml");
    CHECK_FALSE(fs::exists(folder / "lost-compare.png"));
}

TEST_CASE_METHOD(Comparing, "a bad reference is refused, and the old sheet stays", "[compare]") {
    output_of({"render", "scene.yaml", "-o", "small.exr"});
    output_of({"render", "lit.yaml", "-o", "bytes.png"});
    folder.write("text.exr", "no image");
    folder.write("lit-compare.png", "the old sheet");
    check_refused(command("path", {"--reference", "small.exr"}), "24x16 pixels, and the render 48x32");
    check_refused(command("path", {"--reference", "bytes.png"}), "linear");
    check_refused(command("path", {"--reference", "text.exr"}), "text.exr: cannot use the reference");
    check_refused(command("path", {"--reference", "lost.exr"}), "lost.exr: cannot use the reference");
    check_refused(command("path", {"--reference", "small.exr", "-o", "./small.exr"}), "overwrite");
    CHECK(folder.read("lit-compare.png") == "the old sheet");
}

TEST_CASE_METHOD(Comparing, "a sheet replaces what a link points to, or nothing if it cannot be written", "[compare]") {
    folder.write("sheets/old.png", "the old sheet");
    fs::permissions(folder / "sheets/old.png", fs::perms::owner_read | fs::perms::owner_write);
    fs::create_symlink("sheets/old.png", folder / "link.png");
    const Words arguments = command("path", {"-o", "link.png"});

    Words limited{"sh", "-c", "trap '' XFSZ; ulimit -f 2; exec \"$@\"", "sh", LUCIDA_PROGRAM};
    limited.insert(limited.end(), arguments.begin(), arguments.end());
    const Outcome failed = Process(limited, folder).finish();
    CHECK(failed.status == 1);
    CHECK_THAT(failed.errors, ContainsSubstring("link.png: cannot write the sheet: File too large"));
    CHECK(folder.read("sheets/old.png") == "the old sheet");
    CHECK(std::distance(fs::directory_iterator(folder / "sheets"), {}) == 1);

    output_of(arguments);
    CHECK(folder.read("sheets/old.png").starts_with("\x89PNG"));
    CHECK(fs::status(folder / "link.png").permissions() == (fs::perms::owner_read | fs::perms::owner_write));
}

TEST_CASE_METHOD(Comparing, "Ctrl-C saves a sheet of the pictures so far", "[compare]") {
    Process lucida = start(command("path,whitted", {"--seconds", "1000"}), Process::Errors::to_terminal);
    REQUIRE(lucida.await(" left"));
    lucida.interrupt();
    const Outcome outcome = lucida.finish();
    CHECK(outcome.status == 0);
    CHECK_THAT(outcome.errors, ContainsSubstring("interrupted; saved lit-compare.png"));
    const Table table(outcome.output);
    CHECK(table.cells.at("path").at("Noise") == "-");
    CHECK_FALSE(table.cells.contains("whitted"));
    CHECK(folder.read("lit-compare.png").starts_with("\x89PNG"));
}

TEST_CASE_METHOD(Comparing, "compare sets accelerators side by side", "[accelerators]") {
    const Table all(output_of({"compare", "lit.yaml", "--accelerators", "--seconds", "0.02", "-o", "all.ppm"}));
    for (const char* name : {"embree", "none", "grid", "octree", "kd_tree", "bsp", "bvh"})
        CHECK(all.number(name, "Samples") >= 2);
    CHECK(all.cells.at("embree").at("Shapes") == "-");
    CHECK(all.number("none", "Nodes") == 0);
    CHECK(all.number("none", "Shapes") > 1.5);
    CHECK(all.number("bvh", "Nodes") == 1);

    // Without a structure, each camera ray is tested against both spheres, which is a third of the way to white.
    const Table two(output_of(command(
        "whitted", {"--accelerators", "None,bvh", "-o", "two.ppm", "--set", "integrators.heatmap.most_tests=6"})));
    CHECK((two.cells.contains("none") && !two.cells.contains("grid")));
    CHECK(Ppm(folder.read("two.ppm")).contains(Ppm("P6 2 1 255\n" + std::string("\xff\0\0\xff\0\0", 6))));

    check_refused(command("path", {"--accelerators", "octtree"}, "missing.yaml"), "did you mean 'octree'");
    check_refused(command("path", {"--accelerators", "bsp,bsp"}), "named twice");
    check_refused(command("path,bdpt", {"--accelerators", "bsp"}), "only one");
}

}  // namespace
}  // namespace lucida
