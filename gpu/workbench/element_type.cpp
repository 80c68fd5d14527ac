#include "gpu/workbench/element_type.h"

#include <cstring>

#include "support/short_float.h"

namespace warpglass::workbench {
namespace {

template <class T>
double loadAs(const std::byte* array, std::int64_t index) {
    T value{};
    std::memcpy(&value, array + index * sizeof(T), sizeof(T));
    return static_cast<double>(value);
}

template <class T>
void storeAs(std::byte* array, std::int64_t index, double value) {
    const auto converted = static_cast<T>(value);
    std::memcpy(array + index * sizeof(T), &converted, sizeof(T));
}

}  // namespace

const std::vector<ElementType>& elementTypes() {
    static const std::vector<ElementType> all{
        {"int", "int", "int", 4, 0x1p31 - 1, true, 0, loadAs<std::int32_t>, storeAs<std::int32_t>},
        {"long", "long", "long", 8, 9e18, true, 0, loadAs<std::int64_t>, storeAs<std::int64_t>},
        {"unsigned", "unsigned", "unsigned", 4, 0x1p32 - 1, false, 0, loadAs<std::uint32_t>, storeAs<std::uint32_t>},
        {"uint8", "unsigned char", "unsigned char", 1, 255, false, 0, loadAs<std::uint8_t>, storeAs<std::uint8_t>},
        {"float", "float", "float", 4, 0, true, 1e-4, loadAs<float>, storeAs<float>},
        {"double", "double", "double", 8, 0, true, 1e-12, loadAs<double>, storeAs<double>},
        {"half", "__half", "_Float16", 2, 0, true, 1e-2, loadAs<Half>, storeAs<Half>},
        {"bfloat16", "__nv_bfloat16", "unsigned short", 2, 0, true, 4e-2, loadAs<Bfloat16>, storeAs<Bfloat16>}};
    return all;
}

}  // namespace warpglass::workbench
