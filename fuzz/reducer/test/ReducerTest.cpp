#include "fuzz/reducer/Reducer.h"

#include "fuzz/reducer/KernelLaunch.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/InitAllDialects.h"
#include "mlir/Parser/Parser.h"

#include <gmock/gmock.h>

#include <filesystem>
#include <random>
#include <set>

namespace vksmith::reducer {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

/// Eight threads, each with its own %x and %y. `body` defines the %result that it stores.
std::string programWith(const std::string &body, const std::string &helpers = "") {
  return R"(module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<
      #spirv.vce<v1.3, [Shader, Int8, Int64], [SPV_KHR_8bit_storage]>, #spirv.resource_limits<>>} {
    gpu.module @kernels {
      gpu.func @other(%out: memref<8xi32>) kernel {
        %i = gpu.thread_id x
        %v = arith.index_cast %i : index to i32
        memref.store %v, %out[%i] : memref<8xi32>
        gpu.return
      }
      gpu.func @kernel(%in: memref<16xi32>, %spare: memref<8xi32>, %out: memref<8xi32>)
          workgroup(%shared: memref<4xi32, #gpu.address_space<workgroup>>) kernel
          attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [4, 1, 1]>} {
        %c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %c8 = arith.constant 8 : index
        %k = arith.constant 31 : i32
        %block = gpu.block_id x
        %size = gpu.block_dim x
        %thread = gpu.thread_id x
        %base = arith.muli %block, %size : index
        %i = arith.addi %base, %thread : index
        %j = arith.addi %i, %c8 : index
        %x = memref.load %in[%i] : memref<16xi32>
        %y = memref.load %in[%j] : memref<16xi32>
        %less = arith.cmpi slt, %x, %y : i32
        memref.store %x, %shared[%thread] : memref<4xi32, #gpu.address_space<workgroup>>
        memref.store %y, %spare[%i] : memref<8xi32>
        )" +
         body + R"(
        memref.store %result, %out[%i] : memref<8xi32>
        gpu.return
      })" +
         helpers + R"(
    }
    memref.global "private" @in : memref<16xi32> =
        dense<[10, 11, 12, 13, 14, -15, 16, 17, 2, 3, 4, 5, 6, 7, 8, 9]>
    memref.global "private" @spare : memref<8xi32> = dense<0>
    memref.global "private" @out : memref<8xi32> = dense<0>
    func.func @main() {
      %c1 = arith.constant 1 : index
      %c2 = arith.constant 2 : index
      %c4 = arith.constant 4 : index
      %in = memref.get_global @in : memref<16xi32>
      %spare = memref.get_global @spare : memref<8xi32>
      %out = memref.get_global @out : memref<8xi32>
      gpu.launch_func @kernels::@other blocks in (%c1, %c1, %c1) threads in (%c4, %c1, %c1)
          args(%spare : memref<8xi32>)
      gpu.launch_func @kernels::@kernel blocks in (%c2, %c1, %c1) threads in (%c4, %c1, %c1)
          args(%in : memref<16xi32>, %spare : memref<8xi32>, %out : memref<8xi32>)
      %spareView = memref.cast %spare : memref<8xi32> to memref<*xi32>
      call @printMemrefI32(%spareView) : (memref<*xi32>) -> ()
      %outView = memref.cast %out : memref<8xi32> to memref<*xi32>
      call @printMemrefI32(%outView) : (memref<*xi32>) -> ()
      return
    }
    func.func private @printMemrefI32(memref<*xi32>)
  })";
}

const std::string kChecksum = R"(
  %a = arith.muli %x, %k overflow<nsw> : i32
  %b = arith.remsi %x, %y : i32
  %c = arith.xori %a, %b : i32
  %d = arith.muli %c, %k : i32
  %result = arith.addi %d, %y : i32)";

