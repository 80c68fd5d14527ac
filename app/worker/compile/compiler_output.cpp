#include "app/worker/compile/compiler_output.h"

#include <algorithm>
#include <cstdlib>
#include <regex>
#include <sstream>
#include <utility>

#include <fmt/format.h>

#include "gpu/workbench/source_text.h"
#include "support/ascii.h"
#include "support/demangle.h"

namespace warpglass::worker {
namespace {

/// Returns the number that stands before these words, or 0.
int numberBefore(const std::string& line, std::string_view words) {
    const std::size_t end = line.find(words);
    if (end == std::string::npos || end == 0) return 0;
    return static_cast<int>(
        std::strtol(line.c_str() + (line.find_last_not_of("0123456789", end - 1) + 1), nullptr, 10));
}

void readResources(const std::string& line, std::vector<KernelResources>& kernels) {
    constexpr std::string_view entry = "Compiling entry function '";
    if (const std::size_t start = line.find(entry); start != std::string::npos) {
        const std::string rest = line.substr(start + entry.size());
        kernels.push_back({demangled(rest.substr(0, rest.find('\'')))});
    }
    if (kernels.empty() || kernels.back().registers > 0) return;
    KernelResources& kernel = kernels.back();
    kernel.stackBytes += numberBefore(line, " bytes stack frame");
    kernel.spillBytes += numberBefore(line, " bytes spill stores");
    kernel.sharedBytes += numberBefore(line, " bytes smem");
    kernel.registers = numberBefore(line, " registers");
}

std::optional<Diagnostic> diagnosticIn(const std::string& whole, const std::string& file) {
    constexpr std::size_t maxLength = 600;  // std::regex recurses on each character
    static const std::regex located(
        R"((.+?)(?:\((\d{1,7})\)|:(\d{1,7})(?::\d+)?): (?:catastrophic |fatal )?(error|warning)[^:]*: (.*))");
    static const std::regex ofTool(
        R"(.*?(?:(?:ptxas|nvcc|nvlink)[^:]*?(?:error|fatal) *: |(?=undefined reference to|cannot find -l)|\+\+[^ ]*: (?:fatal )?error: )(.*))");
    const std::string line = whole.substr(0, maxLength);
    std::smatch match;
    if (std::regex_match(line, match, located))
        return Diagnostic{match.str(1).substr(match.str(1).rfind('/') + 1),
                          std::stoi(match.str(match[2].matched ? 2 : 3)), match[4] == "error", match[5]};
    if (std::regex_match(line, match, ofTool)) return Diagnostic{file, 0, true, match[1]};
    return std::nullopt;
}

int lineOfFunction(const std::string& text, const std::string& name) {
    std::istringstream lines(text);
    int number = 0;
    for (std::string line; ++number, std::getline(lines, line);) {
        if (workbench::usesIdentifier(line, name) && line.find('(') != std::string::npos) return number;
    }
    return 0;
}

/// Returns the function whose declaration a diagnostic complains of, or nothing.
std::string misdeclared(const Diagnostic& diagnostic, const std::string& mainName) {
    const auto says = [&](std::string_view words) { return diagnostic.text.find(words) != std::string::npos; };
    const std::vector<std::string> names{mainName, "setUp", "tearDown"};
    if (diagnostic.file == workbench::declarationsFile) return names[std::clamp(diagnostic.line, 1, 3) - 1];
    if (!says("conflict") && !says("\"C\" linkage") && !says("undefined reference") && !says("ambiguating") &&
        !says("cannot overload") && !says("redeclared"))
        return "";
    for (const std::string& name : names) {
        for (const std::string& quoted : {' ' + name + '(', '"' + name + '"', '`' + name + '\'', '\'' + name + '\''}) {
            if (says(quoted)) return name;
        }
    }
    return "";
}

}  // namespace

void readCompilerOutput(std::string_view output, const workbench::UserCode& code, const workbench::BuildUnit& unit,
                        BuildReport& report) {
    constexpr std::size_t maxDiagnostics = 50;
    const std::string declaration = workbench::declarationOf(code.spec, unit);
    const std::size_t bracket = declaration.find('(');
    const std::string mainName =
        declaration.substr(declaration.rfind(' ', bracket) + 1, bracket - declaration.rfind(' ', bracket) - 1);
    bool declarationTold = false;
    std::istringstream lines{std::string(output)};
    for (std::string line; std::getline(lines, line);) {
        readResources(line, report.kernels);
        std::optional<Diagnostic> diagnostic = diagnosticIn(line, unit.file);
        if (!diagnostic || (!diagnostic->isError && (!code.files.contains(diagnostic->file) ||
                                                     report.diagnostics.size() >= maxDiagnostics / 2)))
            continue;
        if (const std::string name =
                diagnostic->isError && !code.spec.arguments.empty() ? misdeclared(*diagnostic, mainName) : "";
            !name.empty()) {
            // After another error, the wrapper's own lines fail too, as when a brace is missing.
            const bool followsAnother = diagnostic->file == workbench::declarationsFile && !report.firstError().empty();
            if (followsAnother || std::exchange(declarationTold, true)) continue;
            const std::string& text = code.files.at(unit.file);
            const bool isUnclosed = std::ranges::count(text, '{') > std::ranges::count(text, '}');
            diagnostic = isUnclosed
                             ? Diagnostic{unit.file, static_cast<int>(std::ranges::count(trimmed(text), '\n')) + 1,
                                          true, "A { is never closed"}
                             : Diagnostic{unit.file, lineOfFunction(text, name), true,
                                          fmt::format("The experiment's arguments need: {}",
                                                      name == mainName
                                                          ? declaration
                                                          : "extern \"C\" void " + name + declaration.substr(bracket))};
        }
        if (diagnostic->line > 0 && diagnostic->text.ends_with(": No such file or directory"))
            diagnostic->text += ". Of your files, only .h, .hpp and .cuh files beside the source can be included";
        if (report.diagnostics.size() < maxDiagnostics) report.diagnostics.push_back(std::move(*diagnostic));
    }
}

}  // namespace warpglass::worker
