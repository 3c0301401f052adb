#include <format>

#include <nlohmann/json.hpp>

#include "hosts/user.hpp"

namespace lucida {
namespace {

/// Renders into a PPM, whose bytes are its size and pixels and nothing else.
struct Rendering : User {
    static Words command(const Words& flags, const std::string& scene = "scene.yaml") {
        Words words{"render", scene, "-o", "out.ppm"};
        words.insert(words.end(), flags.begin(), flags.end());
        return words;
    }
    std::string image_with(const Words& flags) const {
        CHECK_THAT(output_of(command(flags)), Equals(""));
        return folder.read("out.ppm");
    }
    nlohmann::json statistics_with(Words flags) const {
        flags.insert(flags.end(), {"--stats", "stats.json"});
        image_with(flags);
        return nlohmann::json::parse(folder.read("stats.json"));
    }
    void check_untouched(const Words& arguments, const std::string& cause) const {
        folder.write("out.ppm", "the old image");
        check_refused(arguments, cause);
        CHECK(folder.read("out.ppm") == "the old image");
    }
};

TEST_CASE_METHOD(Rendering, "an even sky is written as its sRGB value") {
    folder.write("sky.yaml", "environment: {color: [0, 0.2, 1]}");
    output_of(command({"--size", "1x1"}, "sky.yaml"));
    // 255 * (1.055 * 0.2^(1 / 2.4) - 0.055) = 123.55
    CHECK(folder.read("out.ppm").ends_with(std::string{0, 124, '\xff'}));
}

TEST_CASE_METHOD(Rendering, "flags replace the scene's values") {
    const nlohmann::json statistics = statistics_with(
        {"--integrator", "whitted", "--samples", "5", "--size", "7x9", "--threads", "1", "--samples=6"});
    CHECK(statistics.at("render").at("integrator") == "whitted");
    CHECK(statistics.at("render").at("samples") == 6);
    CHECK(statistics.at("scene").at("width") == 7);
    CHECK(statistics.at("scene").at("height") == 9);
    CHECK(statistics.at("threads") == 1);

    const nlohmann::json by_set = statistics_with({"--set", "render.samples=2", "--set", "film.size=[3, 4]"});
    CHECK(by_set.at("render").at("integrator") == "path");
    CHECK(by_set.at("render").at("samples") == 2);
    CHECK(by_set.at("scene").at("height") == 4);
    output_of({"render", "--set", "render.samples=2", "scene.yaml", "-o", "out.ppm"});
}

TEST_CASE_METHOD(Rendering, "the seed decides the pixels, and the threads do not") {
    const std::string image = image_with({"--seed", "5", "--threads", "1"});
    CHECK((image_with({"--seed", "5", "--threads", "16"}) == image));
    CHECK((image_with({"--seed", "6", "--threads", "1"}) != image));
}

TEST_CASE_METHOD(Rendering, "--seconds alone renders until the time is up") {
    CHECK(statistics_with({"--seconds", "0.3"}).at("render").at("samples") > 3);
    CHECK(statistics_with({"--seconds", "1000", "--samples", "2"}).at("render").at("samples") == 2);
    CHECK(statistics_with({"--seconds", "0"}).at("render").at("samples") == 3);
}

TEST_CASE_METHOD(Rendering, "--noise alone renders until the picture is clean") {
    const double samples = statistics_with({"--noise", "0.05"}).at("render").at("samples");
    CHECK(samples > 32);
    CHECK(samples < 1000);
    CHECK(statistics_with({"--noise", "0.05", "--samples", "5"}).at("render").at("samples") == 5);
    CHECK(statistics_with({"--noise", "0"}).at("render").at("samples") == 3);
}

TEST_CASE_METHOD(Rendering, "--exposure and --view change how the sky is shown") {
    folder.write("sky.yaml", "film: {size: [1, 1]}\nenvironment: {color: 0.36}");
    output_of(command({"--exposure", "-1"}, "sky.yaml"));
    // 255 * (1.055 * 0.18^(1 / 2.4) - 0.055) = 117.6
    CHECK(folder.read("out.ppm").ends_with(std::string(3, 118)));
    output_of(command({"--exposure", "-1", "--view", "Filmic"}, "sky.yaml"));
    CHECK(folder.read("out.ppm").ends_with(std::string(3, 89)));
}

TEST_CASE_METHOD(Rendering, "an EXR has the passes and the settings, and no path") {
    output_of({"render", folder / "scene.yaml", "-o", folder / "out.exr", "--passes", "depth,albedo", "--denoise",
               "--transparent"});
    const std::string image = folder.read("out.exr");
    CHECK_THAT(image, ContainsSubstring("albedo.R") && ContainsSubstring("depth.Z") && !ContainsSubstring("normal.X"));
    // An attribute is its name, its type, the length of its value in four bytes, and the value.
    using namespace std::string_literals;
    for (const std::string key : {"film.denoise", "film.transparent"})
        CHECK_THAT(image, ContainsSubstring("lucida:" + key + "\0string\0\4\0\0\0true"s));
    CHECK_THAT(image, !ContainsSubstring(folder.path().filename()));
}

TEST_CASE_METHOD(Rendering, "passes that the format cannot hold give one warning") {
    const Outcome outcome = run(command({"--passes", "depth"}));
    CHECK(outcome.status == 0);
    CHECK(outcome.errors == "warning: out.ppm: this format holds the colour alone; write an .exr to keep the passes\n");
    CHECK(folder.read("out.ppm").starts_with("P6"));
}

TEST_CASE_METHOD(Rendering, "a model file is a scene, and its warnings are shown") {
    folder.write("мой дом.obj", "mtllib lost.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    const Outcome outcome = run(command({"--size", "8x8", "--samples", "1"}, "мой дом.obj"));
    CHECK(outcome.status == 0);
    CHECK_THAT(outcome.errors, ContainsSubstring("warning: ") && ContainsSubstring("lost.mtl"));
    CHECK(folder.read("out.ppm").starts_with("P6"));
}

TEST_CASE_METHOD(Rendering, "bad arguments give status 2 and leave the image") {
    check_untouched(command({"--sampels", "4"}), "did you mean '--samples'?");
    check_untouched(command({"--integrator", "witted"}), "did you mean 'whitted'?");
    check_untouched(command({"--set", "render.max_bounce=4"}), "did you mean 'max_bounces'?");
    check_untouched(command({"--set", "render.max_bounces"}), "KEY=VALUE");
    check_untouched(command({"--samples", "0"}), "--samples: ");
    check_untouched(command({"--samples", "many"}), "--samples: ");
    check_untouched(command({"--samples", ""}), "--samples");
    check_untouched(command({"--seconds", "1,5"}), "--seconds: ");
    check_untouched(command({"--seconds", "nan"}), "--seconds: ");
    check_untouched(command({"--noise", "2"}), "--noise: ");
    check_untouched(command({"--view", "flimic"}), "did you mean 'filmic'?");
    check_untouched(command({"--passes", "depth,normals"}), "did you mean 'normal'?");
    check_untouched(command({"--threads", "-1"}), "--threads");
    check_untouched(command({"--size", "640"}), "WxH");
    check_untouched(command({"--size", "640x"}), "--size: ");
    check_untouched(command({"--size", "1000000x1000000"}), "--size: ");
    check_untouched(command({"other.yaml"}), "other.yaml");
    check_untouched({"render", "scene.yaml"}, "--output");
    check_untouched({"render", "scene.yaml", "--ouput", "out.ppm"}, "did you mean '--output'?");
}

TEST_CASE_METHOD(Rendering, "a bad scene gives status 2 and its place, and leaves the image and the statistics") {
    folder.write("stats.json", "the old statistics");
    const auto check_scene = [&](std::string_view yaml, const std::string& cause) {
        folder.write("bad.yaml", yaml);
        check_untouched(command({"--stats", "stats.json"}, "bad.yaml"), cause);
    };
    check_scene("camera:\n  fow: 40\n", "bad.yaml:2:3: ");
    check_scene("camera: {position: [1, 1, 1], look_at: [1, 1, 1]}", "bad.yaml:1:");
    check_scene("objects: [{type: mesh, file: lost.ply}]", "lost.ply");
    check_untouched(command({"--stats", "new.json"}, "lost.yaml"), "lost.yaml");
    CHECK(folder.read("stats.json") == "the old statistics");
    CHECK_FALSE(std::filesystem::exists(folder / "new.json"));
}

TEST_CASE_METHOD(Rendering, "bad output paths are reported before the scene is read") {
    check_refused({"render", "lost.yaml", "-o", "nowhere/out.png"}, "nowhere");
    check_refused({"render", "lost.yaml", "-o", "out.pgn"}, "pgn");
    check_untouched(command({"--stats", "nowhere/stats.json"}, "lost.yaml"), "nowhere/stats.json");
    check_untouched(command({"--stats", "."}, "lost.yaml"), "statistics");
    check_untouched(command({"--stats", "./out.ppm"}), "overwrite");
    check_untouched(command({"--stats", "scene.yaml"}), "overwrite");
}

TEST_CASE_METHOD(Rendering, "a full disk gives status 1 and leaves the image") {
    folder.write("out.ppm", "the old image");
    const Outcome outcome = run(command({"--stats", "/dev/full"}));
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.errors, ContainsSubstring("No space left"));
    CHECK(folder.read("out.ppm") == "the old image");
}

TEST_CASE_METHOD(Rendering, "a terminal shows the time left, and Ctrl-C saves the picture so far") {
    Process lucida = start(command({"--samples", "100000000"}), Process::Errors::to_terminal);
    REQUIRE(lucida.await(" left"));
    lucida.interrupt();
    const Outcome outcome = lucida.finish();
    CHECK(outcome.status == 0);
    CHECK_THAT(outcome.errors,
               ContainsSubstring("\rRendering [") && ContainsSubstring(" \rinterrupted; saved out.ppm"));
    // The last pixel is sky: 255 * (1.055 * 0.5^(1 / 2.4) - 0.055) = 187.5
    CHECK(folder.read("out.ppm").ends_with("\xbc\xbc\xbc"));
}

TEST_CASE_METHOD(Rendering, "Ctrl-C while loading leaves the image") {
    std::string scene = "objects:\n";
    for (int i = 0; i < 300'000; ++i) scene += std::format("- {{type: sphere, center: [{}, 0, 0]}}\n", i);
    folder.write("large.yaml", scene);
    folder.write("out.ppm", "the old image");

    Process lucida = start(command({}, "large.yaml"), Process::Errors::to_terminal);
    REQUIRE(lucida.await("Loading"));
    lucida.interrupt();
    const Outcome outcome = lucida.finish();
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.errors, ContainsSubstring("no image was written"));
    CHECK(folder.read("out.ppm") == "the old image");
}

}  // namespace
}  // namespace lucida
