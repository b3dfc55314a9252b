#include "conformance/input/PlainCalls.h"

#include "conformance/input/Printing.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

namespace vksmith::input {

using namespace mlir;

namespace {

/// A row for each set. LLVM loads a vector of odd integers as packed bits, so those are widened.
DenseElementsAttr tableOf(ArrayRef<InputSet> sets, unsigned position, Type type) {
  SmallVector<int64_t> shape = {std::ssize(sets)};
  auto vector = dyn_cast<VectorType>(type);
  if (vector)
    shape.push_back(vector.getNumElements());
  SmallVector<Attribute> elements;
  for (const InputSet &set : sets)
    llvm::append_range(elements, set.arguments[position].getValues<Attribute>());
  Type element = getElementTypeOrSelf(type);
  auto table = DenseElementsAttr::get(RankedTensorType::get(shape, element), elements);
  if (!vector || !element.isInteger())
    return table;
  unsigned width = std::max(8U, std::bit_ceil(element.getIntOrFloatBitWidth()));
  return table.mapValues(IntegerType::get(type.getContext(), width),
                         [&](const APInt &value) { return value.zext(width); });
}

Value loadRow(ImplicitLocOpBuilder &builder, Value table, Value row, Type type) {
  auto vector = dyn_cast<VectorType>(type);
  if (!vector)
    return memref::LoadOp::create(builder, table, row);
  auto flat = VectorType::get(vector.getNumElements(), getElementTypeOrSelf(table));
  Value value = vector::LoadOp::create(builder, flat, table,
                                       ValueRange{row, arith::ConstantIndexOp::create(builder, 0)});
  if (flat.getElementType() != vector.getElementType())
    value = arith::TruncIOp::create(builder, flat.clone(vector.getElementType()), value);
  return value.getType() == type ? value : vector::ShapeCastOp::create(builder, vector, value);
}

void print(ImplicitLocOpBuilder &builder, Value value) {
  if (isa<MemRefType>(value.getType()))
    printElements(builder, value);
  else
    vector::PrintOp::create(builder, value);
}

/// Only one set may have memrefs.
void appendLoop(func::FuncOp callee, ArrayRef<InputSet> sets, SymbolTable &symbols) {
  ImplicitLocOpBuilder builder(callee.getLoc(),
                               symbols.lookup<func::FuncOp>("main").front().getTerminator());
  vector::PrintOp::create(builder, ("@" + callee.getName() + ":\n").str());
  SmallVector<Value> arguments;
  for (auto [position, type] : llvm::enumerate(callee.getArgumentTypes())) {
    std::string name = (callee.getName() + "_argument" + Twine(position)).str();
    auto memref = dyn_cast<MemRefType>(type);
    arguments.push_back(memref ? addBuffer(builder, symbols, name, sets[0].arguments[position],
                                           BufferLayout(memref, sets[0].dynamicParts))
                               : addGlobal(builder, symbols, name, tableOf(sets, position, type)));
  }
  Value row = arith::ConstantIndexOp::create(builder, 0);
  if (sets.size() > 1) {
    Value end = arith::ConstantIndexOp::create(builder, std::ssize(sets));
    auto loop = scf::ForOp::create(builder, row, end, arith::ConstantIndexOp::create(builder, 1));
    builder.setInsertionPointToStart(loop.getBody());
    row = loop.getInductionVar();
  }
  for (auto [argument, type] : llvm::zip(arguments, callee.getArgumentTypes()))
    if (!isa<MemRefType>(type))
      argument = loadRow(builder, argument, row, type);
  auto call = func::CallOp::create(builder, callee, arguments);
  for (Value result : call.getResults())
    print(builder, result);
  for (Value argument : arguments)
    if (isa<MemRefType>(argument.getType()))
      print(builder, argument);
}

} // namespace

void appendCalls(func::FuncOp callee, ArrayRef<InputSet> sets, SymbolTable &symbols) {
  if (!takesBuffers(callee))
    return appendLoop(callee, sets, symbols);
  for (const InputSet &set : sets)
    appendLoop(callee, set, symbols);
}

} // namespace vksmith::input
