#include "conformance/input/SyntheticCall.h"

#include "conformance/input/Limits.h"
#include "conformance/input/Parsing.h"
#include "conformance/input/SyntheticBuffer.h"
#include "lowering/KernelInterface.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/Support/FormatVariadic.h"

namespace vksmith::input {

using namespace mlir;

namespace {

/// Half of the workgroup memory that every device has.
constexpr int32_t kDynamicSharedBytes = 8192;

/// The dimensions of any vectors come after the memref's own.
MemRefType withScalars(MemRefType type) {
  auto vector = dyn_cast<VectorType>(type.getElementType());
  if (!vector || !type.getLayout().isIdentity())
    return type;
  SmallVector<int64_t> shape(type.getShape());
  llvm::append_range(shape, vector.getShape());
  return type.clone(shape, vector.getElementType());
}

ArrayType arrayTypeOf(Type element, ArrayRef<int64_t> shape) {
  return {llvm::formatv("{0}", element), element.isIndex() ? 64 : element.getIntOrFloatBitWidth(),
          shape.vec()};
}

/// Each element at its place in the allocation. The gaps hold zeros.
std::string scattered(std::string bytes, const BufferLayout &layout) {
  int64_t count = computeProduct(layout.sizes);
  if (layout.type.getLayout().isIdentity())
    return bytes;
  size_t size = lowering::bytesOf(layout.type.getElementType());
  std::string all(layout.extent * size, '\0');
  for (int64_t index = 0; index < count; ++index)
    bytes.copy(&all[(layout.offset +
                     linearize(delinearize(index, computeStrides(layout.sizes)), layout.strides)) *
                    size],
               size, index * size);
  return all;
}

/// From the bytes of a buffer, which are more than an attribute has for some widths.
DenseElementsAttr attributeOf(ShapedType type, StringRef bytes) {
  if (type.getElementType().isInteger(1))
    return DenseElementsAttr::get(type, SmallVector<bool>(bytes.begin(), bytes.end()));
  size_t size = lowering::bytesOf(type.getElementType());
  size_t kept = llvm::divideCeil(arrayTypeOf(type.getElementType(), {}).width, 8);
  std::string packed;
  for (size_t at = 0; kept != size && at < bytes.size(); at += size)
    packed += bytes.substr(at, kept);
  bytes = kept == size ? bytes : packed;
  return DenseElementsAttr::getFromRawBuffer(type, {bytes.data(), bytes.size()});
}

class CallWriter {
public:
  CallWriter(const SyntheticCall &call, ModuleOp program, const InputOptions &options)
      : callee(call.callee), call(call), options(options), symbols(program),
        builder(callee.getLoc(), symbols.lookup<func::FuncOp>("main").front().getTerminator()) {}

  llvm::Error write(std::map<uint32_t, ArrayType> &exported) {
    SmallVector<Value> arguments;
    for (auto [position, type] : llvm::enumerate(callee.getArgumentTypes()))
      if (llvm::Error error = makeUp(position, type).moveInto(arguments.emplace_back()))
        return error;
    if (call.size)
      launch(arguments);
    else if (auto function = dyn_cast<LLVM::LLVMFuncOp>(*callee))
      LLVM::CallOp::create(builder, function, arguments);
    else
      func::CallOp::create(builder, callee.getName(), callee.getResultTypes(), arguments);
    for (const auto &[position, buffer] : buffers) {
      if (options.printsBuffers)
        print(position, buffer.scalars, buffer.sizes);
      if (!options.saved.contains(position) && !options.expected.contains(position))
        continue;
      handOut(position, buffer.scalars);
      exported[position] = arrayTypeOf(getElementTypeOrSelf(buffer.scalars), buffer.sizes);
    }
    return llvm::Error::success();
  }

private:
  struct Buffer {
    Value scalars;
    SmallVector<int64_t> sizes;
  };

  llvm::Error refuse(Verdict verdict, unsigned position, const Twine &what) {
    return conclude(verdict, placeOf(callee.getLoc()),
                    llvm::formatv("argument {0} of @{1}, of type {2}, {3}", position,
                                  callee.getName(), callee.getArgumentTypes()[position],
                                  what.str()));
  }

  Value index(int64_t value) { return arith::ConstantIndexOp::create(builder, value); }

