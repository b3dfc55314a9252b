#include "conformance/check/Evidence.h"

#include "conformance/check/Marshal.h"
#include "conformance/check/Program.h"
#include "conformance/spirv/Amber.h"
#include "conformance/spirv/Disassembly.h"
#include "conformance/spirv/Evaluator.h"
#include "lowering/device/Kernel.h"

#include "mlir/IR/IRMapping.h"

namespace vksmith::check {

using namespace mlir;

namespace {

/// Passes also visit the program's own modules, which they leave alone.
bool isKernelCopy(Operation *op) {
  auto holder =
      isa<gpu::GPUModuleOp>(op) ? op : op->getParentOfType<gpu::GPUModuleOp>().getOperation();
  return holder && holder->hasAttr(lowering::attr::kSource);
}

std::string printedKernel(Operation *root) {
  if (!isa<gpu::GPUModuleOp>(root))
    return printed(root) + "\n";
  std::string text;
  for (Operation &op : root->getRegion(0).getOps())
    text += printed(&op) + "\n";
  return text;
}

bool isExact(const reference::Difference &difference) {
  return !StringRef(difference.permitted).starts_with("[");
}

/// As vector.print shows the float that the text starts with.
std::string sixDigitsOf(StringRef text) {
  return llvm::formatv("{0}", llvm::format("%g", std::strtod(text.str().c_str(), nullptr)));
}

/// Whether a wrong float prints as the right one does, or as an end of its interval.
bool printsAlike(const reference::Difference &difference) {
  std::string got = sixDigitsOf(difference.got);
  return !got.ends_with("nan") &&
         llvm::any_of(llvm::split(StringRef(difference.permitted).ltrim('['), ','),
                      [&](StringRef bound) { return sixDigitsOf(bound) == got; });
}

/// As vector.print shows the bits, which a difference gives in brackets after the number.
std::string signedBitsOf(StringRef text) {
  StringRef digits = text.split("(0x").second.take_while(llvm::isHexDigit);
  return std::to_string(APInt(4 * digits.size(), digits, 16).getSExtValue());
}

void printElementAfter(gpu::LaunchFuncOp launch, Value memref, int64_t element, bool asBits) {
  OpBuilder builder(launch.getContext());
  builder.setInsertionPointAfter(launch);
  lowering::Emitter emit(builder, launch.getLoc());
  auto type = cast<MemRefType>(memref.getType());
  auto flat =
      MemRefType::get({element + 1}, type.getElementType(), AffineMap(), type.getMemorySpace());
  if (type.getRank() != 1 || !type.getLayout().isIdentity())
    memref = emit.create<memref::ReinterpretCastOp>(flat, memref, 0, flat.getShape(),
                                                    ArrayRef<int64_t>{1});
  emit.create<vector::PrintOp>(std::string(evidence::kMarker) + "\n");
  lowering::Expr value = emit(emit.create<memref::LoadOp>(memref, Value(emit.index(element))));
  emit.create<vector::PrintOp>(Value(asBits ? value.bits() : value));
}

} // namespace

Evidence::Evidence(ModuleOp program, const Compilation &compilation)
    : program(program), compilation(compilation) {
  writeReproducer(nullptr);
}

void Evidence::beforePass(StringRef pass, Operation *root) {
  if (isKernelCopy(root))
    texts[evidence::kBefore + pass.str()] = printedKernel(root);
}

void Evidence::afterPass(StringRef pass, Operation *root) {
  if (isKernelCopy(root))
    texts[evidence::kAfter + pass.str()] = printedKernel(root);
}

void Evidence::beforePattern(StringRef pattern, Operation *op) {
  texts[evidence::kPatterns] +=
      llvm::formatv("{0}\t{1}\t{2}\n", placeOf(op->getLoc()), op->getName(), pattern);
}

void Evidence::beforeValidation(ArrayRef<uint32_t> spirv) {
  texts[evidence::kSpirv] = spirv_eval::disassemble({spirv.data(), spirv.size()});
}

void Evidence::beforeLaunch(const reference::Launch &launch, const CompiledKernel &kernel) {
  lastLaunch = launch;
  lastKernel = kernel;
}

void Evidence::afterRun(const reference::Outcome &outcome) {
  if (!lastLaunch.op)
    return;
  writeAmberScript(outcome.differences);
  if (!outcome.differences.empty())
    writeReproducer(&outcome.differences.front());
}

void Evidence::writeReproducer(const reference::Difference *difference) {
  IRMapping copies;
  OwningOpRef<ModuleOp> copy = cast<ModuleOp>(program->clone(copies));
  if (!compilation.options.testsOwnPipeline())
    lowering::annotateForUpstream(*copy, compilation.target());
  if (!difference) {
    texts[evidence::kReproducer] = printedToParse(*copy) + "\n";
    return;
  }
  bool showsBits = false;
  if (difference->argument) {
    auto launch = cast<gpu::LaunchFuncOp>(copies.lookup(lastLaunch.op));
    Value memref = launch.getKernelOperand(*difference->argument);
    int64_t skipped = lastLaunch.arguments[*difference->argument].baseByte /
                      lowering::bytesOf(getElementTypeOrSelf(memref));
    showsBits = isa<FloatType>(getElementTypeOrSelf(memref)) && printsAlike(*difference);
    printElementAfter(launch, memref,
                      std::max<int64_t>(static_cast<int64_t>(difference->element) - skipped, 0),
                      showsBits);
  }

  std::string expected;
  reference::Options settings;
  settings.promises.subgroupSize = compilation.deviceTarget.subgroupSize;
  settings.write = [&](std::string_view text) { expected += text; };
  settings.print = [&](const reference::Print &print) {
    expected += runtime::formatRecord(toRuntime(print));
  };
  // The host cannot print device memory, and then the plain reproducer stands.
  if (reference::run(*copy, settings).status != reference::Outcome::Status::Finished)
    return;
  texts[evidence::kReproducer] = printedToParse(*copy) + "\n";
  size_t marker = expected.rfind(evidence::kMarker);
  if (marker == std::string::npos)
    return;
  StringRef value = StringRef(expected).substr(marker).split('\n').second.split('\n').first;
  std::string &lines = texts[evidence::kCheckLines] =
      std::string("// CHECK: ") + evidence::kMarker + "\n";
  double got = std::strtod(difference->got.c_str(), nullptr);
  // The sign of a zero counts only where it is all that is wrong.
  bool ignoresSign = value.ends_with("nan") || (value.ltrim('-') == "0" && got != 0);
  if (!isExact(*difference))
    lines +=
        llvm::formatv("// Permitted: {0}\n// CHECK-NOT: {{{{^}}{1}{{{{$}}\n", difference->permitted,
                      showsBits ? signedBitsOf(difference->got) : sixDigitsOf(difference->got));
  else
    lines += "// CHECK-NEXT: {{^" +
             (ignoresSign ? "-?}}" + value.ltrim('-').str() : "}}" + value.str()) + "{{$}}\n";
}

/// The expected bytes are the evaluator's, since a script is wanted only where those are right.
void Evidence::writeAmberScript(ArrayRef<reference::Difference> differences) {
  reference::Launch evaluated = lastLaunch;
  std::vector<uint32_t> words, evaluatedWords;
  llvm::Expected<runtime::Launch> before = marshal(lastLaunch, lastKernel, words),
                                  after = marshal(evaluated, lastKernel, evaluatedWords);
  if (llvm::errorToBool(llvm::joinErrors(before.takeError(), after.takeError())))
    return;
  std::vector<spirv_eval::Expectation> expectations;
  if (!differences.empty() &&
      spirv_eval::evaluate(*after, compilation.deviceTarget.subgroupSize).status ==
          spirv_eval::Evaluation::Status::Finished) {
    for (const reference::Difference &difference : differences) {
      if (!difference.argument || !isExact(difference))
        continue;
      Value memref = cast<gpu::LaunchFuncOp>(lastLaunch.op).getKernelOperand(*difference.argument);
      size_t size = lowering::bytesOf(getElementTypeOrSelf(memref));
      const std::byte *at = &evaluated.buffers[evaluated.arguments[*difference.argument].buffer]
                                              [difference.element * size];
      auto bound = llvm::find_if(after->buffers, [&](const runtime::BufferBinding &buffer) {
        return at >= buffer.data && at + size <= buffer.data + buffer.size;
      });
      if (bound != after->buffers.end())
        expectations.push_back(
            {bound->binding, static_cast<size_t>(at - bound->data), {at, at + size}, bound->set});
    }
  }
  if (runtime::Result<std::string> script = spirv_eval::writeAmberScript(*before, expectations))
    texts[evidence::kAmber] = *script;
}

} // namespace vksmith::check
