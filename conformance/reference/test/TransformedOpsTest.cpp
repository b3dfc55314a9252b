// What transformed.mlir cannot show of the ops that passes create: their faults and limits, and
// DMA, which mlir-runner cannot run.
#include "conformance/reference/test/Programs.h"

namespace vksmith::reference::test {
namespace {

using testing::HasSubstr;

void expectStop(const std::string &body, Status status, const std::string &message) {
  Result result = runProgram(host(body));
  EXPECT_EQ(result.status, status);
  EXPECT_THAT(result.message, HasSubstr(message));
}

TEST(Dma, StridesThroughTheSlowerMemory) {
  Result result = runProgram(
      host(R"(
    %slow = memref.get_global @slow : memref<2x4xi32>
    %fast = memref.alloc() : memref<4xi32, 1>
    %tag = memref.alloc() : memref<1xi32>
    affine.dma_start %slow[0, 1], %fast[0], %tag[0], %c4, %c4, %c2
        : memref<2x4xi32>, memref<4xi32, 1>, memref<1xi32>
    affine.dma_wait %tag[0], %c4 : memref<1xi32>
    %gathered = vector.load %fast[%c0] : memref<4xi32, 1>, vector<4xi32>
    vector.print %gathered : vector<4xi32>
    memref.dma_start %fast[%c1], %slow[%c0, %c0], %c3, %tag[%c0], %c2, %c1
        : memref<4xi32, 1>, memref<2x4xi32>, memref<1xi32>
    memref.dma_wait %tag[%c0], %c3 : memref<1xi32>
    %scattered = vector.load %slow[%c0, %c0] : memref<2x4xi32>, vector<2x4xi32>
    vector.print %scattered : vector<2x4xi32>)",
           "memref.global @slow : memref<2x4xi32> = dense<[[0, 1, 2, 3], [4, 5, 6, 7]]>"));
  EXPECT_EQ(result.output, "( 1, 2, 5, 6 )\n( ( 2, 1, 5, 3 ), ( 6, 5, 6, 7 ) )\n")
      << result.message;
}

TEST(MemRefsOfVectors, HaveBoundsInVectors) {
  expectStop("%m = memref.alloc() : memref<2xvector<4xi32>>\n"
             "%v = memref.load %m[%c2] : memref<2xvector<4xi32>>",
             Status::Undefined, "index 2 in dimension 0");
}

TEST(MemRefsOfVectors, AreRefusedByOpsThatKnowOnlyScalars) {
  expectStop("%m = memref.alloc() : memref<2xvector<4xi32>>\n"
             "%n = memref.realloc %m : memref<2xvector<4xi32>> to memref<3xvector<4xi32>>",
             Status::Unsupported, "on a memref of vectors");
}

TEST(UnrealizedCasts, MeanNothingAlone) {
  expectStop("%f = builtin.unrealized_conversion_cast %one : i32 to f32 vector.print %f : f32",
             Status::Unsupported, "no other cast undoes it");
}

TEST(Ownership, FreesWhatIsOwnedAndNotRetained) {
  expectStop("%m = memref.alloc() : memref<i32> %yes = arith.constant true\n"
             "bufferization.dealloc (%m : memref<i32>) if (%yes)\n"
             "memref.store %one, %m[] : memref<i32>",
             Status::Undefined, "freed by 'bufferization.dealloc'");
}

} // namespace
} // namespace vksmith::reference::test
