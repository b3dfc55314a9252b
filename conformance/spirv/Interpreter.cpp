#include "conformance/spirv/Interpreter.h"

#include "conformance/spirv/Disassembly.h"
#include "runtime/Abi.h"
#include "runtime/Reflection.h"

#include "llvm/ADT/STLExtras.h"

namespace vksmith::spirv_eval {
namespace {

using Status = Evaluation::Status;
using State = Invocation::State;

constexpr unsigned kMaxSubgroupSize = 128;
constexpr uint64_t kMaxStateBytes = uint64_t{1} << 30;

} // namespace

Evaluation evaluate(const runtime::Launch &launch, unsigned subgroupSize, uint64_t stepBudget,
                    Liberties liberties, SpirvValues *values) {
  Evaluation refusal;
  refusal.status = Status::Unsupported;
  refusal.failure.detail = "the subgroup size must be a power of two, up to 128";
  if (!llvm::isPowerOf2_32(subgroupSize) || subgroupSize > kMaxSubgroupSize)
    return refusal;
  runtime::Result<std::unique_ptr<Module>> module = Module::read(launch);
  if (module)
    return Interpreter(**module, launch, subgroupSize, stepBudget, liberties, values).run();
  refusal.failure.detail = module.error().message;
  return refusal;
}

std::vector<uint32_t> Invocation::position() const {
  std::vector<uint32_t> position;
  for (const Construct &construct : constructs)
    position.insert(position.end(), {construct.header, construct.iteration});
  position.push_back(next);
  return position;
}

Interpreter::Interpreter(const Module &module, const runtime::Launch &launch, unsigned subgroupSize,
                         uint64_t stepBudget, Liberties liberties, SpirvValues *values)
    : module(module), launch(launch), subgroupSize(subgroupSize), liberties(liberties),
      stepsLeft(stepBudget), slots(module.idBound), regions(module.idBound),
      causes(module.instructions.size()),
      pushConstants(launch.pushConstants.begin(), launch.pushConstants.end()), values(values) {}

Evaluation Interpreter::run() {
  allocate();
  const auto &grid = launch.grid;
  if (llvm::is_contained(grid, 0))
    return outcome;
  for (workgroup[2] = 0; workgroup[2] < grid[2] && !isStopped(); ++workgroup[2])
    for (workgroup[1] = 0; workgroup[1] < grid[1] && !isStopped(); ++workgroup[1])
      for (workgroup[0] = 0; workgroup[0] < grid[0] && !isStopped(); ++workgroup[0])
        runWorkgroup();
  collectPrints();
  collectValues();
  return outcome;
}

/// There is no recursion, so each value and each variable has one fixed place.
void Interpreter::allocate() {
  for (auto [index, instruction] : llvm::enumerate(module.instructions)) {
    const bool isGlobal = index < module.firstFunction;
    uint64_t &used = isGlobal ? globalCount : registerCount;
    const uint64_t count = module.type(instruction.type).scalars;
    slots[instruction.result] = {static_cast<uint32_t>(used), static_cast<uint32_t>(count),
                                 isGlobal};
    used += count;
    if (instruction.op == spv::OpVariable)
      allocateVariable(instruction);
    tracksWrites |= instruction.op == spv::OpControlBarrier;
  }
  const uint64_t sharedBytes = globalCount * sizeof(Scalar) + workgroupCells * sizeof(Cell);
  if (sharedBytes <= kMaxStateBytes)
    evaluateGlobals();
  const uint64_t count =
      llvm::SaturatingMultiply(llvm::SaturatingMultiply(localSize[0], localSize[1]), localSize[2]);
  const uint64_t ownBytes =
      sizeof(Invocation) + registerCount * sizeof(Scalar) + invocationCells * sizeof(Cell);
  if (count == 0 || llvm::SaturatingMultiplyAdd(count, ownBytes, sharedBytes) > kMaxStateBytes)
    return stopUnsupported("a workgroup is empty or needs too much memory");
  workgroupMemory.resize(workgroupCells);
  invocations.resize(count);
  for (auto [index, invocation] : llvm::enumerate(invocations)) {
    invocation.localIndex = index;
    invocation.registers.resize(registerCount);
    invocation.memory.resize(invocationCells);
  }
}

void Interpreter::allocateVariable(const Instruction &variable) {
  Region &region = regions[variable.result];
  const uint64_t bytes = module.type(variable.type).pointee->bytes;
  const uint32_t storageClass = variable.operands[0];
  if (storageClass == spv::StorageClassStorageBuffer || storageClass == spv::StorageClassUniform)
    return bindBuffer(variable.result);
  if (storageClass == spv::StorageClassPushConstant) {
    region = {Region::Kind::PushConstants, 0, pushConstants.size(), pushConstants.data()};
    return;
  }
  const bool isShared = storageClass == spv::StorageClassWorkgroup;
  uint64_t &used = isShared ? workgroupCells : invocationCells;
  region = {isShared ? Region::Kind::Workgroup : Region::Kind::Invocation, used, bytes};
  used += bytes;
  if (storageClass != spv::StorageClassFunction)
    globalVariables.push_back(&variable);
}

void Interpreter::bindBuffer(Id variable) {
  const runtime::ShaderBuffer slot{
      module.decoration(variable, spv::DecorationDescriptorSet).value_or(0),
      module.decoration(variable, spv::DecorationBinding).value_or(0)};
  for (const runtime::BufferBinding &buffer : launch.buffers)
    if (buffer.set == slot.set && buffer.binding == slot.binding) {
      regions[variable] = {Region::Kind::Buffer, 0, buffer.size, buffer.data};
      return;
    }
  runtime::Result<runtime::ShaderInfo> shader = runtime::reflect(launch.spirv, launch.entryPoint);
  if (shader && shader->isAddressTable(slot)) {
    addressTable.resize(slot.binding);
    for (const Instruction &other : module.instructions)
      if (const auto binding = module.decoration(other.result, spv::DecorationBinding);
          binding && *binding < slot.binding &&
          module.decoration(other.result, spv::DecorationDescriptorSet) == 0U)
        addressTable[*binding] = uint64_t{other.result} << kOffsetBits;
    const std::span<std::byte> table = std::as_writable_bytes(std::span(addressTable));
    regions[variable] = {Region::Kind::Buffer, 0, table.size(), table.data()};
    return;
  }
  if (!shader || !shader->isPrintBuffer(slot))
    return stopUnsupported("the launch has no buffer for this variable");
  printWords.resize(abi::kPrintBufferWords);
  const std::span<std::byte> bytes = std::as_writable_bytes(std::span(printWords));
  regions[variable] = {Region::Kind::Buffer, 0, bytes.size(), bytes.data()};
}

void Interpreter::evaluateGlobals() {
  globals.resize(globalCount);
  for (current = 0; current < module.firstFunction && !isStopped(); ++current) {
    const Instruction &instruction = module.instructions[current];
    if (instruction.op == spv::OpVariable)
      scalar(instruction.result) = {uint64_t{instruction.result} << kOffsetBits};
    else if (module.type(instruction.type).scalars != 0)
      compute(instruction);
  }
  localSize = module.localSize;
  if (module.workgroupSizeConstant != 0)
    for (auto [size, constant] : llvm::zip(localSize, value(module.workgroupSizeConstant)))
      size = constant.bits;
}

void Interpreter::runWorkgroup() {
  writes.clear();
  for (Invocation &invocation : invocations)
    start(invocation);
  do {
    for (Invocation &invocation : invocations)
      resume(invocation);
  } while (!isStopped() && (releaseSubgroups() || releaseBarrier()));
  for (const Invocation &invocation : invocations)
    noteValues(invocation);
}

void Interpreter::noteValues(const Invocation &invocation) {
  constexpr size_t kMostInvocations = 1024, kMostRegisters = 4096;
  if (registersSeen.size() == kMostInvocations || registerCount > kMostRegisters)
    values = nullptr;
  if (values)
    registersSeen.push_back(invocation.registers);
}

void Interpreter::collectValues() {
  if (!values || isStopped())
    return;
  values->clear();
  for (const Instruction &instruction :
       llvm::drop_begin(module.instructions, module.firstFunction)) {
    const spv::Op kind = module.definitionOf(instruction.type).op;
    if (instruction.type == 0 || kind < spv::OpTypeBool || kind > spv::OpTypeVector)
      continue;
    const Slot &slot = slots[instruction.result];
    const auto isDefined = [&](const std::vector<Scalar> &registers) {
      return llvm::none_of(llvm::ArrayRef(registers).slice(slot.first, slot.count),
                           std::mem_fn(&Scalar::undefined));
    };
    const auto first = llvm::find_if(registersSeen, isDefined);
    if (first == registersSeen.end())
      continue;
    for (const std::vector<Scalar> &registers : registersSeen)
      for (const Scalar &lane :
           llvm::ArrayRef(isDefined(registers) ? registers : *first).slice(slot.first, slot.count))
        (*values)[instruction.result].push_back(lane.bits);
  }
}

void Interpreter::start(Invocation &invocation) {
  active = &invocation;
  invocation.state = State::Running;
  invocation.next = module.indexOf(module.entryPoint) + 1;
  invocation.constructs.clear();
  if (values)
    std::ranges::fill(invocation.registers, Scalar{0, 1});
  for (const Instruction *variable : globalVariables) {
    current = module.indexOf(variable->result);
    if (const auto builtin = module.decoration(variable->result, spv::DecorationBuiltIn))
      initializeBuiltin(variable->result, *builtin);
    else if (invocation.localIndex == 0 ||
             regions[variable->result].kind != Region::Kind::Workgroup)
      initializeVariable(*variable);
  }
}

void Interpreter::initializeBuiltin(Id variable, uint32_t builtin) {
  const uint64_t index = active->localIndex;
  const std::array<uint64_t, 3> local = {index % localSize[0], index / localSize[0] % localSize[1],
                                         index / localSize[0] / localSize[1]};
  const auto lanesWhere = [&](size_t word, auto compare) {
    uint64_t mask = 0;
    for (size_t lane = 32 * word; lane < std::min<size_t>(32 * word + 32, subgroupSize); ++lane)
      mask |= uint64_t{compare(lane, laneOf(active))} << lane % 32;
    return mask;
  };
  const auto along = [&](size_t axis) -> std::optional<uint64_t> {
    switch (builtin) {
    case spv::BuiltInLocalInvocationId:
      return local[axis];
    case spv::BuiltInWorkgroupId:
      return workgroup[axis];
    case spv::BuiltInGlobalInvocationId:
      return workgroup[axis] * localSize[axis] + local[axis];
    case spv::BuiltInNumWorkgroups:
      return launch.grid[axis];
    case spv::BuiltInWorkgroupSize:
      return localSize[axis];
    case spv::BuiltInLocalInvocationIndex:
      return index;
    case spv::BuiltInSubgroupSize:
      return subgroupSize;
    case spv::BuiltInSubgroupId:
      return index / subgroupSize;
    case spv::BuiltInSubgroupLocalInvocationId:
      return laneOf(active);
    case spv::BuiltInNumSubgroups:
      return llvm::divideCeil(invocations.size(), subgroupSize);
    case spv::BuiltInSubgroupEqMask:
      return lanesWhere(axis, std::equal_to());
    case spv::BuiltInSubgroupGeMask:
      return lanesWhere(axis, std::greater_equal());
    case spv::BuiltInSubgroupGtMask:
      return lanesWhere(axis, std::greater());
    case spv::BuiltInSubgroupLeMask:
      return lanesWhere(axis, std::less_equal());
    case spv::BuiltInSubgroupLtMask:
      return lanesWhere(axis, std::less());
    default:
      return std::nullopt;
    }
  };
  const Type &type = *module.typeOf(variable).pointee;
  const bool isMask =
      builtin >= spv::BuiltInSubgroupEqMask && builtin <= spv::BuiltInSubgroupLtMask;
  if (!along(0) || type.scalars > local.size() + isMask)
    return stopUnsupported();
  const Scalar lanes[] = {{*along(0)}, {*along(1)}, {*along(2)}, {isMask ? *along(3) : 0}};
  store(scalar(variable), type, lanes);
}

/// In each subgroup, the lanes that are furthest behind go first, so that they reconverge.
bool Interpreter::releaseSubgroups() {
  bool released = false;
  for (size_t first = 0; first < invocations.size(); first += subgroupSize) {
    llvm::SmallVector<Invocation *, 32> lanes;
    std::vector<uint32_t> earliest;
    for (Invocation &invocation :
         llvm::MutableArrayRef(invocations).drop_front(first).take_front(subgroupSize)) {
      if (invocation.state != State::AtGroupOp)
        continue;
      std::vector<uint32_t> position = invocation.position();
      if (lanes.empty() || position < earliest) {
        lanes = {&invocation};
        earliest = std::move(position);
      } else if (position == earliest) {
        lanes.push_back(&invocation);
      }
    }
    if (lanes.empty())
      continue;
    current = earliest.back();
    executeGroupOp(module.instructions[current], lanes);
    for (Invocation *lane : lanes) {
      lane->state = State::Running;
      ++lane->next;
    }
    released = true;
  }
  return released;
}

bool Interpreter::releaseBarrier() {
  const auto waiting = std::ranges::find(invocations, State::AtBarrier, &Invocation::state);
  if (waiting == invocations.end())
    return false;
  const std::vector<uint32_t> position = waiting->position();
  current = waiting->next;
  for (Invocation &invocation : invocations) {
    if (invocation.state != State::AtBarrier || invocation.position() != position) {
      stopUndefined(Reason::DivergentBarrier);
      return false;
    }
    invocation.state = State::Running;
    ++invocation.next;
  }
  ++barriersPassed;
  if (std::exchange(fencesBuffers, false))
    writes.clear();
  return true;
}

void Interpreter::collectPrints() {
  if (printWords.empty() || isStopped())
    return;
  auto prints = runtime::decodePrintBuffer(
      printWords, runtime::reflect(launch.spirv, launch.entryPoint)->printSites);
  if (!prints)
    return stopUnsupported(prints.error().message);
  outcome.prints = std::move(*prints);
}

std::string Interpreter::textOf(uint32_t instruction) const {
  return disassembleInstruction(launch.spirv, module.instructions[instruction].wordOffset);
}

void Interpreter::stop(Status status, Failure failure) {
  if (isStopped())
    return;
  outcome.status = status;
  outcome.failure = std::move(failure);
}

Scalar Interpreter::undefinedValue(unsigned width, Reason why, uint64_t bits) {
  causes[current] = why;
  return {bits, maskOf(width), current};
}

bool Interpreter::requireDefined(const Scalar &value, const char *place) {
  if (value.undefined != 0 && !isStopped())
    stop(Status::Undefined,
         {.reason = causes[value.origin],
          .detail = std::string(", and the value reaches ") + place + " at " + textOf(current),
          .notes = textOf(value.origin)});
  return value.undefined == 0;
}

} // namespace vksmith::spirv_eval
