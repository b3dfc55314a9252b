#include "conformance/reference/machine/SimtMachine.h"

#include "conformance/reference/machine/Claims.h"

#include "llvm/Support/FormatVariadic.h"

namespace vksmith::reference {

SimtMachine::SimtMachine(World &world, const TranslatedFunction &translated, unsigned laneCount)
    : world(world), translated(translated), laneCount(laneCount), site(translated.body->site),
      registers(world.ranges) {
  uint64_t count = uint64_t(translated.registerCount) * laneCount;
  if (count > world.mostCells)
    unsupported("passes the reference's limit of " + llvm::Twine(world.mostCells) +
                " values in a workgroup");
  registers.all.resize(size_t(translated.registerCount) * rowLength);
  for (const auto &[reg, cell] : translated.constants)
    fill(reg, cell);
}

void SimtMachine::run(const Code &code, Lanes lanes) {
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

void SimtMachine::spend(uint64_t steps) {
  if (steps > world.stepsLeft) {
    world.outcome.ranOutOfSteps = true;
    world.outcome.seemsEndless =
        world.stepsBeforeOpenLoop.value_or(0) > world.options.stepBudget / 2;
    if (!world.outcome.seemsEndless)
      stop(Outcome::Status::Undefined, world.opAt(site),
           "takes more than " + llvm::Twine(world.options.stepBudget) +
               " steps; raise --step-budget",
           Fault::Endless);
    stop(Outcome::Status::Undefined, world.opAt(site),
         "does not end within " + llvm::Twine(world.options.stepBudget) +
             " steps; if the program does end, raise --step-budget",
         Fault::Endless);
  }
  world.stepsLeft -= steps;
}

std::string SimtMachine::describeInvocation(uint32_t invocation) const {
  Triple thread = coordinatesOf(invocation % laneCount, block);
  Triple workgroup = coordinatesOf(invocation / laneCount, grid);
  return llvm::formatv("thread ({0}) of block ({1})",
                       llvm::make_range(thread.begin(), thread.end()),
                       llvm::make_range(workgroup.begin(), workgroup.end()));
}

void SimtMachine::undefined(Lane lane, const llvm::Twine &what, Fault fault) const {
  std::string who = isHost() ? "" : "in " + describeInvocation(firstOfGroup + lane) + " ";
  stop(Outcome::Status::Undefined, world.opAt(site), who + what, fault);
}

void SimtMachine::unsupported(const llvm::Twine &what) const {
  stop(Outcome::Status::Unsupported, world.opAt(site), what);
}

void SimtMachine::refuse(const Cell &cell, Lane lane, const char *use) const {
  bool isPoison = cell.state == State::Poison;
  undefined(lane,
            llvm::formatv("uses {0} {1}; it comes from {2}",
                          isPoison ? "poison" : "uninitialised memory", use,
                          describe(world.opAt(cell.origin))),
            isPoison ? Fault::Poison : Fault::Undocumented);
}

void SimtMachine::reportRace(const Buffer &buffer, uint64_t cell, Lane lane, Conflict earlier,
                             const char *why) const {
  undefined(lane,
            llvm::formatv("has a data race on element {0} of the memory from {1}, which {2} "
                          "{3} {4}",
                          cell % buffer.extent, describe(world.opAt(buffer.createdBy)),
                          describe(world.opAt(earlier.site)), verbOf(earlier.touch), why),
            Fault::Race);
}

void SimtMachine::touchAfterAsyncWork(const Buffer &buffer, uint64_t cell, Lane lane, Touch touch) {
  spend(world.asyncWork.chainCount() / 8);
  if (std::optional<Conflict> earlier = world.asyncWork.note(buffer, cell, touch))
    reportRace(buffer, cell, lane, *earlier, "asynchronously; nothing has waited for that");
}

void SimtMachine::touch(const Buffer &buffer, uint64_t cell, Lane lane, Touch touch) {
  auto checkAgainst = [&](ParallelLoops &loops, Lane owner) {
    if (loops.isIdle())
      return;
    if (std::optional<Conflict> earlier = loops.note(buffer, cell, owner, touch, site))
      reportRace(buffer, cell, lane, *earlier, "in another iteration of a parallel loop");
  };
  checkAgainst(parallelLoops, lane);
  if (!buffer.isTheHosts())
    return;
  checkAgainst(world.parallelLoops, 0);
  touchAfterAsyncWork(buffer, cell, lane, touch);
}

void SimtMachine::touchAll(const Buffer &buffer) {
  for (uint64_t cell = 0; cell < buffer.extent && !world.asyncWork.isIdle(); ++cell)
    touchAfterAsyncWork(buffer, cell, 0, Touch::Write);
}

void SimtMachine::open(Buffer &buffer, Lane lane) {
  if (buffer.isConstant)
    return;
  if (!buffer.claimedBy.empty())
    throw MustRunInTurn();
  if (!isHost() && buffer.space != Space::Private) {
    buffer.openedBy = site;
    if (translated.usesAtomicResults)
      contention.addBuffer(buffer);
    return;
  }
  // Nobody else writes here, so a later store makes an element known again.
  for (Cell &cell :
       llvm::MutableArrayRef(buffer.cells.all).slice(lane * buffer.extent, buffer.extent))
    cell = cell.opened();
}

void SimtMachine::openEveryBuffer(Lane lane) {
  for (Buffer *buffer : writable)
    open(*buffer, lane);
  for (uint32_t id = firstFreshId; id < world.nextBufferId(); ++id)
    if (Buffer *buffer = world.find(id))
      open(*buffer, lane);
}

void SimtMachine::openOutcome(const Effects &effects, llvm::ArrayRef<Reg> results, Lanes lanes,
                              llvm::ArrayRef<Lane> unsure) {
  if (unsure.empty())
    return;
  printsAreOpen |= effects.prints;
  openAssertions.insert_range(effects.assertions);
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
