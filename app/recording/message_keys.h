#pragma once

#include <tuple>

#include "app/recording/messages.h"

namespace warpglass {

// The JSON key of each member that is saved or sent. The keys are the file format, so they never change; the C++ names
// may. A reader skips unknown keys, and leaves the default where a key is missing. docs/recordings.md lists them.

template <class Struct, class Member>
struct JsonKey {
    const char* name;
    Member Struct::* member;
};

template <class Struct, class Member>
JsonKey(const char*, Member Struct::*) -> JsonKey<Struct, Member>;

template <class Struct>
inline constexpr auto jsonKeys = nullptr;

template <class Struct>
concept HasJsonKeys = !std::is_null_pointer_v<decltype(jsonKeys<Struct>)>;

template <>
inline constexpr auto jsonKeys<Point> =
    std::tuple{JsonKey{"variant", &Point::variant}, JsonKey{"settings", &Point::settings}};

template <>
inline constexpr auto jsonKeys<Options> = std::tuple{JsonKey{"samples", &Options::samples},
                                                     JsonKey{"budgetSeconds", &Options::budgetSeconds},
                                                     JsonKey{"passes", &Options::passes},
                                                     JsonKey{"cache", &Options::cache},
                                                     JsonKey{"coldStart", &Options::coldStart},
                                                     JsonKey{"trace", &Options::trace},
                                                     JsonKey{"device", &Options::device},
                                                     JsonKey{"timeoutSeconds", &Options::timeoutSeconds},
                                                     JsonKey{"counters", &Options::counters},
                                                     JsonKey{"sanitize", &Options::sanitize},
                                                     JsonKey{"lines", &Options::lines},
                                                     JsonKey{"isolated", &Options::isolated},
                                                     JsonKey{"seed", &Options::seed}};

template <>
inline constexpr auto jsonKeys<Request> =
    std::tuple{JsonKey{"experiment", &Request::experiment},    JsonKey{"preset", &Request::preset},
               JsonKey{"variants", &Request::variants},        JsonKey{"values", &Request::values},
               JsonKey{"options", &Request::options},          JsonKey{"omitted", &Request::omitted},
               JsonKey{"sources", &Request::sources},          JsonKey{"compileOnly", &Request::compileOnly},
               JsonKey{"withAssembly", &Request::withAssembly}};

template <>
inline constexpr auto jsonKeys<Parameter> = std::tuple{JsonKey{"name", &Parameter::name},
                                                       JsonKey{"label", &Parameter::label},
                                                       JsonKey{"help", &Parameter::help},
                                                       JsonKey{"type", &Parameter::type},
                                                       JsonKey{"defaults", &Parameter::defaults},
                                                       JsonKey{"minimum", &Parameter::minimum},
                                                       JsonKey{"maximum", &Parameter::maximum},
                                                       JsonKey{"choices", &Parameter::choices},
                                                       JsonKey{"shapesInput", &Parameter::shapesInput}};

template <>
inline constexpr auto jsonKeys<Variant> = std::tuple{JsonKey{"name", &Variant::name},
                                                     JsonKey{"label", &Variant::label},
                                                     JsonKey{"group", &Variant::group},
                                                     JsonKey{"method", &Variant::method},
                                                     JsonKey{"processor", &Variant::processor},
                                                     JsonKey{"clock", &Variant::clock},
                                                     JsonKey{"timedRegion", &Variant::timedRegion},
                                                     JsonKey{"parameters", &Variant::parameters},
                                                     JsonKey{"sources", &Variant::sources},
                                                     JsonKey{"demonstration", &Variant::demonstration},
                                                     JsonKey{"yardstick", &Variant::upperBound},
                                                     JsonKey{"hash", &Variant::hash}};

template <>
inline constexpr auto jsonKeys<Preset> = std::tuple{
    JsonKey{"name", &Preset::name},         JsonKey{"label", &Preset::label},   JsonKey{"help", &Preset::help},
    JsonKey{"variants", &Preset::variants}, JsonKey{"values", &Preset::values}, JsonKey{"options", &Preset::options}};

template <>
inline constexpr auto jsonKeys<Output> =
    std::tuple{JsonKey{"name", &Output::name}, JsonKey{"label", &Output::label}, JsonKey{"isTime", &Output::isTime}};

template <>
inline constexpr auto jsonKeys<PublishedFigure> =
    std::tuple{JsonKey{"column", &PublishedFigure::column}, JsonKey{"result", &PublishedFigure::result},
               JsonKey{"scale", &PublishedFigure::scale}, JsonKey{"variants", &PublishedFigure::variants}};

template <>
inline constexpr auto jsonKeys<Publication> =
    std::tuple{JsonKey{"preset", &Publication::preset},     JsonKey{"source", &Publication::source},
               JsonKey{"hardware", &Publication::hardware}, JsonKey{"file", &Publication::file},
               JsonKey{"variant", &Publication::variant},   JsonKey{"figures", &Publication::figures}};

template <>
inline constexpr auto jsonKeys<Diagram::Step> =
    std::tuple{JsonKey{"name", &Diagram::Step::name}, JsonKey{"label", &Diagram::Step::label},
               JsonKey{"after", &Diagram::Step::after}};

template <>
inline constexpr auto jsonKeys<Diagram> =
    std::tuple{JsonKey{"title", &Diagram::title}, JsonKey{"steps", &Diagram::steps}};

template <>
inline constexpr auto jsonKeys<Descriptor> = std::tuple{JsonKey{"name", &Descriptor::name},
                                                        JsonKey{"title", &Descriptor::title},
                                                        JsonKey{"question", &Descriptor::question},
                                                        JsonKey{"asks", &Descriptor::questionKind},
                                                        JsonKey{"baseline", &Descriptor::baseline},
                                                        JsonKey{"throughputUnit", &Descriptor::throughputUnit},
                                                        JsonKey{"parameters", &Descriptor::parameters},
                                                        JsonKey{"variants", &Descriptor::variants},
                                                        JsonKey{"presets", &Descriptor::presets},
                                                        JsonKey{"outputs", &Descriptor::outputs},
                                                        JsonKey{"publications", &Descriptor::publications},
                                                        JsonKey{"diagram", &Descriptor::diagram},
                                                        JsonKey{"files", &Descriptor::files}};

template <>
inline constexpr auto jsonKeys<Work> =
    std::tuple{JsonKey{"flops", &Work::flops},         JsonKey{"bytes", &Work::bytes},
               JsonKey{"amount", &Work::amount},       JsonKey{"deviceBytes", &Work::deviceBytes},
               JsonKey{"hostBytes", &Work::hostBytes}, JsonKey{"arithmetic", &Work::arithmetic}};

template <>
inline constexpr auto jsonKeys<Figure::Series> =
    std::tuple{JsonKey{"name", &Figure::Series::name}, JsonKey{"isLine", &Figure::Series::isLine},
               JsonKey{"x", &Figure::Series::x}, JsonKey{"y", &Figure::Series::y}};

template <>
inline constexpr auto jsonKeys<Figure> =
    std::tuple{JsonKey{"name", &Figure::name}, JsonKey{"title", &Figure::title}, JsonKey{"xLabel", &Figure::xLabel},
               JsonKey{"yLabel", &Figure::yLabel}, JsonKey{"series", &Figure::series}};

template <>
inline constexpr auto jsonKeys<Listing> = std::tuple{
    JsonKey{"title", &Listing::title}, JsonKey{"columns", &Listing::columns}, JsonKey{"rows", &Listing::rows}};

template <>
inline constexpr auto jsonKeys<ErrorMap> = std::tuple{JsonKey{"array", &ErrorMap::array},
                                                      JsonKey{"count", &ErrorMap::count},
                                                      JsonKey{"columns", &ErrorMap::columns},
                                                      JsonKey{"wrapped", &ErrorMap::wrapped},
                                                      JsonKey{"rowsPerCell", &ErrorMap::rowsPerCell},
                                                      JsonKey{"columnsPerCell", &ErrorMap::columnsPerCell},
                                                      JsonKey{"wrong", &ErrorMap::wrong}};

template <>
inline constexpr auto jsonKeys<Verdict> =
    std::tuple{JsonKey{"error", &Verdict::error},      JsonKey{"tolerance", &Verdict::tolerance},
               JsonKey{"reason", &Verdict::reason},    JsonKey{"outputs", &Verdict::outputs},
               JsonKey{"figure", &Verdict::figure},    JsonKey{"listing", &Verdict::listing},
               JsonKey{"errorMap", &Verdict::errorMap}};

template <>
inline constexpr auto jsonKeys<PhaseTime> =
    std::tuple{JsonKey{"name", &PhaseTime::name}, JsonKey{"ns", &PhaseTime::ns}};

template <>
inline constexpr auto jsonKeys<Round> =
    std::tuple{JsonKey{"samples", &Round::samples},           JsonKey{"seconds", &Round::seconds},
               JsonKey{"inputSeconds", &Round::inputSeconds}, JsonKey{"setupSeconds", &Round::setupSeconds},
               JsonKey{"waitShare", &Round::waitShare},       JsonKey{"cpuSpeed", &Round::cpuSpeed}};

template <>
inline constexpr auto jsonKeys<Measurement> = std::tuple{
    JsonKey{"verdict", &Measurement::verdict},       JsonKey{"onGpu", &Measurement::onGpu},
    JsonKey{"samplesNs", &Measurement::samplesNs},   JsonKey{"phases", &Measurement::phases},
    JsonKey{"uploadNs", &Measurement::uploadNs},     JsonKey{"downloadNs", &Measurement::downloadNs},
    JsonKey{"endToEndNs", &Measurement::endToEndNs}, JsonKey{"coldNs", &Measurement::coldNs},
    JsonKey{"rounds", &Measurement::rounds},         JsonKey{"endToEndSamplesNs", &Measurement::endToEndSamplesNs}};

template <>
inline constexpr auto jsonKeys<Multiprocessor> =
    std::tuple{JsonKey{"threads", &Multiprocessor::threads}, JsonKey{"blocks", &Multiprocessor::blocks},
               JsonKey{"registers", &Multiprocessor::registers}, JsonKey{"sharedBytes", &Multiprocessor::sharedBytes},
               JsonKey{"reservedSharedBytesPerBlock", &Multiprocessor::reservedSharedBytesPerBlock}};

template <>
inline constexpr auto jsonKeys<GpuModel> = std::tuple{JsonKey{"name", &GpuModel::name},
                                                      JsonKey{"memoryBytes", &GpuModel::memoryBytes},
                                                      JsonKey{"computeCapability", &GpuModel::computeCapability},
                                                      JsonKey{"multiprocessors", &GpuModel::multiprocessors},
                                                      JsonKey{"cacheBytes", &GpuModel::cacheBytes},
                                                      JsonKey{"multiprocessor", &GpuModel::multiprocessor},
                                                      JsonKey{"ranKernel", &GpuModel::ranKernel},
                                                      JsonKey{"launchProblem", &GpuModel::launchProblem}};

template <>
inline constexpr auto jsonKeys<Machine> = std::tuple{JsonKey{"cpu", &Machine::cpu},
                                                     JsonKey{"cores", &Machine::cores},
                                                     JsonKey{"availableMemoryBytes", &Machine::availableMemoryBytes},
                                                     JsonKey{"gpus", &Machine::gpus},
                                                     JsonKey{"versions", &Machine::versions},
                                                     JsonKey{"gpuProblem", &Machine::gpuProblem},
                                                     JsonKey{"cuptiProblem", &Machine::cuptiProblem},
                                                     JsonKey{"permissionProblem", &Machine::permissionProblem}};

template <>
inline constexpr auto jsonKeys<HardwarePeaks::Peak> =
    std::tuple{JsonKey{"arithmetic", &HardwarePeaks::Peak::arithmetic},
               JsonKey{"flopsPerSecond", &HardwarePeaks::Peak::flopsPerSecond}};

template <>
inline constexpr auto jsonKeys<HardwarePeaks> =
    std::tuple{JsonKey{"bytesPerSecond", &HardwarePeaks::bytesPerSecond}, JsonKey{"peaks", &HardwarePeaks::peaks},
               JsonKey{"problem", &HardwarePeaks::problem}};

template <>
inline constexpr auto jsonKeys<RunHeader> =
    std::tuple{JsonKey{"startedAt", &RunHeader::startedAt},   JsonKey{"command", &RunHeader::command},
               JsonKey{"descriptor", &RunHeader::descriptor}, JsonKey{"request", &RunHeader::request},
               JsonKey{"machine", &RunHeader::machine},       JsonKey{"pointCount", &RunHeader::pointCount},
               JsonKey{"ceilings", &RunHeader::ceilings}};

template <>
inline constexpr auto jsonKeys<PointResult> = std::tuple{JsonKey{"point", &PointResult::point},
                                                         JsonKey{"status", &PointResult::status},
                                                         JsonKey{"reason", &PointResult::reason},
                                                         JsonKey{"device", &PointResult::device},
                                                         JsonKey{"measuredAt", &PointResult::measuredAt},
                                                         JsonKey{"work", &PointResult::work},
                                                         JsonKey{"measurement", &PointResult::measurement},
                                                         JsonKey{"output", &PointResult::output}};

template <>
inline constexpr auto jsonKeys<PointRound> =
    std::tuple{JsonKey{"point", &PointRound::point}, JsonKey{"round", &PointRound::round},
               JsonKey{"samplesNs", &PointRound::samplesNs}, JsonKey{"failure", &PointRound::failure}};

template <>
inline constexpr auto jsonKeys<TraceNote> = std::tuple{JsonKey{"text", &TraceNote::text}};

template <>
inline constexpr auto jsonKeys<CountedLaunch> =
    std::tuple{JsonKey{"kernel", &CountedLaunch::kernel}, JsonKey{"values", &CountedLaunch::values}};

template <>
inline constexpr auto jsonKeys<PointCounters> =
    std::tuple{JsonKey{"point", &PointCounters::point}, JsonKey{"launches", &PointCounters::launches},
               JsonKey{"partial", &PointCounters::partial}, JsonKey{"problem", &PointCounters::problem},
               JsonKey{"refused", &PointCounters::refused}};

template <>
inline constexpr auto jsonKeys<lines::Traffic> =
    std::tuple{JsonKey{"requests", &lines::Traffic::requests}, JsonKey{"used", &lines::Traffic::used},
               JsonKey{"ideal", &lines::Traffic::ideal}};

template <>
inline constexpr auto jsonKeys<lines::Execution> = std::tuple{
    JsonKey{"warpInstructions", &lines::Execution::warpInstructions},
    JsonKey{"threadInstructions", &lines::Execution::threadInstructions}, JsonKey{"global", &lines::Execution::global},
    JsonKey{"shared", &lines::Execution::shared}, JsonKey{"localSectors", &lines::Execution::localSectors}};

template <>
inline constexpr auto jsonKeys<lines::LineProfile> =
    std::tuple{JsonKey{"file", &lines::LineProfile::file},
               JsonKey{"line", &lines::LineProfile::line},
               JsonKey{"stalls", &lines::LineProfile::stalls},
               JsonKey{"ownSamples", &lines::LineProfile::ownSamples},
               JsonKey{"execution", &lines::LineProfile::execution},
               JsonKey{"worstGlobal", &lines::LineProfile::worstGlobal},
               JsonKey{"worstShared", &lines::LineProfile::worstShared}};

template <>
inline constexpr auto jsonKeys<lines::KernelLines> = std::tuple{
    JsonKey{"kernel", &lines::KernelLines::kernel}, JsonKey{"usesSharedMemory", &lines::KernelLines::usesSharedMemory},
    JsonKey{"samples", &lines::KernelLines::samples},
    JsonKey{"warpInstructions", &lines::KernelLines::warpInstructions}, JsonKey{"lines", &lines::KernelLines::lines}};

template <>
inline constexpr auto jsonKeys<PointLines> =
    std::tuple{JsonKey{"point", &PointLines::point}, JsonKey{"kernels", &PointLines::kernels},
               JsonKey{"problem", &PointLines::problem}, JsonKey{"refused", &PointLines::refused}};

template <>
inline constexpr auto jsonKeys<lines::AssemblyLine> =
    std::tuple{JsonKey{"text", &lines::AssemblyLine::text}, JsonKey{"sourceLines", &lines::AssemblyLine::sourceLines}};

template <>
inline constexpr auto jsonKeys<Diagnostic> =
    std::tuple{JsonKey{"file", &Diagnostic::file}, JsonKey{"line", &Diagnostic::line},
               JsonKey{"isError", &Diagnostic::isError}, JsonKey{"text", &Diagnostic::text}};

template <>
inline constexpr auto jsonKeys<KernelResources> = std::tuple{
    JsonKey{"name", &KernelResources::name}, JsonKey{"registers", &KernelResources::registers},
    JsonKey{"sharedBytes", &KernelResources::sharedBytes}, JsonKey{"spillBytes", &KernelResources::spillBytes},
    JsonKey{"stackBytes", &KernelResources::stackBytes}};

template <>
inline constexpr auto jsonKeys<BuildReport> = std::tuple{JsonKey{"file", &BuildReport::file},
                                                         JsonKey{"settings", &BuildReport::settings},
                                                         JsonKey{"architecture", &BuildReport::architecture},
                                                         JsonKey{"cached", &BuildReport::cached},
                                                         JsonKey{"seconds", &BuildReport::seconds},
                                                         JsonKey{"diagnostics", &BuildReport::diagnostics},
                                                         JsonKey{"kernels", &BuildReport::kernels},
                                                         JsonKey{"ptx", &BuildReport::ptx},
                                                         JsonKey{"sass", &BuildReport::sass},
                                                         JsonKey{"sassProblem", &BuildReport::sassProblem}};

template <>
inline constexpr auto jsonKeys<Notice> = std::tuple{JsonKey{"text", &Notice::text}};

template <>
inline constexpr auto jsonKeys<RunEnd> =
    std::tuple{JsonKey{"outcome", &RunEnd::outcome}, JsonKey{"reason", &RunEnd::reason},
               JsonKey{"exitStatus", &RunEnd::exitStatus}, JsonKey{"signal", &RunEnd::signal},
               JsonKey{"replaceRunner", &RunEnd::replaceRunner}};

template <>
inline constexpr auto jsonKeys<Progress> =
    std::tuple{JsonKey{"point", &Progress::point}, JsonKey{"stage", &Progress::stage}};

template <>
inline constexpr auto jsonKeys<Describe> =
    std::tuple{JsonKey{"loadCupti", &Describe::loadCupti}, JsonKey{"attachCupti", &Describe::attachCupti},
               JsonKey{"launchKernel", &Describe::launchKernel}};

template <>
inline constexpr auto jsonKeys<StoppingRule> =
    std::tuple{JsonKey{"exactCount", &StoppingRule::exactCount}, JsonKey{"budgetSeconds", &StoppingRule::budgetSeconds},
               JsonKey{"share", &StoppingRule::share}};

template <>
inline constexpr auto jsonKeys<Job> = std::tuple{JsonKey{"task", &Job::task},
                                                 JsonKey{"experiment", &Job::experiment},
                                                 JsonKey{"point", &Job::point},
                                                 JsonKey{"options", &Job::options},
                                                 JsonKey{"gpuPresent", &Job::gpuPresent},
                                                 JsonKey{"together", &Job::countedTogether},
                                                 JsonKey{"rule", &Job::rule},
                                                 JsonKey{"expectedNs", &Job::expectedNs},
                                                 JsonKey{"block", &Job::block},
                                                 JsonKey{"sources", &Job::sources},
                                                 JsonKey{"libraries", &Job::libraries}};

template <>
inline constexpr auto jsonKeys<MeasurePeaks> =
    std::tuple{JsonKey{"device", &MeasurePeaks::device}, JsonKey{"kinds", &MeasurePeaks::kinds}};

template <>
inline constexpr auto jsonKeys<ProgramHeader> = std::tuple{JsonKey{"startedAt", &ProgramHeader::startedAt},
                                                           JsonKey{"command", &ProgramHeader::command},
                                                           JsonKey{"machine", &ProgramHeader::machine},
                                                           JsonKey{"rank", &ProgramHeader::rank},
                                                           JsonKey{"clockOriginNs", &ProgramHeader::clockOriginNs},
                                                           JsonKey{"importedFrom", &ProgramHeader::importedFrom},
                                                           JsonKey{"counters", &ProgramHeader::counters}};

template <>
inline constexpr auto jsonKeys<ProgramLines> =
    std::tuple{JsonKey{"kernels", &ProgramLines::kernels}, JsonKey{"files", &ProgramLines::files}};

template <>
inline constexpr auto jsonKeys<CaptureOptions> =
    std::tuple{JsonKey{"delaySeconds", &CaptureOptions::delaySeconds},
               JsonKey{"durationSeconds", &CaptureOptions::durationSeconds},
               JsonKey{"range", &CaptureOptions::range},
               JsonKey{"paused", &CaptureOptions::paused},
               JsonKey{"gpuMetrics", &CaptureOptions::gpuMetrics},
               JsonKey{"counters", &CaptureOptions::counters},
               JsonKey{"kernel", &CaptureOptions::kernel},
               JsonKey{"skip", &CaptureOptions::skip},
               JsonKey{"count", &CaptureOptions::count}};

template <>
inline constexpr auto jsonKeys<SetPaused> = std::tuple{JsonKey{"paused", &SetPaused::paused}};

template <>
inline constexpr auto jsonKeys<ProfileRequest> =
    std::tuple{JsonKey{"command", &ProfileRequest::command}, JsonKey{"folder", &ProfileRequest::folder},
               JsonKey{"environment", &ProfileRequest::environment}, JsonKey{"capture", &ProfileRequest::capture}};

template <>
inline constexpr auto jsonKeys<ProgramOutput> =
    std::tuple{JsonKey{"text", &ProgramOutput::text}, JsonKey{"isError", &ProgramOutput::isError}};

template <>
inline constexpr auto jsonKeys<Greeting> =
    std::tuple{JsonKey{"revision", &Greeting::revision}, JsonKey{"patienceSeconds", &Greeting::timeoutSeconds}};

}  // namespace warpglass
