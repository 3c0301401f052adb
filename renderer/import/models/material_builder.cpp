#include "import/models/material_builder.hpp"

#include <algorithm>
#include <optional>

#include "engine/catalog.hpp"
#include "image/image_library.hpp"
#include "math/bounds.hpp"

namespace lucida {
namespace {

std::optional<Vector3d> constant_of(const Value& input) {
    if (const auto* number = std::get_if<double>(&input)) return Vector3d::all(*number);
    if (const auto* color = std::get_if<Vector3d>(&input)) return *color;
    return std::nullopt;
}

float from_srgb(float value) { return value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F); }

}  // namespace

Value MaterialBuilder::multiply(const Value& first, const Value& second) {
    if (is_constant(first, 1) || is_constant(second, 0)) return second;
    if (is_constant(second, 1) || is_constant(first, 0)) return first;
    const auto a = constant_of(first);
    const auto b = constant_of(second);
    if (!a || !b) return math("multiply", {first, second});
    const bool are_numbers = std::holds_alternative<double>(first) && std::holds_alternative<double>(second);
    return are_numbers ? Value(a->x * b->x) : Value(*a * *b);
}

NodeId MaterialBuilder::math(std::string_view operation, std::initializer_list<Value> operands) {
    constexpr std::array names{"a", "b", "c"};
    Node texture = make_node(Kind::texture, "math");
    texture.set("operation", std::string(operation));
    for (std::size_t i = 0; const Value& operand : operands) set_in_range(texture, names.at(i++), operand);
    return add(std::move(texture));
}

NodeId MaterialBuilder::vertex_color(std::string_view channel) {
    return add(make_node(Kind::texture, "vertex_color").set("channel", std::string(channel)));
}

NodeId MaterialBuilder::normal_map(Node image, double strength) {
    Node texture = make_node(Kind::texture, "normal_map");
    texture.set("uv_set", image.value("uv_set"));
    set_in_range(texture, "strength", strength);
    return add(texture.set("color", add(image.set("color_space", std::string("linear")))));
}

NodeId MaterialBuilder::normal_or_bump_map(Node image, double strength, double bump_distance) {
    if (traits_of(image).is_normal_map) return normal_map(std::move(image), strength);
    Node texture = make_node(Kind::texture, "bump");
    set_in_range(texture, "distance", strength * bump_distance);
    set_in_range(texture, "step", bump_distance / 2);
    return add(texture.set("height", add(std::move(image))));
}

NodeId MaterialBuilder::opacity_map(Node image) {
    if (traits_of(image).has_transparency) image.set("channel", std::string("alpha"));
    return add(std::move(image));
}

NodeId MaterialBuilder::plain_material(bool has_colors) {
    Node material = make_node(Kind::material, "diffuse");
    if (has_colors) material.set("color", vertex_color("color"));
    return add(std::move(material));
}

NodeId MaterialBuilder::add_with_alpha(Node material, const Value& alpha) {
    if (is_constant(alpha, 1)) return add(std::move(material));
    if (material.type().name == "principled") {
        set_in_range(material, "alpha", alpha);
        return add(std::move(material));
    }
    Node blend = make_node(Kind::material, "mix", material.where());
    set_in_range(blend, "factor", alpha);
    blend.set("second", add(std::move(material)));
    return add(blend.set("first", add(make_node(Kind::material, "transparent"))));
}

MaterialBuilder::ImageTraits MaterialBuilder::traits_of(const Node& image) {
    const std::pair key{image.is_set("image") ? image.get<std::string>("image") : "",
                        image.get<Array<std::byte>>("data")};
    if (const auto known = traits_.find(key); known != traits_.end()) return known->second;

    const Image decoded = decode_image(image);
    const std::size_t size = bytes_of(decoded.format);
    const bool has_alpha = decoded.channels % 2 == 0;
    if (decoded.format != PixelFormat::uint8 && decoded.format != PixelFormat::uint16) return {has_alpha, false};

    ImageTraits traits;
    std::size_t bluish_pixels = 0;
    for (std::size_t pixel = 0; pixel < decoded.pixel_count(); ++pixel) {
        const auto high_byte = [&](std::size_t channel) {
            return std::to_integer<int>(decoded.bytes[pixel * decoded.pixel_bytes() + (channel + 1) * size - 1]);
        };
        traits.has_transparency |= has_alpha && high_byte(decoded.channels - 1) < 255;
        // A flat normal is (128, 128, 255), and a height is grey.
        if (decoded.channels >= 3 && high_byte(2) > std::max(high_byte(0), high_byte(1)) + 32) ++bluish_pixels;
    }
    traits.is_normal_map = 3 * bluish_pixels > decoded.pixel_count();
    return traits_[key] = traits;
}

Node make_node(Kind kind, std::string_view type, const Location& where) {
    return Node(find_type(kind, type), {}, where);
}

bool is_constant(const Value& input, double number) { return constant_of(input) == Vector3d::all(number); }

bool set_in_range(Node& node, std::string_view parameter, const Value& input) {
    const Parameter& schema = node.type().parameter(parameter);
    const std::optional<Vector3d> given = constant_of(input);
    if (!given) {
        node.set(parameter, input);
        return true;
    }
    const Vector3d fitted = min(max(*given, Vector3d::all(schema.minimum)), Vector3d::all(schema.maximum));
    node.set(parameter, schema.type == ValueType::number ? Value(fitted.x) : Value(fitted));
    return fitted == *given;
}

Array<float> linear_colors(std::span<const float> srgb, float white) {
    std::vector<float> colors;
    colors.reserve(srgb.size() / 3 * 4 + Array<float>::padding);
    for (std::size_t i = 0; i < srgb.size(); ++i) {
        colors.push_back(from_srgb(std::clamp(srgb[i] / white, 0.0F, 1.0F)));
        if (i % 3 == 2) colors.push_back(1);
    }
    return Array(std::move(colors));
}

double roughness_of_exponent(double exponent) { return 1 - std::sqrt(std::clamp(exponent / 1000, 0.0, 1.0)); }

double usual_bump_distance(const Array<float>& positions) {
    Bounds bounds;
    for (std::size_t i = 0; i < positions.size(); i += 3) {
        bounds.extend(Vector3f{positions[i], positions[i + 1], positions[i + 2]});
    }
    return bounds.empty() ? 0 : length(bounds.diagonal().as<double>()) / 1000;
}

}  // namespace lucida
