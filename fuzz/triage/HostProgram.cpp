#include "fuzz/triage/HostProgram.h"

#include "conformance/input/Parsing.h"
#include "conformance/reference/Refinement.h"
#include "fuzz/reducer/KernelLaunch.h"
#include "lowering/device/Storage.h"
#include "support/AnyOp.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Verifier.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/ADT/TypeSwitch.h"

#include <set>

namespace vksmith::triage {
namespace {

using namespace mlir;
using reducer::KernelLaunch;

/// What an id or a size asks for.
struct Query {
  enum class Kind : uint8_t { Id, Size, GlobalId };
  Kind kind;
  /// As a KernelLaunch counts. A global id has its grid's axis.
  unsigned axis;

  auto operator<=>(const Query &) const = default;
};

std::optional<Query> queryOf(Operation *op) {
  auto ask = [](Query::Kind kind, unsigned firstAxis) {
    return
        [=](auto id) { return Query{kind, firstAxis + static_cast<unsigned>(id.getDimension())}; };
  };
  return TypeSwitch<Operation *, std::optional<Query>>(op)
      .Case<gpu::BlockIdOp>(ask(Query::Kind::Id, 0))
      .Case<gpu::ThreadIdOp>(ask(Query::Kind::Id, KernelLaunch::kFirstBlockAxis))
      .Case<gpu::GridDimOp>(ask(Query::Kind::Size, 0))
      .Case<gpu::BlockDimOp>(ask(Query::Kind::Size, KernelLaunch::kFirstBlockAxis))
      .Case<gpu::GlobalIdOp>(ask(Query::Kind::GlobalId, 0))
      .Default(std::optional<Query>());
}

/// Whether `holds` is true of an op in `function`, or in one that it leads to.
bool reaches(Operation *function, function_ref<bool(Operation *)> holds) {
  SetVector<Operation *> functions;
  functions.insert(function);
  auto visit = [&](Operation *op) {
    if (auto call = dyn_cast<func::CallOp>(op))
      if (Operation *callee = call.resolveCallable())
        functions.insert(callee);
    return holds(op);
  };
  for (size_t next = 0; next < functions.size(); ++next)
    if (anyOpIn(functions[next], visit))
      return true;
  return false;
}

std::set<Query> queriesOf(Operation *function) {
  std::set<Query> queries;
  reaches(function, [&](Operation *op) {
    if (std::optional<Query> query = queryOf(op); query && !op->use_empty())
      queries.insert(*query);
    return false;
  });
  return queries;
}

bool isWorkgroupMemory(Type type) {
  return isa<MemRefType>(type) && lowering::isWorkgroupMemory(cast<MemRefType>(type));
}

bool threadsMatter(const KernelLaunch &kernel) {
  if (llvm::all_of(llvm::seq(KernelLaunch::kFirstBlockAxis, KernelLaunch::kAxes),
                   [&](unsigned axis) { return kernel.knownSize(axis) == 1; }))
    return false;
  gpu::GPUFuncOp function = kernel.function;
  return llvm::any_of(function.getWorkgroupAttributions(),
                      [](Value shared) { return !shared.use_empty(); }) ||
         reaches(function, [](Operation *op) {
           return isa<gpu::BarrierOp, gpu::AllReduceOp, gpu::SubgroupReduceOp,
                      gpu::SubgroupBroadcastOp, gpu::LaneIdOp, gpu::SubgroupIdOp,
                      gpu::NumSubgroupsOp>(op) ||
                  llvm::any_of(op->getOperandTypes(), isWorkgroupMemory);
         });
}

Value index(ImplicitLocOpBuilder &builder, int64_t value) {
  return arith::ConstantIndexOp::create(builder, value);
}

Value clampedLike(Operation *id, Value value, ImplicitLocOpBuilder &builder) {
  cast<InferIntRangeInterface>(id).inferResultRanges({}, [&](Value, const ConstantIntRanges &is) {
    if (!is.umin().isZero())
      value = arith::MaxUIOp::create(builder, value, index(builder, is.umin().getSExtValue()));
    if (!is.umax().isAllOnes())
      value = arith::MinUIOp::create(builder, value, index(builder, is.umax().getSExtValue()));
  });
  return value;
}

/// Brings the symbols of gpu.modules to the top, where one thread at a time runs them.
class Sequencer {
public:
  Sequencer(ModuleOp program, bool restatesRanges)
      : program(program), restatesRanges(restatesRanges) {}

