// The host's gpu ops other than launches become calls to the runtime.
#include "lowering/SupportTable.h"
#include "lowering/host/HostEmitter.h"

#include "mlir/Conversion/LLVMCommon/MemRefBuilder.h"
#include "mlir/Conversion/LLVMCommon/TypeConverter.h"

namespace vksmith::lowering {
namespace {

Value firstElement(HostEmitter &emit, const Layout &layout, Type element) {
  return emit.toPointer(layout.alignedPointer + layout.offset * bytesOf(element));
}

void lowerAlloc(gpu::AllocOp op, HostEmitter &emit) {
  MemRefType type = op.getType();
  LLVMTypeConverter converter(op.getContext());
  auto descriptor =
      MemRefDescriptor::poison(emit.builder, emit.location, converter.convertType(type));
  auto dynamicSize = op.getDynamicSizes().end();
  Expr count = emit.i64(1);
  for (unsigned dim = type.getRank(); dim-- > 0;) {
    Expr size =
        type.isDynamicDim(dim) ? emit.toI64(*--dynamicSize) : emit.i64(type.getDimSize(dim));
    descriptor.setSize(emit.builder, emit.location, dim, size);
    descriptor.setStride(emit.builder, emit.location, dim, count);
    count = count * size;
  }
  Value pointer =
      emit.call("vksmithAllocate",
                Values{count * bytesOf(type.getElementType()), emit.i64(op.getHostShared())},
                emit.builder.getType<LLVM::LLVMPointerType>());
  descriptor.setAllocatedPtr(emit.builder, emit.location, pointer);
  descriptor.setAlignedPtr(emit.builder, emit.location, pointer);
  descriptor.setConstantOffset(emit.builder, emit.location, 0);
  eraseWithTokens(op,
                  emit.create<UnrealizedConversionCastOp>(type, Value(descriptor)).getResults());
}

void lowerCopy(gpu::MemcpyOp op, HostEmitter &emit) {
  Type element = op.getDst().getType().getElementType();
  Layout to = emit.layoutOf(op.getDst()), from = emit.layoutOf(op.getSrc());
  Values shape = llvm::to_vector_of<Value>(llvm::concat<Expr>(to.sizes, to.strides, from.strides));
  emit.call("vksmithCopy",
            Values{firstElement(emit, to, element), firstElement(emit, from, element),
                   emit.i64(bytesOf(element)), emit.i64(std::ssize(to.sizes)), emit.spill(shape)});
}

void lowerFill(gpu::MemsetOp op, HostEmitter &emit) {
  Type element = op.getValue().getType();
  Layout to = emit.layoutOf(op.getDst());
  Expr value = element.isIndex() ? emit.toI64(op.getValue()) : emit(op.getValue());
  if (element.isInteger(1))
    value = value.resize(emit.builder.getI8Type());
  Values shape = llvm::to_vector_of<Value>(llvm::concat<Expr>(to.sizes, to.strides));
  emit.call("vksmithFill",
            Values{firstElement(emit, to, element), emit.spill(Value(value)),
                   emit.i64(bytesOf(element)), emit.i64(std::ssize(to.sizes)), emit.spill(shape)});
}

LogicalResult checkTypes(Operation *op) {
  for (Type type : llvm::concat<Type>(llvm::to_vector(op->getOperandTypes()),
                                      llvm::to_vector(op->getResultTypes()))) {
    auto memref = dyn_cast<MemRefType>(type);
    if (memref && (!memref.getElementType().isIntOrIndexOrFloat() ||
                   !llvm::isPowerOf2_64(bytesOf(memref.getElementType())) ||
                   !(isa<gpu::AllocOp>(op) ? memref.getLayout().isIdentity() : memref.isStrided())))
      return emitError(op->getLoc())
             << "cannot lower '" << op->getName() << "': the type " << type << " is not supported";
  }
  return success();
}

LogicalResult lowerOp(Operation *op) {
  if (isa<gpu::HostRegisterOp, gpu::HostUnregisterOp>(op)) {
    // Launches stage any host memory.
    op->erase();
    return success();
  }
  if (!isa<gpu::AllocOp, gpu::DeallocOp, gpu::MemcpyOp, gpu::MemsetOp, gpu::WaitOp>(op)) {
    const SupportRow *row = findSupport(op->getName().getStringRef());
    return emitError(op->getLoc())
           << "cannot lower '" << op->getName() << "' in host code: "
           << StringRef(row && row->place == Place::Nowhere ? row->note : "it belongs in a kernel");
  }
  if (failed(checkTypes(op)))
    return failure();
  HostEmitter emit(op);
  if (auto alloc = dyn_cast<gpu::AllocOp>(op)) {
    lowerAlloc(alloc, emit);
    return success();
  }
  if (auto dealloc = dyn_cast<gpu::DeallocOp>(op))
    emit.call("vksmithRelease", emit.toPointer(emit.layoutOf(dealloc.getMemref()).alignedPointer));
  else if (auto copy = dyn_cast<gpu::MemcpyOp>(op))
    lowerCopy(copy, emit);
  else if (auto fill = dyn_cast<gpu::MemsetOp>(op))
    lowerFill(fill, emit);
  else if (op->getNumResults() == 0)
    emit.call("vksmithSynchronize", {});
  eraseWithTokens(op);
  return success();
}

/// The host has one address space, and tokens are null pointers.
void simplifyTypes(ModuleOp program) {
  AttrTypeReplacer replacer;
  replacer.addReplacement(
      [](gpu::AsyncTokenType token) { return LLVM::LLVMPointerType::get(token.getContext()); });
  replacer.addReplacement(
      [](MemRefType type) -> Type { return MemRefType::Builder(type).setMemorySpace({}); });
  replacer.addReplacement([](UnrankedMemRefType type) {
    return UnrankedMemRefType::get(type.getElementType(), Attribute());
  });
  replacer.recursivelyReplaceElementsIn(program, true, false, true);
}

} // namespace

LogicalResult lowerDeviceMemory(ModuleOp program) {
  simplifyTypes(program);
  SmallVector<Operation *> ops;
  program.walk([&](Operation *op) {
    if (isa<gpu::GPUDialect>(op->getDialect()))
      ops.push_back(op);
    // Upstream's pipeline gives every function a C interface, and its tests rely on that here.
    if (auto function = dyn_cast<func::FuncOp>(op);
        function && function.isExternal() && function.getName().starts_with("fillResource"))
      op->setAttr(LLVM::LLVMDialect::getEmitCWrapperAttrName(), UnitAttr::get(op->getContext()));
  });
  return success(llvm::all_of(ops, [](Operation *op) { return succeeded(lowerOp(op)); }));
}

} // namespace vksmith::lowering
