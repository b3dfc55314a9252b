// Constants, selects and moves of any type, and the small instructions that other families use.
#include "conformance/reference/ops/Translator.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/UB/IR/UBOps.h"

namespace vksmith::reference {

void Translator::elementwise(Operation *op, function_ref<Reg(ArrayRef<Reg>)> element,
                             unsigned result) {
  SmallVector<Regs, 3> operands;
  for (Value operand : op->getOperands())
    operands.push_back(regs(operand));
  Regs results;
  for (size_t index : llvm::seq(registerCount(op->getResult(result).getType()))) {
    Regs elements;
    for (const Regs &operand : operands)
      elements.push_back(operand[operand.size() == 1 ? 0 : index]);
    results.push_back(element(elements));
  }
  bind(op->getResult(result), results);
}

Reg Translator::add(Reg a, Reg b) {
  if (a == index(0) || b == index(0))
    return a == index(0) ? b : a;
  return compute(indexWidth, std::plus<uint64_t>(), a, b);
}

Reg Translator::multiply(Reg a, Reg b) {
  if (a == index(1) || b == index(1))
    return a == index(1) ? b : a;
  return compute(indexWidth, std::multiplies<uint64_t>(), a, b);
}

Reg Translator::isLess(Reg a, Reg b) {
  unsigned width = indexWidth;
  return compute(
      1, [=](uint64_t x, uint64_t y) { return signedOf(x, width) < signedOf(y, width); }, a, b);
}

Reg Translator::isEqual(Reg a, Reg b) { return compute(1, std::equal_to<uint64_t>(), a, b); }

Reg Translator::both(Reg a, Reg b) { return select(a, b, constant(0), {1}); }

Reg Translator::resize(Reg value, unsigned from, unsigned to, bool isSigned) {
  if (from == to || (from < to && !isSigned))
    return value;
  return compute(to, [=](uint64_t bits) { return signedOf(bits, from); }, value);
}

Reg Translator::select(Reg condition, Reg ifTrue, Reg ifFalse, Scalar type) {
  Reg result = produce([=](SimtMachine &machine, Lane lane) {
    const Cell &choice = machine.at(condition, lane);
    const Cell &chosen = machine.at(choice.bits ? ifTrue : ifFalse, lane);
    if (choice.state == State::Exact)
      return chosen;
    if (choice.isUnusable())
      return choice.withBits(chosen.bits);
    // A pass may turn an open condition into poison.
    if (machine.world.followsMlirAlone())
      return chosen.opened();
    Cell either =
        machine.world.ranges.hull(chosen, machine.at(choice.bits ? ifFalse : ifTrue, lane), type);
    return either.isOpen() ? choice.withBits(either.bits) : either;
  });
  sources[result] = {ifTrue, ifFalse};
  return result;
}

Reg Translator::pick(Reg position, ArrayRef<Reg> candidates) {
  return produce([position, candidates = Regs(candidates)](SimtMachine &machine, Lane lane) {
    const Cell &choice = machine.at(position, lane);
    if (choice.isUnusable())
      return choice.withBits(0);
    if (choice.bits >= candidates.size())
      return Cell{0, machine.site, State::Poison};
    const Cell &chosen = machine.at(candidates[choice.bits], lane);
    return choice.isOpen() ? chosen.opened() : chosen;
  });
}

void Translator::move(ArrayRef<Reg> to, ArrayRef<Reg> from) {
  if (to.size() != from.size())
    unsupported("has a form that the reference does not support");
  SmallVector<std::pair<Reg, Reg>> saves, copies;
  llvm::SmallDenseSet<Reg> overwritten;
  for (auto [target, source] : llvm::zip(to, from)) {
    if (target == source)
      continue;
    sources[target].push_back(source);
    Reg held =
        overwritten.contains(source) ? saves.emplace_back(newRegister(), source).first : source;
    copies.emplace_back(target, held);
    overwritten.insert(target);
  }
  if (copies.empty())
    return;
  saves.append(copies);
  emit([saves](SimtMachine &machine, Lanes lanes) {
    for (auto [target, source] : saves) {
      Cell *targets = machine.row(target), *sources = machine.row(source);
      if (lanes.back() + 1U == lanes.size())
        std::copy_n(sources, lanes.size(), targets);
      else
        for (Lane lane : lanes)
          targets[lane] = sources[lane];
    }
  });
}

std::vector<Cell> cellsOf(Translator &t, Attribute value, unsigned width) {
  std::vector<Cell> cells;
  auto append = [&](const APInt &bits) { cells.push_back({bits.getZExtValue() & maskOf(width)}); };
  if (auto integer = dyn_cast<IntegerAttr>(value))
    append(integer.getValue());
  else if (auto number = dyn_cast<FloatAttr>(value))
    append(number.getValue().bitcastToAPInt());
  else if (auto integers = dyn_cast<DenseIntElementsAttr>(value))
    llvm::for_each(integers, append);
  else if (auto numbers = dyn_cast<DenseFPElementsAttr>(value))
    llvm::for_each(numbers, [&](const APFloat &each) { append(each.bitcastToAPInt()); });
  else
    t.unsupported("has a constant that is neither dense<...> nor a dense_resource with its data");
  return cells;
}

static void constant(Translator &t, Operation *op) {
  Regs elements;
  Scalar type = t.scalarOf(op->getResult(0));
  for (const Cell &cell : cellsOf(t, op->getAttr("value"), type.isIndex ? 64 : type.width)) {
    auto value = static_cast<int64_t>(cell.bits);
    if (type.isIndex && type.width == 32 && !t.world.followsMlirAlone() &&
        (value < INT32_MIN || value > INT32_MAX))
      t.unsupported("is the index " + Twine(value) + ", which does not fit 32 bits");
    elements.push_back(t.constant(cell.bits & maskOf(type.width)));
  }
  t.bind(op->getResults(), elements);
}

static void select(Translator &t, arith::SelectOp op) {
  Type element = getElementTypeOrSelf(op.getType());
  bool isFloat = isa<FloatType>(element) && !isa<BaseMemRefType>(op.getType());
  Scalar type = isFloat ? t.scalarOf(element) : Scalar();
  t.elementwise(op, [&](ArrayRef<Reg> in) { return t.select(in[0], in[1], in[2], type); });
}

static void poison(Translator &t, ub::PoisonOp op) {
  t.bind(op.getResult(), Regs(t.registerCount(op.getType()), t.poison()));
}

void addValueOps(Handlers &handlers) {
  handlers.add({"arith.constant", "index.constant", "index.bool.constant"}, constant);
  handlers.add(select, poison);
}

} // namespace vksmith::reference
