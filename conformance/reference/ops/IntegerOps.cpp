// The integer ops of arith, math and index.
#include "conformance/reference/ops/Translator.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"

namespace vksmith::reference {
namespace {

using Wide = __int128;
using UnsignedWide = unsigned __int128;

/// The width and flags of one op.
struct Mode {
  unsigned width;
  bool noSignedWrap = false, noUnsignedWrap = false, isExact = false;

  int64_t sign(uint64_t bits) const { return signedOf(bits, width); }
  /// The result, given what it would be with unbounded signed and unsigned integers.
  Bits wrap(Wide asSigned, UnsignedWide asUnsigned) const {
    auto bits = static_cast<uint64_t>(asUnsigned);
    if ((noSignedWrap && asSigned != sign(bits)) || (noUnsignedWrap && asUnsigned > maskOf(width)))
      return std::nullopt;
    return bits;
  }
  Bits unlessLost(uint64_t result, uint64_t lost) const {
    return isExact && lost ? Bits() : result;
  }
};

Mode modeOf(Translator &t, Operation *op, Value sized) {
  Mode mode{t.scalarOf(sized).width};
  if (auto flags = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op)) {
    mode.noSignedWrap = flags.hasNoSignedWrap();
    mode.noUnsignedWrap = flags.hasNoUnsignedWrap();
  }
  mode.isExact = op->getAttrOfType<UnitAttr>("isExact") != nullptr;
  return mode;
}

using U = uint64_t;

Bits add(Mode m, U a, U b) { return m.wrap(Wide(m.sign(a)) + m.sign(b), UnsignedWide(a) + b); }
Bits subtract(Mode m, U a, U b) { return m.wrap(Wide(m.sign(a)) - m.sign(b), UnsignedWide(a) - b); }
Bits multiply(Mode m, U a, U b) { return m.wrap(Wide(m.sign(a)) * m.sign(b), UnsignedWide(a) * b); }
Bits carry(Mode m, U a, U b) { return UnsignedWide(a) + b > maskOf(m.width); }
Bits highSigned(Mode m, U a, U b) { return U(Wide(m.sign(a)) * m.sign(b) >> m.width); }
Bits highUnsigned(Mode m, U a, U b) { return U(UnsignedWide(a) * b >> m.width); }

Bits bitAnd(Mode, U a, U b) { return a & b; }
Bits bitOr(Mode, U a, U b) { return a | b; }
Bits bitXor(Mode, U a, U b) { return a ^ b; }
Bits minSigned(Mode m, U a, U b) { return std::min(m.sign(a), m.sign(b)); }
Bits maxSigned(Mode m, U a, U b) { return std::max(m.sign(a), m.sign(b)); }
Bits minUnsigned(Mode, U a, U b) { return std::min(a, b); }
Bits maxUnsigned(Mode, U a, U b) { return std::max(a, b); }

Bits shiftLeft(Mode m, U a, U b) {
  return b < m.width ? m.wrap(Wide(m.sign(a)) << b, UnsignedWide(a) << b) : Bits();
}
Bits shiftRightSigned(Mode m, U a, U b) {
  return b < m.width ? m.unlessLost(m.sign(a) >> b, a ^ (a >> b << b)) : Bits();
}
Bits shiftRightUnsigned(Mode m, U a, U b) {
  return b < m.width ? m.unlessLost(a >> b, a ^ (a >> b << b)) : Bits();
}

/// Truncating. C++ leaves INT64_MIN / -1 undefined.
struct SignedDivision {
  SignedDivision(Mode m, U a, U b)
      : quotient(m.sign(b) == -1 ? -a : m.sign(a) / m.sign(b)),
        remainder(m.sign(b) == -1 ? 0 : m.sign(a) % m.sign(b)),
        isNegative((m.sign(a) < 0) != (m.sign(b) < 0)) {}
  U quotient, remainder;
  bool isNegative;
};

Bits divideSigned(Mode m, U a, U b) {
  SignedDivision division(m, a, b);
  return m.unlessLost(division.quotient, division.remainder);
}
Bits ceilDivideSigned(Mode m, U a, U b) {
  SignedDivision division(m, a, b);
  return division.quotient + (division.remainder && !division.isNegative);
}
Bits floorDivideSigned(Mode m, U a, U b) {
  SignedDivision division(m, a, b);
  return division.quotient - (division.remainder && division.isNegative);
}
Bits remainderSigned(Mode m, U a, U b) { return SignedDivision(m, a, b).remainder; }
Bits divideUnsigned(Mode m, U a, U b) { return m.unlessLost(a / b, a % b); }
Bits ceilDivideUnsigned(Mode, U a, U b) { return a / b + (a % b != 0); }
Bits remainderUnsigned(Mode, U a, U b) { return a % b; }

Bits power(Mode m, U base, U exponent) {
  if (m.sign(exponent) < 0 && base != 1 && m.sign(base) != -1)
    return 0;
  U result = 1;
  for (; exponent; exponent >>= 1, base *= base)
    if (exponent & 1)
      result *= base;
  return result;
}

Bits absolute(Mode m, U a) { return m.sign(a) < 0 ? -a : a; }
Bits leadingZeros(Mode m, U a) { return m.width - llvm::bit_width(a); }
Bits trailingZeros(Mode m, U a) { return a ? llvm::countr_zero(a) : m.width; }
Bits population(Mode, U a) { return llvm::popcount(a); }

template <auto function>
void unary(Translator &t, Operation *op) {
  Mode mode = modeOf(t, op, op->getOperand(0));
  t.elementwise(op, [&](ArrayRef<Reg> in) {
    return t.compute(mode.width, [mode](U a) { return function(mode, a); }, in[0]);
  });
}

template <auto function, unsigned result = 0>
void binary(Translator &t, Operation *op) {
  Mode mode = modeOf(t, op, op->getOperand(0));
  auto element = [&](ArrayRef<Reg> in) {
    return t.compute(mode.width, [mode](U a, U b) { return function(mode, a, b); }, in[0], in[1]);
  };
  t.elementwise(op, element, result);
}

/// Most arithmetic has no flags, and needs no 128-bit check.
template <auto checked, typename Plain>
void wrapping(Translator &t, Operation *op) {
  Mode mode = modeOf(t, op, op->getOperand(0));
  if (mode.noSignedWrap || mode.noUnsignedWrap)
    return binary<checked>(t, op);
  t.elementwise(op, [&](ArrayRef<Reg> in) { return t.compute(mode.width, Plain(), in[0], in[1]); });
}

template <auto low, auto high>
void extended(Translator &t, Operation *op) {
  binary<low, 0>(t, op);
  binary<high, 1>(t, op);
}

/// One boolean can settle the result however open the other is.
template <auto function, U decisive>
void logical(Translator &t, Operation *op) {
  binary<function>(t, op);
  if (t.scalarOf(op->getResult(0)).width != 1 || t.world.followsMlirAlone())
    return;
  for (auto [a, b, result] :
       llvm::zip(t.regs(op->getOperand(0)), t.regs(op->getOperand(1)), t.regs(op->getResult(0))))
    t.perform([a = a, b = b, result = result](SimtMachine &machine, Lane lane) {
      auto decides = [](const Cell &cell) { return !cell.isOpen() && cell.bits == decisive; };
      if (machine.at(result, lane).isOpen() &&
          (decides(machine.at(a, lane)) || decides(machine.at(b, lane))))
        machine.at(result, lane) = {decisive};
    });
}

using Check = void (*)(SimtMachine &, Lane, Mode, const Cell &, const Cell &);

void checkDivisor(SimtMachine &machine, Lane lane, Mode, const Cell &, const Cell &divisor) {
  if (machine.usable(divisor, lane, "as a divisor").bits == 0)
    machine.undefined(lane, "divides by zero");
}

void checkQuotient(SimtMachine &machine, Lane lane, Mode mode, const Cell &a, const Cell &b) {
  checkDivisor(machine, lane, mode, a, b);
  if (!a.isUnusable() && a.bits == U(1) << (mode.width - 1) && mode.sign(b.bits) == -1)
    machine.undefined(lane, "overflows: it divides the most negative integer by -1");
}

void checkPower(SimtMachine &machine, Lane lane, Mode mode, const Cell &base,
                const Cell &exponent) {
  if (!worstOf(base, exponent).isUnusable() && base.bits == 0 && mode.sign(exponent.bits) < 0)
    machine.undefined(lane, "divides by zero: it raises 0 to a negative power");
}

void emitCheck(Translator &t, Operation *op, Check check) {
  Mode mode = modeOf(t, op, op->getOperand(0));
  for (auto [a, b] : llvm::zip(t.regs(op->getOperand(0)), t.regs(op->getOperand(1))))
    t.perform([=, a = a, b = b](SimtMachine &machine, Lane lane) {
      check(machine, lane, mode, machine.at(a, lane), machine.at(b, lane));
    });
}

template <auto function, Check check>
void partial(Translator &t, Operation *op) {
  emitCheck(t, op, check);
  binary<function>(t, op);
}

/// arith and index spell their predicates alike: "eq", "ne", "slt", "uge".
void compare(Translator &t, Operation *op, StringRef predicate) {
  unsigned width = t.scalarOf(op->getOperand(0)).width;
  U bias = predicate[0] == 's' ? U(1) << (width - 1) : 0;
  bool ifLess = predicate == "ne" || predicate[1] == 'l';
  bool ifGreater = predicate == "ne" || predicate[1] == 'g';
  bool ifEqual = predicate == "eq" || predicate.substr(2) == "e";
  auto holds = [=](U a, U b) {
    return a == b ? ifEqual : (a ^ bias) < (b ^ bias) ? ifLess : ifGreater;
  };
  t.elementwise(op, [&](ArrayRef<Reg> in) { return t.compute(1, holds, in[0], in[1]); });
}

void arithCompare(Translator &t, arith::CmpIOp op) {
  compare(t, op, stringifyEnum(op.getPredicate()));
}
void indexCompare(Translator &t, index::CmpOp op) { compare(t, op, stringifyEnum(op.getPred())); }

template <bool isSigned>
void resize(Translator &t, Operation *op) {
  if (isa<BaseMemRefType>(op->getOperand(0).getType()))
    t.unsupported("of a memref is not supported");
  unsigned from = t.scalarOf(op->getOperand(0)).width, to = t.scalarOf(op->getResult(0)).width;
  t.elementwise(op, [&](ArrayRef<Reg> in) { return t.resize(in[0], from, to, isSigned); });
}

void truncate(Translator &t, arith::TruncIOp op) {
  unsigned from = t.scalarOf(op.getIn()).width;
  Mode mode = modeOf(t, op, op.getOut());
  t.elementwise(op, [&](ArrayRef<Reg> in) {
    return t.compute(mode.width, [=](U a) { return mode.wrap(signedOf(a, from), a); }, in[0]);
  });
}

void sizeOf(Translator &t, index::SizeOfOp op) { t.bind(op.getResult(), t.index(t.indexWidth)); }

} // namespace

