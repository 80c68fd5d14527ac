#include "gpu/workbench/user_code.h"

#include <algorithm>
#include <cmath>

#include "gpu/harness/descriptor_checks.h"
#include "gpu/harness/trial.h"
#include "gpu/workbench/expression.h"
#include "gpu/workbench/source_text.h"
#include "support/find_by_name.h"
#include "support/user_error.h"

namespace warpglass::workbench {
namespace {

double amountOf(const std::string& expression, const Settings& settings) {
    const double amount = expression.empty() ? 0 : evaluate(expression, settings);
    return amount > 0 && std::isfinite(amount) ? amount : 0;
}

Work workOfFolder(const Spec& spec, const Point& point, bool onGpu) {
    Work work{.flops = amountOf(spec.flops, point.settings)};
    bool hasShortFloats = false;
    for (const Argument& argument : spec.arguments) {
        const ElementType& type = argument.typeAt(point.settings);
        const double bytes = std::floor(amountOf(argument.count, point.settings)) * static_cast<double>(type.bytes);
        const double copies = argument.role == Role::InOut ? 2 : 1;
        work.bytes += copies * bytes;
        work.deviceBytes += onGpu ? 2 * copies * bytes : 0;  // a reference on the GPU has arrays of its own
        work.hostBytes += (copies + 3) * bytes;              // two inputs, their results, and the variant's own arrays
        if (argument.isArray() && type.name == "double") work.arithmetic = Arithmetic::Fp64;
        hasShortFloats |= argument.isArray() && type.bytes == 2;
    }
    if (!spec.bytes.empty()) work.bytes = amountOf(spec.bytes, point.settings);
    work.amount = spec.flops.empty() || !spec.bytes.empty() ? work.bytes : work.flops;
    if (hasShortFloats) work.flops = 0;  // the ceilings for their arithmetic hold only on tensor cores
    return work;
}

/// The variants that a user wrote take their memory, and their kind of arithmetic, from their own files.
void countUsersWork(UserCode& code) {
    std::map<std::string, std::pair<bool, std::optional<Arithmetic>>> kinds;
    for (const Variant& variant : code.experiment.descriptor.variants) {
        if (!variant.isUsers()) continue;
        const std::string text = withHeaders(code.files, variant.sources.front());
        const bool mayUseTensorCores =
            text.find("cublas") != std::string::npos || text.find("mma") != std::string::npos;
        kinds[variant.name] = {variant.processor == Processor::Gpu,
                               declaresTf32(text)  ? std::optional(Arithmetic::Tf32Tensor)
                               : mayUseTensorCores ? std::optional(Arithmetic::Fp64Tensor)
                                                   : std::nullopt};
    }
    code.experiment.work = [kinds, spec = code.spec, builtIn = code.experiment.work](const Point& point) {
        if (!kinds.contains(point.variant)) return builtIn ? builtIn(point) : workOfFolder(spec, point, true);
        const auto& [onGpu, tensor] = kinds.at(point.variant);
        const Work own = workOfFolder(spec, point, onGpu);
        Work work = builtIn ? builtIn(point) : own;
        work.deviceBytes = own.deviceBytes;
        work.hostBytes = own.hostBytes;
        work.arithmetic = tensor && (tensor == Arithmetic::Fp64Tensor) == (own.arithmetic == Arithmetic::Fp64)
                              ? *tensor
                              : own.arithmetic;
        return work;
    };
}

void addVariant(UserCode& code, const std::string& file) {
    Descriptor& descriptor = code.experiment.descriptor;
    std::string name = plainName(file.substr(0, file.rfind('.')));
    if (!isCuda(file) && code.files.contains(file.substr(0, file.rfind('.')) + ".cu")) name += "-cpu";
    if (const Variant* const taken = findNamed(descriptor.variants, name);
        name == "all" || (taken != nullptr && !taken->isUsers()))
        name = "my-" + name;
    if (const Variant* const taken = findNamed(descriptor.variants, name))
        throw UserError("{} and {} would both be the variant '{}'. Rename one", taken->sources.front(), file, name);

    const std::string text = withHeaders(code.files, file);
    const std::string method = firstComment(code.files.at(file));
    const auto labelled = std::ranges::find(code.spec.labels, name, [](const auto& entry) { return entry.first; });
    Variant variant{
        .name = name,
        .label = (labelled != code.spec.labels.end() ? labelled->second : name) + (declaresTf32(text) ? " (TF32)" : ""),
        .group = "Yours",
        .method = method.empty() ? file : method,
        .processor = isCuda(file) ? Processor::Gpu : Processor::Cpu,
        .clock = isCuda(file) ? code.spec.clock : Clock::Host,
        .timedRegion = isCuda(file) ? "one call of run, and all the GPU work that it starts" : "one call of run",
        .sources = fileAndHeaders(code.files, file),
        .hash = hashOf(text),
        .fromFolder = true};
    for (const FolderParameter& parameter : code.spec.parameters) {
        const bool used = parameter.shapesInput || parameter.choices.size() == 1 ||
                          (!parameter.macro.empty() && usesIdentifier(text, parameter.macro));
        if (used && findNamed(descriptor.parameters, parameter.name) != nullptr)
            variant.parameters.push_back(parameter.name);
    }
    descriptor.variants.push_back(std::move(variant));
}

/// A macro that the reference, the inputs or the check uses changes the problem, and not only a variant.
void markSupportMacros(UserCode& code) {
    for (const auto& [file, text] : code.files) {
        if (!isCompiled(file) || isVariantFile(file)) continue;
        for (FolderParameter& parameter : code.spec.parameters)
            parameter.shapesInput |=
                !parameter.macro.empty() && usesIdentifier(withHeaders(code.files, file), parameter.macro);
    }
}

void describeFolder(UserCode& code, const std::string& name) {
    const Spec& spec = code.spec;
    code.experiment.descriptor = {.name = name,
                                  .title = spec.title.empty() ? name : spec.title,
                                  .question = spec.question,
                                  .throughputUnit = spec.flops.empty() || !spec.bytes.empty() ? "B/s" : "FLOP/s",
                                  .parameters = {spec.parameters.begin(), spec.parameters.end()}};
    code.experiment.opening.view = "heatmap";
    const auto size = std::ranges::find_if(spec.parameters, &FolderParameter::sizesArrays);
    if (size != spec.parameters.end()) code.experiment.sizeParameter = size->name;
}

void finishFolder(UserCode& code) {
    Descriptor& descriptor = code.experiment.descriptor;
    if (descriptor.variants.empty())
        throw UserError("There is no variant. Add a .cu or a .cpp file with a function run");
    std::ranges::stable_sort(descriptor.variants, {}, [&](const Variant& variant) {
        return std::ranges::find(code.spec.labels, variant.name, [](const auto& entry) { return entry.first; });
    });
    if (code.spec.showsMemory) descriptor.outputs = {{scratchOutput, "Scratch MB"}};
    Preset preset{"quick", "Defaults", "Every variant, at the values that the folder gives"};
    preset.options.budgetSeconds = 1;
    for (const Variant& variant : descriptor.variants) preset.variants.push_back(variant.name);
    descriptor.presets = {preset};
    for (Preset further : code.spec.presets) {
        // A variant whose file has been deleted is left out.
        std::erase_if(further.variants, [&](const std::string& name) { return !contains(preset.variants, name); });
        if (further.variants.empty()) further.variants = preset.variants;
        further.options = preset.options;
        (further.name == preset.name ? descriptor.presets.front() : descriptor.presets.emplace_back()) =
            std::move(further);
    }
    descriptor.baseline = code.spec.baseline.empty() ? preset.variants.front() : plainName(code.spec.baseline);
    if (!contains(preset.variants, descriptor.baseline)) {
        throw UserError("{}:{}: The baseline '{}' is no variant. There are: {}", specFile, code.spec.baselineLine,
                        code.spec.baseline, namesOf(descriptor.variants));
    }
    if (code.spec.arguments.empty()) return;
    if (code.supportFile(referenceStem, true).empty() && code.supportFile(checkStem, true).empty())
        throw UserError("There is no reference.cpp or reference.cu, to give the right answer");
    for (const Argument& argument : code.spec.arguments) {
        if (argument.fill.ends_with(".npy") && !code.files.contains(argument.fill))
            throw UserError("{} is filled from {}, which is not beside {}", argument.name, argument.fill, specFile);
    }
}

}  // namespace

std::string UserCode::supportFile(std::string_view stem, bool gpuPresent) const {
    std::string cuda = std::string(stem) + ".cu";
    const std::string cpp = std::string(stem) + ".cpp";
    if (stem == referenceStem && files.contains(cuda) && (gpuPresent || !files.contains(cpp))) return cuda;
    return files.contains(cpp) ? cpp : "";
}

UserCode userCodeOf(const Catalogue& builtIn, const std::string& name, const Sources& sources) {
    for (const auto& [file, text] : sources) {
        if (file.empty() || file.starts_with('.') || file.find_first_of("/\"\\\n\r") != std::string::npos)
            throw UserError("'{}' is no name for a source file", file);
    }
    UserCode code{.files = sources};
    const bool isFolder = sources.contains(specFile) || name.empty();
    if (!isFolder) {
        code.experiment = builtIn.named(name);
        if (sources.empty() && !code.experiment.shipsAsFolder()) return code;
        for (const Variant& variant : code.experiment.descriptor.variants) {
            for (const std::string& path : variant.fromFolder ? variant.sources : std::vector<std::string>())
                code.files[path] = code.experiment.descriptor.files.at(path);
        }
        for (const auto& [file, text] : code.experiment.folder) {
            if (file == specFile || (isCompiled(file) && !isVariantFile(file))) code.files[file] = text;
            if (!isCompiled(file)) code.files.emplace(file, text);
        }
    }
    if (code.files.contains(specFile)) code.spec = parseSpec(code.files.at(specFile));
    markSupportMacros(code);
    if (isFolder) describeFolder(code, name.empty() ? "file" : name);
    std::vector<std::string> variantFiles;
    for (const auto& [file, text] : sources) {
        code.experiment.descriptor.files[file] = text;
        if (isVariantFile(file)) variantFiles.push_back(file);
    }
    // Without its extension, tiled.cu comes before its copy tiled-2.cu, and so keeps its colour.
    std::ranges::stable_sort(variantFiles, {}, [](const std::string& file) { return file.substr(0, file.rfind('.')); });
    for (const std::string& file : variantFiles) addVariant(code, file);
    if (isFolder) finishFolder(code);
    countUsersWork(code);
    checkDescriptor(code.experiment.descriptor);
    return code;
}

Experiment shippedExperiment(const std::string& name, const std::string& path, const Sources& folder) {
    Experiment experiment = userCodeOf({}, name, folder).experiment;
    Descriptor& descriptor = experiment.descriptor;
    descriptor.files.clear();
    for (Variant& variant : descriptor.variants) {
        variant.hash.clear();
        variant.group = variant.name == "library" ? "Library" : "By hand";
        for (std::string& source : variant.sources) {
            descriptor.files[path + source] = folder.at(source);
            source.insert(0, path);
        }
    }
    experiment.opening.view.clear();
    experiment.folder = folder;
    return experiment;
}

const Variant* variantOfFile(const Descriptor& descriptor, const std::string& file) {
    const auto found = std::ranges::find_if(descriptor.variants, [&](const Variant& variant) {
        return variant.isUsers() && variant.sources.front() == file;
    });
    return found == descriptor.variants.end() ? nullptr : &*found;
}

bool sameProblem(const Descriptor& first, const Descriptor& second) {
    const auto problemOf = [](const Descriptor& descriptor) {
        std::string text;
        for (const auto& [file, content] : descriptor.files.contains(specFile) ? descriptor.files : Sources()) {
            if (file == specFile || file.ends_with(".npy")) text += content;
            if (isCompiled(file) && !isVariantFile(file)) text += withHeaders(descriptor.files, file);
        }
        return text;
    };
    return first.name == second.name && problemOf(first) == problemOf(second);
}

Sources withoutVariants(const Descriptor& descriptor, const std::function<bool(const Variant&)>& isUnwanted) {
    if (descriptor.files.contains(specFile)) return usersFiles(descriptor);
    Sources kept;
    for (const Variant& variant : descriptor.variants) {
        if (!variant.isUsers() || isUnwanted(variant)) continue;
        for (const std::string& file : variant.sources) kept[file] = descriptor.files.at(file);
    }
    return kept;
}

}  // namespace warpglass::workbench