  LogicalResult run() {
    auto modules = llvm::to_vector(program.getOps<gpu::GPUModuleOp>());
    if (failed(makeNamesUnique(modules)))
      return failure();
    SmallVector<FunctionOpInterface> functions;
    for (gpu::GPUModuleOp module : modules)
      llvm::append_range(functions, module.getOps<FunctionOpInterface>());
    for (FunctionOpInterface function : functions)
      queries[function] = queriesOf(function);
    for (const KernelLaunch &kernel : KernelLaunch::allIn(program)) {
      if (threadsMatter(kernel))
        return failure();
      noteSharedBytes(cast<gpu::LaunchFuncOp>(kernel.launch));
      turnIntoLoops(kernel);
    }
    for (FunctionOpInterface function : functions)
      if (!function.isExternal() && failed(passQueriesAsArguments(function)))
        return failure();
    for (FunctionOpInterface function : functions)
      if (auto kernel = dyn_cast<gpu::GPUFuncOp>(*function))
        turnIntoFunction(kernel);
    for (gpu::GPUModuleOp module : modules) {
      program.getBody()->getOperations().splice(module->getIterator(),
                                                module.getBody()->getOperations());
      module.erase();
    }
    program.walk([&](Operation *op) { replaceGpuOp(op); });
    return success();
  }

private:
  LogicalResult makeNamesUnique(ArrayRef<gpu::GPUModuleOp> modules) {
    llvm::StringSet<> taken;
    for (auto symbol : program.getOps<SymbolOpInterface>())
      if (!isa<gpu::GPUModuleOp>(*symbol))
        taken.insert(symbol.getName());
    for (gpu::GPUModuleOp module : modules)
      for (auto symbol : module.getOps<SymbolOpInterface>()) {
        std::string name = symbol.getName().str();
        while (taken.contains(name) || (name != symbol.getName() && module.lookupSymbol(name)))
          name += "_";
        taken.insert(name);
        auto renamed = StringAttr::get(program.getContext(), name);
        if (failed(SymbolTable::replaceAllSymbolUses(symbol, renamed, program)))
          return failure();
        symbol.setName(renamed);
      }
    return success();
  }

  void noteSharedBytes(gpu::LaunchFuncOp launch) {
    if (Value bytes = launch.getDynamicSharedMemorySize())
      sharedBytes = std::max(sharedBytes, reducer::hostIntegerOf(bytes).value_or(0));
  }

  void turnIntoLoops(const KernelLaunch &kernel) {
    auto launch = cast<gpu::LaunchFuncOp>(kernel.launch);
    ImplicitLocOpBuilder builder(launch.getLoc(), launch);
    std::array<Value, KernelLaunch::kAxes> ids, sizes;
    Value zero = reducer::indexAt(launch, 0), one = reducer::indexAt(launch, 1);
    for (unsigned axis = 0; axis < KernelLaunch::kAxes; ++axis) {
      sizes[axis] = kernel.size(axis).get();
      if (!sizes[axis].getType().isIndex())
        sizes[axis] = arith::IndexCastOp::create(builder, zero.getType(), sizes[axis]);
      ids[axis] = zero;
      if (kernel.knownSize(axis) == 1)
        continue;
      auto loop = scf::ForOp::create(builder, zero, sizes[axis], one);
      ids[axis] = loop.getInductionVar();
      builder.setInsertionPointToStart(loop.getBody());
    }
    SmallVector<Value> arguments(launch.getKernelOperands());
    for (auto [kind, axis] : queries[kernel.function]) {
      Value answer = kind == Query::Kind::Size ? sizes[axis] : ids[axis];
      if (unsigned inBlock = axis + KernelLaunch::kFirstBlockAxis; kind == Query::Kind::GlobalId)
        answer = arith::AddIOp::create(
            builder, arith::MulIOp::create(builder, answer, sizes[inBlock]), ids[inBlock]);
      arguments.push_back(answer);
    }
    func::CallOp::create(builder, launch.getKernelName(), TypeRange(), arguments);
    launch->dropAllUses();
    launch.erase();
  }

