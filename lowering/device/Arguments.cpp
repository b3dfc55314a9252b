// Leaves the kernel with no arguments: memrefs become views of storage buffers, numbers are read
// from the parameter block, and attributions become allocations.
#include "lowering/KernelInterface.h"
#include "lowering/device/FloatBits.h"
#include "lowering/device/KernelModule.h"
#include "lowering/types/Types.h"

namespace vksmith::lowering {
namespace {

using Kind = KernelInterface::Parameter::Kind;

class ArgumentBinder {
public:
  ArgumentBinder(KernelModule &kernel, Emitter &emit)
      : kernel(kernel), emit(emit),
        interface(KernelInterface::readFrom(kernel.module, kernel.function.getArgumentTypes())) {
    if (interface.parameters.empty())
      return;
    SmallVector<int32_t> place;
    if (interface.parameterBinding)
      place = {0, static_cast<int32_t>(*interface.parameterBinding)};
    block = kernel.declareResource(emit, "parameters", emit.builder.getI32Type(), place);
  }

  Value bind(BlockArgument argument) {
    if (auto type = dyn_cast<MemRefType>(argument.getType()))
      return bindMemref(argument.getArgNumber(), type);
    Values elements = read(argument.getArgNumber(), Kind::Element);
    if (isa<VectorType>(argument.getType()))
      return emit.create<vector::FromElementsOp>(argument.getType(), elements);
    return elements[0];
  }

private:
  Values read(unsigned argument, Kind kind) {
    Values values;
    for (const KernelInterface::Parameter &parameter : interface.parameters) {
      if (parameter.argument != argument || parameter.kind != kind)
        continue;
      Exprs words;
      for (unsigned bit = 0; bit < widthOf(parameter.type); bit += 32)
        words.push_back(
            emit(emit.create<memref::LoadOp>(block, Value(emit.index(parameter.word + bit / 32)))));
      Type type = parameter.type;
      Value value =
          fromWords(words, type.isInteger() ? emit.builder.getIntegerType(widthOf(type)) : type);
      values.push_back(withSignednessOf(type, value, emit));
    }
    return values;
  }

  Value bindMemref(unsigned argument, MemRefType type) {
    const auto &buffer = *llvm::find_if(
        interface.buffers, [&](const auto &candidate) { return candidate.argument == argument; });
    Value whole = kernel.declareResource(
        emit, "argument" + Twine(argument), type.getElementType(),
        {static_cast<int32_t>(buffer.set), static_cast<int32_t>(buffer.binding)},
        type.getMemorySpace());
    auto [strides, offset] = type.getStridesAndOffset();
    Values offsets = read(argument, Kind::Offset), sizes = read(argument, Kind::Size);
    return emit.create<memref::ReinterpretCastOp>(
        type, whole, offsets, sizes, read(argument, Kind::Stride), ArrayRef<int64_t>(offset),
        type.getShape(), strides);
  }

  KernelModule &kernel;
  Emitter &emit;
  KernelInterface interface;
  Value block;
};

} // namespace

void bindArguments(KernelModule &kernel) {
  gpu::GPUFuncOp function = kernel.function;
  Block &entry = function.front();
  auto builder = OpBuilder::atBlockBegin(&entry);
  Emitter emit(builder, function.getLoc());
  ArgumentBinder binder(kernel, emit);
  for (BlockArgument argument : entry.getArguments()) {
    if (argument.use_empty())
      continue;
    if (argument.getArgNumber() < function.getNumArguments()) {
      argument.replaceAllUsesWith(binder.bind(argument));
      continue;
    }
    auto type = cast<MemRefType>(argument.getType());
    if (!type.hasStaticShape()) {
      kernel.refuse(function) << "the attribution " << type << " has no static shape";
      return;
    }
    auto allocation = emit.create<memref::AllocaOp>(type);
    if (argument.getArgNumber() < function.getFirstPrivateAttributionIndex())
      allocation->setAttr(attr::kWorkgroup, builder.getUnitAttr());
    argument.replaceAllUsesWith(allocation);
  }
  entry.eraseArguments(0, entry.getNumArguments());
  function.setFunctionType(builder.getFunctionType({}, {}));
  function.removeArgAttrsAttr();
  function.removeWorkgroupAttribAttrsAttr();
  function.removePrivateAttribAttrsAttr();
  function->removeAttr(gpu::GPUFuncOp::getNumWorkgroupAttributionsAttrName());
}

} // namespace vksmith::lowering
