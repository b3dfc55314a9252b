#include "lowering/KernelInterface.h"

#include "lowering/Emitter.h"
#include "lowering/Refusal.h"
#include "runtime/Abi.h"
#include "support/AnyOp.h"

#include "mlir/Dialect/SPIRV/IR/TargetAndABI.h"

namespace vksmith::lowering {
namespace {

/// The parameter block's binding or -1, then a set and a binding for each memref.
constexpr StringLiteral kBindings = "vksmith.bindings";
constexpr StringLiteral kReinterprets = "vksmith.reinterprets";

void layOutParameters(KernelInterface &interface, TypeRange argumentTypes) {
  using Kind = KernelInterface::Parameter::Kind;
  for (unsigned argument = 0; argument < argumentTypes.size(); ++argument) {
    Type type = argumentTypes[argument];
    auto add = [&](Kind kind, size_t position, Type scalar) {
      interface.parameters.push_back(
          {argument, kind, static_cast<unsigned>(position), scalar, interface.parameterWords});
      interface.parameterWords += widthOf(scalar) > 32 ? 2 : 1;
    };
    auto memref = dyn_cast<MemRefType>(type);
    if (!memref) {
      auto vector = dyn_cast<VectorType>(type);
      for (int64_t i = 0; i < (vector ? vector.getNumElements() : 1); ++i)
        add(Kind::Element, i, getElementTypeOrSelf(type));
      continue;
    }
    auto addDynamic = [&](Kind kind, ArrayRef<int64_t> values) {
      for (auto [position, value] : llvm::enumerate(values))
        if (ShapedType::isDynamic(value))
          add(kind, position, IndexType::get(type.getContext()));
    };
    auto [strides, offset] = memref.getStridesAndOffset();
    addDynamic(Kind::Offset, offset);
    addDynamic(Kind::Size, memref.getShape());
    addDynamic(Kind::Stride, strides);
  }
}

} // namespace

uint32_t KernelInterface::nextFreeBinding() const {
  uint32_t next = parameterBinding ? *parameterBinding + 1 : 0;
  for (const Buffer &buffer : buffers)
    if (buffer.set == 0)
      next = std::max(next, buffer.binding + 1);
  return next;
}

uint32_t KernelInterface::firstFreeBindingOn(Operation *holder) {
  auto stored = holder->getAttrOfType<DenseI32ArrayAttr>(kBindings);
  int32_t highest = stored && !stored.empty() ? stored[0] : -1;
  for (int64_t i = 1; stored && i + 1 < stored.size(); i += 2)
    if (stored[i] == 0)
      highest = std::max(highest, stored[i + 1]);
  return highest + 1;
}

FailureOr<KernelInterface> KernelInterface::of(gpu::GPUFuncOp kernel, bool allowPushConstants) {
  KernelInterface interface;
  SmallVector<unsigned> unbound;
  for (unsigned argument = 0; argument < kernel.getNumArguments(); ++argument) {
    if (!isa<MemRefType>(kernel.getArgumentTypes()[argument]))
      continue;
    auto given = kernel.getArgAttrOfType<spirv::InterfaceVarABIAttr>(
        argument, spirv::getInterfaceVarABIAttrName());
    if (!given) {
      unbound.push_back(argument);
      continue;
    }
    Buffer buffer{argument, given.getDescriptorSet(), given.getBinding()};
    for (const Buffer &other : interface.buffers)
      if (other.set == buffer.set && other.binding == buffer.binding)
        return emitRefusal(kernel.getLoc()) << "arguments " << other.argument << " and " << argument
                                            << " have the same descriptor set and binding";
    interface.buffers.push_back(buffer);
  }
  for (unsigned argument : unbound)
    interface.buffers.push_back({argument, 0, interface.nextFreeBinding()});
  llvm::sort(interface.buffers,
             [](const Buffer &a, const Buffer &b) { return a.argument < b.argument; });

  interface.reinterprets = containsOp<memref::ReinterpretCastOp>(
      containsOp<func::CallOp>(kernel) ? kernel->getParentOp() : kernel);
  layOutParameters(interface, kernel.getArgumentTypes());
  if (interface.parameterWords * sizeof(uint32_t) >
      (allowPushConstants ? abi::kMaxPushConstantBytes : 0))
    interface.parameterBinding = interface.nextFreeBinding();
  return interface;
}

KernelInterface KernelInterface::upstream(TypeRange argumentTypes) {
  KernelInterface interface;
  interface.bindsElementCount = true;
  for (unsigned argument = 0; argument < argumentTypes.size(); ++argument)
    if (isa<MemRefType>(argumentTypes[argument]))
      interface.buffers.push_back({argument, 0, static_cast<uint32_t>(interface.buffers.size())});
  return interface;
}

KernelInterface KernelInterface::readFrom(Operation *holder, TypeRange argumentTypes) {
  KernelInterface interface = upstream(argumentTypes);
  auto stored = holder->getAttrOfType<DenseI32ArrayAttr>(kBindings);
  interface.bindsElementCount = !stored || stored.size() != 1 + 2 * std::ssize(interface.buffers);
  if (interface.bindsElementCount)
    return interface;
  interface.reinterprets = holder->hasAttr(kReinterprets);
  if (stored[0] >= 0)
    interface.parameterBinding = stored[0];
  for (auto [i, buffer] : llvm::enumerate(interface.buffers)) {
    buffer.set = stored[1 + 2 * i];
    buffer.binding = stored[2 + 2 * i];
  }
  layOutParameters(interface, argumentTypes);
  return interface;
}

void KernelInterface::writeTo(Operation *holder) const {
  SmallVector<int32_t> numbers = {static_cast<int32_t>(parameterBinding.value_or(-1))};
  for (const Buffer &buffer : buffers)
    numbers.append({static_cast<int32_t>(buffer.set), static_cast<int32_t>(buffer.binding)});
  holder->setAttr(kBindings, DenseI32ArrayAttr::get(holder->getContext(), numbers));
  if (reinterprets)
    holder->setAttr(kReinterprets, UnitAttr::get(holder->getContext()));
}

} // namespace vksmith::lowering
