// The gpu.subgroup_mma ops. A matrix has a register for each element, in row-major order, and only
// the first lane of each subgroup holds its value.
#include "conformance/reference/ops/Subgroups.h"
#include "conformance/reference/ops/Vectors.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

#include <cmath>

namespace vksmith::reference {
namespace {

gpu::MMAMatrixType matrixOf(Value value) { return cast<gpu::MMAMatrixType>(value.getType()); }

/// `uniform` are the registers in which all lanes must agree.
void onFirstLanes(Translator &t, const Regs &uniform, std::function<void(const Subgroup &)> action,
                  bool seesSize = false) {
  auto checked = [uniform, action = std::move(action)](const Subgroup &subgroup) {
    SimtMachine &machine = subgroup.machine;
    if (!machine.rules.promises.fillsSubgroups)
      machine.unsupported("needs full subgroups, which this launch may not get; --lanes=linear "
                          "assumes that it does");
    subgroup.requireFirst(UINT64_MAX);
    if (!llvm::all_of(uniform, [&](Reg reg) { return subgroup.isUniform(reg); }))
      machine.undefined(subgroup.members.front(),
                        "has an operand that differs among the lanes of its subgroup");
    action(subgroup);
  };
  forEachSubgroup(t, checked, seesSize);
}

/// Neither MLIR nor Vulkan states an order or a rounding.
floats::Rules looseRules(const SimtMachine &machine) {
  floats::Rules rules = machine.rulesWith(floats::Reassoc | floats::Contract);
  rules.promises.keepsFloatMeaning = false;
  for (Promises::Floats &each : rules.promises.floats)
    each.preservesDenormals = false;
  return rules;
}

/// A matrix lies `leadDimension` elements a row from its first one, whatever the memref's shape.
struct MatrixAccess {
  template <typename Op>
  MatrixAccess(Translator &t, Op op, Value source, Value matrix)
      : memref(t.memref(source)), indices(t.regs(op.getIndices())),
        columns(matrixOf(matrix).getShape()[1]), lead(op.getLeadDimension().getSExtValue()),
        isTransposed(op.getTranspose().value_or(false)) {
    if (indices.size() != memref.sizes.size() || memref.element != t.scalarOf(matrix))
      t.unsupported("needs an index for each dimension, and a memref of the matrix's elements");
  }

  Regs operands() const {
    Regs all = indices;
    all.append(flat);
    return all;
  }

  void forEach(const Subgroup &subgroup, size_t count,
               function_ref<void(const View &, View::Place, size_t)> visit) const {
    Lane lane = subgroup.members.front();
    View view(subgroup.machine, memref, lane);
    bool isOpen = view.locate(indices, lane).isOpen;
    int64_t first = view.offset, last = view.offset;
    for (auto [index, size, stride] : llvm::zip(indices, view.sizes, view.strides)) {
      first += static_cast<int64_t>(subgroup.at(index, 0).bits) * stride;
      last += (size - 1) * std::max<int64_t>(stride, 0);
    }
    for (size_t index = 0; index < count; ++index) {
      int64_t row = index / columns, column = index % columns;
      int64_t element = first + (isTransposed ? column * lead + row : row * lead + column);
      if (element > last)
        subgroup.machine.undefined(lane,
                                   "is out of bounds: row " + Twine(row) + ", column " +
                                       Twine(column) + " lies past the memref's last element",
                                   Fault::OutOfBounds);
      visit(view, {view.placeOf(element, lane).cell, isOpen}, index);
    }
    subgroup.machine.spend(count);
  }

