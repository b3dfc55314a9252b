#include "fuzz/reducer/KernelLaunch.h"

#include "support/Debug.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/SPIRV/IR/TargetAndABI.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace vksmith::reducer {
namespace {

DenseI32ArrayAttr withElement(DenseI32ArrayAttr array, unsigned position, int64_t value) {
  SmallVector<int32_t> elements(array.asArrayRef());
  if (position < elements.size())
    elements[position] = static_cast<int32_t>(value);
  return DenseI32ArrayAttr::get(array.getContext(), elements);
}

void printElementwise(OpBuilder &builder, Operation *launch, Value buffer) {
  Location loc = launch->getLoc();
  SmallVector<Value> zeros, sizes, ones;
  for (int64_t size : cast<MemRefType>(buffer.getType()).getShape()) {
    zeros.push_back(indexAt(launch, 0));
    sizes.push_back(indexAt(launch, size));
    ones.push_back(indexAt(launch, 1));
  }
  scf::buildLoopNest(
      builder, loc, zeros, sizes, ones, [&](OpBuilder &inner, Location, ValueRange indices) {
        vector::PrintOp::create(inner, loc, memref::LoadOp::create(inner, loc, buffer, indices));
      });
}

void printAfter(Operation *launch, Value buffer) {
  OpBuilder builder(launch->getContext());
  builder.setInsertionPointAfter(launch);
  Location loc = launch->getLoc();
  Type element = cast<MemRefType>(buffer.getType()).getElementType();
  // MLIR's runner utilities print no narrower memrefs.
  if (!element.isIntOrFloat() || element.getIntOrFloatBitWidth() < 32) {
    printElementwise(builder, launch, buffer);
    return;
  }
  std::string name = std::string("printMemref") + (element.isInteger() ? "I" : "F") +
                     std::to_string(element.getIntOrFloatBitWidth());
  Type unranked = UnrankedMemRefType::get(element, Attribute());
  Value argument = memref::CastOp::create(builder, loc, unranked, buffer);
  func::CallOp::create(builder, loc, name, TypeRange(), argument);
  auto module = launch->getParentOfType<ModuleOp>();
  builder.setInsertionPointToEnd(module.getBody());
  if (!module.lookupSymbol(name))
    func::FuncOp::create(builder, loc, name, builder.getFunctionType(unranked, {})).setPrivate();
}

Value withoutCasts(Value buffer) {
  while (auto cast = buffer.getDefiningOp<memref::CastOp>())
    buffer = cast.getSource();
  return buffer;
}

/// The elements of `whole` that a view of static shape and layout shows.
DenseElementsAttr seenThrough(MemRefType view, DenseElementsAttr whole) {
  SmallVector<int64_t> strides;
  int64_t offset = 0;
  if (!whole || !view.hasStaticShape() || failed(view.getStridesAndOffset(strides, offset)) ||
      ShapedType::isDynamic(offset) || ShapedType::isDynamicShape(strides))
    return {};
  SmallVector<int64_t> denseStrides = computeStrides(view.getShape());
  SmallVector<Attribute> elements;
  for (int64_t next = 0; next < view.getNumElements(); ++next) {
    int64_t position = offset + linearize(delinearize(next, denseStrides), strides);
    if (position < 0 || position >= whole.size())
      return {};
    elements.push_back(whole.getValues<Attribute>()[position]);
  }
  return DenseElementsAttr::get(RankedTensorType::get(view.getShape(), view.getElementType()),
                                elements);
}

DenseElementsAttr contentsOfGlobal(Value buffer) {
  auto access = buffer.getDefiningOp<memref::GetGlobalOp>();
  if (!access)
    return {};
  auto global =
      SymbolTable::lookupNearestSymbolFrom<memref::GlobalOp>(access, access.getNameAttr());
  return global ? dyn_cast_or_null<DenseElementsAttr>(global.getInitialValueAttr()) : nullptr;
}

DenseElementsAttr contentsOf(Value buffer) {
  if (auto view = buffer.getDefiningOp<memref::SubViewOp>())
    return seenThrough(view.getType(), contentsOfGlobal(view.getSource()));
  if (DenseElementsAttr contents = contentsOfGlobal(buffer))
    return contents;
  for (Operation *user : buffer.getUsers()) {
    if (auto copy = dyn_cast<memref::CopyOp>(user); copy && copy.getTarget() == buffer)
      return contentsOfGlobal(copy.getSource());
    if (auto copy = dyn_cast<gpu::MemcpyOp>(user); copy && copy.getDst() == buffer)
      return contentsOfGlobal(copy.getSrc());
  }
  return {};
}

} // namespace

SmallVector<gpu::LaunchFuncOp> launchesOf(gpu::GPUFuncOp function) {
  SmallVector<gpu::LaunchFuncOp> launches;
  for (const KernelLaunch &kernel : KernelLaunch::allIn(function->getParentOfType<ModuleOp>()))
    if (kernel.function == function)
      launches.push_back(cast<gpu::LaunchFuncOp>(kernel.launch));
  return launches;
}

bool isOnDevice(Operation *op) {
  return op->getParentOfType<gpu::LaunchOp>() ||
         (op->getParentOfType<gpu::GPUModuleOp>() && op->getParentOfType<FunctionOpInterface>());
}

SmallVector<Operation *> deviceOpsBackwards(ModuleOp module) {
  SmallVector<Operation *> ops;
  module.walk([&](Operation *op) {
    if (isOnDevice(op))
      ops.push_back(op);
  });
  std::ranges::reverse(ops);
  return ops;
}

