#include "conformance/input/Parsing.h"
#include "conformance/input/Printing.h"
#include "conformance/reference/PermittedOutput.h"
#include "fuzz/triage/CpuLowering.h"
#include "fuzz/triage/HostProgram.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Regex.h"

namespace vksmith::triage {
namespace {

using namespace mlir;

/// The runner's library rounds floats, takes an i8 for a character, and shows addresses.
LogicalResult replaceLibraryPrint(func::CallOp call) {
  ImplicitLocOpBuilder builder(call.getLoc(), call);
  Value printed = call.getNumOperands() == 1 ? call.getOperand(0) : nullptr;
  auto cast = printed ? printed.getDefiningOp<memref::CastOp>() : nullptr;
  printed = cast ? cast.getSource() : printed;
  if (printed && isa<MemRefType>(printed.getType()))
    input::printElements(builder, printed);
  else if (printed && printed.getType().isIntOrIndexOrFloat())
    vector::PrintOp::create(builder, printed);
  else if (call.getNumOperands() != 0)
    return failure();
  call.erase();
  if (cast && cast->use_empty())
    cast.erase();
  return success();
}

LogicalResult replaceLibraryPrints(ModuleOp program) {
  WalkResult replaced = program.walk([](func::CallOp call) -> WalkResult {
    auto callee = dyn_cast_or_null<func::FuncOp>(call.resolveCallable());
    bool isPrint = callee && callee.isExternal() && call.getCallee().contains("print") &&
                   call.getNumResults() == 0;
    return isPrint ? replaceLibraryPrint(call) : success();
  });
  for (func::FuncOp function : llvm::make_early_inc_range(program.getOps<func::FuncOp>()))
    if (function.isExternal() && function.symbolKnownUseEmpty(program))
      function.erase();
  return failure(replaced.wasInterrupted());
}

/// Follows it through views, calls and control flow. A write is taken to hit all of them.
bool mayBeWritten(Value buffer) {
  SetVector<Value> names;
  names.insert(buffer);
  for (size_t next = 0; next < names.size(); ++next) {
    for (OpOperand &use : names[next].getUses()) {
      Operation *user = use.getOwner();
      auto call = dyn_cast<func::CallOp>(user);
      auto callee = call ? dyn_cast_or_null<func::FuncOp>(call.resolveCallable()) : nullptr;
      if (callee && !callee.isExternal())
        names.insert(callee.getArgument(use.getOperandNumber()));
      else if (user->hasTrait<OpTrait::IsTerminator>() || user->getNumRegions() != 0 ||
               hasEffect<MemoryEffects::Write>(user, use.get()))
        return true;
      for (Value result : user->getResults())
        if (isa<BaseMemRefType>(result.getType()))
          names.insert(result);
    }
  }
  return false;
}

bool isPrinted(Value buffer) {
  return llvm::any_of(buffer.getUsers(), [](Operation *user) {
    return isa<memref::LoadOp>(user) &&
           llvm::any_of(user->getUsers(), llvm::IsaPred<vector::PrintOp>);
  });
}

/// A kernel's results count even if its host never prints them.
void printSilentResults(ModuleOp program, func::FuncOp main) {
  llvm::StringSet<> written, printed;
  program.walk([&](memref::GetGlobalOp access) {
    if (mayBeWritten(access))
      written.insert(access.getName());
    if (isPrinted(access))
      printed.insert(access.getName());
  });
  for (func::ReturnOp exit : main.getOps<func::ReturnOp>()) {
    ImplicitLocOpBuilder builder(exit.getLoc(), exit);
    for (auto global : program.getOps<memref::GlobalOp>())
      if (written.contains(global.getName()) && !printed.contains(global.getName()) &&
          !global.isUninitialized())
        input::printElements(
            builder, memref::GetGlobalOp::create(builder, global.getType(), global.getName()));
  }
}

/// Six digits are all that a float prints by itself, so its bits follow.
void printScalar(ImplicitLocOpBuilder &builder, Value scalar) {
  if (auto real = dyn_cast<FloatType>(scalar.getType())) {
    vector::PrintOp::create(builder, scalar, vector::PrintPunctuation::Comma);
    scalar = arith::BitcastOp::create(builder, builder.getIntegerType(real.getWidth()), scalar);
  }
  vector::PrintOp::create(builder, scalar);
}

void printOneValueToALine(ModuleOp program) {
  program.walk([](vector::PrintOp print) {
    ImplicitLocOpBuilder builder(print.getLoc(), print);
    Value value = print.getSource();
    if (auto type = value ? dyn_cast<VectorType>(value.getType()) : nullptr)
      for (int64_t lane = 0; lane < type.getNumElements(); ++lane)
        printScalar(builder,
                    vector::ExtractOp::create(builder, value,
                                              delinearize(lane, computeStrides(type.getShape()))));
    else if (value)
      printScalar(builder, value);
    print.erase();
  });
}

std::string patternOf(const reference::PermittedPrint &print) {
  if (print.texts.size() == 1)
    return print.texts.front();
  if (print.texts.empty())
    return "{{.*}}";
  return "{{" + llvm::join(llvm::map_range(print.texts, llvm::Regex::escape), "|") + "}}";
}

std::string checkLinesOf(ArrayRef<reference::PermittedPrint> output) {
  std::string checks;
  for (size_t next = 0; next < output.size(); ++next) {
    checks += next == 0 ? "// CHECK: {{^}}" : "// CHECK-NEXT: {{^}}";
    checks += patternOf(output[next]);
    if (output[next].isFloat) {
      // A NaN may come out with any sign and payload.
      bool isOneNumber = output[next++].texts.size() == 1;
      checks += ", " + (isOneNumber ? patternOf(output[next]) : "{{.*}}");
    }
    checks += "{{$}}\n";
  }
  return checks + "// CHECK-NOT: {{.}}\n";
}

} // namespace

std::optional<CpuTest> cpuTestOf(ModuleOp hostProgram) {
  hostProgram.getContext()
      ->loadDialect<arith::ArithDialect, memref::MemRefDialect, scf::SCFDialect,
                    vector::VectorDialect>();
  OwningOpRef<ModuleOp> program = hostProgram.clone();
  auto main = program->lookupSymbol<func::FuncOp>("main");
  if (!main || failed(replaceLibraryPrints(*program)))
    return std::nullopt;
  program.get()->removeAttr("gpu.container_module");
  printSilentResults(*program, main);
  printOneValueToALine(*program);
  std::optional<std::string> command = lowerAndRunCommand(*program);
  // This process has no guard against a long run.
  std::vector<reference::PermittedPrint> output =
      reference::permittedOutputOf(reference::observe(*program, {.stepBudget = 50'000'000}));
  if (!command || llvm::all_of(output, [](const auto &print) { return print.texts.empty(); }))
    return std::nullopt;
  return CpuTest{input::printedToParse(*program) + "\n", *command, checkLinesOf(output)};
}

} // namespace vksmith::triage