  /// Empty if `arrays` has none for the argument.
  llvm::Expected<std::optional<std::string>> bytesOf(unsigned position, const Arrays &arrays,
                                                     Type element, ArrayRef<int64_t> shape) {
    auto found = arrays.find(position);
    if (found == arrays.end())
      return std::nullopt;
    llvm::Expected<std::string> bytes = bytesAs(arrayTypeOf(element, shape), found->second);
    if (!bytes)
      return refuse(Verdict::BadInput, position,
                    "does not fit: " + llvm::toString(bytes.takeError()));
    return std::move(*bytes);
  }

  llvm::Expected<DenseElementsAttr> valuesOf(unsigned position, ShapedType type) {
    if (auto given = options.arguments.find(position); given != options.arguments.end()) {
      if (DenseElementsAttr splat = splatOf(type, given->second))
        return splat;
      return refuse(Verdict::BadInput, position, "cannot be '" + given->second + "'");
    }
    if (Type declared = callee.getArgumentTypes()[position]; mayBeSize(declared)) {
      int64_t most = llvm::maxIntN(declared.isIndex() ? 32 : declared.getIntOrFloatBitWidth());
      return splatOf(type, std::to_string(std::min(call.recipe.integers, most)));
    }
    constexpr uint64_t kSpread = 0x9E3779B97F4A7C15;
    return synthesizeData(type, call.recipe.style, call.recipe.small,
                          options.seed * kSpread + position);
  }

  llvm::Expected<Value> makeUp(unsigned position, Type type) {
    auto memref = dyn_cast<MemRefType>(type);
    if (!canMakeUp(memref ? withScalars(memref) : type))
      return refuse(Verdict::Unsupported, position, "cannot be generated; write a @main");
    if (memref)
      return makeUpBuffer(position, memref);
    if (options.saved.contains(position) || options.expected.contains(position))
      return refuse(Verdict::BadInput, position,
                    "is no buffer, and so cannot be saved or compared");
    auto vector = dyn_cast<VectorType>(type);
    VectorType shaped = vector ? vector : VectorType::get({}, type);
    auto given = bytesOf(position, options.given, shaped.getElementType(), shaped.getShape());
    if (!given)
      return given.takeError();
    llvm::Expected<DenseElementsAttr> values =
        *given ? attributeOf(shaped, **given) : valuesOf(position, shaped);
    if (!values)
      return values.takeError();
    if (shaped.getElementType().isInteger() && !shaped.getElementType().isSignlessInteger())
      return refuse(Verdict::Unsupported, position, "has no constants in MLIR; write a @main");
    Attribute value = vector ? *values : values->getSplatValue<Attribute>();
    return arith::ConstantOp::create(builder, cast<TypedAttr>(value));
  }

  llvm::Expected<Value> makeUpBuffer(unsigned position, MemRefType declared) {
    MemRefType type = withScalars(declared);
    auto given = bytesOf(position, options.given, type.getElementType(), type.getShape());
    if (!given)
      return given.takeError();
    ArrayRef<int64_t> known = shapeGivenTo(callee, position, options);
    if (llvm::Error error = bytesOf(position, options.expected, type.getElementType(),
                                    *given ? known : type.getShape())
                                .takeError())
      return error;
    BufferLayout layout(
        type, {call.recipe.dynamicSize},
        succeeded(verifyCompatibleShape(known, type.getShape())) ? known : ArrayRef<int64_t>());
    uint64_t &total = known.empty() ? elements : givenElements;
    uint64_t most = known.empty() ? limit::kSyntheticElements : limit::kConstantElements;
    total = llvm::SaturatingAdd(total, layout.extent);
    if (total > most)
      return refuse(Verdict::BadInput, position,
                    Twine(known.empty() ? "takes the generated inputs" : "takes the arrays") +
                        " past " + Twine(most) + " elements");
    llvm::Expected<DenseElementsAttr> values =
        *given ? attributeOf(layout.contentsType(), scattered(std::move(**given), layout))
               : valuesOf(position, layout.contentsType());
    if (!values)
      return values.takeError();
    // Only a static shape can be regrouped.
    if (type != declared)
      layout.type = type.clone(layout.sizes);
    Value buffer = addBuffer(builder, symbols, callee.getName() + "_argument" + Twine(position),
                             *values, layout);
    buffers[position] = {buffer, layout.sizes};
    if (type == declared)
      return buffer;
    buffer = vector::TypeCastOp::create(
        builder, declared.clone(ArrayRef(layout.sizes).take_front(declared.getRank())), buffer);
    return buffer.getType() == declared ? buffer
                                        : memref::CastOp::create(builder, declared, buffer);
  }