  LogicalResult passQueriesAsArguments(FunctionOpInterface function) {
    std::map<Query, Value> answers;
    for (Query query : queries[function]) {
      unsigned position = function.getNumArguments();
      if (failed(function.insertArgument(position, IndexType::get(program.getContext()), {},
                                         function.getLoc())))
        return failure();
      answers[query] = function.getArgument(position);
    }
    function.walk([&](Operation *op) {
      if (auto call = dyn_cast<func::CallOp>(op))
        for (Query query : queries[call.resolveCallable()])
          call.getOperandsMutable().append(answers[query]);
      std::optional<Query> query = queryOf(op);
      if (!query)
        return;
      if (ImplicitLocOpBuilder builder(op->getLoc(), op); !op->use_empty())
        op->getResult(0).replaceAllUsesWith(
            restatesRanges ? clampedLike(op, answers[*query], builder) : answers[*query]);
      op->erase();
    });
    return success();
  }

  /// It stays public, so that no pass takes its arguments to be those of the one call.
  static void turnIntoFunction(gpu::GPUFuncOp kernel) {
    ImplicitLocOpBuilder builder(kernel.getLoc(), kernel);
    unsigned parameters = kernel.getNumArguments();
    auto function = func::FuncOp::create(builder, kernel.getName(), kernel.getFunctionType());
    function.getBody().takeBody(kernel.getBody());
    kernel.erase();
    Block &entry = function.front();
    builder.setInsertionPointToStart(&entry);
    for (BlockArgument attribution : entry.getArguments().drop_front(parameters))
      if (!attribution.use_empty())
        attribution.replaceAllUsesWith(
            memref::AllocaOp::create(builder, cast<MemRefType>(attribution.getType())));
    entry.eraseArguments(parameters, entry.getNumArguments() - parameters);
  }

  /// One buffer serves each block in turn.
  Value dynamicSharedMemory(gpu::DynamicSharedMemoryOp op, ImplicitLocOpBuilder &builder) {
    MemRefType type = op.getType().clone(ArrayRef(sharedBytes));
    if (!sharedBuffer) {
      OpBuilder detached(program.getContext());
      sharedBuffer = SymbolTable(program).insert(memref::GlobalOp::create(
          detached, op.getLoc(), "shared", detached.getStringAttr("private"), type,
          detached.getUnitAttr(), /*constant=*/false, detached.getI64IntegerAttr(64)));
    }
    return memref::CastOp::create(builder, op.getType(),
                                  memref::GetGlobalOp::create(builder, type, sharedBuffer));
  }

  static void fill(gpu::MemsetOp op, ImplicitLocOpBuilder &builder) {
    SmallVector<Value> sizes;
    for (int64_t axis = 0; axis < cast<MemRefType>(op.getDst().getType()).getRank(); ++axis)
      sizes.push_back(memref::DimOp::create(builder, op.getDst(), axis));
    SmallVector<Value> zeros(sizes.size(), index(builder, 0)),
        ones(sizes.size(), index(builder, 1));
    scf::buildLoopNest(builder, op.getLoc(), zeros, sizes, ones,
                       [&](OpBuilder &body, Location location, ValueRange at) {
                         memref::StoreOp::create(body, location, op.getValue(), op.getDst(), at);
                       });
  }

