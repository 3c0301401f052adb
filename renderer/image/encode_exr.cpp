// OpenEXR's C library lets the caller's own threads compress, which OpenImageIO does not.
#include "image/encode_exr.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <stdexcept>

#include <OpenEXR/openexr.h>
#include <fmt/format.h>

#include "core/parallel.hpp"

namespace lucida {
namespace {

using Bytes = std::vector<std::byte>;

void check(exr_result_t result) {
    if (result == EXR_ERR_OUT_OF_MEMORY) throw std::bad_alloc();
    if (result != EXR_ERR_SUCCESS)
        throw std::runtime_error(fmt::format("cannot encode the picture: {}", exr_get_default_error_message(result)));
}

/// Whether there was memory for it. No exception may pass through the library.
bool put(void* bytes, std::size_t offset, const void* data, std::size_t size) try {
    Bytes& all = *static_cast<Bytes*>(bytes);
    all.resize(std::max(all.size(), offset + size));
    std::copy_n(static_cast<const std::byte*>(data), size, all.data() + offset);
    return true;
} catch (const std::bad_alloc&) {
    return false;
}

struct Channel {
    const float* first;
    /// From one pixel to the next.
    int stride;
};
/// By name, which is their order in the file.
using Channels = std::map<std::string, Channel>;

Channels channels_of(const Picture& picture) {
    Channels channels;
    const auto add = [&](const std::string& prefix, std::string_view letters, const float* first) {
        for (const char letter : letters) channels[prefix + letter] = {first++, static_cast<int>(letters.size())};
    };
    add("", "RGBA", picture.rgba.data());
    for (const PassLayer& layer : picture.layers)
        add(fmt::format("{}.", layer.name), layer.channels, layer.values.data());
    return channels;
}

void write_header(exr_context_t file, const Picture& picture, const Channels& channels) {
    int part = 0;
    check(exr_set_longname_support(file, 1));
    check(exr_add_part(file, nullptr, EXR_STORAGE_SCANLINE, &part));
    check(exr_initialize_required_attr_simple(file, part, picture.width, picture.height, EXR_COMPRESSION_ZIP));
    check(exr_set_zip_compression_level(file, part, 1));
    for (const auto& [name, channel] : channels)
        check(exr_add_channel(file, part, name.c_str(), EXR_PIXEL_FLOAT, EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1));
    check(exr_attr_set_string(file, part, "Software", "Lucida"));
    check(exr_attr_set_string(file, part, "colorInteropID", "lin_rec709_scene"));
    for (const auto& [name, value] : picture.metadata)
        check(exr_attr_set_string(file, part, ("lucida:" + name).c_str(), value.c_str()));
    check(exr_write_header(file));
}

Bytes compress_rows(exr_context_t file, const Channels& channels, int top) {
    exr_chunk_info_t chunk;
    check(exr_write_scanline_chunk_info(file, 0, top, &chunk));
    exr_encode_pipeline_t pipeline = EXR_ENCODE_PIPELINE_INITIALIZER;
    const auto destroy = [file](exr_encode_pipeline_t* used) { exr_encoding_destroy(file, used); };
    const std::unique_ptr<exr_encode_pipeline_t, decltype(destroy)> owner(&pipeline, destroy);
    check(exr_encoding_initialize(file, 0, &chunk, &pipeline));
    for (exr_coding_channel_info_t* info = pipeline.channels; const auto& [name, channel] : channels) {
        info->user_pixel_stride = channel.stride * static_cast<int>(sizeof(float));
        info->user_line_stride = chunk.width * info->user_pixel_stride;
        info->encode_from_ptr =
            reinterpret_cast<const std::uint8_t*>(channel.first) + std::ptrdiff_t{top} * info->user_line_stride;
        ++info;
    }
    check(exr_encoding_choose_default_routines(file, 0, &pipeline));

    Bytes compressed;
    pipeline.encoding_user_data = &compressed;
    pipeline.yield_until_ready_fn = nullptr;
    pipeline.write_fn = [](exr_encode_pipeline_t* done) -> exr_result_t {
        const bool kept = put(done->encoding_user_data, 0, done->compressed_buffer, done->compressed_bytes);
        return kept ? EXR_ERR_SUCCESS : EXR_ERR_OUT_OF_MEMORY;
    };
    check(exr_encoding_run(file, 0, &pipeline));
    return compressed;
}

}  // namespace

std::vector<std::byte> encode_exr(const Picture& picture) {
    const Channels channels = channels_of(picture);
    Bytes contents;
    contents.reserve(channels.size() * picture.rgba.size() / 4 * sizeof(float));

    exr_context_initializer_t options = EXR_DEFAULT_CONTEXT_INITIALIZER;
    options.error_handler_fn = [](exr_const_context_t, exr_result_t, const char*) {};
    options.user_data = &contents;
    options.write_fn = [](exr_const_context_t, void* bytes, const void* data, std::uint64_t size, std::uint64_t offset,
                          exr_stream_error_func_ptr_t) {
        return put(bytes, offset, data, size) ? static_cast<std::int64_t>(size) : -1;
    };
    exr_context_t file = nullptr;
    std::unique_ptr<exr_context_t, decltype(&exr_finish)> owner(&file, exr_finish);
    check(exr_start_write(&file, "picture.exr", EXR_WRITE_FILE_DIRECTLY, &options));
    write_header(file, picture, channels);

    int rows = 0;
    check(exr_get_scanlines_per_chunk(file, 0, &rows));
    const auto top_of = [&](std::size_t chunk) { return static_cast<int>(chunk) * rows; };
    std::vector<Bytes> chunks((picture.height + rows - 1) / rows);
    run_in_parallel(chunks.size(),
                    [&](std::size_t chunk) { chunks[chunk] = compress_rows(file, channels, top_of(chunk)); });
    for (std::size_t chunk = 0; chunk < chunks.size(); ++chunk) {
        const Bytes compressed = std::move(chunks[chunk]);
        check(exr_write_scanline_chunk(file, 0, top_of(chunk), compressed.data(), compressed.size()));
    }
    check(exr_finish(owner.release()));
    return contents;
}

}  // namespace lucida
