// An op on small floats is computed in f32, between conversions in integer arithmetic.
#include "lowering/device/Arithmetic.h"
#include "lowering/device/FloatBits.h"
#include "lowering/types/Types.h"
#include "support/AnyOp.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"

namespace vksmith::lowering {
namespace {

using Mode = arith::RoundingMode;

bool isSmall(Type type) { return smallFloatOf(type).has_value(); }

Type singleOf(Emitter &emit) { return emit.builder.getF32Type(); }

// Each of these gives the odd one of the two f32 around a number, which then rounds to a small
// float as the number itself would.

Expr toOddSingle(Expr wide) {
  Type f32 = singleOf(wide.emitter());
  Expr isInexact = roundToBits(wide, f32, Mode::upward).ne(roundToBits(wide, f32, Mode::downward));
  Expr inward = roundToBits(wide, f32, Mode::toward_zero);
  return (inward | isInexact.resize(inward.type())).bitsAs(f32);
}

Expr toOddSingle(Expr integer, bool isSigned) {
  constexpr unsigned kPrecision = formatOf(ElementType::F32).precision;
  Emitter &emit = integer.emitter();
  integer = integer.resize(emit.builder.getIntegerType(integer.width() > 32 ? 64 : 32), isSigned);
  Expr size = isSigned ? integer.apply<math::AbsIOp>() : integer;
  Expr dropped = (size.like(size.width() - kPrecision) - size.apply<math::CountLeadingZerosOp>())
                     .apply<arith::MaxSIOp>(0);
  Expr kept = size.lshr(dropped);
  Expr single = ((kept | (kept << dropped).ne(size).resize(size.type())) << dropped)
                    .as<arith::UIToFPOp>(singleOf(emit));
  return isSigned ? withSignOf(single, integer) : single;
}

Expr convert(Expr x, Type to, std::optional<Mode> mode = {}) {
  Emitter &emit = x.emitter();
  if (x.type() == to)
    return x;
  if (isSmall(x.type()))
    x = decodeNarrowFloat(toWords(x)[0], x.type());
  if (isSmall(to)) {
    x = x.type().isF64() ? toOddSingle(x) : x.as<arith::ExtFOp>(singleOf(emit));
    return fromWords(roundToBits(x, to, mode.value_or(Mode::to_nearest_even)), to);
  }
  if (x.width() <= widthOf(to))
    return x.as<arith::ExtFOp>(to);
  auto truncation = emit.create<arith::TruncFOp>(to, Value(x));
  truncation.setRoundingmode(mode);
  return emit(truncation);
}

/// Vulkan's division is not exact even by a power of two, so this multiplies where it can.
Expr divideByScale(Expr x, Expr power) {
  constexpr int kBias = formatOf(ElementType::F8E8M0FNU).bias();
  Expr quotient = x / convert(power, x.type()), exponent = toWords(power)[0] - kBias;
  int reach = std::min(-formatOf(x.type()).minExponent(), kBias - 1);
  Expr inverse = convert(fromWords(exponent.like(kBias) - exponent, power.type()), x.type());
  return exponent.apply<math::AbsIOp>().sgt(reach).select(quotient, x * inverse);
}

Expansion expandScaling(Operation *op, Emitter &emit) {
  Type to = op->getResult(0).getType();
  Expr x = emit(op->getOperand(0));
  Expr power = convert(emit(op->getOperand(1)), emit.builder.getType<Float8E8M0FNUType>());
  if (auto truncation = dyn_cast<arith::ScalingTruncFOp>(op))
    return expandTo(convert(divideByScale(x, power), to, truncation.getRoundingmode()));
  return expandTo(convert(x, to) * convert(power, to));
}

/// The op on f32 in place of each small float.
Values promote(Operation *op, Emitter &emit) {
  auto promoted = [&](Type type) { return isSmall(type) ? singleOf(emit) : type; };
  Values operands = llvm::map_to_vector(op->getOperands(), [&](Value operand) -> Value {
    return isSmall(operand.getType()) ? convert(emit(operand), singleOf(emit)) : operand;
  });
  Operation *wide = emit.builder.clone(*op);
  wide->setOperands(operands);
  Values results;
  for (auto [result, type] : llvm::zip(wide->getResults(), op->getResultTypes())) {
    result.setType(promoted(type));
    results.push_back(isSmall(type) ? Value(convert(emit(result), type)) : result);
  }
  return results;
}

/// For host code.
Expansion printVector(vector::PrintOp print, VectorType type, Emitter &emit) {
  Values singles;
  for (int64_t index = 0; index < type.getNumElements(); ++index)
    singles.push_back(
        convert(emit(emit.create<vector::ExtractOp>(
                    print.getSource(), delinearize(index, computeStrides(type.getShape())))),
                singleOf(emit)));
  emit.create<vector::PrintOp>(
      Value(emit.create<vector::FromElementsOp>(type.clone(singleOf(emit)), singles)),
      print.getPunctuation());
  return Values();
}

Expansion expand(Operation *op, Emitter &emit) {
  if (isa<arith::ScalingExtFOp, arith::ScalingTruncFOp>(op))
    return expandScaling(op, emit);
  if (auto print = dyn_cast<vector::PrintOp>(op); print && print.getSource())
    if (auto type = dyn_cast<VectorType>(print.getSource().getType());
        type && isSmall(type.getElementType()))
      return printVector(print, type, emit);
  if (llvm::none_of(op->getOperandTypes(), isSmall) && llvm::none_of(op->getResultTypes(), isSmall))
    return std::nullopt;
  if (auto atomic = dyn_cast<memref::AtomicRMWOp>(op))
    return generalize(atomic, emit);
  auto reduction = dyn_cast<gpu::AllReduceOp>(op);
  bool computes = (isa<arith::ArithDialect, math::MathDialect>(op->getDialect()) &&
                   !isa<arith::ConstantOp, arith::SelectOp, arith::BitcastOp>(op)) ||
                  isa<gpu::SubgroupReduceOp, gpu::PrintfOp, vector::PrintOp>(op) ||
                  (reduction && reduction.getOp());
  if (!computes)
    return std::nullopt;
  Expr x = emit(op->getOperand(0));
  if (auto truncation = dyn_cast<arith::TruncFOp>(op))
    return expandTo(convert(x, truncation.getType(), truncation.getRoundingmode()));
  if (auto extension = dyn_cast<arith::ExtFOp>(op))
    return expandTo(convert(x, extension.getType()));
  if (isa<arith::SIToFPOp, arith::UIToFPOp>(op))
    return expandTo(convert(toOddSingle(x, isa<arith::SIToFPOp>(op)), op->getResult(0).getType()));
  if (isa<math::IsNormalOp>(op)) {
    FloatFormat format = formatOf(x.type());
    Expr absolute = toWords(x)[0] & (format.signMask() - 1);
    int64_t least = format.kind == FloatFormat::Kind::Scale ? 0 : format.fractionMask() + 1;
    return expandTo(absolute.sge(least) & absolute.slt(format.largestBits() + 1));
  }
  return promote(op, emit);
}

} // namespace

void emulateSmallFloats(Operation *root) {
  if (!usesElements(root, isSmall) &&
      !containsOp<arith::ScalingExtFOp, arith::ScalingTruncFOp>(root))
    return;
  expandOps(root, expand);
  retypeElements(root, isSmall,
                 [](Type type) { return IntegerType::get(type.getContext(), widthOf(type)); });
}

} // namespace vksmith::lowering
