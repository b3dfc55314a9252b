#include "conformance/check/EvidenceRecorder.h"

#include "conformance/check/Marshal.h"
#include "conformance/input/Parsing.h"
#include "conformance/reproducer/Amber.h"
#include "conformance/reproducer/CProgram.h"
#include "conformance/spirv/Disassembly.h"
#include "conformance/spirv/Evaluator.h"
#include "lowering/KernelInterface.h"
#include "lowering/device/KernelModule.h"

#include "mlir/Dialect/SPIRV/IR/SPIRVDialect.h"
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
    return input::printed(root) + "\n";
  std::string text;
  for (Operation &op : root->getRegion(0).getOps())
    text += input::printed(&op) + "\n";
  return text;
}

SmallVector<Type> typesOf(Operation *op) {
  SmallVector<Type> types(op->getOperandTypes());
  llvm::append_range(types, op->getResultTypes());
  return types;
}

/// A reproducer prints this line, and then the differing element.
constexpr const char *kMarker = "observed";

/// As vector.print shows a float.
std::string sixDigitsOf(double number) { return llvm::formatv("{0}", llvm::format("%g", number)); }

/// Whether a wrong float prints as the right one does, or as an end of its interval.
bool printsAlike(const reference::Difference &difference) {
  return difference.gotFloat && !std::isnan(*difference.gotFloat) &&
         llvm::any_of(difference.permittedFloats, [&](double bound) {
           return sixDigitsOf(bound) == sixDigitsOf(*difference.gotFloat);
         });
}

/// None where only the sign of a zero is wrong, so that the bits must tell.
std::optional<reproducer::Expectation::Float>
floatsPermittedBy(const reference::Difference &difference) {
  ArrayRef<double> ends = difference.permittedFloats;
  if (ends.empty() || (difference.gotFloat >= ends.front() && difference.gotFloat <= ends.back()))
    return std::nullopt;
  return {{ends.front(), ends.back(), difference.gotBits}};
}

void printElementAfter(gpu::LaunchFuncOp launch, Value memref, int64_t element, bool asBits) {
  OpBuilder builder(launch.getContext());
  builder.setInsertionPointAfter(launch);
  lowering::Emitter emit(builder, launch.getLoc());
  if (Value token = launch.getAsyncToken())
    emit.create<gpu::WaitOp>(Type(), ValueRange(token));
  auto type = cast<MemRefType>(memref.getType());
  auto flat =
      MemRefType::get({element + 1}, type.getElementType(), AffineMap(), type.getMemorySpace());
  if (type.getRank() != 1 || !type.getLayout().isIdentity())
    memref = emit.create<memref::ReinterpretCastOp>(flat, memref, 0, flat.getShape(),
                                                    ArrayRef<int64_t>{1});
  emit.create<vector::PrintOp>(std::string(kMarker) + "\n");
  lowering::Expr value = emit(emit.create<memref::LoadOp>(memref, Value(emit.index(element))));
  emit.create<vector::PrintOp>(Value(asBits ? value.bits() : value));
}

} // namespace

EvidenceRecorder::EvidenceRecorder(ModuleOp program, const toolchain::Toolchain &toolchain,
                                   const toolchain::Compilation &compilation, Evidence &evidence)
    : program(program), toolchain(toolchain), compilation(compilation), evidence(evidence) {
  writeReproducer(nullptr);
}

EvidenceRecorder::OpKey EvidenceRecorder::keyOf(Operation *op) {
  Place place = input::placeOf(op->getLoc());
  return {place.line, place.column, op->getName().getStringRef().str()};
}

void EvidenceRecorder::beforePass(StringRef pass, Operation *root) {
  if (!isKernelCopy(root))
    return;
  evidence.before[pass.str()] = printedKernel(root);
  watched.clear();
  root->walk([&](Operation *op) {
    if (!isa<spirv::SPIRVDialect>(op->getDialect()))
      watched.emplace(keyOf(op), WatchedOp{input::placeOf(op->getLoc()), typesOf(op)});
  });
}

void EvidenceRecorder::afterPass(StringRef pass, Operation *root) {
  if (!isKernelCopy(root))
    return;
  evidence.after[pass.str()] = printedKernel(root);
  root->walk([&](Operation *op) {
    if (auto kept = watched.find(keyOf(op));
        kept != watched.end() && kept->second.types == typesOf(op))
      watched.erase(kept);
  });
  for (const auto &[key, gone] : std::exchange(watched, {}))
    evidence.replacements.push_back({gone.place, std::get<2>(key), pass.str(), gone.lastTried});
}

void EvidenceRecorder::beforePattern(StringRef pattern, Operation *op) {
  if (auto found = watched.find(keyOf(op)); found != watched.end())
    found->second.lastTried = pattern;
}

void EvidenceRecorder::beforeValidation(ArrayRef<uint32_t> spirv) {
  evidence.spirv = spirv_eval::disassemble({spirv.data(), spirv.size()});
}

void EvidenceRecorder::beforeLaunch(const reference::Launch &launch,
                                    const toolchain::CompiledKernel &kernel) {
  lastLaunch = launch;
  lastKernel = kernel;
  evidence.launched = {toolchain::nameOf(cast<gpu::LaunchFuncOp>(launch.op).getKernel()),
                       kernel.spirv};
  beforeValidation(kernel.spirv);
}

