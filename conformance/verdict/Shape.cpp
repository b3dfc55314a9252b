#include "conformance/verdict/Shape.h"

namespace vksmith {

static constexpr const char *kEmulated = " emulated";

std::string OpShape::str() const {
  return type.empty() ? op : op + " " + type + (isEmulated ? kEmulated : "");
}

OpShape OpShape::parse(llvm::StringRef text) {
  bool isEmulated = text.consume_back(kEmulated);
  auto [op, type] = text.split(' ');
  return {op.str(), type.str(), isEmulated};
}

} // namespace vksmith
