#include "lowering/Emitter.h"

#include "support/Debug.h"

#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"

namespace vksmith::lowering {
namespace {

using IntTest = arith::CmpIPredicate;
using FloatTest = arith::CmpFPredicate;

Exprs exprsOf(Emitter &emit, ValueRange values) {
  return llvm::map_to_vector<4>(values, [&](Value value) { return emit(value); });
}

} // namespace

Expr Expr::build(StringRef name, ArrayRef<Value> operands, Type result) const {
  OperationState state(owner->location, name, operands, result);
  return {*owner, owner->builder.create(state)->getResult(0)};
}

Expr Expr::like(const Operand &operand) const {
  return operand.value ? Expr(*owner, operand.value) : owner->constant(type(), operand);
}

Expr Expr::resize(Type to, bool isSigned) const {
  if (APInt known; to != type() && matchPattern(value, m_ConstantInt(&known))) {
    known = known.trunc(width());
    return owner->constant(to, isSigned ? known.getSExtValue()
                                        : static_cast<int64_t>(known.getZExtValue()));
  }
  if (to.isIndex() || type().isIndex())
    return isSigned ? as<arith::IndexCastOp>(to) : as<arith::IndexCastUIOp>(to);
  if (widthOf(to) < width())
    return as<arith::TruncIOp>(to);
  return isSigned ? as<arith::ExtSIOp>(to) : as<arith::ExtUIOp>(to);
}

Expr Expr::bits() const { return bitsAs(owner->builder.getIntegerType(width())); }

// Sums and products fold, which keeps addresses short. They are the same at any index width;
// other folders assume 64 bits, so nothing else folds.
Expr Expr::operator+(const Operand &other) const {
  if (isFloat())
    return apply<arith::AddFOp>(other);
  return {*owner, owner->builder.createOrFold<arith::AddIOp>(owner->location, value, like(other))};
}
Expr Expr::operator*(const Operand &other) const {
  if (isFloat())
    return apply<arith::MulFOp>(other);
  return {*owner, owner->builder.createOrFold<arith::MulIOp>(owner->location, value, like(other))};
}
Expr Expr::operator-(const Operand &other) const {
  return isFloat() ? apply<arith::SubFOp>(other) : apply<arith::SubIOp>(other);
}
Expr Expr::operator/(const Operand &other) const {
  VKSMITH_ASSERT(isFloat(), "a division of integers names its signedness");
  return apply<arith::DivFOp>(other);
}
Expr Expr::udiv(const Operand &other) const { return apply<arith::DivUIOp>(other); }
Expr Expr::urem(const Operand &other) const { return apply<arith::RemUIOp>(other); }
Expr Expr::lshr(const Operand &other) const { return apply<arith::ShRUIOp>(other); }
Expr Expr::ashr(const Operand &other) const { return apply<arith::ShRSIOp>(other); }
Expr Expr::operator<<(const Operand &other) const { return apply<arith::ShLIOp>(other); }
Expr Expr::operator&(const Operand &other) const { return apply<arith::AndIOp>(other); }
Expr Expr::operator|(const Operand &other) const { return apply<arith::OrIOp>(other); }
Expr Expr::operator^(const Operand &other) const { return apply<arith::XOrIOp>(other); }
Expr Expr::operator-() const { return isFloat() ? apply<arith::NegFOp>() : like(0) - *this; }
Expr Expr::operator~() const { return *this ^ -1; }

Expr Expr::compare(IntTest predicate, const Operand &other) const {
  VKSMITH_ASSERT(!isFloat(), "floats are compared with operators");
  return {*owner, owner->create<arith::CmpIOp>(predicate, value, Value(like(other)))};
}
Expr Expr::compare(FloatTest predicate, const Operand &other) const {
  VKSMITH_ASSERT(isFloat(), "a comparison of integers names its signedness");
  return {*owner, owner->create<arith::CmpFOp>(predicate, value, Value(like(other)))};
}
Expr Expr::operator<(const Operand &other) const { return compare(FloatTest::OLT, other); }
Expr Expr::operator>(const Operand &other) const { return compare(FloatTest::OGT, other); }
Expr Expr::operator>=(const Operand &other) const { return compare(FloatTest::OGE, other); }
Expr Expr::operator<=(const Operand &other) const { return compare(FloatTest::OLE, other); }
Expr Expr::slt(const Operand &other) const { return compare(IntTest::slt, other); }
Expr Expr::sgt(const Operand &other) const { return compare(IntTest::sgt, other); }
Expr Expr::sge(const Operand &other) const { return compare(IntTest::sge, other); }
Expr Expr::ult(const Operand &other) const { return compare(IntTest::ult, other); }
Expr Expr::eq(const Operand &other) const {
  return isFloat() ? compare(FloatTest::OEQ, other) : compare(IntTest::eq, other);
}
Expr Expr::ne(const Operand &other) const {
  return isFloat() ? compare(FloatTest::ONE, other) : compare(IntTest::ne, other);
}
Expr Expr::isNan() const { return {*owner, owner->create<math::IsNaNOp>(value)}; }

Expr Expr::select(const Operand &ifTrue, const Operand &ifFalse) const {
  VKSMITH_ASSERT(ifTrue.value || ifFalse.value, "one of the choices gives the type");
  Expr typed(*owner, ifTrue.value ? ifTrue.value : ifFalse.value);
  return build(arith::SelectOp::getOperationName(),
               {value, typed.like(ifTrue), typed.like(ifFalse)}, typed.type());
}

Expr Emitter::constant(Type type, const Operand &literal) {
  TypedAttr attribute;
  if (isa<FloatType>(type))
    attribute = builder.getFloatAttr(type, literal.real);
  else if (type.isIndex())
    attribute = builder.getIndexAttr(static_cast<int32_t>(literal.integer));
  else
    attribute = builder.getIntegerAttr(type, APInt(64, literal.integer).trunc(widthOf(type)));
  return {*this, create<arith::ConstantOp>(attribute)};
}

Values Emitter::ifElse(Value condition, TypeRange results, function_ref<Values()> then,
                       function_ref<Values()> otherwise) {
  if (APInt known; matchPattern(condition, m_ConstantInt(&known)))
    return known.isZero() ? otherwise() : then();
  auto branch = create<scf::IfOp>(results, condition, false, false);
  OpBuilder::InsertionGuard guard(builder);
  for (auto [region, arm] :
       {std::pair{&branch.getThenRegion(), then}, {&branch.getElseRegion(), otherwise}}) {
    builder.createBlock(region);
    Values yielded = arm();
    create<scf::YieldOp>(yielded);
  }
  return branch.getResults();
}

void Emitter::ifThen(Value condition, function_ref<void()> then) {
  ifElse(
      condition, {},
      [&] {
        then();
        return Values();
      },
      [] { return Values(); });
}

Exprs Emitter::loop(ValueRange initial, function_ref<Value(Exprs)> continues,
                    function_ref<Values(Exprs)> step) {
  auto loop = create<scf::WhileOp>(
      initial.getTypes(), initial,
      [&](OpBuilder &, Location, ValueRange state) {
        create<scf::ConditionOp>(continues(exprsOf(*this, state)), state);
      },
      [&](OpBuilder &, Location, ValueRange state) {
        create<scf::YieldOp>(step(exprsOf(*this, state)));
      });
  return exprsOf(*this, loop.getResults());
}

Values Emitter::inlineCopy(Block &block, ValueRange arguments) {
  IRMapping mapping;
  mapping.map(block.getArguments(), arguments);
  for (Operation &op : block.without_terminator())
    builder.clone(op, mapping);
  return llvm::map_to_vector(block.back().getOperands(),
                             [&](Value value) { return mapping.lookupOrDefault(value); });
}

Expr combine(arith::AtomicRMWKind kind, Expr left, Value right) {
  Emitter &emit = left.emitter();
  if (kind == arith::AtomicRMWKind::assign)
    return emit(right);
  return emit(arith::getReductionOp(kind, emit.builder, emit.location, left, right));
}

Expr combine(vector::CombiningKind kind, Expr left, Value right) {
  using Kind = vector::CombiningKind;
  using Rmw = arith::AtomicRMWKind;
  // Not vector::makeArithReduction, which folds an index at 64 bits.
  static constexpr std::pair<Kind, Rmw> kKinds[] = {
      {Kind::MINUI, Rmw::minu},        {Kind::MINSI, Rmw::mins},
      {Kind::MAXUI, Rmw::maxu},        {Kind::MAXSI, Rmw::maxs},
      {Kind::MINNUMF, Rmw::minnumf},   {Kind::MAXNUMF, Rmw::maxnumf},
      {Kind::MINIMUMF, Rmw::minimumf}, {Kind::MAXIMUMF, Rmw::maximumf},
      {Kind::AND, Rmw::andi},          {Kind::OR, Rmw::ori},
      {Kind::XOR, Rmw::xori}};
  for (auto [from, to] : kKinds)
    if (from == kind)
      return combine(to, left, right);
  return kind == Kind::ADD ? left + right : left * right;
}

Expr neutralElement(Emitter &emit, vector::CombiningKind kind, Type type) {
  using Kind = vector::CombiningKind;
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  if (auto real = dyn_cast<FloatType>(type); real && kind != Kind::ADD && kind != Kind::MUL) {
    const llvm::fltSemantics &semantics = real.getFloatSemantics();
    bool skipsNan = kind == Kind::MINNUMF || kind == Kind::MAXNUMF;
    if (!(skipsNan ? APFloat::semanticsHasNaN(semantics) : APFloat::semanticsHasInf(semantics)))
      return emit.constant(type, APFloat::getLargest(semantics).convertToDouble() *
                                     (kind == Kind::MINIMUMF || kind == Kind::MINNUMF ? 1 : -1));
  }
  switch (kind) {
  case Kind::ADD:
    return emit.constant(type, -0.0);
  case Kind::MUL:
    return emit.constant(type, 1);
  case Kind::AND:
  case Kind::MINUI:
    return emit.constant(type, -1);
  case Kind::MINSI:
    return emit.constant(type, llvm::maxIntN(widthOf(type)));
  case Kind::MAXSI:
    return emit.constant(type, llvm::minIntN(widthOf(type)));
  case Kind::MINIMUMF:
    return emit.constant(type, kInfinity);
  case Kind::MAXIMUMF:
    return emit.constant(type, -kInfinity);
  case Kind::MINNUMF:
  case Kind::MAXNUMF:
    return emit.constant(type, std::numeric_limits<double>::quiet_NaN());
  case Kind::OR:
  case Kind::XOR:
  case Kind::MAXUI:
    break;
  }
  return emit.constant(type, 0);
}

} // namespace vksmith::lowering
