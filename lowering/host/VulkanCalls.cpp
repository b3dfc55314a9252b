// The two passes that reach the explicit call sequence of vksmith/vulkan_calls.h.
#include "lowering/device/Modules.h"
#include "lowering/host/HostEmitter.h"

namespace vksmith::lowering {
namespace {

constexpr StringLiteral kBlob = "spirv_blob", kEntryPoint = "spirv_entry_point";
constexpr StringLiteral kElementTypes = "spirv_element_types", kRanks = "spirv_ranks",
                        kPlaces = "spirv_bindings";
constexpr size_t kGridOperands = 3;

/// There are binders for ranks 1 to 3 only, and `expandBinding` handles 64-bit elements in rank 1.
Value toBindable(HostEmitter &emit, const KernelInterface &interface, Value memref) {
  auto type = cast<MemRefType>(memref.getType());
  if (!interface.reinterprets && type.getRank() >= 1 && type.getRank() <= 3 &&
      bytesOf(type.getElementType()) < 8)
    return memref;
  Value extent =
      emit.boundElements(interface, memref).as<arith::IndexCastOp>(emit.builder.getIndexType());
  auto flat = MemRefType::get({ShapedType::kDynamic}, type.getElementType(), AffineMap(),
                              type.getMemorySpace());
  OpFoldResult zero = emit.builder.getIndexAttr(0), one = emit.builder.getIndexAttr(1);
  return emit.create<memref::ReinterpretCastOp>(flat, memref, zero, ArrayRef<OpFoldResult>{extent},
                                                ArrayRef(one));
}

Value storeParameters(HostEmitter &emit, const Values &words) {
  OpBuilder entry = emit.entryBuilder();
  Value block = memref::AllocaOp::create(entry, emit.location,
                                         MemRefType::get(std::ssize(words), entry.getI32Type()));
  for (auto [i, word] : llvm::enumerate(words))
    emit.create<memref::StoreOp>(word, block, Value(emit.index(static_cast<int64_t>(i))));
  return block;
}

LogicalResult convertLaunch(gpu::LaunchFuncOp launch, gpu::BinaryOp binary) {
  ValueRange arguments = launch.getKernelOperands();
  KernelInterface interface = KernelInterface::readFrom(binary, arguments.getTypes());
  if (!interface.parameterBinding &&
      (!interface.parameters.empty() || interface.buffers.size() != arguments.size()))
    return emitError(launch.getLoc())
           << "vulkanLaunch passes only buffers; compile the kernel with host-abi=vulkan-calls";
  if (binary->hasAttr(attr::kTarget) && !binary->hasAttr(attr::kWorkgroupSize))
    return emitError(launch.getLoc())
           << "vulkanLaunch passes no block size, so each kernel needs one constant size";

  HostEmitter emit(launch);
  Builder &builder = emit.builder;
  gpu::KernelDim3 grid = launch.getGridSizeOperandValues();
  Values operands = {grid.x, grid.y, grid.z};
  SmallVector<int32_t> places, ranks;
  SmallVector<Type> elementTypes;
  auto pass = [&](Value memref, uint32_t set, uint32_t binding) {
    operands.push_back(toBindable(emit, interface, memref));
    auto type = cast<MemRefType>(operands.back().getType());
    elementTypes.push_back(type.getElementType());
    ranks.push_back(static_cast<int32_t>(type.getRank()));
    places.append({static_cast<int32_t>(set), static_cast<int32_t>(binding)});
  };
  for (const KernelInterface::Buffer &buffer : interface.buffers)
    pass(arguments[buffer.argument], buffer.set, buffer.binding);
  if (interface.parameterBinding)
    pass(storeParameters(emit, emit.parameterWords(interface, arguments)), 0,
         *interface.parameterBinding);

  // Each launch has its own declaration, whose C wrapper the second pass fills in.
  auto callee = func::FuncOp::create(launch.getLoc(), "vulkanLaunch",
                                     builder.getFunctionType(ValueRange(operands).getTypes(), {}));
  callee.setPrivate();
  callee->setAttr(LLVM::LLVMDialect::getEmitCWrapperAttrName(), builder.getUnitAttr());
  SymbolTable(binary->getParentOp()).insert(callee);
  auto call = emit.create<func::CallOp>(callee, operands);
  call->setAttr(kBlob, builder.getStringAttr(spirvOf(binary)));
  call->setAttr(kEntryPoint, launch.getKernelName());
  call->setAttr(kElementTypes, builder.getTypeArrayAttr(elementTypes));
  call->setAttr(kRanks, builder.getDenseI32ArrayAttr(ranks));
  call->setAttr(kPlaces, builder.getDenseI32ArrayAttr(places));
  eraseWithTokens(launch);
  return success();
}

void expandBinding(HostEmitter &emit, Value run, Value descriptor, Type element, int32_t rank,
                   ArrayRef<int32_t> place) {
  int64_t bytes = bytesOf(element);
  if (bytes == 8) {
    // Bind twice as many words. The size is the fourth field of the wrapper's own copy.
    Type i64 = emit.builder.getI64Type();
    Value size =
        emit.create<LLVM::GEPOp>(descriptor.getType(), i64, descriptor, ArrayRef<LLVM::GEPArg>{3});
    Value count = emit.create<LLVM::LoadOp>(i64, size);
    emit.create<LLVM::StoreOp>(emit.create<LLVM::AddOp>(count, count), size);
  }
  std::string suffix =
      element.isF32() ? "Float" : "Int" + std::to_string(8 * std::min<int64_t>(bytes, 4));
  auto word = [&](int32_t value) -> Value {
    return emit.create<LLVM::ConstantOp>(emit.builder.getI32Type(), value);
  };
  emit.call(("bindMemRef" + Twine(rank) + "D" + suffix).str(),
            Values{run, word(place[0]), word(place[1]), descriptor});
}

LogicalResult expandLaunch(LLVM::CallOp launch, ModuleOp program) {
  auto spirv = launch->getAttrOfType<StringAttr>(kBlob),
       entryPoint = launch->getAttrOfType<StringAttr>(kEntryPoint);
  auto elementTypes = launch->getAttrOfType<ArrayAttr>(kElementTypes);
  auto ranks = launch->getAttrOfType<DenseI32ArrayAttr>(kRanks),
       places = launch->getAttrOfType<DenseI32ArrayAttr>(kPlaces);
  auto wrapper = program.lookupSymbol<LLVM::LLVMFuncOp>(launch.getCallee().value_or(""));
  LLVM::CallOp inner;
  if (wrapper)
    wrapper.walk([&](LLVM::CallOp call) { inner = call; });
  if (!inner || !spirv || !entryPoint || !elementTypes || !ranks || !places ||
      inner.getNumOperands() != kGridOperands + ranks.size())
    return emitError(launch.getLoc())
           << "expected a call from convert-gpu-launch-to-vulkan-launch, lowered with C wrappers";

  HostEmitter emit(inner);
  Type word = emit.builder.getI32Type();
  Value run = emit.call("initVulkan", {}, emit.builder.getType<LLVM::LLVMPointerType>());
  for (auto [i, element] : llvm::enumerate(elementTypes.getAsValueRange<TypeAttr>()))
    expandBinding(emit, run, inner.getOperand(kGridOperands + i), element, ranks[i],
                  places.asArrayRef().slice(2 * i, 2));
  emit.call("setBinaryShader",
            Values{run, emit.constantBytes(spirv),
                   emit.create<LLVM::ConstantOp>(word, std::ssize(spirv.getValue()))});
  emit.call("setEntryPoint", Values{run, emit.constantBytes(entryPoint.str() + '\0')});
  Values grid = {run};
  for (Value size : inner.getOperands().take_front(kGridOperands)) {
    // Saturate, so that the runtime sees a size past its limit as one.
    Value limit = emit.create<LLVM::ConstantOp>(size.getType(), int64_t{UINT32_MAX});
    Value bounded = emit.create<LLVM::UMinOp>(size, limit);
    grid.push_back(size.getType() == word ? bounded : emit.create<LLVM::TruncOp>(word, bounded));
  }
  emit.call("setNumWorkGroups", grid);
  emit.call("runOnVulkan", run);
  emit.call("deinitVulkan", run);

  Operation *declaration = program.lookupSymbol(inner.getCallee().value_or(""));
  inner.erase();
  if (declaration)
    declaration->erase();
  for (StringRef name : {kBlob, kEntryPoint, kElementTypes, kRanks, kPlaces})
    launch->removeAttr(name);
  return success();
}

} // namespace

LogicalResult convertLaunchesToVulkanLaunch(ModuleOp program) {
  return replaceLaunches(program, convertLaunch);
}

LogicalResult expandVulkanLaunches(ModuleOp program) {
  SmallVector<LLVM::CallOp> launches;
  program.walk([&](LLVM::CallOp call) {
    if (call->hasAttr(kBlob))
      launches.push_back(call);
  });
  return success(llvm::all_of(
      launches, [&](LLVM::CallOp launch) { return succeeded(expandLaunch(launch, program)); }));
}

} // namespace vksmith::lowering
