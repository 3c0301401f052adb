#include "geometry/bvh.hpp"

#include <chrono>

#include <fmt/format.h>

#include "geometry/procedural.hpp"

namespace lucida {
namespace {

template <class Element>
std::span<Element> new_buffer(const EmbreeDevice& device, RTCGeometry geometry, RTCBufferType type, RTCFormat format,
                              std::size_t count, std::size_t slot = 0) {
    void* elements =
        rtcSetNewGeometryBuffer(geometry, type, static_cast<unsigned>(slot), format, sizeof(Element), count);
    device.check();
    return {static_cast<Element*>(elements), count};
}

void sphere_bounds(const RTCBoundsFunctionArguments* arguments) {
    const auto& [lower, upper] = static_cast<const SphereSet*>(arguments->geometryUserPtr)->bounds[arguments->primID];
    *arguments->bounds_o = {lower.x, lower.y, lower.z, 0, upper.x, upper.y, upper.z, 0};
}

}  // namespace

EmbreeDevice::EmbreeDevice()
    : device_(rtcNewDevice(nullptr), [](RTCDevice device) {
          if (device) rtcReleaseDevice(device);
      }) {
    check();
    const auto count = [](void* total, ssize_t bytes, bool /*afterwards*/) {
        *static_cast<std::atomic<std::ptrdiff_t>*>(total) += bytes;
        return true;
    };
    rtcSetDeviceMemoryMonitorFunction(get(), count, bytes_.get());
}

void EmbreeDevice::check() const {
    const RTCError error = rtcGetDeviceError(get());
    if (error == RTC_ERROR_NONE) return;
    if (error == RTC_ERROR_CANCELLED) throw Cancelled();
    if (error == RTC_ERROR_OUT_OF_MEMORY) throw std::bad_alloc();
    throw std::runtime_error(fmt::format("Embree failed: {}", rtcGetErrorString(error)));
}

OwnedGeometry new_geometry(const EmbreeDevice& device, RTCGeometryType type) {
    OwnedGeometry geometry(rtcNewGeometry(device.get(), type), rtcReleaseGeometry);
    device.check();
    return geometry;
}

Bvh::Bvh(EmbreeDevice device, Content content, Input input, std::vector<std::shared_ptr<const Bvh>> prototypes,
         const Monitor& monitor)
    : device_(std::move(device)),
      content_(content),
      input_(std::move(input)),
      prototypes_(std::move(prototypes)),
      scene_(rtcNewScene(device_.get()), rtcReleaseScene) {
    device_.check();
    const auto start = std::chrono::steady_clock::now();
    const std::ptrdiff_t bytes_before = device_.bytes();
    rtcSetSceneFlags(scene(), RTC_SCENE_FLAG_ROBUST | RTC_SCENE_FLAG_FILTER_FUNCTION_IN_ARGUMENTS);
    switch (content_) {
        case Content::triangles:
            if (input_.is_quick) rtcSetSceneBuildQuality(scene(), RTC_BUILD_QUALITY_LOW);
            for (unsigned id = 0; id < input_.shapes.size(); ++id) add_triangles(input_.shapes[id], id);
            break;
        case Content::spheres: add_spheres(); break;
        case Content::instances:
        case Content::moving_instances: add_instances(); break;
        case Content::procedural: add_procedural(); break;
    }

    const auto go_on = [](void* watched, double) { return !static_cast<const Monitor*>(watched)->cancelled(); };
    rtcSetSceneProgressMonitorFunction(scene(), go_on, const_cast<Monitor*>(&monitor));
    rtcCommitScene(scene());
    rtcSetSceneProgressMonitorFunction(scene(), nullptr, nullptr);
    device_.check();
    monitor.throw_if_cancelled();
    build_seconds_ = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    bytes_ = std::max<std::ptrdiff_t>(device_.bytes() - bytes_before, 0);
}

Bounds Bvh::bounds() const {
    RTCBounds box;
    rtcGetSceneBounds(scene(), &box);
    return {{box.lower_x, box.lower_y, box.lower_z}, {box.upper_x, box.upper_y, box.upper_z}};
}

void Bvh::add_triangles(const PlacedShape& shape, unsigned id) {
    const OwnedGeometry geometry = new_geometry(device_, RTC_GEOMETRY_TYPE_TRIANGLE);
    if (input_.is_quick) rtcSetGeometryBuildQuality(geometry.get(), RTC_BUILD_QUALITY_LOW);
    const Mesh& mesh = *shape.mesh;
    const std::size_t vertex_count = mesh.positions.size() / 3;
    const unsigned steps = mesh.step_count();
    rtcSetGeometryTimeStepCount(geometry.get(), steps);
    for (unsigned step = 0; step < steps; ++step) {
        const float* positions =
            step == 0 ? mesh.positions.data() : &mesh.motion_positions[(step - 1) * mesh.positions.size()];
        if (shape.to_world == Transform::identity()) {
            rtcSetSharedGeometryBuffer(geometry.get(), RTC_BUFFER_TYPE_VERTEX, step, RTC_FORMAT_FLOAT3, positions, 0,
                                       sizeof(Vector3f), vertex_count);
            continue;
        }
        for (Vector3f& vertex : new_buffer<Vector3f>(device_, geometry.get(), RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3,
                                                     vertex_count, step)) {
            vertex = shape.to_world.point({positions[0], positions[1], positions[2]}).as<float>();
            positions += 3;
        }
    }
    rtcSetSharedGeometryBuffer(geometry.get(), RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, mesh.indices.data(), 0,
                               3 * sizeof(std::uint32_t), shape.primitive_count());
    attach(geometry.get(), id);
}

// The callbacks that intersect come with each query, since they are compiled for the tracer's instruction set.
void Bvh::add_spheres() {
    for (const PlacedShape& shape : input_.shapes) spheres_.add(shape.to_world);
    const OwnedGeometry geometry = new_geometry(device_, RTC_GEOMETRY_TYPE_USER);
    rtcSetGeometryUserPrimitiveCount(geometry.get(), static_cast<unsigned>(input_.shapes.size()));
    rtcSetGeometryUserData(geometry.get(), &spheres_);
    rtcSetGeometryBoundsFunction(geometry.get(), sphere_bounds, nullptr);
    attach(geometry.get(), 0);
}

void Bvh::add_procedural() {
    for (unsigned id = 0; const OwnedGeometry& geometry : input_.shapes[0].procedural->geometries(device_))
        attach(geometry.get(), id++);
}

void Bvh::add_instances() {
    const OwnedGeometry geometry = new_geometry(device_, RTC_GEOMETRY_TYPE_INSTANCE_ARRAY);
    const unsigned steps = content_ == Content::moving_instances ? Motion::segments + 1 : 1;
    rtcSetGeometryTimeStepCount(geometry.get(), steps);
    const std::size_t count = input_.originals.size();
    // Embree may read four numbers where three are left.
    input_.transforms.reserve(input_.transforms.size() + 1);
    for (unsigned step = 0; step < steps; ++step) {
        rtcSetSharedGeometryBuffer(geometry.get(), RTC_BUFFER_TYPE_TRANSFORM, step, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR,
                                   &input_.transforms[step], 0, steps * sizeof(Affine<float>), count);
    }
    std::ranges::copy(
        input_.originals,
        new_buffer<std::uint32_t>(device_, geometry.get(), RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT, count).begin());
    std::vector<RTCScene> scenes(prototypes_.size());
    std::ranges::transform(prototypes_, scenes.begin(), &Bvh::scene);
    rtcSetGeometryInstancedScenes(geometry.get(), scenes.data(), scenes.size());
    attach(geometry.get(), 0);
}

void Bvh::attach(RTCGeometry geometry, unsigned id) {
    rtcCommitGeometry(geometry);
    rtcAttachGeometryByID(scene(), geometry, id);
    device_.check();
}

}  // namespace lucida