Operation *findOp(ModuleOp module, StringRef name) {
  for (Operation *op : deviceOpsBackwards(module))
    if (op->getName().getStringRef() == name)
      return op;
  return nullptr;
}

/// The first operand of the arith.remsi, over all threads.
std::set<std::optional<int64_t>> dividendsIn(ModuleOp module) {
  KernelLaunch launch = KernelLaunch::allIn(module).back();
  std::set<std::optional<int64_t>> dividends;
  for (int64_t block = 0; block < launch.knownSize(0); ++block)
    for (int64_t thread = 0; thread < launch.knownSize(KernelLaunch::kFirstBlockAxis); ++thread) {
      OwningOpRef<ModuleOp> copy = module.clone();
      for (auto [name, id] : {std::pair{"gpu.block_id", block},
                              {"gpu.thread_id", thread},
                              {"gpu.block_dim", *launch.knownSize(KernelLaunch::kFirstBlockAxis)}})
        if (Operation *query = findOp(*copy, name))
          query->getResult(0).replaceAllUsesWith(indexAt(query, id));
      for (unsigned axis : {0U, KernelLaunch::kFirstBlockAxis})
        KernelLaunch::allIn(*copy).back().setSize(axis, 1);
      Value dividend = findOp(*copy, "arith.remsi")->getOperand(0);
      dividends.insert(integerIn(KnownValues(*copy).constantFor(dividend)));
    }
  return dividends;
}

class ReducerTest : public testing::Test {
protected:
  ReducerTest() {
    DialectRegistry registry;
    registerAllDialects(registry);
    context.appendDialectRegistry(registry);
  }

  OwningOpRef<ModuleOp> parse(StringRef text) {
    return parseSourceString<ModuleOp>(text, &context);
  }

  /// Also checks that each candidate is valid and new.
  std::string reduceWhile(ModuleOp program, function_ref<bool(ModuleOp)> fails) {
    std::set<std::string> offered;
    return reduce(program, {[&](const std::string &text) {
                    EXPECT_TRUE(offered.insert(text).second) << text;
                    OwningOpRef<ModuleOp> candidate = parse(text);
                    EXPECT_TRUE(candidate) << text;
                    return candidate && fails(*candidate);
                  }});
  }

  std::string keepUsed(const std::string &text, StringRef name) {
    return reduceWhile(*parse(text), [&](ModuleOp candidate) {
      Operation *op = findOp(candidate, name);
      return op && !op->use_empty();
    });
  }

  std::vector<std::string> namesIn(StringRef text) { return kernelOpsOf(*parse(text)).names; }

  MLIRContext context{MLIRContext::Threading::DISABLED};
};

TEST_F(ReducerTest, CountsKernelOpsOnly) {
  KernelOps ops = kernelOpsOf(*parse(programWith(kChecksum)));
  EXPECT_EQ(ops.count, 24U);
  EXPECT_THAT(ops.names, testing::Contains("arith.remsi"));
  EXPECT_THAT(ops.names, Not(testing::Contains("func.call")));
}

TEST_F(ReducerTest, LeavesOneOpOneThreadAndOnePrintedElement) {
  std::string reduced = keepUsed(programWith(kChecksum), "arith.remsi");
  EXPECT_THAT(namesIn(reduced), ElementsAre("arith.constant", "arith.remsi", "memref.store"));
  for (const char *kept :
       {"workgroup_size = [1, 1, 1]", "(%arg0: memref<1xi32>) kernel", "call @printMemrefI32"})
    EXPECT_THAT(reduced, HasSubstr(kept));
  EXPECT_THAT(tidy(*parse(reduced), {.keepsFailure = [](const std::string &) { return true; }}),
              HasSubstr("[Shader], []"));
  for (const char *gone : {"@other", "@spare", "@in ", "workgroup("})
    EXPECT_THAT(reduced, Not(HasSubstr(gone)));
}

