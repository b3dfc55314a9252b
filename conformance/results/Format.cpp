#include "conformance/results/Format.h"

namespace vksmith::results {

namespace json = llvm::json;

llvm::Error checkFormat(const json::Value &value) {
  const json::Object *object = value.getAsObject();
  int64_t format = object ? object->getInteger("format").value_or(0) : 0;
  if (format < 1)
    return llvm::createStringError("it has no \"format\", so vksmith did not write it");
  if (format > kFormat)
    return llvm::createStringError("it has format " + llvm::Twine(format) +
                                   ", which needs a newer vksmith");
  return llvm::Error::success();
}

} // namespace vksmith::results
