#include "conformance/input/SyntheticCall.h"

#include "conformance/input/Limits.h"
#include "conformance/input/Parsing.h"
#include "conformance/input/SyntheticBuffer.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/Support/FormatVariadic.h"

namespace vksmith::input {

using namespace mlir;

namespace {

/// Half of the workgroup memory that every device has.
constexpr int32_t kDynamicSharedBytes = 8192;

class CallWriter {
public:
  CallWriter(const SyntheticCall &call, ModuleOp program, const InputOptions &options)
      : callee(call.callee), call(call), options(options), symbols(program),
        builder(callee.getLoc(), symbols.lookup<func::FuncOp>("main").front().getTerminator()) {}

  llvm::Error write() {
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
    for (auto [position, argument] : llvm::enumerate(arguments))
      if (auto type = dyn_cast<MemRefType>(argument.getType()); type && options.printsBuffers)
        print(position, argument, BufferLayout(type, {call.recipe.dynamicSize}).sizes);
    return llvm::Error::success();
  }

private:
  llvm::Error refuse(Verdict verdict, unsigned position, const Twine &what) {
    return conclude(verdict, placeOf(callee.getLoc()),
                    llvm::formatv("argument {0} of @{1}, of type {2}, {3}", position,
                                  callee.getName(), callee.getArgumentTypes()[position],
                                  what.str()));
  }

  Value index(int64_t value) { return arith::ConstantIndexOp::create(builder, value); }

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
    if (!canMakeUp(type))
      return refuse(Verdict::Unsupported, position, "cannot be made up; write a @main");
    if (auto memref = dyn_cast<MemRefType>(type))
      return makeUpBuffer(position, memref);
    auto vector = dyn_cast<VectorType>(type);
    llvm::Expected<DenseElementsAttr> values =
        valuesOf(position, vector ? vector : VectorType::get({}, type));
    if (!values)
      return values.takeError();
    Attribute value = vector ? *values : values->getSplatValue<Attribute>();
    return arith::ConstantOp::create(builder, cast<TypedAttr>(value));
  }

  llvm::Expected<Value> makeUpBuffer(unsigned position, MemRefType type) {
    BufferLayout layout(type, {call.recipe.dynamicSize});
    elements = llvm::SaturatingAdd(elements, layout.extent);
    if (elements > limit::kSyntheticElements)
      return refuse(Verdict::BadInput, position,
                    "takes the made-up inputs past " + Twine(limit::kSyntheticElements) +
                        " elements");
    llvm::Expected<DenseElementsAttr> values = valuesOf(position, layout.contentsType());
    if (!values)
      return values.takeError();
    return addBuffer(builder, symbols, callee.getName() + "_argument" + Twine(position), *values,
                     layout);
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
  uint64_t elements = 0;
};

} // namespace

llvm::Error SyntheticCall::appendTo(ModuleOp program, const InputOptions &options) const {
  return CallWriter(*this, program, options).write();
}

} // namespace vksmith::input
