#pragma once

#include <optional>

#include "core/monitor.hpp"
#include "film/development.hpp"
#include "film/film.hpp"
#include "image/picture.hpp"

namespace lucida {

/// Makes pictures of a film, and keeps the last denoised one while no sample is added. Any thread may use it.
class Darkroom {
public:
    /// Both must outlive it.
    Darkroom(const Scene& scene, const Film& film) : scene_(scene), film_(film) {}

    void set(const Development& development);
    /// Tells it that the film has all its samples, and denoises it if that is asked for.
    void finish(Monitor& monitor);
    /// Makes the calls below that are denoising now throw Cancelled.
    void interrupt();

    /// These denoise on as many threads as the caller's TBB arena has.
    Picture picture() const;
    /// "color", "display" or one of the film's passes. Throws InputError for any other name.
    PassLayer pass(std::string_view name) const;

private:
    using Pixels = std::shared_ptr<const std::vector<float>>;

    /// Equal stages of a film have equal pixels.
    struct Stage {
        double samples = 0;
        bool is_last = false;

        bool operator==(const Stage& /*other*/) const = default;
    };

    struct Request {
        Development development;
        /// Null until finish() has denoised.
        Pixels denoised_at_end;
        std::shared_ptr<Monitor> monitor = std::make_shared<Monitor>();
    };

    Request request() const;
    /// Null if the picture is to keep its noise.
    Pixels denoised_for(const Request& request) const;
    Pixels denoised_now(Monitor& monitor) const;

    const Scene& scene_;
    const Film& film_;
    std::atomic<bool> is_finished_ = false;

    mutable std::mutex request_mutex_;
    Request request_;

    mutable std::mutex denoiser_mutex_;
    mutable std::optional<Stage> denoised_stage_;
    mutable Pixels denoised_;
};

}  // namespace lucida
