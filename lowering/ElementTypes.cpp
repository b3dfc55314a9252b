#include "lowering/ElementTypes.h"

#include "lowering/Dialects.h"
#include "support/Debug.h"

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
  }
  llvm_unreachable("not an element type");
}

FloatFormat formatOf(Type type) {
  std::optional<ElementType> element = elementTypeOf(type);
  VKSMITH_ASSERT(element && isFloat(*element), "other floats are refused before any is expanded");
  return formatOf(*element);
}

bool isNarrowFloat(Type type) { return isa<FloatType>(type) && type.getIntOrFloatBitWidth() < 32; }

} // namespace vksmith::lowering