void EvidenceRecorder::afterRun(const reference::Outcome &outcome) {
  if (!lastLaunch.op)
    return;
  writeLaunch(outcome.differences);
  if (!outcome.differences.empty())
    writeReproducer(&outcome.differences.front());
}

void EvidenceRecorder::writeReproducer(const reference::Difference *difference) {
  IRMapping copies;
  OwningOpRef<ModuleOp> copy = cast<ModuleOp>(program->clone(copies));
  toolchain.prepareReproducer(*copy, compilation.target());
  if (!difference) {
    evidence.reproducer = input::printedToParse(*copy) + "\n";
    return;
  }
  // Set where the wrong float shows only in its bits.
  std::optional<int64_t> wrongBits;
  auto got = static_cast<double>(difference->gotBits);
  if (difference->argument) {
    auto launch = cast<gpu::LaunchFuncOp>(copies.lookup(lastLaunch.op));
    Value memref = launch.getKernelOperand(*difference->argument);
    int64_t skipped = lastLaunch.arguments[*difference->argument].baseByte /
                      lowering::bytesOf(getElementTypeOrSelf(memref));
    if (auto type = dyn_cast<FloatType>(getElementTypeOrSelf(memref))) {
      // Not gotFloat, which has fewer digits of a narrow float than vector.print shows.
      APInt bits(type.getWidth(), difference->gotBits, /*isSigned=*/false, /*implicitTrunc=*/true);
      got = APFloat(type.getFloatSemantics(), bits).convertToDouble();
      if (printsAlike(*difference))
        wrongBits = bits.getSExtValue();
    }
    printElementAfter(launch, memref,
                      std::max<int64_t>(static_cast<int64_t>(difference->element) - skipped, 0),
                      wrongBits.has_value());
  }

  std::string expected;
  reference::Options settings;
  settings.promises.subgroupSize = compilation.device.target.subgroupSize;
  settings.write = [&](std::string_view text) { expected += text; };
  settings.print = [&](const reference::Print &print) {
    expected += runtime::formatRecord(toRuntime(print));
  };
  // The host cannot print device memory, and then the plain reproducer stands.
  if (reference::run(*copy, settings).status != reference::Outcome::Status::Finished)
    return;
  evidence.reproducer = input::printedToParse(*copy) + "\n";
  size_t marker = expected.rfind(kMarker);
  if (marker == std::string::npos)
    return;
  StringRef value = StringRef(expected).substr(marker).split('\n').second.split('\n').first;
  std::string &lines = evidence.checkLines = std::string("// CHECK: ") + kMarker + "\n";
  // The sign of a zero counts only where it is all that is wrong.
  bool ignoresSign = value.ends_with("nan") || (value.ltrim('-') == "0" && got != 0);
  if (difference->isInterval)
    lines +=
        llvm::formatv("// Permitted: {0}\n// CHECK-NOT: {{{{^}}{1}{{{{$}}\n", difference->permitted,
                      wrongBits ? std::to_string(*wrongBits) : sixDigitsOf(got));
  else
    lines += "// CHECK-NEXT: {{^" +
             (ignoresSign ? "-?}}" + value.ltrim('-').str() : "}}" + value.str()) + "{{$}}\n";
}

/// The expected bytes are the evaluator's, since a script is wanted only where those are right.
void EvidenceRecorder::writeLaunch(ArrayRef<reference::Difference> differences) {
  reference::Launch evaluated = lastLaunch;
  std::vector<uint32_t> words, evaluatedWords;
  llvm::Expected<runtime::Launch> before = marshal(lastLaunch, toolchain, lastKernel, words),
                                  after = marshal(evaluated, toolchain, lastKernel, evaluatedWords);
  if (llvm::errorToBool(llvm::joinErrors(before.takeError(), after.takeError())))
    return;
  std::vector<reproducer::Expectation> expectations;
  if (!differences.empty() &&
      spirv_eval::evaluate(*after, compilation.device.target.subgroupSize).status ==
          spirv_eval::Evaluation::Status::Finished) {
    for (const reference::Difference &difference : differences) {
      if (!difference.argument)
        continue;
      Value memref = cast<gpu::LaunchFuncOp>(lastLaunch.op).getKernelOperand(*difference.argument);
      size_t size = lowering::bytesOf(getElementTypeOrSelf(memref));
      const std::byte *at = &evaluated.buffers[evaluated.arguments[*difference.argument].buffer]
                                              [difference.element * size];
      auto bound = llvm::find_if(after->buffers, [&](const runtime::BufferBinding &buffer) {
        return at >= buffer.data && at + size <= buffer.data + buffer.size;
      });
      if (bound != after->buffers.end())
        expectations.push_back({bound->binding,
                                static_cast<size_t>(at - bound->data),
                                {at, at + size},
                                bound->set,
                                floatsPermittedBy(difference)});
    }
  }
  if (runtime::Result<std::string> script =
          reproducer::writeAmberScript(*before, expectations, compilation.device.target))
    evidence.amberScript = *script;
  evidence.amberFlags = reproducer::amberFlagsFor(lastKernel.spirv);
  if (runtime::Result<std::string> source = reproducer::writeCProgram(
          *before, expectations, compilation.device, !compilation.options.compilesOnly))
    evidence.cProgram = *source;
}

} // namespace vksmith::check
