#include "profiling/cupti/decoder.h"

#include <gmock/gmock.h>

namespace warpglass::cupti {
namespace {

using namespace ::testing;

constexpr std::uint32_t process = 77;

/// A record with the fields that all GPU work has.
template <class Record>
Record gpuWork(CUpti_ActivityKind kind) {
    Record record{};
    record.kind = kind;
    record.start = 100;
    record.end = 250;
    record.deviceId = 1;
    record.streamId = 7;
    record.correlationId = 9;
    return record;
}

class Decoding : public Test {
protected:
    void add(const auto& record) { decoder.add(reinterpret_cast<const CUpti_Activity&>(record)); }

    void addCall(CUpti_ActivityKind kind, CUpti_CallbackId function) {
        add(CUpti_ActivityAPI{
            .kind = kind, .cbid = function, .start = 10, .end = 30, .threadId = 5, .correlationId = 9});
    }

    BatchBuilder builder;
    int namesAsked = 0;
    Decoder decoder{builder, process, [this](CUpti_CallbackDomain domain, CUpti_CallbackId function) {
                        ++namesAsked;
                        if (domain == CUPTI_CB_DOMAIN_DRIVER_API) return "cuInit";
                        return function == 1 ? "cudaMalloc_v3020" : "cudaGetLastError_v3020";
                    }};
};

TEST_F(Decoding, LocalMemoryComesFromTheDriver) {
    auto kernel = gpuWork<CUpti_ActivityKernel9>(CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL);
    kernel.name = "_Z5spillv";
    Decoder(builder, process, {}, {{"_Z5spillv", 400}}).add(reinterpret_cast<const CUpti_Activity&>(kernel));
    EXPECT_EQ(builder.take().operations.at(0).localBytesPerThread, 400);
}

TEST_F(Decoding, CallsAreNamedOnceForEachDomainAndTrivialOnesLeftOut) {
    for (const CUpti_CallbackId function : {1, 2, 1, 2}) addCall(CUPTI_ACTIVITY_KIND_RUNTIME, function);
    addCall(CUPTI_ACTIVITY_KIND_DRIVER, 1);
    const Batch batch = builder.take();
    EXPECT_EQ(namesAsked, 3);
    EXPECT_THAT(batch.names, ElementsAre("cudaMalloc_v3020", "cuInit"));
    EXPECT_THAT(batch.lanes, ElementsAre(Lane{.process = process, .thread = 5}));
    const Event malloc{10, 30, OperationId{0}, {}, 9};
    EXPECT_THAT(batch.events, ElementsAre(malloc, malloc, Event{10, 30, OperationId{1}, {}, 9}));
}

TEST_F(Decoding, AKernelKeepsItsShape) {
    auto kernel = gpuWork<CUpti_ActivityKernel9>(CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL);
    kernel.name = "_ZN4demo5scaleIfLi1EEEvPT_i";
    kernel.gridX = 2;
    kernel.gridY = 3;
    kernel.gridZ = 4;
    kernel.blockX = 32;
    kernel.blockY = 8;
    kernel.blockZ = 1;
    kernel.registersPerThread = 40;
    kernel.staticSharedMemory = 1024;
    kernel.dynamicSharedMemory = 512;
    kernel.localMemoryPerThread = 16;
    kernel.graphId = 3;
    add(kernel);
    EXPECT_EQ(builder.take(), (Batch{{"void demo::scale<float, 1>(float*, int)"},
                                     {{.kind = EventKind::Kernel,
                                       .inGraph = true,
                                       .grid = {2, 3, 4},
                                       .block = {32, 8, 1},
                                       .registersPerThread = 40,
                                       .sharedBytes = 1536,
                                       .localBytesPerThread = 16,
                                       .staticSharedBytes = 1024,
                                       .dynamicSharedBytes = 512}},
                                     {{.process = process, .onGpu = true, .device = 1, .stream = 7}},
                                     {{.startNs = 100, .endNs = 250, .correlation = 9}}}));
}

TEST_F(Decoding, KernelNamesMayBePlainMissingOrAtAReusedAddress) {
    auto kernel = gpuWork<CUpti_ActivityKernel9>(CUPTI_ACTIVITY_KIND_KERNEL);
    add(kernel);
    std::string name = "f";
    kernel.name = name.c_str();
    add(kernel);
    name[0] = 'g';
    add(kernel);
    EXPECT_THAT(builder.take().names, ElementsAre("(unnamed kernel)", "f", "g"));
}

TEST_F(Decoding, CopiesAndMemsetsKeepTheirSizesAndKinds) {
    auto copy = gpuWork<CUpti_ActivityMemcpy5>(CUPTI_ACTIVITY_KIND_MEMCPY);
    copy.bytes = 5'000'000'000;
    copy.copyKind = CUPTI_ACTIVITY_MEMCPY_KIND_DTOH;
    copy.srcKind = CUPTI_ACTIVITY_MEMORY_KIND_DEVICE;
    copy.dstKind = CUPTI_ACTIVITY_MEMORY_KIND_PINNED;
    add(copy);
    auto peer = gpuWork<CUpti_ActivityMemcpyPtoP4>(CUPTI_ACTIVITY_KIND_MEMCPY2);
    peer.bytes = 8;
    peer.copyKind = CUPTI_ACTIVITY_MEMCPY_KIND_PTOP;
    add(peer);
    auto set = gpuWork<CUpti_ActivityMemset4>(CUPTI_ACTIVITY_KIND_MEMSET);
    set.bytes = 64;
    set.memoryKind = CUPTI_ACTIVITY_MEMORY_KIND_MANAGED;
    add(set);

    const std::vector<Operation> expected{{.kind = EventKind::Copy,
                                           .bytes = 5'000'000'000,
                                           .copyKind = CopyKind::DeviceToHost,
                                           .source = MemoryKind::Device,
                                           .destination = MemoryKind::Pinned},
                                          {.kind = EventKind::Copy, .bytes = 8, .copyKind = CopyKind::PeerToPeer},
                                          {.kind = EventKind::Memset, .bytes = 64, .destination = MemoryKind::Managed}};
    EXPECT_EQ(builder.take().operations, expected);
}

TEST_F(Decoding, MigrationsAreCopiesOnTheGpusSideAndFaultsAreNot) {
    for (const auto kind : {CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_BYTES_TRANSFER_HTOD,
                            CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_GPU_PAGE_FAULT,
                            CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_BYTES_TRANSFER_DTOH}) {
        add(CUpti_ActivityUnifiedMemoryCounter2{.kind = CUPTI_ACTIVITY_KIND_UNIFIED_MEMORY_COUNTER,
                                                .counterKind = kind,
                                                .value = 4096,
                                                .start = 1,
                                                .end = 2,
                                                .srcId = 3,
                                                .dstId = 4});
    }
    const Batch batch = builder.take();
    EXPECT_THAT(batch.operations, ElementsAre(Field(&Operation::copyKind, CopyKind::UnifiedHostToDevice),
                                              Field(&Operation::copyKind, CopyKind::UnifiedDeviceToHost)));
    EXPECT_THAT(batch.operations, Each(Field(&Operation::bytes, 4096)));
    EXPECT_THAT(batch.lanes, ElementsAre(Field(&Lane::device, 4), Field(&Lane::device, 3)));
}

TEST(GpuFaults, NameTheirCallWithoutItsVersion) {
    EXPECT_THAT(describeFault({700, "cudaFree_v3020"}, {}), HasSubstr("returned by cudaFree."));
    EXPECT_THAT(describeFault({700, "__cudaLaunchKernel_v13000"}, {}), HasSubstr("returned by __cudaLaunchKernel."));
}

TEST_F(Decoding, WorkWithoutTimesIsLostAndOtherKindsAreIgnored) {
    auto copy = gpuWork<CUpti_ActivityMemcpy5>(CUPTI_ACTIVITY_KIND_MEMCPY);
    copy.start = copy.end = 0;
    add(copy);
    add(CUpti_Activity{CUPTI_ACTIVITY_KIND_OVERHEAD});
    const Batch batch = builder.take();
    EXPECT_THAT(batch.events, IsEmpty());
    EXPECT_EQ(batch.losses, Losses{.unfinished = 1});
}

}  // namespace
}  // namespace warpglass::cupti
