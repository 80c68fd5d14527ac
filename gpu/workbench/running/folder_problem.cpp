#include "gpu/workbench/running/folder_problem.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <future>
#include <list>
#include <optional>

#include <fmt/format.h>

#include "gpu/harness/checks/guarded_array.h"
#include "gpu/harness/checks/mismatches.h"
#include "gpu/harness/pass_names.h"
#include "gpu/workbench/expression.h"
#include "gpu/workbench/running/compiled_unit.h"
#include "gpu/workbench/running/fills.h"
#include "gpu/workbench/running/folder_trial.h"
#include "gpu/workbench/source_text.h"
#include "support/user_error.h"

namespace warpglass::workbench {
namespace {

/// The last factor of a count such as "rows * columns", or 0 if it is no such product.
std::int64_t columnsOf(const Argument& argument, const Settings& settings) {
    const std::size_t times = argument.count.rfind('*');
    if (times == std::string::npos) return 0;
    try {
        const double columns = evaluate(argument.count.substr(times + 1), settings);
        const auto count = static_cast<double>(argument.countAt(settings));
        return columns >= 1 && columns == std::floor(columns) && std::fmod(count, columns) == 0 ? std::llround(columns)
                                                                                                : 0;
    } catch (const UserError&) {
        return 0;  // the sign is inside brackets
    }
}

/// A slow reference is no hang, so it runs on another thread while this one gives signs of life, for ten minutes at
/// most.
void callPatiently(const std::string& file, const Trial& trial, const std::function<void()>& call) {
    constexpr int maxTicks = 6000;
    const auto report = [&] { trial.reportStage ? trial.reportStage(std::string(supportStage) + file) : void(); };
    report();
    if (isCuda(file)) {
        call();
    } else {
        std::future<void> done = std::async(std::launch::async, call);
        for (int tick = 0;
             tick < maxTicks && done.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready; ++tick)
            report();
        done.get();
    }
    if (trial.reportStage) trial.reportProgress();
}

/// An output beside the reference's.
struct Compared {
    const ElementType& type;
    const std::byte* values;
    const std::byte* expected;
    std::int64_t count;

    /// Returns the largest finite magnitude. Throws if the reference has a NaN.
    double largestExpected(const std::string& name) const {
        double largest = 0;
        std::int64_t firstNan = count;
#pragma omp parallel for reduction(max : largest) reduction(min : firstNan) if (count > manyElements)
        for (std::int64_t i = 0; i < count; ++i) {
            const double wanted = type.load(expected, i);
            if (std::isnan(wanted)) firstNan = std::min(firstNan, i);
            if (std::isfinite(wanted)) largest = std::max(largest, std::abs(wanted));
        }
        if (firstNan < count)
            throw std::runtime_error(fmt::format(
                "The reference gives NaN for {}[{}], so nothing can be checked against it", name, firstNan));
        return largest;
    }

    double errorAt(std::int64_t i, double largest) const {
        const double value = type.load(values, i);
        const double wanted = type.load(expected, i);
        // A double cannot tell all longs apart.
        if (value == wanted && (type.bytes < sizeof(std::int64_t) || !type.isInteger() ||
                                std::memcmp(values + i * type.bytes, expected + i * type.bytes, type.bytes) == 0))
            return 0;
        return std::isnan(value) ? HUGE_VAL
                                 : std::max(std::abs(value - wanted), type.isInteger() ? 1.0 : 0.0) / largest;
    }

    double largestError(double largest) const {
        double error = 0;
#pragma omp parallel for reduction(max : error) if (count > manyElements)
        for (std::int64_t i = 0; i < count; ++i) error = std::max(error, errorAt(i, largest));
        return error;
    }
};

class MixedProblem final : public Problem {
public:
    MixedProblem(const Workshop& workshop, ProblemFactory builtIn, const Point& first)
        : workshop_(workshop), makeBuiltIn_(std::move(builtIn)), latest_(&problemFor(first)) {}

    std::unique_ptr<Trial> trial(const Point& point) override { return (latest_ = &problemFor(point))->trial(point); }
    std::vector<Point> atOddSizes(const Point& point) const override { return latest_->atOddSizes(point); }
    void changeInput() override { latest_->changeInput(); }

private:
    Problem& problemFor(const Point& point) {
        const bool fromFolder = workshop_.code.experiment.descriptor.variant(point.variant).fromFolder;
        std::unique_ptr<Problem>& problem = fromFolder ? users_ : builtIn_;
        if (!problem)
            problem = fromFolder ? std::make_unique<FolderProblem>(workshop_, point)
                                 : makeBuiltIn_(point, workshop_.gpu != nullptr);
        return *problem;
    }

