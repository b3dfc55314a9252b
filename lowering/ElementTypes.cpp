#include "lowering/ElementTypes.h"

#include "lowering/Dialects.h"
#include "support/Debug.h"
#include "support/FloatSemantics.h"

namespace vksmith::lowering {

std::optional<ElementType> elementTypeOf(Type type) {
  if (!type)
    return std::nullopt;
  if (type.isIndex())
    return ElementType::Index;
  if (type.isSignlessInteger())
    return integerOfWidth(type.getIntOrFloatBitWidth());
  for (const ElementInfo &info : kElementTable)
    if (isFloat(info.type) && mlirTypeOf(info.type, type.getContext()) == type)
      return info.type;
  return std::nullopt;
}

Type mlirTypeOf(ElementType type, MLIRContext *context) {
  switch (type) {
  case ElementType::I1:
  case ElementType::I8:
  case ElementType::I16:
  case ElementType::I32:
  case ElementType::I64:
    return IntegerType::get(context, widthOf(type));
  case ElementType::Index:
    return IndexType::get(context);
  case ElementType::F16:
    return Float16Type::get(context);
  case ElementType::F32:
    return Float32Type::get(context);
  case ElementType::F64:
    return Float64Type::get(context);
  default:
    llvm_unreachable("no shader computes in a small float");
  }
}

std::optional<ElementType> smallFloatOf(Type type) {
  auto real = dyn_cast<FloatType>(type);
  if (!real || real.getWidth() > 16 || real.isF16())
    return std::nullopt;
  for (const ElementInfo &info : kSmallFloatTable)
    if (&semanticsOf(info.format) == &real.getFloatSemantics())
      return info.type;
  return std::nullopt;
}

bool isOddInteger(Type type) {
  return type.isInteger() && type.getIntOrFloatBitWidth() - 1 < 64 && !elementTypeOf(type);
}

FloatFormat formatOf(Type type) {
  std::optional<ElementType> element = smallFloatOf(type);
  element = element ? element : elementTypeOf(type);
  VKSMITH_ASSERT(element && isFloat(*element), "other floats are refused before any is expanded");
  return formatOf(*element);
}

bool isNarrowFloat(Type type) { return isa<FloatType>(type) && type.getIntOrFloatBitWidth() < 32; }

} // namespace vksmith::lowering
