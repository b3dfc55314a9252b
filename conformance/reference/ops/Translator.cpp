#include "conformance/reference/ops/Translator.h"

#include "conformance/reference/ops/ControlFlow.h"
#include "conformance/reference/ops/Layout.h"
#include "conformance/reference/ops/Observer.h"
#include "support/Debug.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SaveAndRestore.h"

namespace vksmith::reference {

constexpr size_t kMostInstructions = 1'000'000;
constexpr size_t kMostRegisters = 4 * kMostInstructions;
constexpr size_t kMostDepth = 256;
constexpr int64_t kMostVectorElements = 1 << 16;

void Handlers::add(std::initializer_list<StringRef> names, const Handler &handler) {
  for (StringRef name : names)
    byName[name] = handler;
}

const Handlers::Handler *Handlers::find(StringRef name) const {
  auto found = byName.find(name);
  return found == byName.end() ? nullptr : &found->second;
}

static const Handlers &allHandlers() {
  static const Handlers kHandlers = [] {
    Handlers handlers;
    for (auto addFamily : {addIntegerOps,    addFloatOps,           addValueOps,
                           addVectorOps,     addVectorReductionOps, addVectorAccessOps,
                           addAllocationOps, addMemoryOps,          addViewOps,
                           addAtomicOps,     addControlFlowOps,     addAffineOps,
                           addKernelOps,     addCollectiveOps,      addHostOps,
                           addPrintingOps,   addVectorMemRefOps,    addOwnershipOps,
                           addDmaOps,        addConversionOps,      addMatrixOps,
                           addWarpOps})
      addFamily(handlers);
    return handlers;
  }();
  return kHandlers;
}

void Translator::unsupported(const Twine &what) const {
  stop(Outcome::Status::Unsupported, world.opAt(currentSite), what);
}

void Translator::requireHost() const {
  if (!isHost)
    unsupported("cannot run in a kernel");
}

void Translator::requireKernel() const {
  if (isHost)
    unsupported("cannot run on the host");
}

Scalar Translator::scalarOf(Type type) const {
  if (auto matrix = dyn_cast<gpu::MMAMatrixType>(type))
    type = matrix.getElementType();
  // Twice, for a memref of vectors.
  Type element = getElementTypeOrSelf(getElementTypeOrSelf(type));
  if (element.isIndex())
    return {indexWidth, false, true};
  if (std::optional<floats::Format> format = floatFormatOf(element))
    return Scalar::ofFloat(*format);
  if (element.isInteger() && element.getIntOrFloatBitWidth() - 1 < 64)
    return {element.getIntOrFloatBitWidth()};
  unsupported(llvm::formatv("has the type {0}, which the reference does not support", type));
}

size_t Translator::registerCount(TypeRange types) const {
  size_t count = 0;
  for (Type type : types) {
    if (isa<gpu::AsyncTokenType, FunctionType>(type)) {
      ++count;
      continue;
    }
    scalarOf(type);
    if (auto vector = dyn_cast<VectorType>(type)) {
      std::optional<int64_t> elements = elementCount(vector.getShape());
      if (vector.isScalable() || !elements || *elements > kMostVectorElements)
        unsupported(llvm::formatv("has the type {0}, which is scalable or too long", type));
      count += *elements;
    } else if (auto matrix = dyn_cast<gpu::MMAMatrixType>(type)) {
      int64_t elements = elementCount(matrix.getShape()).value_or(0);
      if (elements == 0 || elements > kMostVectorElements)
        unsupported(llvm::formatv("has the type {0}, which is empty or too large", type));
      count += elements;
    } else if (auto ranked = dyn_cast<MemRefType>(type)) {
      if (!ranked.isStrided())
        unsupported(llvm::formatv("has the type {0}, whose layout is not strided", type));
      count += 3 + 2 * ranked.getRank();
    } else if (isa<UnrankedMemRefType>(type)) {
      count += 4 + 2 * MemRef::kMostDimensions;
    } else if (isa<ShapedType>(type)) {
      unsupported("works on tensors; bufferize them first");
    } else {
      ++count;
    }
  }
  return count;
}

Regs Translator::regs(ValueRange values) const {
  Regs all;
  for (Value value : values) {
    auto found = regsOfValue.find(value);
    if (found == regsOfValue.end())
      unsupported("uses a value that the reference has not computed");
    all.append(found->second);
  }
  return all;
}

MemRef Translator::memref(Value value) const {
  Regs all = regs(value);
  size_t rank = (all.size() - 3) / 2;
  MemRef memref;
  memref.buffer = all[0];
  memref.baseByte = all[1];
  memref.offset = all[2];
  memref.sizes.assign(ArrayRef(all).slice(3, rank));
  memref.strides.assign(ArrayRef(all).slice(3 + rank, rank));
  if (isa<UnrankedMemRefType>(value.getType()))
    memref.rank = all.back();
  memref.element = scalarOf(value);
  memref.isUniform = llvm::all_of(all, [&](Reg reg) { return fixed.contains(reg); });
  return memref;
}

Regs Translator::indices(ArrayRef<OpFoldResult> mixed) {
  Regs all;
  for (OpFoldResult entry : mixed) {
    auto value = dyn_cast<Value>(entry);
    all.push_back(value ? reg(value) : index(cast<IntegerAttr>(cast<Attribute>(entry)).getInt()));
  }
  return all;
}

void Translator::bind(ValueRange values, ArrayRef<Reg> regs) {
  if (registerCount(values.getTypes()) != regs.size())
    unsupported("has a form that the reference does not support");
  for (Value value : values) {
    size_t count = registerCount(value.getType());
    regsOfValue[value].assign(regs.take_front(count));
    regs = regs.drop_front(count);
  }
}

Regs Translator::newRegisters(size_t count) {
  Reg first = translated.registerCount;
  if (first + count > kMostRegisters)
    unsupported("passes the reference's limit of " + Twine(kMostRegisters) + " values");
  translated.registerCount += count;
  return llvm::to_vector<8>(llvm::seq(first, translated.registerCount));
}

Reg Translator::newFixedRegister() { return *fixed.insert(newRegister()).first; }

Reg Translator::constant(uint64_t bits) {
  auto [entry, isNew] = constants.try_emplace(bits);
  if (isNew) {
    entry->second = newFixedRegister();
    translated.constants.emplace_back(entry->second, Cell{bits});
  }
  return entry->second;
}

Reg Translator::poison() {
  return translated.constants.emplace_back(newFixedRegister(), Cell{0, site(), State::Poison})
      .first;
}

void Translator::grow() {
  if (++size > kMostInstructions)
    unsupported("passes the reference's limit of " + Twine(kMostInstructions) + " instructions");
}

void Translator::emit(std::function<void(SimtMachine &, Lanes)> execute) {
  VKSMITH_ASSERT(code, "instructions are emitted inside `nested`");
  grow();
  code->instructions.push_back({std::move(execute), currentSite});
}

const Code *Translator::nested(function_ref<void()> fill) {
  llvm::SaveAndRestore keepCode(code, &translated.codes.emplace_back());
  llvm::SaveAndRestore keepSite(currentSite);
  code->site = currentSite;
  fill();
  return code;
}

void Translator::count(Operation *op) {
  if (!isHost && world.options.countsOps)
    emit([op](SimtMachine &machine, Lanes) { machine.world.executed.insert(op); });
}

void Translator::begin(Operation *op) {
  currentSite = world.siteOf(op);
  ++code->cost;
  grow();
  count(op);
}

void Translator::translateOp(Operation *op) {
  llvm::SaveAndRestore keepSite(currentSite);
  begin(op);
  const Handlers::Handler *handler = allHandlers().find(op->getName().getStringRef());
  if (!handler)
    unsupported("is not an op that the reference can run");
  registerCount(op->getResultTypes());
  checkMemRefsOfVectors(*this, op);
  if (!isHost && world.options.onOperand)
    watchOperands(*this, op);
  (*handler)(*this, op);
  if (world.recorder)
    approximate(*this, op);
  if (op == world.options.perturbed && !isHost)
    perturb(op);
  if (world.observer)
    world.observer->watch(*this, op->getResults());
}

void Translator::perturb(Operation *op) {
  for (Value result : op->getResults()) {
    if (!getElementTypeOrSelf(result).isIntOrIndexOrFloat() ||
        isa<BaseMemRefType>(result.getType()))
      continue;
    Scalar type = scalarOf(result);
    Regs elements = regs(result);
    for (Reg &element : elements)
      element = produce([type, element](SimtMachine &machine, Lane lane) {
        Cell cell = machine.at(element, lane);
        if (!type.isFloat)
          return cell.withBits(cell.bits ^ 1);
        double number = floats::toDouble(floats::fromBits(type.format, cell.bits));
        // The formula would keep a NaN, and -0.75, as they are.
        double changed = std::isnan(number) || number == -0.75 ? 1 : -number - 1.5;
        uint64_t bits = floats::fromDouble(type.format, changed).bits;
        return cell.state == State::Ranged ? Cell{bits} : cell.withBits(bits);
      });
    bind(result, elements);
  }
}

Operation *Translator::inlineBody(Block &block) {
  llvm::SaveAndRestore keepDepth(depth, depth + 1);
  if (depth > kMostDepth)
    unsupported("is nested more than " + Twine(kMostDepth) + " deep");
  if (!block.mightHaveTerminator())
    unsupported("has a block without a terminator");
  if (world.observer)
    world.observer->watch(*this, block.getArguments());
  for (Operation &op : block.without_terminator())
    translateOp(&op);
  Operation *terminator = block.getTerminator();
  begin(terminator);
  if (isa<ub::UnreachableOp>(terminator))
    perform([](SimtMachine &machine, Lane lane) { machine.undefined(lane, "is reached"); });
  else if (!terminator->isRegistered())
    unsupported("is not an op that the reference can run");
  return terminator;
}

Regs Translator::inlineRegion(Region &region, ArrayRef<Reg> arguments, TypeRange results) {
  if (region.empty())
    return {};
  llvm::SaveAndRestore keepSite(currentSite);
  bind(region.getArguments(), arguments);
  if (!region.hasOneBlock())
    return inlineGraph(*this, region, registerCount(results));
  Operation *terminator = inlineBody(region.front());
  if (isa<ub::UnreachableOp>(terminator))
    return Regs(registerCount(results), poison());
  return regs(terminator->getOperands());
}

Translator::Mark Translator::mark() const {
  return {translated.registerCount, writes.size(), prints,
          assertions.size(),        subgroupOps,   workgroupOps};
}

Effects Translator::effectsSince(const Mark &start) const {
  Effects effects;
  effects.prints = prints > start.prints;
  effects.assertions.assign(assertions.begin() + start.assertions, assertions.end());
  effects.company = workgroupOps > start.workgroupOps ? Company::Workgroup
                    : subgroupOps > start.subgroupOps ? Company::Subgroup
                                                      : Company::None;
  SetVector<Reg> reached(writes.begin() + start.writes, writes.end());
  for (size_t next = 0; next < reached.size(); ++next) {
    Reg reg = reached[next];
    if (reg < start.registers || fixed.contains(reg))
      effects.written.push_back(reg);
    else
      reached.insert_range(sources.lookup(reg));
  }
  return effects;
}

static bool isConstant(Value value) {
  Operation *op = value.getDefiningOp();
  return op && op->hasTrait<OpTrait::ConstantLike>();
}

static SmallVector<Value> valuesCapturedBy(Region &region) {
  SetVector<Value> captured;
  region.walk([&](Operation *op) {
    for (Value operand : op->getOperands())
      if (!region.isAncestor(operand.getParentRegion()))
        captured.insert(operand);
  });
  return captured.takeVector();
}

SmallVector<Value> variablesCapturedBy(Region &region) {
  return llvm::filter_to_vector(valuesCapturedBy(region), std::not_fn(isConstant));
}

/// The registers that a launch sets to `values`.
static Regs declareInputs(Translator &t, ValueRange values) {
  Regs &inputs = t.translated.inputs;
  for (size_t count = t.registerCount(values.getTypes()); count > 0; --count)
    inputs.push_back(t.newFixedRegister());
  Regs declared = inputs;
  inputs.push_back(t.newFixedRegister());
  return declared;
}

template <typename KernelOp>
static Regs withAttributions(Translator &t, Regs arguments, KernelOp kernel) {
  for (Value attribution : kernel.getWorkgroupAttributions())
    arguments.append(declareMemory(t, attribution.getType(), Space::Workgroup).flatten());
  for (Value attribution : kernel.getPrivateAttributions())
    arguments.append(declareMemory(t, attribution.getType(), Space::Private).flatten());
  return arguments;
}

static Regs entryArguments(Translator &t, Operation *function) {
  if (auto kernel = dyn_cast<gpu::GPUFuncOp>(function)) {
    ValueRange parameters = kernel.getBody().getArguments().take_front(kernel.getNumArguments());
    return withAttributions(t, declareInputs(t, parameters), kernel);
  }
  if (auto launch = dyn_cast<gpu::LaunchOp>(function)) {
    SmallVector<Value> captured = variablesCapturedBy(launch.getBody());
    t.bind(captured, declareInputs(t, captured));
    // A constant means the same wherever it stands.
    for (Value value : valuesCapturedBy(launch.getBody()))
      if (isConstant(value))
        t.translateOp(value.getDefiningOp());
    return withAttributions(t, launchCoordinates(t), launch);
  }
  return {};
}

std::unique_ptr<TranslatedFunction> translate(World &world, Operation *function) {
  auto translated = std::make_unique<TranslatedFunction>();
  Translator t(world, *translated, !isa<gpu::GPUFuncOp, gpu::LaunchOp>(function));
  t.currentSite = world.siteOf(function);
  t.callStack.push_back(function);
  auto signature = dyn_cast<FunctionOpInterface>(function);
  Translator::Mark start = t.mark();
  translated->body = t.nested([&] {
    t.count(function);
    if (signature)
      t.count(function->getParentOp());
    t.inlineRegion(function->getRegion(0), entryArguments(t, function),
                   signature ? signature.getResultTypes() : ArrayRef<Type>());
  });
  translated->effects = t.effectsSince(start);
  return translated;
}

} // namespace vksmith::reference
