// Generated kernels of memory and control ops, run thread by thread as host code, both in the
// reference and as LLVM's CPU code. VKSMITH_LLVM_CASES sets how many.
#include "conformance/reference/test/Programs.h"
#include "fuzz/generator/Generator.h"
#include "lowering/Dialects.h"
#include "lowering/Pipeline.h"

#include "mlir/Parser/Parser.h"

namespace vksmith::generator {
namespace {

using namespace mlir;

/// No thread waits for another, and nothing is spelled in a way that only a device knows.
Options hostableOptions() {
  using enum Construct;
  Options options;
  options.size = 50;
  options.families = {"memory", "control", "affine"};
  Profile &profile = options.profile;
  profile.types = {ElementType::I1, ElementType::I8, ElementType::I32, ElementType::I64,
                   ElementType::Index};
  profile.constructs = {
      NoTargetEnv,        NoEntryPointAbi,        SeveralKernels,   ScalarArguments,
      HeapBuffers,        DynamicShapeArguments,  StridedArguments, DynamicStridedArguments,
      AliasedArguments,   DefaultPrivateSpace,    PrivateAlloc,     MemrefResults,
      Checksums,          BoolConditions,         ComputedIndices,  NegativeCaseLabels,
      CarriedAllocations, SeveralDistinctObjects, SelfCopies};
  // LLVM packs a vector of i1 into bits, where a memref gives each a byte.
  for (const char *op : {"affine.vector_load", "affine.vector_store"})
    profile.ops.listed[op] = kAllTypes.without({ElementType::I1});
  // Upstream cannot lower a scope inside an scf region.
  profile.ops.listed["memref.alloca_scope"] = {};
  return options;
}

/// Six more arguments give the block's and the thread's ids.
void turnIntoFunction(gpu::GPUFuncOp kernel) {
  IRRewriter rewriter(kernel);
  Block &entry = kernel.front();
  unsigned firstId = entry.getNumArguments();
  for (int count = 0; count < 6; ++count)
    entry.addArgument(rewriter.getIndexType(), kernel.getLoc());
  auto function = func::FuncOp::create(rewriter, kernel.getLoc(), kernel.getName(),
                                       rewriter.getFunctionType(entry.getArgumentTypes(), {}));
  function.getBody().takeBody(kernel.getBody());
  kernel.erase();
  function.walk([&](Operation *op) {
    rewriter.setInsertionPoint(op);
    if (isa<gpu::ReturnOp>(op)) {
      rewriter.replaceOpWithNewOp<func::ReturnOp>(op);
    } else if (isa<gpu::BlockIdOp, gpu::ThreadIdOp>(op)) {
      auto axis =
          static_cast<unsigned>(op->getAttrOfType<gpu::DimensionAttr>("dimension").getValue());
      rewriter.replaceOp(op, entry.getArgument(firstId + axis + (isa<gpu::BlockIdOp>(op) ? 0 : 3)));
    }
  });
}

void turnIntoLoops(gpu::LaunchFuncOp launch) {
  OpBuilder builder(launch);
  Location location = launch.getLoc();
  Value zero = arith::ConstantIndexOp::create(builder, location, 0),
        one = arith::ConstantIndexOp::create(builder, location, 1);
  SmallVector<Value> arguments(launch.getKernelOperands());
  for (Value size : {launch.getGridSizeX(), launch.getGridSizeY(), launch.getGridSizeZ(),
                     launch.getBlockSizeX(), launch.getBlockSizeY(), launch.getBlockSizeZ()}) {
    auto loop = scf::ForOp::create(builder, location, zero, size, one);
    arguments.push_back(loop.getInductionVar());
    builder.setInsertionPointToStart(loop.getBody());
  }
  func::CallOp::create(builder, location, launch.getKernelName(), TypeRange(), arguments);
  launch.erase();
}

std::string asHostProgram(ModuleOp program) {
  program.walk(turnIntoLoops);
  for (auto module : llvm::make_early_inc_range(program.getOps<gpu::GPUModuleOp>())) {
    for (auto kernel : llvm::make_early_inc_range(module.getOps<gpu::GPUFuncOp>()))
      turnIntoFunction(kernel);
    program.getBody()->getOperations().splice(module->getIterator(),
                                              module.getBody()->getOperations());
    module.erase();
  }
  program->setDiscardableAttrs(ArrayRef<NamedAttribute>());
  AttrTypeReplacer replacer;
  replacer.addReplacement(
      [](MemRefType type) -> Type { return MemRefType::Builder(type).setMemorySpace({}); });
  replacer.recursivelyReplaceElementsIn(program, true, false, true);
  std::string text;
  llvm::raw_string_ostream stream(text);
  program->print(stream, OpPrintingFlags().printGenericOpForm());
  return text;
}

TEST(GeneratedCases, AgreeWithLlvm) {
  DialectRegistry registry;
  lowering::registerDialects(registry);
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  context.loadAllAvailableDialects();
  const char *asked = std::getenv("VKSMITH_LLVM_CASES");
  uint64_t count = asked ? std::strtoull(asked, nullptr, 10) : 40;
  for (uint64_t index = 0; index < count; ++index) {
    SCOPED_TRACE("case " + std::to_string(index));
    Choices choices(6, index);
    auto program = parseSourceString<ModuleOp>(generate(choices, hostableOptions()), &context);
    ASSERT_TRUE(program);
    reference::test::expectSameOutput(asHostProgram(*program));
  }
}

} // namespace
} // namespace vksmith::generator
