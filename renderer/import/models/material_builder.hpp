#pragma once

#include <map>
#include <span>

#include "core/document.hpp"

namespace lucida {

/// Makes the materials and textures of a model. An input is a Value that holds a number, a colour or a texture.
class MaterialBuilder {
public:
    explicit MaterialBuilder(Document& model) : model_(model) {}

    NodeId add(Node node) { return model_.put(std::move(node)); }

    /// A factor of one costs nothing, and two constants give a constant.
    Value multiply(const Value& first, const Value& second);
    /// A `math` texture, with its operands in order.
    NodeId math(std::string_view operation, std::initializer_list<Value> operands);
    NodeId vertex_color(std::string_view channel);

    /// These take an `image` texture that is not added yet. Those that look at its pixels throw InputError.
    NodeId normal_map(Node image, double strength);
    /// Files give normal maps and height maps the same name, so the pixels decide.
    NodeId normal_or_bump_map(Node image, double strength, double bump_distance);
    /// The image's alpha if it has any below one, or else its brightness.
    NodeId opacity_map(Node image);

    /// The default grey, or else the colours of the vertices.
    NodeId plain_material(bool has_colors);
    /// Adds a material of any type, which covers the share `alpha` of the surface.
    NodeId add_with_alpha(Node material, const Value& alpha);

private:
    struct ImageTraits {
        bool has_transparency = false;
        bool is_normal_map = false;
    };
    ImageTraits traits_of(const Node& image);

    Document& model_;
    std::map<std::pair<std::string, Array<std::byte>>, ImageTraits> traits_;
};

Node make_node(Kind kind, std::string_view type, const Location& where = {});

/// Whether the input is a constant that has this value in every channel.
bool is_constant(const Value& input, double number);

/// Sets an input, and brings a constant into the parameter's range. Says whether it was in range already.
bool set_in_range(Node& node, std::string_view parameter, const Value& input);

/// Linear, opaque RGBA from sRGB triples that count from 0 to `white`.
Array<float> linear_colors(std::span<const float> srgb, float white);

/// Inverts what Blender writes for the exponent of a highlight, 1000 (1 - roughness)².
double roughness_of_exponent(double exponent);

/// Height maps come without a unit. This is a thousandth of the mesh's size.
double usual_bump_distance(const Array<float>& positions);

}  // namespace lucida
