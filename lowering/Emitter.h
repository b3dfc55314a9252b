// Builds scalar arithmetic as expressions, so that an expansion reads like its formula.
#pragma once

#include "lowering/Dialects.h"
#include "lowering/ElementTypes.h"

#include <concepts>

namespace vksmith::lowering {

/// On the device. Host code may have integers and floats that are no `ElementType`.
inline unsigned widthOf(Type type) {
  return type.isIndex() ? widthOf(ElementType::Index) : type.getIntOrFloatBitWidth();
}

class Emitter;
class Operand;

/// An integer or float value. Operators pick the op for its type, and float comparisons are
/// ordered. An integer op that has a signed and an unsigned form goes by its name in LLVM.
class Expr {
public:
  Expr(Emitter &emitter, Value value) : owner(&emitter), value(value) {}
  operator Value() const { return value; }

  Emitter &emitter() const { return *owner; }
  Type type() const { return value.getType(); }
  unsigned width() const { return widthOf(type()); }
  bool isFloat() const { return isa<FloatType>(type()); }

  /// The operand itself, or a constant of this value's type.
  Expr like(const Operand &operand) const;

  /// `Op` on this value and `others`, with this value's type.
  template <typename Op, typename... Others>
  Expr apply(const Others &...others) const {
    return build(Op::getOperationName(), {value, like(others)...}, type());
  }
  /// A cast op, or nothing if the type is already `to`.
  template <typename Op>
  Expr as(Type to) const {
    return to == type() ? *this : build(Op::getOperationName(), {value}, to);
  }
  /// Extends or truncates between integer and index types.
  Expr resize(Type to, bool isSigned = false) const;
  /// Between a float and the integer of its width.
  Expr bits() const;
  Expr bitsAs(Type to) const { return as<arith::BitcastOp>(to); }

  Expr operator+(const Operand &other) const;
  Expr operator-(const Operand &other) const;
  Expr operator*(const Operand &other) const;
  Expr operator<<(const Operand &other) const;
  Expr operator&(const Operand &other) const;
  Expr operator|(const Operand &other) const;
  Expr operator^(const Operand &other) const;
  Expr operator-() const;
  Expr operator~() const;
  Expr eq(const Operand &other) const;
  Expr ne(const Operand &other) const;

  // On floats only.
  Expr operator/(const Operand &other) const;
  Expr operator<(const Operand &other) const;
  Expr operator>(const Operand &other) const;
  Expr operator>=(const Operand &other) const;
  Expr operator<=(const Operand &other) const;
  Expr isNan() const;

  // On integers only.
  Expr udiv(const Operand &other) const;
  Expr urem(const Operand &other) const;
  Expr lshr(const Operand &other) const;
  Expr ashr(const Operand &other) const;
  Expr slt(const Operand &other) const;
  Expr sgt(const Operand &other) const;
  Expr sge(const Operand &other) const;
  Expr ult(const Operand &other) const;

  /// This i1 as a condition. One of the two must be a value.
  Expr select(const Operand &ifTrue, const Operand &ifFalse) const;

private:
  Expr build(StringRef name, ArrayRef<Value> operands, Type result) const;
  Expr compare(arith::CmpIPredicate predicate, const Operand &other) const;
  Expr compare(arith::CmpFPredicate predicate, const Operand &other) const;

  Emitter *owner;
  Value value;
};

/// A value, or a literal that takes its type from the other operand.
class Operand {
public:
  Operand(Value value) : value(value) {}
  Operand(const Expr &expr) : value(expr) {}
  Operand(double literal) : real(literal) {}
  template <std::integral T>
  Operand(T literal) : real(static_cast<double>(literal)), integer(static_cast<int64_t>(literal)) {}

  Value value;
  double real = 0;
  int64_t integer = 0;
};

using Values = SmallVector<Value>;
using Exprs = SmallVector<Expr, 4>;

class Emitter {
public:
  Emitter(OpBuilder &builder, Location location) : builder(builder), location(location) {}

  Expr operator()(Value value) { return {*this, value}; }
  Expr constant(Type type, const Operand &literal);
  Expr i32(int64_t value) { return constant(builder.getI32Type(), value); }
  Expr index(int64_t value) { return constant(builder.getIndexType(), value); }
  Expr boolean(bool value) { return constant(builder.getI1Type(), value); }

  template <typename Op, typename... Arguments>
  Op create(Arguments &&...arguments) {
    return Op::create(builder, location, std::forward<Arguments>(arguments)...);
  }

  /// An scf.if, or just one arm if the condition is a constant.
  Values ifElse(Value condition, TypeRange results, function_ref<Values()> then,
                function_ref<Values()> otherwise);
  void ifThen(Value condition, function_ref<void()> then);
  /// An scf.while that tests first. Returns the last state.
  Exprs loop(ValueRange initial, function_ref<Value(Exprs)> continues,
             function_ref<Values(Exprs)> step);

  /// Clones a block's ops here, and returns what its terminator yields.
  Values inlineCopy(Block &block, ValueRange arguments);

  OpBuilder &builder;
  Location location;
};

/// The arith op behind a reduction or atomic kind.
Expr combine(arith::AtomicRMWKind kind, Expr left, Value right);
Expr combine(vector::CombiningKind kind, Expr left, Value right);
/// An element that changes no reduction of this kind.
Expr neutralElement(Emitter &emit, vector::CombiningKind kind, Type type);

} // namespace vksmith::lowering
