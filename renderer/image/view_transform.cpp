#include "image/view_transform.hpp"

#include <OpenColorIO/OpenColorIO.h>
#include <OpenImageIO/color.h>

namespace lucida {
namespace {

namespace ocio = OCIO_NAMESPACE;

DisplayEncoder built_in(const char* config, const char* view) {
    const ocio::ConstCPUProcessorRcPtr processor =
        ocio::Config::CreateFromBuiltinConfig(config)
            ->getProcessor("Linear Rec.709 (sRGB)", "sRGB - Display", view, ocio::TRANSFORM_DIR_FORWARD)
            ->getDefaultCPUProcessor();
    return [processor](std::span<float> rgb) {
        processor->apply(ocio::PackedImageDesc(rgb.data(), std::ssize(rgb) / 3, 1, 3));
    };
}

}  // namespace

// The configs are named with their versions, so that a newer library gives the same picture. Each is read once,
// since a viewer asks for it many times a second.
DisplayEncoder make_display_encoder(ViewTransform view) {
    switch (view) {
        case ViewTransform::filmic: {
            static const DisplayEncoder aces2 =
                built_in("cg-config-v4.0.0_aces-v2.0_ocio-v2.5", "ACES 2.0 - SDR 100 nits (Rec.709)");
            return aces2;
        }
        case ViewTransform::aces1: {
            static const DisplayEncoder aces1 =
                built_in("cg-config-v2.2.0_aces-v1.3_ocio-v2.4", "ACES 1.0 - SDR Video");
            return aces1;
        }
        case ViewTransform::srgb: break;
    }
    return [](std::span<float> rgb) {
        for (float& value : rgb) value = OIIO::linear_to_sRGB(value);
    };
}

}  // namespace lucida
