#include "lowering/host/HostEmitter.h"

#include "lowering/device/Modules.h"

#include "llvm/Support/xxhash.h"

namespace vksmith::lowering {

/// The memref that this one is a view of, as far as its function shows. A memref.view moves the
/// aligned pointer, and so starts afresh.
static Value originOf(Value memref) {
  auto view = memref.getDefiningOp<ViewLikeOpInterface>();
  if (!view || isa<memref::ViewOp>(view) || !isa<MemRefType>(view.getViewSource().getType()))
    return memref;
  return originOf(view.getViewSource());
}

Expr Layout::elementCount() const {
  Expr count = offset.like(1);
  for (Expr size : sizes)
    count = count * size;
  return count;
}

Expr Layout::extent() const {
  Expr end = offset + 1;
  for (auto [size, stride] : llvm::zip(sizes, strides))
    end = end + (size - 1) * stride.apply<arith::MaxSIOp>(0);
  return elementCount().eq(0).select(0, end);
}

// Not Expr::resize, which takes an index to have the device's width.
Expr HostEmitter::toI64(Value index) {
  Expr value = (*this)(index);
  return index.getType().isIndex() ? value.as<arith::IndexCastOp>(builder.getI64Type())
                                   : value.resize(builder.getI64Type(), true);
}

Value HostEmitter::toPointer(Value address) {
  return create<LLVM::IntToPtrOp>(builder.getType<LLVM::LLVMPointerType>(), address);
}

Layout HostEmitter::layoutOf(Value memref) {
  auto metadata = create<memref::ExtractStridedMetadataOp>(memref);
  auto widen = [&](Value index) { return toI64(index); };
  return {toI64(create<memref::ExtractAlignedPointerAsIndexOp>(memref)),
          toI64(metadata.getOffset()), llvm::map_to_vector<4>(metadata.getSizes(), widen),
          llvm::map_to_vector<4>(metadata.getStrides(), widen)};
}

Expr HostEmitter::boundElements(const KernelInterface &interface, Value memref) {
  Layout layout = layoutOf(memref);
  if (interface.bindsElementCount)
    return layout.elementCount();
  if (!interface.reinterprets)
    return layout.extent();
  return layout.extent().apply<arith::MaxSIOp>(layoutOf(originOf(memref)).extent());
}

Value HostEmitter::call(StringRef name, ValueRange arguments, Type result) {
  auto program = anchor->getParentOfType<ModuleOp>();
  auto type = LLVM::LLVMFunctionType::get(result ? result : builder.getType<LLVM::LLVMVoidType>(),
                                          llvm::to_vector(arguments.getTypes()));
  if (!program.lookupSymbol(name)) {
    auto top = OpBuilder::atBlockBegin(program.getBody());
    LLVM::LLVMFuncOp::create(top, location, name, type);
  }
  auto made = create<LLVM::CallOp>(type, name, arguments);
  return result ? made.getResult() : Value();
}

OpBuilder HostEmitter::entryBuilder() const {
  Operation *scope = anchor->getParentWithTrait<OpTrait::IsIsolatedFromAbove>();
  return OpBuilder::atBlockBegin(&scope->getRegion(0).front());
}

Value HostEmitter::spill(ValueRange values) {
  Type pointer = builder.getType<LLVM::LLVMPointerType>();
  if (values.empty())
    return create<LLVM::ZeroOp>(pointer);
  OpBuilder entry = entryBuilder();
  Type element = values[0].getType();
  Value count = LLVM::ConstantOp::create(entry, location, builder.getI64Type(),
                                         static_cast<int64_t>(values.size()));
  Value array = LLVM::AllocaOp::create(entry, location, pointer, element, count);
  for (auto [i, value] : llvm::enumerate(values))
    create<LLVM::StoreOp>(value,
                          create<LLVM::GEPOp>(pointer, element, array,
                                              ArrayRef<LLVM::GEPArg>{static_cast<int32_t>(i)}));
  return array;
}

Value HostEmitter::constantBytes(StringRef bytes) {
  auto program = anchor->getParentOfType<ModuleOp>();
  llvm::XXH128_hash_t hash = llvm::xxh3_128bits(llvm::arrayRefFromStringRef(bytes));
  std::string name = llvm::formatv("vksmith_bytes_{0:x-}{1:x-}", hash.high64, hash.low64);
  auto global = program.lookupSymbol<LLVM::GlobalOp>(name);
  if (!global) {
    auto top = OpBuilder::atBlockBegin(program.getBody());
    global = LLVM::GlobalOp::create(
        top, location, LLVM::LLVMArrayType::get(builder.getI8Type(), bytes.size()), true,
        LLVM::Linkage::Internal, name, builder.getStringAttr(bytes), alignof(uint32_t));
  }
  return create<LLVM::AddressOfOp>(global);
}

Values HostEmitter::parameterWords(const KernelInterface &interface, ValueRange arguments) {
  using Kind = KernelInterface::Parameter::Kind;
  Type word = builder.getI32Type();
  Values words;
  for (const auto &[argument, kind, position, type, firstWord] : interface.parameters) {
    Expr value = (*this)(arguments[argument]);
    if (auto vector = dyn_cast<VectorType>(value.type())) {
      value = (*this)(create<vector::ExtractOp>(
          value, delinearize(position, computeStrides(vector.getShape()))));
    } else if (kind != Kind::Element) {
      Layout layout = layoutOf(value);
      value = kind == Kind::Offset ? layout.offset
                                   : (kind == Kind::Size ? layout.sizes : layout.strides)[position];
    }
    if (type.isIndex()) {
      words.push_back(call("vksmithNarrowIndex", Value(toI64(value)), word));
      continue;
    }
    if (type.isInteger() && !type.isSignlessInteger())
      value = (*this)(
          create<UnrealizedConversionCastOp>(builder.getIntegerType(value.width()), Value(value))
              .getResult(0));
    Expr bits = value.isFloat() ? value.bits() : value;
    words.push_back(bits.resize(word));
    if (bits.width() > 32)
      words.push_back(bits.lshr(32).resize(word));
  }
  return words;
}

LogicalResult
replaceLaunches(ModuleOp program,
                function_ref<LogicalResult(gpu::LaunchFuncOp, gpu::BinaryOp)> replace) {
  noteAllocations(program);
  WalkResult result = program.walk([&](gpu::LaunchFuncOp launch) -> WalkResult {
    auto binary = program.lookupSymbol<gpu::BinaryOp>(launch.getKernelModuleName());
    if (!binary || spirvOf(binary).empty())
      return emitError(launch.getLoc()) << "expected " << launch.getKernelModuleName()
                                        << " to be a gpu.binary that holds SPIR-V";
    return replace(launch, binary);
  });
  if (result.wasInterrupted())
    return failure();
  for (Operation &op : llvm::make_early_inc_range(*program.getBody()))
    if (isa<gpu::BinaryOp, gpu::GPUModuleOp>(op))
      op.erase();
  return success();
}

void eraseWithTokens(Operation *op, ValueRange otherResults) {
  OpBuilder builder(op);
  Values results = otherResults;
  // Tokens may pass through loops and calls. Once retyped they are null pointers, and until then
  // their users need a token.
  for (Type token : op->getResults().drop_front(otherResults.size()).getTypes())
    results.push_back(
        isa<gpu::AsyncTokenType>(token)
            ? gpu::WaitOp::create(builder, op->getLoc(), token, ValueRange()).getAsyncToken()
            : Value(LLVM::ZeroOp::create(builder, op->getLoc(), token)));
  op->replaceAllUsesWith(results);
  op->erase();
}

} // namespace vksmith::lowering