  void handOut(unsigned position, Value buffer) {
    auto type = cast<MemRefType>(buffer.getType());
    SmallVector<Value> operands = {
        arith::ConstantIntOp::create(builder, position, 32),
        arith::ConstantIntOp::create(builder, lowering::bytesOf(type.getElementType()), 32),
        memref::CastOp::create(
            builder, UnrankedMemRefType::get(type.getElementType(), type.getMemorySpace()),
            buffer)};
    auto function =
        func::FuncOp::create(builder.getLoc(), reference::kExportPrefix,
                             builder.getFunctionType(ValueRange(operands).getTypes(), {}));
    function.setPrivate();
    symbols.insert(function);
    func::CallOp::create(builder, function, operands);
  }

  void launch(ValueRange arguments) {
    auto indices = [&](ArrayRef<int32_t> sizes) {
      return gpu::KernelDim3{index(sizes[0]), index(sizes[1]), index(sizes[2])};
    };
    gpu::KernelDim3 grid = indices(call.size->grid), block = indices(call.size->block);
    Value sharedBytes;
    callee->getParentOp()->walk([&](gpu::DynamicSharedMemoryOp) {
      if (!sharedBytes)
        sharedBytes = arith::ConstantIntOp::create(builder, kDynamicSharedBytes, 32);
    });
    gpu::LaunchFuncOp::create(builder, cast<gpu::GPUFuncOp>(*callee), grid, block, sharedBytes,
                              arguments);
  }

  void print(unsigned position, Value buffer, ArrayRef<int64_t> sizes) {
    auto say = [](OpBuilder &at, Location location, const std::string &text) {
      vector::PrintOp::create(at, location, text);
    };
    symbols.getOp()->setAttr(reference::kAllDigitsAttribute, builder.getUnitAttr());
    say(builder, builder.getLoc(), llvm::formatv("@{0} argument {1}:", callee.getName(), position));
    SmallVector<Value> zeros(sizes.size(), index(0)), ones(sizes.size(), index(1));
    scf::buildLoopNest(builder, builder.getLoc(), zeros,
                       llvm::map_to_vector(sizes, [&](int64_t size) { return index(size); }), ones,
                       [&](OpBuilder &body, Location location, ValueRange indices) {
                         say(body, location, " ");
                         Value element = memref::LoadOp::create(body, location, buffer, indices);
                         vector::PrintOp::create(body, location, element,
                                                 vector::PrintPunctuation::NoPunctuation);
                       });
    say(builder, builder.getLoc(), "\n");
  }

  FunctionOpInterface callee;
  const SyntheticCall &call;
  const InputOptions &options;
  SymbolTable symbols;
  ImplicitLocOpBuilder builder;
  std::map<unsigned, Buffer> buffers;
  uint64_t elements = 0, givenElements = 0;
};

} // namespace

llvm::Error SyntheticCall::appendTo(ModuleOp program, const InputOptions &options,
                                    std::map<uint32_t, ArrayType> &exported) const {
  return CallWriter(*this, program, options).write(exported);
}

ArrayRef<int64_t> shapeGivenTo(FunctionOpInterface callee, unsigned position,
                               const InputOptions &options) {
  for (const Arrays *arrays : {&options.given, &options.expected})
    if (auto found = arrays->find(position); found != arrays->end())
      return found->second.array.shape;
  ArrayRef<Type> types = callee.getArgumentTypes();
  if (auto memref = dyn_cast<MemRefType>(types[position]);
      memref && !memref.hasStaticShape() && !options.dynamicSize)
    for (const auto &[other, named] : options.given)
      if (auto its = dyn_cast<MemRefType>(types[other]); its && its.getShape() == memref.getShape())
        return named.array.shape;
  return {};
}

} // namespace vksmith::input