void addIntegerOps(Handlers &handlers) {
  handlers.add({"arith.addi", "index.add"}, wrapping<add, std::plus<U>>);
  handlers.add({"arith.subi", "index.sub"}, wrapping<subtract, std::minus<U>>);
  handlers.add({"arith.muli", "index.mul"}, wrapping<multiply, std::multiplies<U>>);
  handlers.add({"arith.addui_extended"}, extended<add, carry>);
  handlers.add({"arith.mulsi_extended"}, extended<multiply, highSigned>);
  handlers.add({"arith.mului_extended"}, extended<multiply, highUnsigned>);
  handlers.add({"arith.divsi", "index.divs"}, partial<divideSigned, checkQuotient>);
  handlers.add({"arith.ceildivsi", "index.ceildivs"}, partial<ceilDivideSigned, checkQuotient>);
  handlers.add({"arith.floordivsi", "index.floordivs"}, partial<floorDivideSigned, checkQuotient>);
  handlers.add({"arith.remsi", "index.rems"}, partial<remainderSigned, checkDivisor>);
  handlers.add({"arith.divui", "index.divu"}, partial<divideUnsigned, checkDivisor>);
  handlers.add({"arith.ceildivui", "index.ceildivu"}, partial<ceilDivideUnsigned, checkDivisor>);
  handlers.add({"arith.remui", "index.remu"}, partial<remainderUnsigned, checkDivisor>);
  handlers.add({"math.ipowi"}, partial<power, checkPower>);
  handlers.add({"arith.andi", "index.and"}, logical<bitAnd, 0>);
  handlers.add({"arith.ori", "index.or"}, logical<bitOr, 1>);
  handlers.add({"arith.xori", "index.xor"}, binary<bitXor>);
  handlers.add({"arith.shli", "index.shl"}, binary<shiftLeft>);
  handlers.add({"arith.shrsi", "index.shrs"}, binary<shiftRightSigned>);
  handlers.add({"arith.shrui", "index.shru"}, binary<shiftRightUnsigned>);
  handlers.add({"arith.minsi", "index.mins"}, binary<minSigned>);
  handlers.add({"arith.maxsi", "index.maxs"}, binary<maxSigned>);
  handlers.add({"arith.minui", "index.minu"}, binary<minUnsigned>);
  handlers.add({"arith.maxui", "index.maxu"}, binary<maxUnsigned>);
  handlers.add({"math.absi"}, unary<absolute>);
  handlers.add({"math.ctlz"}, unary<leadingZeros>);
  handlers.add({"math.cttz"}, unary<trailingZeros>);
  handlers.add({"math.ctpop"}, unary<population>);
  handlers.add({"arith.extsi", "arith.index_cast", "index.casts"}, resize<true>);
  handlers.add({"arith.extui", "arith.index_castui", "index.castu"}, resize<false>);
  handlers.add(arithCompare, indexCompare, truncate, sizeOf);
}

} // namespace vksmith::reference