  MemRef memref;
  Regs indices, flat = memref.flatten();
  int64_t columns, lead;
  bool isTransposed;
};

Regs bindNew(Translator &t, Value matrix) {
  Regs elements = t.newRegisters(t.registerCount(matrix.getType()));
  t.bind(matrix, elements);
  return elements;
}

void loadMatrix(Translator &t, gpu::SubgroupMmaLoadMatrixOp op) {
  MatrixAccess access(t, op, op.getSrcMemref(), op.getRes());
  onFirstLanes(t, access.operands(), [=, result = bindNew(t, op.getRes())](const Subgroup &group) {
    access.forEach(group, result.size(), [&](const View &view, View::Place place, size_t index) {
      group.at(result[index], 0) = view.read(place, group.members.front());
    });
  });
}

void storeMatrix(Translator &t, gpu::SubgroupMmaStoreMatrixOp op) {
  MatrixAccess access(t, op, op.getDstMemref(), op.getSrc());
  if (access.lead < matrixOf(op.getSrc()).getShape()[access.isTransposed ? 0 : 1])
    t.unsupported("stores rows that overlap");
  t.noteWrite(access.memref);
  onFirstLanes(t, access.operands(), [=, source = t.regs(op.getSrc())](const Subgroup &group) {
    Lane lane = group.members.front();
    access.forEach(group, source.size(), [&](const View &view, View::Place place, size_t index) {
      view.write(place, lane,
                 group.machine.storable(group.at(source[index], 0), lane, "as the value to store"));
    });
  });
}

void constantMatrix(Translator &t, gpu::SubgroupMmaConstantMatrixOp op) {
  Reg value = t.reg(op.getValue());
  onFirstLanes(t, {value}, [](const Subgroup &) {});
  t.bind(op.getRes(), Regs(t.registerCount(op.getType()), value));
}

struct Product {
  Regs a, b, c, result;
  size_t depth, columns;
  Scalar factors, sum;
  bool areSigned[2];

  Cell worstAt(const Subgroup &group, size_t index) const {
    Cell worst = group.at(c[index], 0);
    for (size_t k = 0; k < depth; ++k)
      worst = worstOf(worst, group.at(a[index / columns * depth + k], 0),
                      group.at(b[k * columns + index % columns], 0));
    return worst;
  }

  /// Calls `step` for each product of the element at `index`.
  template <typename Elements, typename Step>
  void accumulate(const Elements &left, const Elements &right, size_t index, Step step) const {
    for (size_t k = 0; k < depth; ++k)
      step(left[index / columns * depth + k], right[k * columns + index % columns]);
  }

  void multiplyIntegers(const Subgroup &group) const {
    auto widened = [&](const Regs &regs, bool isSigned) {
      return llvm::map_to_vector(regs, [&](Reg reg) -> uint64_t {
        return isSigned ? signedOf(group.at(reg, 0).bits, factors.width) : group.at(reg, 0).bits;
      });
    };
    auto left = widened(a, areSigned[0]), right = widened(b, areSigned[1]);
    for (auto [index, reg] : llvm::enumerate(result)) {
      uint64_t total = group.at(c[index], 0).bits;
      accumulate(left, right, index, [&](uint64_t x, uint64_t y) { total += x * y; });
      group.at(reg, 0) = worstAt(group, index).withBits(total & maskOf(sum.width));
    }
  }

  void multiplyFloats(const Subgroup &group) const {
    Ranges &ranges = group.machine.world.ranges;
    const floats::Rules rules = looseRules(group.machine);
    auto widened = [&](const Regs &regs) {
      return llvm::map_to_vector<0>(regs, [&](Reg reg) {
        floats::Value value = ranges.valueOf(group.at(reg, 0), factors.format);
        return factors == sum
                   ? value
                   : floats::convert(value, sum.format, floats::Rounding::Default, rules);
      });
    };
    auto left = widened(a), right = widened(b);
    for (auto [index, reg] : llvm::enumerate(result)) {
      floats::Value total = ranges.valueOf(group.at(c[index], 0), sum.format);
      accumulate(left, right, index, [&](const floats::Value &x, const floats::Value &y) {
        total = floats::add(total, floats::multiply(x, y, rules), rules);
      });
      Cell worst = worstAt(group, index);
      group.at(reg, 0) = worst.state >= State::Open ? worst.withBits(total.bits)
                                                    : ranges.keep(total, group.machine.site);
    }
  }

