// No acceleration: each ray is tested against every primitive.
#include "accelerators/structure.hpp"

namespace lucida::textbook {
namespace {

class List final : public Structure {
public:
    explicit List(const Contents& contents) : count_(contents.boxes.size()) {}

    void traverse(Traversal& ray) const override {
        for (std::uint32_t primitive = 0; primitive < count_ && ray.reach() >= 0; ++primitive) ray.test(primitive);
    }
    std::size_t bytes() const override { return 0; }

private:
    std::size_t count_;
};

}  // namespace

std::unique_ptr<Structure> make_list(const Contents& contents) { return std::make_unique<List>(contents); }

}  // namespace lucida::textbook
