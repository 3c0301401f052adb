// Times the sphere callbacks against Embree's own sphere points, on the same spheres and packets, on one thread.
#include <algorithm>
#include <chrono>
#include <random>

#include <fmt/format.h>

#include "geometry/single_rays.simd.hpp"
#include "geometry/sphere_callbacks.simd.hpp"

namespace {

using namespace lucida;

static_assert(lanes == 8, "the packets are those of AVX2");
constexpr int side = 256;
constexpr int rounds = 5;

using Packets = std::vector<RTCRayHit8>;
using Ball = std::array<float, 4>;

/// In a cube from -1 to 1, of which they hide about as much at any count.
std::vector<Ball> scatter_balls(int count) {
    std::mt19937 random(count);
    std::uniform_real_distribution<float> place(-1, 1);
    std::vector<Ball> balls(count);
    for (Ball& ball : balls)
        ball = {place(random), place(random), place(random), (3 + place(random)) / std::sqrt(4.0F * count)};
    return balls;
}

/// `ray_at(u, v)` gives the rays, for u and v from -1 to 1.
Packets make_packets(auto ray_at) {
    Packets packets(std::size_t{side} * side / lanes);
    for (int index = 0; index < side * side; ++index) {
        const int column = index % side, row = index / side;
        const Ray<float> ray = ray_at(2.0F * column / side - 1, 2.0F * row / side - 1);
        RTCRay8& rays = packets[index / lanes].ray;
        const std::size_t lane = index % lanes;
        std::tie(rays.org_x[lane], rays.org_y[lane], rays.org_z[lane]) =
            std::tie(ray.origin.x, ray.origin.y, ray.origin.z);
        std::tie(rays.dir_x[lane], rays.dir_y[lane], rays.dir_z[lane]) =
            std::tie(ray.direction.x, ray.direction.y, ray.direction.z);
        rays.tfar[lane] = ray.reach;
        rays.mask[lane] = packets[index / lanes].hit.geomID[lane] = no_index;
    }
    return packets;
}

Packets camera_rays() {
    return make_packets([](float u, float v) { return Ray<float>{{0, 0, 4}, infinity, {u, v, -3}}; });
}

/// They head into one octant, as those of the tracer's packets do.
Packets bounced_rays() {
    std::mt19937 random(1);
    std::uniform_real_distribution<float> any(0, 1);
    return make_packets([&](float u, float v) {
        return Ray<float>{{u, v, 2 * any(random) - 1}, infinity, {any(random), any(random), any(random)}};
    });
}

RTCScene scene_of(RTCDevice device, RTCGeometry geometry) {
    RTCScene scene = rtcNewScene(device);
    rtcSetSceneFlags(scene, RTC_SCENE_FLAG_ROBUST | RTC_SCENE_FLAG_FILTER_FUNCTION_IN_ARGUMENTS);
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(scene, geometry);
    rtcReleaseGeometry(geometry);
    rtcCommitScene(scene);
    return scene;
}

RTCScene as_points(RTCDevice device, const std::vector<Ball>& balls) {
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_SPHERE_POINT);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT4, balls.data(), 0, sizeof(Ball),
                               balls.size());
    return scene_of(device, geometry);
}

RTCScene as_user_geometry(RTCDevice device, SphereSet& set) {
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_USER);
    rtcSetGeometryUserPrimitiveCount(geometry, set.spheres.size());
    rtcSetGeometryUserData(geometry, &set);
    const auto bounds = [](const RTCBoundsFunctionArguments* arguments) {
        const auto& [lower, upper] = static_cast<SphereSet*>(arguments->geometryUserPtr)->bounds[arguments->primID];
        *arguments->bounds_o = {lower.x, lower.y, lower.z, 0, upper.x, upper.y, upper.z, 0};
    };
    rtcSetGeometryBoundsFunction(geometry, bounds, nullptr);
    return scene_of(device, geometry);
}

struct Job {
    const char* name;
    const Packets& packets;
    RTCRayQueryFlags flags;
    bool is_shadow;
};