Value constantAt(Operation *place, TypedAttr value) {
  Region *region = place->getParentRegion();
  while (!isa<FunctionOpInterface, gpu::LaunchOp, ModuleOp>(region->getParentOp()))
    region = region->getParentRegion();
  Block &entry = region->front();
  for (auto constant : entry.getOps<arith::ConstantOp>())
    if (constant.getValue() == value) {
      if (constant != &entry.front())
        constant->moveBefore(&entry.front());
      return constant;
    }
  auto builder = OpBuilder::atBlockBegin(&entry);
  return arith::ConstantOp::create(builder, place->getLoc(), value);
}

Value indexAt(Operation *place, int64_t value) {
  return constantAt(place, Builder(place->getContext()).getIndexAttr(value));
}

bool mayBeWritten(Value buffer) {
  return !llvm::all_of(buffer.getUsers(), [](Operation *user) {
    return !isOnDevice(user) || hasSingleEffect<MemoryEffects::Read>(user);
  });
}

std::vector<KernelLaunch> KernelLaunch::allIn(ModuleOp module) {
  std::vector<KernelLaunch> kernels;
  module.walk([&](Operation *op) {
    if (isa<gpu::LaunchOp>(op))
      kernels.push_back({op, nullptr});
    else if (auto launch = dyn_cast<gpu::LaunchFuncOp>(op))
      if (auto function =
              SymbolTable::lookupNearestSymbolFrom<gpu::GPUFuncOp>(op, launch.getKernel()))
        kernels.push_back({op, function});
  });
  return kernels;
}

Region &KernelLaunch::body() const {
  return function ? function->getRegion(0) : launch->getRegion(0);
}

OpOperand &KernelLaunch::size(unsigned axis) const {
  VKSMITH_ASSERT(axis < kAxes, "a launch has six sizes");
  size_t first = cast<gpu::AsyncOpInterface>(launch).getAsyncDependencies().size();
  return launch->getOpOperand(first + axis);
}

void KernelLaunch::setSize(unsigned axis, int64_t value) const {
  size(axis).set(constantAt(launch, IntegerAttr::get(size(axis).get().getType(), value)));
  if (!function)
    return;
  bool isBlock = axis >= kFirstBlockAxis;
  unsigned dimension = axis % kFirstBlockAxis;
  StringRef knownName = isBlock ? "known_block_size" : "known_grid_size";
  if (auto known = function->getAttrOfType<DenseI32ArrayAttr>(knownName))
    function->setAttr(knownName, withElement(known, dimension, value));
  auto abi = spirv::lookupEntryPointABI(function);
  if (isBlock && abi && abi.getWorkgroupSize())
    function->setAttr(spirv::getEntryPointABIAttrName(),
                      spirv::EntryPointABIAttr::get(
                          abi.getContext(), withElement(abi.getWorkgroupSize(), dimension, value),
                          abi.getSubgroupSize(), abi.getTargetWidth()));
}

Value KernelLaunch::hostValueOf(Value value) const {
  if (!function)
    return body().isAncestor(value.getParentRegion()) ? Value() : value;
  auto argument = dyn_cast<BlockArgument>(value);
  OperandRange passed = cast<gpu::LaunchFuncOp>(launch).getKernelOperands();
  if (!argument || argument.getOwner() != &body().front() ||
      argument.getArgNumber() >= passed.size())
    return {};
  return passed[argument.getArgNumber()];
}

SmallVector<Value> KernelLaunch::buffers() const {
  SetVector<Value> values(body().args_begin(), body().args_end());
  body().walk([&](Operation *op) { values.insert(op->operand_begin(), op->operand_end()); });
  return llvm::filter_to_vector(
      values, [&](Value value) { return isa<MemRefType>(value.getType()) && hostValueOf(value); });
}

MemRefType KernelLaunch::staticTypeOf(Value buffer) const {
  Value host = hostValueOf(buffer);
  auto type = dyn_cast<MemRefType>(withoutCasts(host ? host : buffer).getType());
  return type && type.hasStaticShape() ? type : nullptr;
}

DenseElementsAttr KernelLaunch::initialContentsOf(Value buffer) const {
  Value host = hostValueOf(buffer);
  MemRefType type = staticTypeOf(buffer);
  DenseElementsAttr contents = type ? contentsOf(withoutCasts(host ? host : buffer)) : nullptr;
  return contents && contents.getType().getShape() == type.getShape() ? contents : nullptr;
}

Value KernelLaunch::addBuffer(DenseElementsAttr contents, bool isOutput) const {
  auto module = launch->getParentOfType<ModuleOp>();
  std::string stem = isOutput ? "output" : "input", name = stem;
  for (unsigned suffix = 1; module.lookupSymbol(name); ++suffix)
    name = stem + std::to_string(suffix);
  auto type = MemRefType::get(contents.getType().getShape(), contents.getElementType());
  Location loc = launch->getLoc();
  OpBuilder builder(module.getBody()->findAncestorOpInBlock(*launch));
  memref::GlobalOp::create(builder, loc, name, builder.getStringAttr("private"), type, contents,
                           /*constant=*/false, IntegerAttr());
  auto accessBefore = [&](Operation *user) -> Value {
    builder.setInsertionPoint(user);
    Value buffer = memref::GetGlobalOp::create(builder, loc, type, name);
    if (isOutput)
      printAfter(user, buffer);
    return buffer;
  };
  if (!function)
    return accessBefore(launch);

  for (gpu::LaunchFuncOp user : launchesOf(function))
    user.getKernelOperandsMutable().append(accessBefore(user));
  gpu::GPUFuncOp callee = function;
  unsigned position = callee.getNumArguments();
  static_cast<void>(callee.insertArgument(position, type, {}, loc));
  return body().getArgument(position);
}

} // namespace vksmith::reducer
