#include "import/3mf/package.hpp"

#include <OpenImageIO/strutil.h>
#include <fmt/format.h>

// minizip's headers need those before them.
// clang-format off
#include <minizip/mz.h>
#include <minizip/mz_strm.h>
#include <minizip/mz_zip.h>
#include <minizip/mz_zip_rw.h>
// clang-format on

#include "core/schema.hpp"
#include "import/models/text_cursor.hpp"

namespace lucida::threemf {

Package::Package(const ModelSource& source)
    : where_(source.where()),
      contents_(source.contents()),
      zip_(mz_zip_reader_create(), [](void* zip) { mz_zip_reader_delete(&zip); }) {
    if (!zip_) throw std::bad_alloc();
    if (!std::in_range<std::int32_t>(contents_.size())) throw InputError(where_, "the file is larger than 2 GiB");
    if (mz_zip_reader_open_buffer(zip_.get(), reinterpret_cast<const std::uint8_t*>(contents_.data()),
                                  static_cast<std::int32_t>(contents_.size()), 0) != MZ_OK) {
        throw InputError(where_, "the file is cut short, or is not the ZIP archive that a 3MF file is");
    }
}

std::string Package::read(std::string_view part) {
    const std::string name(part.substr(part.starts_with('/') ? 1 : 0));
    if (mz_zip_reader_locate_entry(zip_.get(), name.c_str(), 1) != MZ_OK) {
        throw InputError(where_, fmt::format("the part {} is missing", in_quotes(part)));
    }
    const std::int32_t size = mz_zip_reader_entry_save_buffer_length(zip_.get());
    if (size < 0) throw InputError(place_of(part), "it is larger than 2 GiB");
    std::string bytes(size, '\0');
    if (size > 0 && mz_zip_reader_entry_save_buffer(zip_.get(), bytes.data(), size) != MZ_OK) {
        throw InputError(place_of(part), "it is damaged or encrypted");
    }
    return bytes;
}

pugi::xml_document Package::read_xml(std::string_view part) {
    const std::string text = read(part);
    pugi::xml_document document;
    if (const pugi::xml_parse_result result = document.load_buffer(text.data(), text.size()); !result) {
        throw InputError(place_of(part),
                         fmt::format("this is not valid XML, at byte {}: {}", result.offset, result.description()));
    }
    return document;
}

Location Package::place_of(std::string_view part) const {
    return Location::of_file(fmt::format("{}: {}", *where_.file, in_quotes(part)));
}

std::string_view local_name(std::string_view name) { return name.substr(name.find(':') + 1); }

std::string_view Element::text(std::string_view attribute) const {
    for (const pugi::xml_attribute& candidate : node.attributes()) {
        if (local_name(candidate.name()) == attribute) return OIIO::Strutil::strip(candidate.value());
    }
    return {};
}

double Element::number(std::string_view attribute) const {
    const std::optional<double> value = parse_number<double>(text(attribute));
    if (value && abs(*value) <= largest_number) return *value;
    fail(attribute, fmt::format("must be a number within ±{:g}", largest_number));
}

std::uint32_t Element::index(std::string_view attribute) const {
    if (const auto value = parse_number<std::uint32_t>(text(attribute))) return *value;
    fail(attribute, "must be a whole number");
}

std::uint32_t Element::index(std::string_view attribute, std::uint32_t fallback) const {
    return text(attribute).empty() ? fallback : index(attribute);
}

Element Element::child(std::string_view child_name) const {
    return {node.find_child([&](pugi::xml_node other) { return local_name(other.name()) == child_name; }), where};
}

std::vector<Element> Element::children(std::string_view child_name) const {
    std::vector<Element> found;
    for (const pugi::xml_node& other : node.children()) {
        if (child_name.empty() || local_name(other.name()) == child_name) found.push_back({other, where});
    }
    return found;
}

void Element::fail(std::string_view attribute, std::string_view fault) const {
    throw InputError(*where, fmt::format("<{} {}={}> {}", name(), attribute, in_quotes(text(attribute)), fault));
}

}  // namespace lucida::threemf
