// Finds the damage that OpenImageIO's decoders do not report properly.
#pragma once

#include <istream>
#include <string_view>

namespace lucida {

/// Whether the file reaches its last chunk, with the right checksum on each chunk that the pixels need.
/// libpng prints when it meets a file that does not.
bool is_whole_png(std::istream& file);

/// Whether the file is long enough for the pixels that its header promises. libjpeg fills a buffer for the whole of a
/// progressive image as soon as it is opened.
bool is_plausible_jpeg(std::istream& file);

/// libjpeg makes up what is missing from a file and merely complains, as it does about harmless quirks.
bool is_harmless_jpeg_complaint(std::string_view complaint, std::istream& file);

}  // namespace lucida
