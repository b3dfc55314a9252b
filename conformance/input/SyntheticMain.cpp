#include "conformance/input/SyntheticMain.h"

#include "conformance/input/Limits.h"
#include "conformance/input/Parsing.h"
#include "conformance/input/SyntheticCall.h"
#include "conformance/reference/Reference.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/SPIRV/IR/TargetAndABI.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/SetOperations.h"
#include "llvm/Support/FormatVariadic.h"

namespace vksmith::input {

using namespace mlir;
using Status = reference::Outcome::Status;

namespace {

std::string describe(ArrayRef<int32_t> sizes) {
  return llvm::formatv("{0:$[x]}", llvm::make_range(sizes.begin(), sizes.end()));
}

/// What the arguments that --arg leaves open are like.
struct Signature {
  Signature(FunctionOpInterface callee, const InputOptions &options) {
    for (auto [position, type] : llvm::enumerate(callee.getArgumentTypes())) {
      if (auto memref = dyn_cast<MemRefType>(type)) {
        ArrayRef<int64_t> known = shapeGivenTo(callee, position, options);
        llvm::append_range(dimensions, known.empty() ? memref.getShape() : known);
        if (known.empty() && !memref.hasStaticShape())
          dynamicRank = std::max(dynamicRank, memref.getRank());
      }
      if (options.arguments.contains(position) || options.given.contains(position))
        continue;
      (mayBeSize(type) ? hasSizes : hasData) = true;
      hasIntegerData |= !mayBeSize(type) && getElementTypeOrSelf(type).isIntOrIndex();
    }
  }