TEST_F(ReducerTest, FindsTheOneThreadThatFails) {
  auto fails = [](ModuleOp candidate) {
    Operation *op = findOp(candidate, "arith.remsi");
    return op && op->getOperand(0).getDefiningOp<memref::LoadOp>() &&
           dividendsIn(candidate).contains(-15);
  };
  std::string reduced = reduceWhile(*parse(programWith(kChecksum)), fails);
  EXPECT_THAT(reduced, HasSubstr("memref<1xi32> = dense<-15>"));
  EXPECT_EQ(kernelOpsOf(*parse(reduced)).count, 5U) << reduced;
}

TEST_F(ReducerTest, ProposesWhatTheReferenceComputesInAnInlineLaunch) {
  OwningOpRef<ModuleOp> program = parse(R"(func.func @main() {
    %c1 = arith.constant 1 : index
    %c2 = arith.addi %c1, %c1 : index
    %k = arith.constant 4096 : i32
    %out = memref.alloc() : memref<2xi32>
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
               threads(%tx, %ty, %tz) in (%sx = %c2, %sy = %c1, %sz = %c1) {
      %zeros = math.ctlz %k : i32
      %r = arith.remsi %zeros, %k : i32
      memref.store %r, %out[%tx] : memref<2xi32>
      gpu.terminator
    }
    return
  })");
  ASSERT_TRUE(program);
  EXPECT_EQ(KernelLaunch::allIn(*program).front().knownSize(KernelLaunch::kFirstBlockAxis), 2);
  std::string reduced = reduceWhile(*program, [](ModuleOp candidate) {
    Operation *op = findOp(candidate, "arith.remsi");
    return op && integerIn(KnownValues(candidate).constantFor(op->getOperand(0))) == 19;
  });
  EXPECT_THAT(reduced, HasSubstr("arith.constant 19 : i32"));
  EXPECT_THAT(reduced, Not(HasSubstr("math.ctlz")));
}

