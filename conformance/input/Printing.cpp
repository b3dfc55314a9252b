#include "conformance/input/Printing.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace vksmith::input {

using namespace mlir;

void printElements(ImplicitLocOpBuilder &builder, Value buffer) {
  OpBuilder::InsertionGuard keepPlace(builder);
  ArrayRef<int64_t> shape = cast<MemRefType>(buffer.getType()).getShape();
  auto index = [&](int64_t value) -> Value {
    return arith::ConstantIndexOp::create(builder, value);
  };
  auto isOne = [](int64_t size) { return size == 1; };
  bool isSingle = llvm::all_of(shape, isOne);
  Value zero = shape.empty() ? nullptr : index(0), one = isSingle ? nullptr : index(1);
  SmallVector<Value> indices(shape.size(), zero);
  for (auto [axis, size] : llvm::enumerate(shape)) {
    if (size == 1)
      continue;
    Value end = ShapedType::isDynamic(size)
                    ? memref::DimOp::create(builder, buffer, static_cast<int64_t>(axis))
                    : index(size);
    auto loop = scf::ForOp::create(builder, zero, end, one);
    if (llvm::all_of(shape.drop_front(axis + 1), isOne))
      vector::PrintOp::create(builder, vector::PrintPunctuation::NewLine);
    indices[axis] = loop.getInductionVar();
    builder.setInsertionPointToStart(loop.getBody());
  }
  vector::PrintOp::create(builder, memref::LoadOp::create(builder, buffer, indices),
                          isSingle ? vector::PrintPunctuation::NewLine
                                   : vector::PrintPunctuation::Comma);
}

} // namespace vksmith::input
