#include "conformance/reference/machine/Machine.h"

#include "llvm/Support/FormatVariadic.h"

namespace vksmith::reference {

Machine::Machine(World &world, const Program &program, unsigned laneCount)
    : world(world), program(program), laneCount(laneCount), site(program.body->site),
      registers(world.ranges) {
  uint64_t count = uint64_t(program.registerCount) * laneCount;
  if (count > kMostCells)
    unsupported("passes the reference's limit of " + llvm::Twine(kMostCells) +
                " values in a workgroup");
  registers.all.resize(count);
  for (const auto &[reg, cell] : program.constants)
    fill(reg, cell);
}

void Machine::run(const Code &code, Lanes lanes) {
  Site outer = site;
  site = code.site;
  spend(code.cost * lanes.size());
  world.ranges.collectIfDue();
  for (const Instruction &instruction : code.instructions) {
    site = instruction.site;
    instruction.execute(*this, lanes);
  }
  site = outer;
}

void Machine::spend(uint64_t steps) {
  if (steps > world.stepsLeft) {
    world.outcome.ranOutOfSteps = true;
    stop(Outcome::Status::Undefined, world.opAt(site),
         "does not end within " + llvm::Twine(world.options.stepBudget) +
             " steps; if the program does end, raise --step-budget");
  }
  world.stepsLeft -= steps;
}

std::string Machine::describeInvocation(uint32_t invocation) const {
  Triple thread = coordinatesOf(invocation % laneCount, block);
  Triple workgroup = coordinatesOf(invocation / laneCount, grid);
  return llvm::formatv("thread ({0}) of block ({1})",
                       llvm::make_range(thread.begin(), thread.end()),
                       llvm::make_range(workgroup.begin(), workgroup.end()));
}

void Machine::undefined(Lane lane, const llvm::Twine &what) const {
  std::string who = isHost() ? "" : "in " + describeInvocation(firstOfGroup + lane) + " ";
  stop(Outcome::Status::Undefined, world.opAt(site), who + what);
}

void Machine::unsupported(const llvm::Twine &what) const {
  stop(Outcome::Status::Unsupported, world.opAt(site), what);
}

void Machine::refuse(const Cell &cell, Lane lane, const char *use) const {
  bool isPoison = cell.state == State::Poison;
  undefined(lane, llvm::formatv("uses {0} {1}; it comes from {2}",
                                isPoison ? "poison" : "uninitialised memory", use,
                                describe(world.opAt(cell.origin))));
}

void Machine::open(Buffer &buffer, Lane lane) {
  if (buffer.isConstant)
    return;
  if (!isHost() && buffer.space != Space::Private) {
    buffer.openedBy = site;
    if (program.usesAtomicResults)
      contention.addBuffer(buffer);
    return;
  }
  // Nobody else writes here, so a later store makes an element known again.
  for (uint64_t index = 0; index < buffer.extent; ++index)
    buffer.cells[lane * buffer.extent + index].state = State::Open;
}

void Machine::openEveryBuffer(Lane lane) {
  for (Buffer *buffer : writable)
    open(*buffer, lane);
  if (isHost())
    for (uint32_t id = 0; id < world.nextBufferId(); ++id)
      if (Buffer *buffer = world.find(id))
        open(*buffer, lane);
}

void Machine::openOutcome(const Effects &effects, llvm::ArrayRef<Reg> results, Lanes lanes,
                          llvm::ArrayRef<Lane> unsure) {
  if (unsure.empty())
    return;
  printsAreOpen |= effects.prints;
  // A collective tells each lane which of the others came.
  for (Lane lane : effects.company == Company::None ? unsure : lanes) {
    for (Reg result : results)
      at(result, lane) = at(result, lane).opened();
    for (Reg id : effects.written) {
      if (at(id, lane).isOpen())
        openEveryBuffer(lane);
      else if (Buffer *buffer = world.find(at(id, lane).bits))
        open(*buffer, lane);
    }
  }
}

} // namespace vksmith::reference