  void operator()(const Subgroup &group) const {
    group.machine.spend(result.size() * depth);
    sum.isFloat ? multiplyFloats(group) : multiplyIntegers(group);
  }
};

void computeMatrix(Translator &t, gpu::SubgroupMmaComputeOp op) {
  gpu::MMAMatrixType a = matrixOf(op.getOpA()), b = matrixOf(op.getOpB());
  Scalar factors = t.scalarOf(a), sum = t.scalarOf(op.getOpC());
  if (factors != t.scalarOf(b) || factors.isFloat != sum.isFloat || factors.width > sum.width)
    t.unsupported("has factors of two types, or a sum that is of another kind or narrower");
  onFirstLanes(
      t, {},
      Product{t.regs(op.getOpA()),
              t.regs(op.getOpB()),
              t.regs(op.getOpC()),
              bindNew(t, op.getRes()),
              static_cast<size_t>(a.getShape()[1]),
              static_cast<size_t>(b.getShape()[1]),
              factors,
              sum,
              {!a.getElementType().isUnsignedInteger(), !b.getElementType().isUnsignedInteger()}});
}

using Kind = gpu::MMAElementwiseOp;

floats::Value applyToFloats(Kind kind, const floats::Value *in, floats::Format to,
                            const floats::Rules &rules) {
  constexpr const char *kNames[] = {"arith.addf",    "arith.mulf",    "arith.subf",
                                    "arith.maxnumf", "arith.minnumf", "arith.divf"};
  if (kind == Kind::EXTF)
    return floats::convert(in[0], to, floats::Rounding::Default, rules);
  floats::Value result =
      floats::findFunction(kind == Kind::NEGATEF ? "arith.negf" : kNames[static_cast<size_t>(kind)])
          ->evaluate(in, rules);
  // Nothing says whether a NaN wins.
  bool meetsNan = (kind == Kind::MAXF || kind == Kind::MINF) &&
                  (std::isnan(floats::toDouble(in[0])) || std::isnan(floats::toDouble(in[1])));
  return meetsNan ? floats::opened(result) : result;
}

uint64_t applyToIntegers(const Subgroup &group, Kind kind, uint64_t a, uint64_t b, unsigned width) {
  bool overflows = kind == Kind::DIVS && a == (maskOf(width) >> 1) + 1 && b == maskOf(width);
  if ((kind == Kind::DIVS || kind == Kind::DIVU) && (b == 0 || overflows))
    group.machine.undefined(group.members.front(), "divides by zero, or overflows");
  switch (kind) {
  case Kind::ADDI:
    return a + b;
  case Kind::MULI:
    return a * b;
  case Kind::SUBI:
    return a - b;
  case Kind::DIVS:
    return signedOf(a, width) / signedOf(b, width);
  case Kind::DIVU:
    return a / b;
  default:
    return -a;
  }
}

void elementwiseMatrix(Translator &t, gpu::SubgroupMmaElementwiseOp op) {
  Kind kind = op.getOpType();
  bool isUnary = kind >= Kind::NEGATEF;
  if (op.getArgs().size() != (isUnary ? 1 : 2) ||
      matrixOf(op.getArgs()[0]).getShape() != op.getType().getShape())
    t.unsupported("has operands that do not suit its kind or its result");
  Scalar from = t.scalarOf(op.getArgs()[0]), to = t.scalarOf(op.getRes());
  bool takesFloats = kind <= Kind::DIVF || kind == Kind::NEGATEF || kind == Kind::EXTF;
  if (from.isFloat != takesFloats || to.isFloat != takesFloats ||
      (kind != Kind::EXTF && from != to))
    t.unsupported("has elements that do not suit its kind");
  Regs left = t.regs(op.getArgs().front()), right = t.regs(op.getArgs().back());
  onFirstLanes(t, {}, [=, result = bindNew(t, op.getRes())](const Subgroup &group) {
    Ranges &ranges = group.machine.world.ranges;
    const floats::Rules rules = looseRules(group.machine);
    for (auto [x, y, reg] : llvm::zip(left, right, result)) {
      const Cell &a = group.at(x, 0), &b = group.at(y, 0), worst = worstOf(a, b);
      if (!takesFloats) {
        group.at(reg, 0) = worst.withBits(applyToIntegers(group, kind, a.bits, b.bits, to.width) &
                                          maskOf(to.width));
        continue;
      }
      const floats::Value in[] = {ranges.valueOf(a, from.format), ranges.valueOf(b, from.format)};
      floats::Value value = applyToFloats(kind, in, to.format, rules);
      group.at(reg, 0) = worst.state >= State::Open ? worst.withBits(value.bits)
                                                    : ranges.keep(value, group.machine.site);
    }
  });
}

/// Calls `visit` with each lane's position, and the element that it holds at the op's index.
template <typename Op>
void forOwnElements(Translator &t, Op op, std::function<void(const Subgroup &)> prepare,
                    std::function<void(const Subgroup &, unsigned, size_t)> visit) {
  if (op.getIndices().size() != 1)
    t.unsupported("needs exactly one index");
  t.noteOnce(t.translated.seesMatrixLayout);
  uint64_t count = t.registerCount(op.getMatrix().getType());
  auto action = [=, index = t.reg(op.getIndices()[0])](const Subgroup &group) {
    // Larger than any count, so that multiplying by it permutes the elements.
    constexpr uint64_t kPrime = 100'003;
    SimtMachine &machine = group.machine;
    uint64_t lanes = machine.rules.promises.subgroupSize;
    if (count % lanes != 0 || group.members.size() != lanes)
      machine.unsupported("needs whole subgroups, whose lanes hold equal parts of the matrix");
    prepare(group);
    for (unsigned position : group.active) {
      Lane lane = group.members[position];
      uint64_t at = machine.usable(group.at(index, position), lane, "as an index").bits;
      if (at >= count / lanes)
        machine.undefined(lane,
                          "is out of bounds: index " + Twine(at) + ", where each lane holds " +
                              Twine(count / lanes) + " elements",
                          Fault::OutOfBounds);
      const uint64_t layouts[] = {at * lanes + position,
                                  count - 1 - (position * (count / lanes) + at),
                                  ((at * lanes + position) * kPrime + count / 3) % count};
      visit(group, position, layouts[machine.mapping->matrixLayout]);
    }
  };
  onFirstLanes(t, {}, action, /*seesSize=*/true);
}

void extractOwn(Translator &t, gpu::SubgroupMmaExtractThreadLocalOp op) {
  forOwnElements(
      t, op, [](const Subgroup &) {},
      [matrix = t.regs(op.getMatrix()), result = bindNew(t, op.getRes())[0]](
          const Subgroup &group, unsigned position, size_t element) {
        group.at(result, position) = group.at(matrix[element], 0);
      });
}

void insertOwn(Translator &t, gpu::SubgroupMmaInsertThreadLocalOp op) {
  if (op.getRes().getType() != op.getMatrix().getType())
    t.unsupported("changes the type of its matrix");
  Regs result = bindNew(t, op.getRes());
  forOwnElements(
      t, op,
      [=, matrix = t.regs(op.getMatrix())](const Subgroup &group) {
        for (auto [to, from] : llvm::zip(result, matrix))
          group.at(to, 0) = group.at(from, 0);
      },
      [=, value = t.reg(op.getValue())](const Subgroup &group, unsigned position, size_t element) {
        group.at(result[element], 0) = group.at(value, position);
      });
}

} // namespace

void addMatrixOps(Handlers &handlers) {
  handlers.add(loadMatrix, storeMatrix, constantMatrix, computeMatrix, elementwiseMatrix,
               extractOwn, insertOwn);
}

} // namespace vksmith::reference