  SmallVector<int64_t> dimensions;
  /// The highest rank of a memref with a dynamic size.
  int64_t dynamicRank = 0;
  bool hasSizes = false, hasData = false, hasIntegerData = false;
};

/// One element for each thread.
int64_t fittingSize(const std::optional<LaunchSize> &size, int64_t rank) {
  constexpr int64_t kForHostFunction = 64;
  if (!size)
    return kForHostFunction;
  int64_t threads = 1;
  for (auto [blocks, each] : llvm::zip(size->grid, size->block))
    threads = rank > 1 ? std::max(threads, int64_t{blocks} * each) : threads * blocks * each;
  return threads;
}

/// Those that test the most come first.
std::vector<Recipe> recipesFor(const SyntheticCall &call, const InputOptions &options) {
  constexpr int64_t kSmall = 7, kFew = 4;
  Signature signature(call.callee, options);
  int64_t fitting = options.dynamicSize.value_or(fittingSize(call.size, signature.dynamicRank));
  SmallVector<int64_t> dynamicSizes = {fitting};
  // Room for threads that take several elements each.
  if (signature.dynamicRank != 0 && !options.dynamicSize)
    dynamicSizes.push_back(fitting * (signature.dynamicRank == 1 ? 16 : 4));

  SmallVector<int64_t> dimensions = signature.dimensions;
  std::ranges::replace(dimensions, ShapedType::kDynamic, fitting);
  llvm::erase_if(dimensions, [](int64_t size) { return size < 2; });
  auto [least, most] =
      dimensions.empty() ? std::ranges::minmax({fitting}) : std::ranges::minmax(dimensions);
  SetVector<int64_t> integers;
  integers.insert(most);
  if (signature.hasSizes)
    integers.insert_range(ArrayRef<int64_t>{least, kFew, 1, 0});

  DataStyle last = signature.hasIntegerData ? DataStyle::Zero
                   : signature.hasData      ? DataStyle::Small
                                            : DataStyle::Varied;
  std::vector<Recipe> recipes;
  for (int64_t integer : integers)
    for (int64_t dynamicSize : dynamicSizes)
      for (unsigned style = 0; style <= static_cast<unsigned>(last); ++style)
        recipes.push_back({integer, dynamicSize, static_cast<DataStyle>(style),
                           static_cast<uint64_t>(std::clamp<int64_t>(least - 1, 1, kSmall))});
  return recipes;
}

/// `program` has an empty @main.
llvm::Expected<reference::Outcome> tryOut(const SyntheticCall &call, ModuleOp program,
                                          const InputOptions &options) {
  OwningOpRef<ModuleOp> copy = program.clone();
  std::map<uint32_t, ArrayType> exported;
  if (llvm::Error error = call.appendTo(*copy, options, exported))
    return error;
  // What it would print takes steps.
  for (auto loop :
       llvm::make_early_inc_range(copy->lookupSymbol<func::FuncOp>("main").getOps<scf::ForOp>()))
    loop.erase();
  reference::Options settings;
  settings.assumptions = options.assumptions;
  // A second or so, since a loop may take its length from varied data.
  settings.stepBudget = 50'000'000;
  return reference::run(*copy, settings);
}

/// Sets the call's recipe. If it is not the first, returns why the first would not do.
llvm::Expected<std::string> chooseRecipe(SyntheticCall &call, ModuleOp program,
                                         const InputOptions &options) {
  std::vector<Recipe> recipes = recipesFor(call, options);
  // The user's data decides, and the check will say if there is anything wrong with it.
  if (options.hasArrays() && recipes.size() == 1) {
    call.recipe = recipes.front();
    return "";
  }
  std::string firstFault, whyOpen;
  std::optional<Recipe> faulty;
  for (const Recipe &recipe : recipes) {
    call.recipe = recipe;
    llvm::Expected<reference::Outcome> outcome = tryOut(call, program, options);
    if (!outcome && &recipe == recipes.data())
      return outcome.takeError();
    // The larger dynamic size may pass the limit on elements.
    if (llvm::errorToBool(outcome.takeError()))
      continue;
    bool isLongOnTameData =
        outcome->ranOutOfSteps &&
        (recipe.style != DataStyle::Varied || !Signature(call.callee, options).hasIntegerData);
    if (outcome->status == Status::Undefined && !isLongOnTameData) {
      if (!faulty) {
        faulty = recipe;
        firstFault = outcome->ranOutOfSteps ? "they take too long" : outcome->message;
      }
    } else if (outcome->status != Status::Finished ||
               outcome->comparisons.exact + outcome->comparisons.interval != 0) {
      return firstFault;
    } else {
      whyOpen = outcome->whyOpen.empty() ? "" : ": " + outcome->whyOpen;
    }
  }
  // What the device makes of them may still be saved.
  if (!faulty && (options.hasArrays() ||
                  (options.printsBuffers && !options.takesPlainFunctions && !whyOpen.empty()))) {
    call.recipe = recipes.front();
    return "";
  }
  if (!faulty)
    return conclude(Verdict::Unsupported, placeOf(call.callee.getLoc()),
                    llvm::formatv("nothing could be compared: @{0} gives no definite result "
                                  "on any generated inputs; see --arg{1}",
                                  call.callee.getName(), whyOpen));
  // The check will say what is wrong.
  call.recipe = *faulty;
  return "";
}

std::string describe(const SyntheticCall &call, const InputOptions &options) {
  FunctionOpInterface callee = call.callee;
  Signature signature(callee, options);
  std::string text =
      llvm::formatv("generated inputs for @{0}: seed {1}", callee.getName(), options.seed);
  if (call.size)
    text += ", grid " + describe(call.size->grid) + ", block " + describe(call.size->block);
  if (signature.dynamicRank != 0)
    text += llvm::formatv(", dynamic sizes of {0}", call.recipe.dynamicSize);
  if (signature.hasSizes)
    text += llvm::formatv(", integer arguments of {0}", call.recipe.integers);
  if (signature.hasData)
    text += llvm::formatv(", {0}", kDataStyleNames[static_cast<size_t>(call.recipe.style)]);
  return text;
}

/// Launches that never run would still be compiled, and could have other sizes.
void dropUncalledFunctions(ModuleOp program, ArrayRef<FunctionOpInterface> callees) {
  SmallVector<Operation *> roots(callees.begin(), callees.end());
  for (Operation &op : program.getOps())
    if (!isa<func::FuncOp>(op))
      roots.push_back(&op);
  dropUnreached(program, roots);
}

llvm::Expected<SyntheticCall> planCall(FunctionOpInterface callee, ModuleOp program,
                                       const InputOptions &options,
                                       SmallVector<std::string> &notes) {
  SyntheticCall call{callee, {}, {}};
  unsigned count = callee.getNumArguments();
  std::set<unsigned> named = options.saved;
  for (const Arrays *arrays : {&options.given, &options.expected})
    llvm::set_union(named, llvm::make_first_range(*arrays));
  llvm::set_union(named, llvm::make_first_range(options.arguments));
  if (auto beyond = named.lower_bound(count); beyond != named.end())
    return conclude(
        Verdict::BadInput, placeOf(callee.getLoc()),
        llvm::formatv("@{0} has no argument {1}; --arg counts from 0", callee.getName(), *beyond));
  if (auto kernel = dyn_cast<gpu::GPUFuncOp>(*callee))
    if (llvm::Error error = launchSizeOf(kernel, options).moveInto(call.size))
      return error;
  if (count == 0 && !call.size)
    return call;
  llvm::Expected<std::string> firstFault = chooseRecipe(call, program, options);
  if (!firstFault)
    return firstFault.takeError();
  notes.push_back(describe(call, options));
  if (!firstFault->empty())
    notes.push_back("wider inputs were given up: " + *firstFault);
  return call;
}

} // namespace

llvm::Error addEmptyMain(ModuleOp program, Location location) {
  MLIRContext *context = program.getContext();
  context->loadDialect<arith::ArithDialect, func::FuncDialect, memref::MemRefDialect,
                       scf::SCFDialect, vector::VectorDialect>();
  SymbolTable symbols(program);
  if (Operation *former = symbols.lookup("main");
      former && failed(symbols.renameToUnique(former, {&symbols})))
    return conclude(Verdict::Unsupported, placeOf(former->getLoc()), "cannot rename @main");
  auto builder = OpBuilder::atBlockEnd(program.getBody());
  auto main = func::FuncOp::create(builder, location, "main", builder.getFunctionType({}, {}));
  builder.setInsertionPointToEnd(main.addEntryBlock());
  func::ReturnOp::create(builder, location);
  return llvm::Error::success();
}

void dropUnreached(ModuleOp program, ArrayRef<Operation *> roots) {
  SymbolTable symbols(program);
  SetVector<Operation *> needed(roots.begin(), roots.end());
  for (size_t next = 0; next < needed.size(); ++next)
    if (std::optional<SymbolTable::UseRange> uses = SymbolTable::getSymbolUses(needed[next]))
      for (const SymbolTable::SymbolUse &use : *uses)
        if (Operation *symbol = symbols.lookup(use.getSymbolRef().getRootReference()))
          needed.insert(symbol);
  for (Operation &op : llvm::make_early_inc_range(program.getOps()))
    if (!needed.contains(&op)) {
      op.dropAllUses();
      op.erase();
    }
}

llvm::Expected<LaunchSize> launchSizeOf(gpu::GPUFuncOp kernel, const InputOptions &options) {
  auto refuse = [&](const Twine &what) {
    return conclude(Verdict::BadInput, placeOf(kernel.getLoc()),
                    "the kernel @" + kernel.getName() + " " + what);
  };
  DenseI32ArrayAttr knownBlock = kernel.getKnownBlockSizeAttr();
  if (spirv::EntryPointABIAttr abi = spirv::lookupEntryPointABI(kernel); abi && !knownBlock)
    knownBlock = abi.getWorkgroupSize();
  if (!knownBlock && options.block.empty())
    return refuse("has no launch; give it a size, such as --grid 4 --block 64");

  LaunchSize size;
  uint64_t threads = 1;
  for (auto [sizes, given, known] :
       {std::tuple{&size.grid, &options.grid, kernel.getKnownGridSizeAttr()},
        {&size.block, &options.block, knownBlock}}) {
    sizes->assign(given->begin(), given->end());
    sizes->resize(3, 1);
    if (known && (known.size() != 3 || *llvm::min_element(known.asArrayRef()) < 1))
      return refuse("declares the impossible size " + describe(known));
    if (known && !given->empty() && !options.kernel.empty() &&
        known.asArrayRef() != ArrayRef(*sizes))
      return refuse("declares the size " + describe(known) + ", not " + describe(*sizes));
    if (known)
      sizes->assign(known.asArrayRef());
    for (int32_t each : *sizes)
      threads = llvm::SaturatingMultiply<uint64_t>(threads, each);
  }
  if (threads > limit::kThreads)
    return refuse("would have more than " + Twine(limit::kThreads) + " threads");
  return size;
}

llvm::Expected<SmallVector<std::string>> synthesizeMain(ModuleOp program,
                                                        ArrayRef<FunctionOpInterface> callees,
                                                        const InputOptions &options,
                                                        std::map<uint32_t, ArrayType> &exported) {
  dropUncalledFunctions(program, callees);
  if (llvm::Error error = addEmptyMain(program, callees.front()->getLoc()))
    return error;
  SmallVector<std::string> notes;
  std::vector<SyntheticCall> calls(callees.size());
  for (auto [callee, call] : llvm::zip(callees, calls))
    if (llvm::Error error = planCall(callee, program, options, notes).moveInto(call))
      return error;
  for (const SyntheticCall &call : calls)
    if (llvm::Error error = call.appendTo(program, options, exported))
      return error;
  return notes;
}

} // namespace vksmith::input
