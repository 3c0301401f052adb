// What an implementation that forwards calls to another process could get wrong.
#include <future>
#include <random>

#include "api/host.hpp"

namespace lucida {
namespace {

class InFolder {
public:
    explicit InFolder(const TemporaryFolder& folder) { std::filesystem::current_path(folder.path()); }
    InFolder(const InFolder&) = delete;
    InFolder& operator=(const InFolder&) = delete;
    ~InFolder() { std::filesystem::current_path(before_); }

private:
    std::filesystem::path before_ = std::filesystem::current_path();
};

/// Sets the bytes of an image, and returns them as the library lends them.
std::string_view lent_back(const Host& host, LucidaNode image, std::string_view bytes) {
    LucidaArray value{sizeof value};
    const bool failed = api().set_value(host, image, "data", LUCIDA_BYTE, bytes.data(), bytes.size()) ||
                        api().get_value(host, image, "data", &value);
    return failed ? api().last_error() : std::string_view(static_cast<const char*>(value.data), value.count);
}

std::string random_bytes(std::size_t count, unsigned seed) {
    std::minstd_rand random(seed + 1);
    std::string bytes(count, '\0');
    for (char& byte : bytes) byte = static_cast<char>(random());
    return bytes;
}

TEST_CASE("arrays of any length and alignment come back whole", "[transfer]") {
    const Host host;
    const LucidaNode image = host.create("texture", "image");
    const std::string bytes = random_bytes(1'000'003, 0);
    for (const std::size_t around : {std::size_t{80}, std::size_t{1} << 16U}) {
        for (std::size_t count = around - 80; count < around + 10; ++count) {
            const std::string_view part = std::string_view(bytes).substr(count % 8, count);
            CAPTURE(count);
            REQUIRE((lent_back(host, image, part) == part));
        }
    }
    CHECK((lent_back(host, image, bytes) == bytes));
}

TEST_CASE("lent memory outlasts other calls, other threads' loans and its renderer", "[transfer]") {
    for (const std::size_t count : {100, 300'000}) {
        const Host host;
        const LucidaNode image = host.create("texture", "image");
        const std::string bytes = random_bytes(count, 1);
        const std::string_view lent = lent_back(host, image, bytes);

        std::async(std::launch::async, [&] { lent_back(host, image, random_bytes(count, 2)); }).get();
        const char* warning = nullptr;
        ok(api().take_warning(host, &warning));
        LucidaArray value{sizeof value};
        CHECK(refused(api().get_value(host, image, "dta", &value), LUCIDA_BAD_INPUT, "'data'"));
        ok(api().destroy_renderer(host));
        CHECK((lent == bytes));
    }
}

TEST_CASE("threads get their own answers while another waits without a limit", "[transfer]") {
    const Host host(1);
    ok(host.load(small_scene));
    host.start_endless_render();
    auto waiter = std::async(std::launch::async, [&] { return api().wait(host, -1); });
    std::vector<std::future<bool>> editors;
    for (unsigned thread = 0; thread < 6; ++thread) {
        editors.push_back(std::async(std::launch::async, [&host, thread, image = host.create("texture", "image")] {
            for (unsigned round = 0; round < 40; ++round) {
                const std::string bytes = random_bytes(round % 8 == 0 ? 70'000 : round, 40 * thread + round);
                if (lent_back(host, image, bytes) != bytes) return false;
            }
            return true;
        }));
    }
    for (auto& editor : editors) CHECK(editor.get());
    ok(api().cancel(host));
    CHECK(waiter.get() == LUCIDA_CANCELLED);
}

TEST_CASE("a relative path starts at the working directory of the moment", "[transfer]") {
    const Host host;
    const TemporaryFolder scenes;
    const TemporaryFolder meshes;
    const TemporaryFolder pictures;
    scenes.write("a.yaml", small_scene);
    meshes.write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");

    const InFolder loading(scenes);
    ok(api().start_load(host, "a.yaml"));
    ok(api().wait(host, -1));

    const InFolder committing(meshes);
    ok(api().set_value(host, host.create("object", "mesh"), "file", LUCIDA_TEXT, "a.obj", 5));
    host.picture();

    const InFolder saving(pictures);
    ok(api().save_image(host, "a.png"));
    CHECK(pictures.read("a.png").starts_with("\x89PNG"));
}

}  // namespace
}  // namespace lucida