TEST_F(ReducerTest, HoistsOutOfStructuredControlFlow) {
  std::string program = programWith(R"(
    %sums:2 = scf.for %n = %c0 to %c8 step %c1 iter_args(%a = %x, %b = %y) -> (i32, i32) {
      %next = scf.if %less -> i32 {
        scf.yield %a : i32
      } else {
        %w:2 = scf.while (%p = %a, %q = %y) : (i32, i32) -> (i32, i32) {
          %more = arith.cmpi slt, %p, %k : i32
          scf.condition(%more) %p, %q : i32, i32
        } do {
        ^bb0(%p: i32, %q: i32):
          %r = arith.remsi %q, %p : i32
          %s = arith.addi %p, %k : i32
          scf.yield %s, %r : i32, i32
        }
        scf.yield %w#1 : i32
      }
      %other = arith.muli %b, %k : i32
      scf.yield %next, %other : i32, i32
    }
    %result = arith.xori %sums#0, %sums#1 : i32)");
  EXPECT_THAT(namesIn(keepUsed(program, "arith.remsi")),
              ElementsAre("arith.constant", "arith.remsi", "memref.store"));
  std::string loop = keepUsed(program, "scf.for");
  EXPECT_THAT(namesIn(loop), ElementsAre("arith.constant", "memref.store", "scf.for"));
  EXPECT_THAT(loop, HasSubstr("-> (i32) {"));
}

TEST_F(ReducerTest, InlinesCallsAndResolvesBranches) {
  std::string program =
      programWith("%result = func.call @helper(%less, %x, %y) : (i1, i32, i32) -> i32", R"(
    func.func private @helper(%less: i1, %x: i32, %y: i32) -> i32 {
      cf.cond_br %less, ^join(%x, %y : i32, i32), ^divide
    ^divide:
      %r = arith.remsi %x, %y : i32
      cf.br ^join(%r, %x : i32, i32)
    ^join(%a: i32, %b: i32):
      %sum = arith.addi %a, %b : i32
      return %sum : i32
    })");
  EXPECT_THAT(namesIn(keepUsed(program, "arith.remsi")),
              ElementsAre("arith.constant", "arith.remsi", "memref.store"));
}

TEST_F(ReducerTest, OffersParsableTextWhereMlirPrintsNone) {
  std::string program = programWith(R"(
    %wide = arith.extsi %x : i32 to i64
    cf.switch %wide : i64, [default: ^join(%x : i32), -1: ^join(%y : i32)]
  ^join(%a: i32):
    %result = arith.remsi %a, %y : i32)");
  EXPECT_THAT(namesIn(keepUsed(program, "arith.remsi")),
              ElementsAre("arith.constant", "arith.remsi", "memref.store"));
}

TEST_F(ReducerTest, NarrowsVectorsAndStoresOtherTypes) {
  std::string reduced = keepUsed(programWith(R"(
    %v = vector.from_elements %x, %y, %k, %x : vector<4xi32>
    %f = arith.sitofp %v : vector<4xi32> to vector<4xf32>
    %root = math.sqrt %f fastmath<nnan> : vector<4xf32>
    %back = arith.fptosi %root : vector<4xf32> to vector<4xi32>
    %result = vector.reduction <add>, %back : vector<4xi32> into i32)"),
                                 "math.sqrt");
  EXPECT_THAT(namesIn(reduced), ElementsAre("arith.constant", "math.sqrt", "memref.store"));
  EXPECT_THAT(reduced, HasSubstr("call @printMemrefF32"));
  EXPECT_THAT(reduced, Not(HasSubstr("fastmath")));
}

TEST_F(ReducerTest, KeepsDeadCodeThatCausesTheFailure) {
  std::string reduced =
      reduceWhile(*parse(programWith("%dead = math.ctlz %x : i32" + kChecksum)),
                  [](ModuleOp candidate) { return findOp(candidate, "math.ctlz") != nullptr; });
  EXPECT_THAT(namesIn(reduced), ElementsAre("arith.constant", "math.ctlz"));
  EXPECT_THAT(reduced, HasSubstr("gpu.launch_func"));
}

TEST_F(ReducerTest, StopsAndKeepsTheBestSoFar) {
  std::vector<std::string> progress;
  auto fails = [&](const std::string &text) {
    EXPECT_LT(progress.size(), 3U);
    return text.find("arith.remsi") != std::string::npos;
  };
  std::string reduced = reduce(*parse(programWith(kChecksum)),
                               {fails, [&] { return progress.size() == 3; },
                                [&](const std::string &text) { progress.push_back(text); }});
  ASSERT_EQ(progress.size(), 3U);
  EXPECT_EQ(reduced, progress.back());
  EXPECT_LT(reduced.size(), progress.front().size());
}

TEST_F(ReducerTest, ReturnsTheProgramIfNothingSmallerFails) {
  OwningOpRef<ModuleOp> program = parse(programWith(kChecksum));
  std::string reduced = reduceWhile(*program, [](ModuleOp) { return false; });
  EXPECT_TRUE(OperationEquivalence::isEquivalentTo(*program, *parse(reduced),
                                                   OperationEquivalence::IgnoreLocations));
}

TEST_F(ReducerTest, OffersOnlyValidProgramsForTheCorpus) {
  for (const char *folder : {"/corpus/workloads", "/corpus/stock-faults"})
    for (const auto &file :
         std::filesystem::directory_iterator(std::string(VKSMITH_SOURCE_DIR) + folder)) {
      SCOPED_TRACE(file.path());
      auto program = parseSourceFile<ModuleOp>(file.path().string(), &context);
      ASSERT_TRUE(program);
      std::minstd_rand random(file.file_size());
      std::string reduced = reduceWhile(*program, [&](ModuleOp) { return random() % 8 == 0; });
      EXPECT_TRUE(parse(reduced));
    }
}

} // namespace
} // namespace vksmith::reducer
