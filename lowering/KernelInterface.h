// Where a compiled kernel finds each of its arguments. See docs/abi.md.
#pragma once

#include "lowering/Dialects.h"
#include "target/ElementType.h"

namespace vksmith::lowering {

/// The bytes that one element takes in a buffer, which are those it takes on the host.
inline int64_t bytesOf(Type element) {
  auto vector = dyn_cast<VectorType>(element);
  Type scalar = vector ? vector.getElementType() : element;
  int64_t each = scalar.isIndex()
                     ? bytesOf(ElementType::Index)
                     : llvm::PowerOf2Ceil(llvm::divideCeil(scalar.getIntOrFloatBitWidth(), 8));
  return each * (vector ? vector.getNumElements() : 1);
}

struct KernelInterface {
  /// A memref argument, bound from its aligned pointer.
  struct Buffer {
    unsigned argument;
    uint32_t set, binding;
  };
  /// One number in the parameter block. It takes two words if its type has over 32 bits, else one.
  struct Parameter {
    enum class Kind : uint8_t { Element, Offset, Size, Stride };
    unsigned argument;
    Kind kind;
    unsigned position; ///< The vector element, or the memref dimension.
    Type type;
    unsigned word;
  };

  SmallVector<Buffer> buffers;
  SmallVector<Parameter> parameters;
  unsigned parameterWords = 0;
  /// The block's binding in set 0. Empty if it travels as push constants.
  std::optional<uint32_t> parameterBinding;

  /// Upstream binds as many bytes as a memref has elements, whatever its offset and strides.
  bool bindsElementCount = false;
  /// The kernel has a memref.reinterpret_cast, by which it may reach past an argument's view.
  bool reinterprets = false;

  /// Honours `spirv.interface_var_abi`. Fails, with a diagnostic, on clashing bindings.
  static FailureOr<KernelInterface> of(gpu::GPUFuncOp kernel, bool allowPushConstants);

  /// Upstream's convention: memrefs in order in set 0, and no parameters.
  static KernelInterface upstream(TypeRange argumentTypes);
  /// What `writeTo` left on `holder`. Without that it is upstream's convention.
  static KernelInterface readFrom(Operation *holder, TypeRange argumentTypes);
  void writeTo(Operation *holder) const;

  /// A binding in set 0 above all in use.
  uint32_t nextFreeBinding() const;
  /// The same, for the interface written on `holder`.
  static uint32_t firstFreeBindingOn(Operation *holder);
};

} // namespace vksmith::lowering
