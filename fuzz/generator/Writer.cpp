#include "fuzz/generator/Writer.h"

#include "llvm/Support/SaveAndRestore.h"

namespace vksmith::generator {

std::string typedLiteral(std::span<const Number> numbers, const Type &type) {
  if (type.isVector)
    return fill("$0 : $1", {denseLiteral(numbers, type.shape, type.element), type});
  return literal(numbers.front(), type.element) + (type.element == I1 ? "" : " : " + type.name());
}

void Writer::defineAs(const Piece &results, std::string_view pattern, Pieces pieces) {
  std::string line = fill(pattern, pieces, results.type);
  std::string_view op = std::string_view(line).substr(0, line.find_first_of(" (<"));
  if (op.find('.') != std::string_view::npos) {
    ++opCount;
    const Piece *keyed =
        std::ranges::find_if(pieces, [](auto &p) { return p.element.has_value(); });
    std::optional<ElementType> element =
        keyed == pieces.end() || op == "arith.select" ? results.element : keyed->element;
    avoidedCount += config.excludes(op, element);
  }
  std::string &text = isAtEntry ? current().entry : current().body;
  text += (results.text.empty() ? "" : results.text + " = ") + line + "\n";
}

void Writer::emit(std::string_view pattern, Pieces pieces) { defineAs("", pattern, pieces); }

Value Writer::define(const Type &type, std::string_view pattern, Pieces pieces) {
  return defineAll({type}, pattern, pieces).front();
}

Values Writer::defineAll(const Types &types, std::string_view pattern, Pieces pieces) {
  Values results = freshValues(types);
  defineAs(results, pattern, pieces);
  return results;
}

Memory Writer::defineMemory(ElementType element, std::string type, std::string_view pattern,
                            Pieces pieces) {
  Memory memory = {freshName("%m"), std::move(type), element};
  defineAs(memory, pattern, pieces);
  return memory;
}

Value Writer::apply(std::string_view op, const Values &operands, std::string_view flags) {
  return define(operands.front().type, op.starts_with("index.") ? "$0 $1" : "$0 $1$2 : #r",
                {op, operands, flags});
}

Value Writer::convert(std::string_view op, const Value &value, ElementType element) {
  Value result = define(value.type.with(element), "$0 $1 : #1 to #r", {op, value});
  result.facts = value.facts;
  return result;
}

Value Writer::compare(std::string_view predicate, const Value &left, const Value &right) {
  return define(left.type.with(I1), "$0 $1, $2, $3 : #2",
                {isFloat(left.element()) ? "arith.cmpf" : "arith.cmpi", predicate, left, right});
}

Value Writer::select(const Value &condition, const Value &ifTrue, const Value &ifFalse) {
  Value result = define(ifTrue.type,
                        condition.type.isVector ? "arith.select $0, $1, $2 : #0, #r"
                                                : "arith.select $0, $1, $2 : #r",
                        {condition, ifTrue, ifFalse});
  result.facts = ifTrue.facts.either(ifFalse.facts);
  return result;
}

Value Writer::reshape(const Value &vector, const Shape &shape) {
  if (vector.type.shape == shape)
    return vector;
  return define({vector.element(), shape}, "vector.shape_cast $0 : #0 to #r", {vector});
}

Value Writer::constant(const Type &type, Number number) {
  if (!isFloat(type.element))
    number = wrap(number, type.element);
  std::string attribute = typedLiteral({&number, 1}, type);
  auto [known, isNew] = current().constants.try_emplace(attribute);
  if (isNew) {
    llvm::SaveAndRestore atEntry(isAtEntry, true);
    bool isNamed = type == Index && number >= 0;
    known->second = {isNamed ? fill("%c$0", {number}) : freshName("%k"), type};
    defineAs(known->second, "arith.constant $0", {attribute});
  }
  return known->second;
}

Values Writer::freshValues(const Types &types) {
  Values values;
  for (const Type &type : types)
    values.push_back(freshValue(type));
  return values;
}

void Writer::atKernelEntry(llvm::function_ref<void()> write) {
  llvm::SaveAndRestore atEntry(isAtEntry, true);
  llvm::SaveAndRestore inKernel(isAtKernelEntry, true);
  write();
}

std::string Writer::captured(llvm::function_ref<void()> write) {
  std::string earlier = std::exchange(current().body, "");
  write();
  return std::exchange(current().body, std::move(earlier));
}

std::vector<Piece> Writer::Function::withImports(const Values &values) const {
  std::vector<Piece> all(values.begin(), values.end());
  for (const auto &[name, type] : imports)
    all.emplace_back(Memory{name, type});
  return all;
}

Writer::Function Writer::endFunction() {
  VKSMITH_ASSERT(!functions.empty(), "a function is open");
  Function function = std::move(functions.back());
  functions.pop_back();
  return function;
}

} // namespace vksmith::generator
