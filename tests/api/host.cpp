#include "api/host.hpp"

#include <dlfcn.h>
#include <nlohmann/json.hpp>

namespace lucida {
namespace {

const LucidaApi& load_api() {
    void* library = dlopen(library_path().c_str(), RTLD_NOW | RTLD_LOCAL);
    if (!library) throw std::runtime_error(dlerror());
    const auto get_api = reinterpret_cast<LucidaEntry>(dlsym(library, LUCIDA_ENTRY_NAME));
    return *static_cast<const LucidaApi*>(get_api(LUCIDA_API_ID));
}

}  // namespace

const char* const small_scene = R"(
camera: {position: [0, 1.5, 4.5], look_at: [0, 0.75, 0]}
film: {size: [40, 36]}
render: {samples: 4}
environment: {color: [0.25, 0.3, 0.4]}
materials:
  paint: {type: metal, color: [0.9, 0.6, 0.3], roughness: 0.35}
  grey: {type: diffuse, color: 0.55}
lights:
  - {type: point, position: [2.1, 3.3, 1.7], intensity: 12.5}
objects:
  - {type: sphere, name: ball, center: [0, 0.9, 0], radius: 0.9, material: paint}
  - {type: mesh, name: floor, material: grey, positions: [-4, 0, 4, 4, 0, 4, 0, 0, -9.5], indices: [0, 1, 2]}
)";

std::string library_path() {
    const char* path = std::getenv("LUCIDA_LIBRARY");
    if (!path) throw std::runtime_error("set LUCIDA_LIBRARY to the library to test");
    return std::filesystem::absolute(path);
}

const LucidaApi& api() {
    static const LucidaApi& table = load_api();
    return table;
}

void ok(LucidaStatus status) {
    INFO(api().last_error());
    REQUIRE(status == LUCIDA_OK);
}

bool refused(LucidaStatus status, LucidaStatus expected, std::string_view text) {
    const std::string_view message = api().last_error();
    if (status == expected && message.find(text) != std::string_view::npos) return true;
    UNSCOPED_INFO("status " << status << ": " << message);
    return false;
}

Host::Host(unsigned threads) {
    const LucidaOptions options{sizeof options, threads};
    ok(api().create_renderer(&options, &handle_));
}

LucidaNode Host::create(const char* kind, const char* type, const char* name) const {
    LucidaNode node = 0;
    ok(api().create_node(handle_, kind, type, name, &node));
    return node;
}

LucidaNode Host::find(const char* kind, const char* name) const {
    LucidaNode node = 0;
    ok(api().find_node(handle_, kind, name, &node));
    return node;
}

void Host::set(const char* key, const std::string& yaml) const { ok(api().set_yaml(handle_, key, yaml.c_str())); }

void Host::set_numbers(LucidaNode node, const char* parameter, const std::vector<double>& numbers) const {
    ok(api().set_value(handle_, node, parameter, LUCIDA_FLOAT64, numbers.data(), numbers.size()));
}

std::vector<double> Host::numbers(LucidaNode node, const char* parameter) const {
    LucidaArray value{sizeof value};
    ok(api().get_value(handle_, node, parameter, &value));
    REQUIRE(value.element == LUCIDA_FLOAT64);
    return elements_of<double>(value);
}

LucidaStatus Host::load(std::string_view yaml) const {
    ok(api().start_load(handle_, folder_.write("scene.yaml", yaml).c_str()));
    return api().wait(handle_, -1);
}

LucidaStatus Host::commit() const {
    ok(api().start_commit(handle_));
    return api().wait(handle_, -1);
}

LucidaStatus Host::render() const {
    ok(api().start_render(handle_));
    return api().wait(handle_, -1);
}

std::vector<float> Host::picture() const {
    ok(commit());
    ok(render());
    return film();
}

std::vector<float> Host::film() const {
    LucidaFilm film{sizeof film};
    ok(api().read_film(handle_, "color", &film));
    return {film.pixels, film.pixels + std::size_t{film.width} * film.height * film.channels};
}

void Host::start_endless_render() const {
    set("render.samples", "100000000");
    ok(commit());
    ok(api().start_render(handle_));
}

void Host::await_samples() const {
    while (statistics().at("render").at("samples") == 0) REQUIRE(api().wait(handle_, 0.001) == LUCIDA_RUNNING);
}

nlohmann::json Host::statistics() const {
    const char* json = nullptr;
    ok(api().get_statistics(handle_, &json));
    return nlohmann::json::parse(json);
}

std::vector<float> picture_of(std::string_view yaml, unsigned threads) {
    const Host host(threads);
    ok(host.load(yaml));
    return host.picture();
}

}  // namespace lucida