    Workshop workshop_;
    ProblemFactory makeBuiltIn_;
    std::unique_ptr<Problem> users_;
    std::unique_ptr<Problem> builtIn_;
    Problem* latest_;
};

/// Returns what an unwritten integer holds. A narrow one would often match by chance, and gets none.
std::vector<double> poisonsOf(const ElementType& type) {
    std::vector<double> poisons;
    if (!type.isInteger() || type.bytes < 4) return poisons;
    for (const std::byte poison : integerPoisons)
        poisons.push_back(type.load(std::vector(type.bytes, poison).data(), 0));
    return poisons;
}

}  // namespace

FolderProblem::FolderProblem(const Workshop& workshop, Point point) : workshop_(workshop), point_(std::move(point)) {
    inputs();
}

std::unique_ptr<Trial> FolderProblem::trial(const Point& point) {
    return std::make_unique<FolderTrial>(workshop_, *this, point);
}

std::vector<Point> FolderProblem::atOddSizes(const Point& point) const {
    // Each parameter gets its own value, so that swapping two shows. The last is for arrays of one dimension.
    constexpr std::array<std::array<std::int64_t, 3>, 4> oddValues{
        {{3, 5, 7}, {37, 33, 19}, {131, 67, 45}, {1031, 1033, 1039}}};
    constexpr double maxElements = 200'000;
    const Spec& spec = workshop_.code.spec;
    if (std::ranges::any_of(spec.arguments, [](const Argument& one) { return one.fill.ends_with(".npy"); })) return {};
    const std::vector<BuildUnit> units = unitsFor(workshop_.code, point, workshop_.gpu != nullptr);

    std::vector<Point> points;
    for (const auto& values : oddValues) {
        Point small = point;
        std::size_t turn = 0;
        for (const FolderParameter& parameter : spec.parameters) {
            const auto isCompiledIn = [&](const BuildUnit& unit) { return unit.settings.contains(parameter.name); };
            if (!parameter.sizesArrays || std::ranges::any_of(units, isCompiledIn)) continue;
            const auto step = static_cast<double>(parameter.multiple);
            const auto least = static_cast<std::int64_t>(std::ceil(parameter.minimum / step));
            std::int64_t steps = values[turn++ % values.size()];
            if (steps < least) steps = (least + steps - std::ssize(values)) | 1;
            if (const double most = std::floor(parameter.maximum / step); static_cast<double>(steps) > most)
                steps = std::max((std::llround(most) - 1) | 1LL, static_cast<long long>(least));
            small.settings[parameter.name] = steps * parameter.multiple;
        }
        const auto isSmall = [&](const Argument& one) {
            return !one.isArray() || evaluate(one.count, small.settings) <= maxElements;
        };
        if (&values == oddValues.data() || std::ranges::all_of(spec.arguments, isSmall))
            points.push_back(std::move(small));
    }
    return points;
}

const HostArrays& FolderProblem::inputs() {
    if (!cases_[current_].inputs.empty()) return cases_[current_].inputs;
    const UserCode& code = workshop_.code;
    const std::string maker = code.supportFile(inputsStem, false);
    const int seedNumber = 2 * workshop_.seed + current_;
    HostArrays arrays(code.spec.arguments.size());
    std::vector<std::byte*> addresses;
    for (std::size_t i = 0; i < arrays.size(); ++i) {
        const Argument& argument = code.spec.arguments[i];
        const std::size_t bytes = argument.bytesAt(point_.settings);
        if (argument.role != Role::Out || !maker.empty()) arrays[i].resize(bytes);
        if (argument.isArray() && argument.role != Role::Out)
            fillArray(code, i, argument.typeAt(point_.settings), arrays[i], seedNumber);
        addresses.push_back(arrays[i].data());
    }
    auto seed = static_cast<unsigned>(seedNumber);
    if (!maker.empty())
        CompiledUnit(code, workshop_.libraries, maker, point_.settings).call(Call::Main, addresses, {&seed});
    for (std::size_t i = 0; i < arrays.size(); ++i) {
        if (code.spec.arguments[i].role == Role::Out) arrays[i] = std::vector<std::byte>();
    }
    return cases_[current_].inputs = std::move(arrays);
}

/// The reference gets arrays of its own, with its outputs zeroed.
const HostArrays& FolderProblem::expected(const Point& point, const Trial& trial) {
    if (!cases_[current_].expected.empty()) return cases_[current_].expected;
    const std::vector<Argument>& arguments = workshop_.code.spec.arguments;
    const std::string file = workshop_.code.supportFile(referenceStem, workshop_.gpu != nullptr);
    std::list<GuardedArray> arrays;
    std::vector<std::byte*> addresses;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        GuardedArray& array = arrays.emplace_back(isCuda(file) ? workshop_.gpu->memory(false) : hostMemory(),
                                                  arguments[i].bytesAt(point.settings));
        arguments[i].role == Role::Out ? array.fill(std::byte{0}) : array.write(inputs()[i]);
        array.fillGuards(std::byte{0xA5});
        addresses.push_back(array.data());
    }
    CompiledUnit reference(workshop_.code, workshop_.libraries, file, point.settings);
    callPatiently(file, trial, [&] {
        for (const Call call : {Call::SetUp, Call::Main, Call::TearDown}) reference.call(call, addresses);
        if (isCuda(file)) workshop_.gpu->synchronize();
    });

