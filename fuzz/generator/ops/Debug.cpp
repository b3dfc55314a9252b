// Printing and assertions in kernels.
#include "fuzz/generator/KernelBuilder.h"

namespace vksmith::generator {

void emitPrintf(KernelBuilder &k, std::string_view, ElementType element) {
  if (k.trips() > 4)
    return;
  Value value = k.tameOperand(element);
  const char *conversion = element == F32   ? "%f"
                           : element == I64 ? "%lld"
                                            : k.dice.pick({"%d", "%u", "%x"});
  // Always the same thread, since the order of several is open.
  k.emit("scf.if $0 {", {k.compare("eq", k.row(), k.index(k.threads() / 2))});
  k.emit("gpu.printf \"value $0\\n\", $1 : #1\n}", {conversion, value});
}

void emitAssert(KernelBuilder &k, std::string_view, ElementType element) {
  Value small = k.bounded(element, 0, 9);
  k.emit("cf.assert $0, \"a digit is below ten\"",
         {k.compare("ult", small, k.constant(element, 10))});
}

} // namespace vksmith::generator