  /// By what it does in a block of one thread, where all work is done in the program's order.
  void replaceGpuOp(Operation *op) {
    ImplicitLocOpBuilder builder(op->getLoc(), op);
    Value result;
    if (isa<gpu::AllReduceOp, gpu::SubgroupReduceOp, gpu::SubgroupBroadcastOp,
            memref::MemorySpaceCastOp>(op))
      result = op->getOperand(0);
    else if (isa<gpu::LaneIdOp, gpu::SubgroupIdOp, gpu::NumSubgroupsOp>(op))
      result = index(builder, isa<gpu::NumSubgroupsOp>(op) ? 1 : 0);
    else if (isa<gpu::SubgroupSizeOp>(op))
      result = index(builder, reference::ObservingOptions().subgroupSize);
    else if (auto shared = dyn_cast<gpu::DynamicSharedMemoryOp>(op))
      result = dynamicSharedMemory(shared, builder);
    else if (auto alloc = dyn_cast<gpu::AllocOp>(op))
      result = memref::AllocOp::create(builder, alloc.getType(), alloc.getDynamicSizes(),
                                       alloc.getSymbolOperands());
    else if (auto dealloc = dyn_cast<gpu::DeallocOp>(op))
      memref::DeallocOp::create(builder, dealloc.getMemref());
    else if (auto copy = dyn_cast<gpu::MemcpyOp>(op))
      memref::CopyOp::create(builder, copy.getSrc(), copy.getDst());
    else if (auto set = dyn_cast<gpu::MemsetOp>(op))
      fill(set, builder);
    else if (isa<gpu::PrintfOp>(op))
      for (Value argument : op->getOperands())
        vector::PrintOp::create(builder, argument);
    else if (isa<gpu::ReturnOp>(op))
      func::ReturnOp::create(builder, op->getOperands());
    else if (!isa<gpu::BarrierOp, gpu::WaitOp, gpu::HostRegisterOp, gpu::HostUnregisterOp>(op))
      return;
    if (result)
      op->getResult(0).replaceAllUsesWith(result);
    op->dropAllUses();
    op->erase();
  }

  ModuleOp program;
  bool restatesRanges;
  std::map<Operation *, std::set<Query>> queries;
  int64_t sharedBytes = 0;
  StringAttr sharedBuffer;
};

bool isToken(Type type) { return isa<gpu::AsyncTokenType>(type); }

/// Tokens are simply dropped, which only the gpu dialect's own ops can bear.
bool carriesTokens(Operation *op) {
  return !isa<gpu::AsyncOpInterface>(op) && (llvm::any_of(op->getOperandTypes(), isToken) ||
                                             llvm::any_of(op->getResultTypes(), isToken));
}

void dropMemorySpaces(ModuleOp program) {
  AttrTypeReplacer replacer;
  replacer.addReplacement(
      [](MemRefType type) -> Type { return MemRefType::Builder(type).setMemorySpace({}); });
  replacer.addReplacement([](UnrankedMemRefType type) -> Type {
    return UnrankedMemRefType::get(type.getElementType(), Attribute());
  });
  replacer.recursivelyReplaceElementsIn(program, /*replaceAttrs=*/true, /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
}

} // namespace

OwningOpRef<ModuleOp> withoutThreads(ModuleOp program, bool restatesRanges) {
  MLIRContext *context = program.getContext();
  context->loadDialect<arith::ArithDialect, func::FuncDialect, memref::MemRefDialect,
                       scf::SCFDialect, vector::VectorDialect>();
  ScopedDiagnosticHandler quiet(context, [](Diagnostic &) { return success(); });
  OwningOpRef<ModuleOp> host = program.clone();
  if (anyOpIn(program, carriesTokens) ||
      (containsOp<gpu::LaunchOp>(program) && llvm::errorToBool(input::outlineLaunches(*host))) ||
      failed(Sequencer(*host, restatesRanges).run()) || anyOpIn(*host, [](Operation *op) {
        return isa_and_present<gpu::GPUDialect>(op->getDialect());
      }))
    return nullptr;
  host.get()->setDiscardableAttrs(ArrayRef<NamedAttribute>());
  dropMemorySpaces(*host);
  for (auto function : host->getOps<func::FuncOp>())
    for (auto constant : llvm::make_early_inc_range(function.getOps<arith::ConstantIndexOp>()))
      if (constant->use_empty())
        constant->erase();
  return succeeded(verify(*host)) ? std::move(host) : nullptr;
}

} // namespace vksmith::triage