struct Result {
    double nanoseconds = infinity;
    int hits = 0;
};

/// Traces as the renderer does.
Result trace(RTCScene scene, const Parting& parting, const Job& job) {
    alignas(32) constexpr std::array<int, lanes> valid{-1, -1, -1, -1, -1, -1, -1, -1};
    RTCIntersectArguments intersecting{job.flags, RTC_FEATURE_FLAG_ALL, nullptr, nullptr, intersect_spheres};
    RTCOccludedArguments occluding{job.flags, RTC_FEATURE_FLAG_ALL, nullptr, nullptr, occlude_by_spheres};
    int hits = 0;
    const auto start = std::chrono::steady_clock::now();
    for (RTCRayHit8 packet : job.packets) {
        const RTCRay8& ray = packet.ray;
        const bool parts = job.flags != RTC_RAY_QUERY_FLAG_COHERENT &&
                           parting.is_likely({Float::load(ray.org_x), Float::load(ray.org_y), Float::load(ray.org_z)},
                                             {Float::load(ray.dir_x), Float::load(ray.dir_y), Float::load(ray.dir_z)});
        if (parts && job.is_shadow) {
            occlude_singly(valid.data(), scene, &packet.ray, &occluding);
        } else if (parts) {
            intersect_singly(valid.data(), scene, &packet, &intersecting);
        } else if (job.is_shadow) {
            rtcOccluded8(valid.data(), scene, &packet.ray, &occluding);
        } else {
            rtcIntersect8(valid.data(), scene, &packet, &intersecting);
        }
        for (const float reach : packet.ray.tfar) hits += reach < infinity ? 1 : 0;
    }
    const std::chrono::duration<double, std::nano> time = std::chrono::steady_clock::now() - start;
    return {time.count() / (side * side), hits};
}

void compare(RTCDevice device, int count, std::span<const Job> jobs) {
    const std::vector<Ball> balls = scatter_balls(count);
    SphereSet set;
    for (const auto& [x, y, z, radius] : balls)
        set.add(Transform::translation({x, y, z}) * Transform::scaling(Vector3d::all(radius)));
    const std::array scenes{as_user_geometry(device, set), as_points(device, balls)};
    const Bounds cube{Vector3f::all(-1), Vector3f::all(1)};
    const std::array partings{Parting(cube, count), Parting(cube, 0)};
    for (const Job& job : jobs) {
        std::array<Result, 2> best;
        // Taking turns spreads the machine's own changes of speed over both.
        for (int turn = 0; turn < 2 * rounds; ++turn) {
            Result& kept = best[turn % 2];
            kept = std::ranges::min(kept, trace(scenes[turn % 2], partings[turn % 2], job), {}, &Result::nanoseconds);
        }
        const auto& [ours, theirs] = best;
        fmt::println("{:7} spheres, {:15}{:10.1f}{:10.1f}{:10.2f}{:10}{:10}", count, job.name, ours.nanoseconds,
                     theirs.nanoseconds, ours.nanoseconds / theirs.nanoseconds, ours.hits, theirs.hits);
    }
    std::ranges::for_each(scenes, rtcReleaseScene);
}

}  // namespace

int main() {
    const Packets camera = camera_rays(), scattered = bounced_rays();
    const std::array jobs{Job{"camera rays", camera, RTC_RAY_QUERY_FLAG_COHERENT, false},
                          Job{"scattered rays", scattered, RTC_RAY_QUERY_FLAG_INCOHERENT, false},
                          Job{"shadow rays", scattered, RTC_RAY_QUERY_FLAG_INCOHERENT, true}};
    RTCDevice device = rtcNewDevice(nullptr);
    fmt::println("{:32}{:>10}{:>10}{:>10}{:>20}", "Nanoseconds a ray", "Callback", "Points", "Ratio", "Hits of each");
    for (const int count : {500, 10'000, 100'000}) compare(device, count, jobs);
    rtcReleaseDevice(device);
}
