#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

namespace lucida {

/// An immutable array whose copies share their elements. Two arrays are equal if one is a copy of the other, which is
/// how a commit sees at once that a mesh has not changed.
template <class T>
class Array {
public:
    /// Spare elements at the end, because Embree and the kernels read four at a time.
    /// Reserve them in the vector to save a reallocation.
    static constexpr std::size_t padding = 3;

    Array() = default;
    explicit Array(std::vector<T> elements) : size_(elements.size()) {
        if (size_ == 0) return;
        elements.reserve(size_ + padding);
        elements.resize(size_ + padding);
        elements_ = std::make_shared<const std::vector<T>>(std::move(elements));
    }

    /// Null if the array is empty.
    const T* data() const { return elements_ ? elements_->data() : nullptr; }
    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    const T* begin() const { return data(); }
    const T* end() const { return data() + size_; }
    const T& operator[](std::size_t index) const { return (*elements_)[index]; }

    friend auto operator<=>(const Array&, const Array&) = default;

private:
    std::shared_ptr<const std::vector<T>> elements_;
    std::size_t size_ = 0;
};

}  // namespace lucida