    HostArrays results;
    for (const GuardedArray& array : arrays) {
        const Argument& argument = arguments[results.size()];
        if (const std::string overrun =
                argument.isArray() ? array.overrun(argument.name, argument.typeAt(point.settings).bytes) : "";
            !overrun.empty())
            throw std::runtime_error(fmt::format("{} is faulty. {}", file, overrun));
        array.read(results.emplace_back(argument.role == Role::In ? 0 : array.size()));
    }
    return cases_[current_].expected = std::move(results);
}

double FolderProblem::toleranceOf(const Argument& output, const Point& point) const {
    constexpr double ofTf32 = 2e-3;
    const UserCode& code = workshop_.code;
    const ElementType& type = output.typeAt(point.settings);
    if (type.isInteger()) return 0;
    if (code.spec.tolerance) return *code.spec.tolerance;
    const bool reduced =
        type.name == "float" &&
        declaresTf32(withHeaders(code.files, code.experiment.descriptor.variant(point.variant).sources.front()));
    return reduced ? ofTf32 : type.tolerance;
}

Verdict FolderProblem::compare(const HostArrays& outputs, const Point& point, const Trial& trial) {
    const HostArrays& right = expected(point, trial);
    std::optional<Verdict> worst;
    for (std::size_t number = 0; number < right.size(); ++number) {
        const Argument& output = workshop_.code.spec.arguments[number];
        if (output.role == Role::In) continue;
        const ElementType& type = output.typeAt(point.settings);
        const std::int64_t count = output.countAt(point.settings);
        const Compared arrays{type, outputs[number].data(), right[number].data(), count};
        const double largest = arrays.largestExpected(output.name);
        Verdict verdict{.error = arrays.largestError(largest), .tolerance = toleranceOf(output, point)};
        Mismatches wrong(output.name, count, columnsOf(output, point.settings));
        const std::vector<double> poisons = output.role == Role::Out ? poisonsOf(type) : std::vector<double>();
        for (std::int64_t i = 0; !verdict.passes() && i < count; ++i) {
            if (arrays.errorAt(i, largest) > verdict.tolerance)
                wrong.add(i, type.load(arrays.values, i), type.load(arrays.expected, i), poisons);
        }
        wrong.describeIn(verdict);
        if (!verdict.passes()) return verdict;
        if (!worst || verdict.error > worst->error) worst = verdict;
    }
    return worst.value_or(Verdict());
}

Verdict FolderProblem::judge(const HostArrays& outputs, const Point& point, const Trial& trial) {
    const UserCode& code = workshop_.code;
    const std::string file = code.supportFile(checkStem, false);
    if (file.empty()) return compare(outputs, point, trial);

    Verdict verdict;
    std::vector<std::byte*> addresses;
    for (std::size_t i = 0; i < outputs.size(); ++i) {
        const Argument& argument = code.spec.arguments[i];
        addresses.push_back(const_cast<std::byte*>((argument.role == Role::In ? inputs() : outputs)[i].data()));
        if (argument.role != Role::In)
            verdict.tolerance = std::max(verdict.tolerance, code.spec.tolerance.value_or(toleranceOf(argument, point)));
    }
    std::array<char, checkReasonBytes + 1> reason{};
    char* text = reason.data();
    CompiledUnit check(code, workshop_.libraries, file, point.settings);
    callPatiently(file, trial, [&] { check.call(Call::Main, addresses, {static_cast<void*>(&text), &verdict.error}); });
    if (verdict.passes()) return verdict;
    verdict.reason = text;
    if (code.supportFile(referenceStem, true).empty()) return verdict;
    const Verdict compared = compare(outputs, point, trial);
    verdict.errorMap = compared.errorMap;
    if (verdict.reason.empty()) verdict.reason = compared.reason;
    return verdict;
}

ProblemFactory withUsersVariants(const Workshop& workshop, ProblemFactory builtIn) {
    return [workshop, builtIn = std::move(builtIn)](const Point& point, bool /*gpuPresent*/) {
        return std::make_unique<MixedProblem>(workshop, builtIn, point);
    };
}

}  // namespace warpglass::workbench
