#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

namespace warpglass::inversion {

/// Faulting in gigabytes 4 KB at a time takes far longer than inverting them. This is only advice to the system.
void preferHugePages(std::span<std::byte> memory);

/// Square matrices in the host's memory, one after another and each row by row.
template <class T>
class Batch {
public:
    /// The elements are left unset, since clearing gigabytes takes seconds.
    Batch(int n, std::int64_t count) : n_(n), count_(count), elements_(std::allocator<T>().allocate(size()), {size()}) {
        preferHugePages(std::as_writable_bytes(elements()));
    }

    int n() const { return n_; }
    std::int64_t count() const { return count_; }
    std::size_t size() const { return count_ * n_ * n_; }

    std::span<T> elements() { return {elements_.get(), size()}; }
    std::span<const T> elements() const { return {elements_.get(), size()}; }
    std::span<T> matrix(std::int64_t index) { return elements().subspan(index * n_ * n_, n_ * n_); }
    std::span<const T> matrix(std::int64_t index) const { return elements().subspan(index * n_ * n_, n_ * n_); }

private:
    struct Deallocator {
        std::size_t size;
        void operator()(T* elements) const { std::allocator<T>().deallocate(elements, size); }
    };

    int n_;
    std::int64_t count_;
    std::unique_ptr<T, Deallocator> elements_;
};

enum class Matrices : std::uint8_t {
    Dominant,  ///< as General, with the diagonal moved n further from zero, so that no pivoting is needed
    General,   ///< uniform on ±1
};

/// Every matrix differs, and every call gives the same ones.
template <class T>
Batch<T> makeBatch(int n, std::int64_t count, Matrices kind);

}  // namespace warpglass::inversion
