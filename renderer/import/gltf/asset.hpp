#pragma once

#include "import/gltf/field.hpp"
#include "import/models/model_source.hpp"

namespace lucida::gltf {

/// The JSON of a glTF or GLB file, and the bytes that it points to. Everything throws InputError.
class Asset {
public:
    /// Refuses a file that needs a version or an extension that we lack.
    explicit Asset(ModelSource& source);
    Asset(const Asset&) = delete;
    Asset& operator=(const Asset&) = delete;
    ~Asset() = default;

    /// A top-level key, such as "nodes".
    Field operator[](std::string_view key) const { return root_[key]; }
    const Location& where() const { return source_.where(); }
    bool wants_materials() const { return source_.wants_materials(); }
    void warn(const std::string& message) { source_.warn(where(), message); }

    /// The bytes of the buffer view with this index. A buffer is read when it is first needed.
    std::string_view view(const Field& index);

    /// The bytes in a data URI, or nothing if the URI names a file.
    static std::optional<std::string> data_in(const Field& uri);
    /// The file that a URI names. `what` it is goes into the error.
    std::filesystem::path file_of(const Field& uri, std::string_view what);

private:
    struct Chunks {
        std::string_view json;
        std::string_view binary;
    };
    Chunks split_chunks() const;
    void check_needs();
    std::string_view buffer(const Field& index);

    ModelSource& source_;
    std::string contents_;
    Chunks chunks_;
    Field root_;
    std::map<std::size_t, std::string> buffers_;
};

}  // namespace lucida::gltf
