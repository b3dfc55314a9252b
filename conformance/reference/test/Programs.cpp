#include "conformance/reference/test/Programs.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/Index/IR/IndexDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVDialect.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"

#include <fstream>

namespace vksmith::reference::test {

using namespace mlir;

static MLIRContext &context() {
  static MLIRContext context(MLIRContext::Threading::DISABLED);
  context
      .loadDialect<affine::AffineDialect, arith::ArithDialect, bufferization::BufferizationDialect,
                   LLVM::LLVMDialect, cf::ControlFlowDialect, func::FuncDialect, gpu::GPUDialect,
                   index::IndexDialect, math::MathDialect, memref::MemRefDialect, scf::SCFDialect,
                   spirv::SPIRVDialect, ub::UBDialect, vector::VectorDialect>();
  return context;
}

std::map<std::string, std::string> uniformValuesIn(const std::string &text,
                                                   const ObservationLimits &limits) {
  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(text, &context(), "case.mlir");
  std::map<std::string, std::string> printed;
  if (!module) {
    ADD_FAILURE() << "not a valid program";
    return printed;
  }
  for (auto [value, constant] : findUniformValues(*module, limits))
    if (auto name = dyn_cast<NameLoc>(value.getLoc()))
      llvm::raw_string_ostream(printed[name.getName().str()]) << constant;
  return printed;
}

Behaviour observeProgram(const std::string &text, const ObservingOptions &options) {
  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(text, &context(), "case.mlir");
  if (module)
    return observe(*module, options);
  ADD_FAILURE() << "not a valid program";
  return observe(*OwningOpRef(ModuleOp::create(UnknownLoc::get(&context()))), options);
}

Result runProgram(const std::string &text, Options options) {
  Result result;
  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(text, &context(), "case.mlir");
  if (!module) {
    ADD_FAILURE() << "not a valid program";
    return result;
  }
  module->walk([&](Operation *op) {
    if (op->hasAttr("perturbed"))
      options.perturbed = op;
  });
  options.write = [&](std::string_view piece) { result.output += piece; };
  options.print = [&](const Print &print) { result.prints.push_back(print); };
  static_cast<Outcome &>(result) = run(*module, options);
  for (const Difference &difference : result.differences)
    result.storedBy.emplace_back(difference.storedBy ? difference.storedBy->getName().getStringRef()
                                                     : "");
  return result;
}

constexpr const char *kConstants = R"(
  %c0 = arith.constant 0 : index  %c1 = arith.constant 1 : index  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index  %c4 = arith.constant 4 : index  %c8 = arith.constant 8 : index
  %zero = arith.constant 0 : i32  %one = arith.constant 1 : i32  %two = arith.constant 2 : i32
)";

std::string host(const std::string &body, const std::string &declarations) {
  return "module attributes {gpu.container_module} {\n" + declarations + "\nfunc.func @main() {" +
         kConstants + body + "\nreturn\n}}";
}

std::string kernel(const std::string &body, int blocks, int threads) {
  std::string declarations = R"(
    memref.global @out : memref<16xi32> = dense<0>
    memref.global @real : memref<16xf32> = dense<1.0>
    gpu.module @kernels {
      memref.global constant @table : memref<2xi32> = dense<[5, 7]>
      gpu.func @k(%out: memref<16xi32>, %real: memref<16xf32>)
          workgroup(%shared: memref<8xi32, 3>) kernel { CONSTANTS
        %t = gpu.thread_id x  %b = gpu.block_id x  %g = gpu.global_id x
        %n = arith.index_cast %t : index to i32
        %first = arith.cmpi eq, %t, %c0 : index
        %angle = arith.constant 1.5707964 : f32  %rough = math.sin %angle : f32
        BODY
        gpu.return
      }
    })";
  return host("%blocks = arith.constant " + std::to_string(blocks) +
                  " : index %threads = arith.constant " + std::to_string(threads) + R"( : index
    %bytes = arith.constant 64 : i32
    %out = memref.get_global @out : memref<16xi32>
    %real = memref.get_global @real : memref<16xf32>
    gpu.launch_func @kernels::@k blocks in (%blocks, %c1, %c1) threads in (%threads, %c1, %c1)
        dynamic_shared_memory_size %bytes args(%out : memref<16xi32>, %real : memref<16xf32>)
    %printed = vector.load %out[%c0] : memref<16xi32>, vector<8xi32>
    vector.print %printed : vector<8xi32>)",
              replaced(replaced(declarations, "CONSTANTS", kConstants), "BODY", body));
}

std::string replaced(std::string text, const std::string &from, const std::string &to) {
  for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
  return text;
}

std::optional<std::string> runTool(const std::string &name, std::vector<std::string> arguments,
                                   const std::string &input) {
  SmallString<128> in, out;
  if (llvm::sys::fs::createTemporaryFile("reference", "in", in) ||
      llvm::sys::fs::createTemporaryFile("reference", "out", out))
    return std::nullopt;
  llvm::FileRemover removeIn(in), removeOut(out);
  std::ofstream(in.c_str()) << input;
  arguments.insert(arguments.begin(), VKSMITH_LLVM_DIR "/bin/" + name);
  SmallVector<StringRef> words(arguments.begin(), arguments.end());
  if (llvm::sys::ExecuteAndWait(words[0], words, std::nullopt, {in.str(), out.str(), std::nullopt}))
    return std::nullopt;
  auto output = llvm::MemoryBuffer::getFile(out);
  return output ? std::optional((*output)->getBuffer().str()) : std::nullopt;
}

static std::vector<std::string> linesOf(llvm::StringRef text) {
  static const llvm::Regex kAddress("base@ = 0x[0-9a-f]+");
  std::vector<std::string> lines;
  for (llvm::StringRef line : llvm::split(text, '\n'))
    lines.push_back(kAddress.sub("base@", line));
  return lines;
}

void expectSameOutput(const std::string &program) {
  std::optional<std::string> lowered = runTool(
      "mlir-opt",
      {"-pass-pipeline=builtin.module(bufferization-lower-deallocations,convert-bufferization-to-"
       "memref,"
       "func.func(test-vector-scan-lowering,lower-vector-mask,lower-vector-multi-reduction,"
       "affine-expand-index-ops),convert-vector-to-scf{full-unroll},memref-expand,expand-realloc,"
       "expand-strided-metadata,lower-affine,scf-forall-to-for,convert-math-to-funcs,convert-scf-"
       "to-cf,"
       "convert-vector-to-llvm,convert-arith-to-llvm,convert-to-llvm,reconcile-unrealized-casts)"},
      program);
  ASSERT_TRUE(lowered);
  std::string library = VKSMITH_LLVM_DIR "/lib/libmlir_";
  std::optional<std::string> native =
      runTool("mlir-runner",
              {"-entry-point-result=void",
               "-shared-libs=" + library + "runner_utils.so," + library + "c_runner_utils.so"},
              *lowered);
  ASSERT_TRUE(native);
  Result result = runProgram(program);
  ASSERT_EQ(result.status, Status::Finished) << result.message;
  std::vector<std::string> ours = linesOf(result.output), theirs = linesOf(*native);
  EXPECT_GT(theirs.size(), 1U);
  EXPECT_EQ(ours.size(), theirs.size());
  std::string label = "#", reported;
  for (auto [our, their] : llvm::zip(ours, theirs)) {
    label = their.starts_with('#') ? their : label;
    if (our != their && std::exchange(reported, label) != label)
      ADD_FAILURE() << label << ": the reference prints " << our << ", and LLVM " << their;
  }
}

} // namespace vksmith::reference::test
