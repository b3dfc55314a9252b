#include "benchmarks/Throughput.h"

#include "benchmarks/Usage.h"
#include "conformance/check/Checker.h"
#include "fuzz/campaign/Cases.h"
#include "fuzz/triage/Buckets.h"
#include "support/Command.h"
#include "support/Files.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <fstream>
#include <unistd.h>

namespace vksmith::benchmarks {
namespace {

using llvm::formatv;

std::string besideUs(const Workload &workload, llvm::StringRef name) {
  return shellQuoted((llvm::sys::path::parent_path(workload.executable) + "/" + name).str());
}

std::string vksmith(const Workload &workload, const std::string &arguments) {
  return besideUs(workload, "vksmith") + " " + arguments +
         (workload.device.empty() ? "" : " --device=" + shellQuoted(workload.device));
}

/// Reductions are left out, since how many there are depends on the driver's faults.
llvm::Expected<Usage> runCampaign(const Workload &workload, unsigned jobs = 1) {
  std::string folder = workload.scratch + "/results";
  if (std::error_code error = llvm::sys::fs::remove_directories(folder))
    return llvm::createFileError(folder, error);
  return measure(
      vksmith(workload,
              formatv("fuzz --seed {0} --cases {1} --size {2} --jobs {3} --reduce 0 --out {4}",
                      workload.seed, workload.cases, workload.size, jobs, shellQuoted(folder))),
      kFailureFound);
}

campaign::CaseSource casesOf(const Workload &workload, const runtime::DeviceInfo &device) {
  campaign::CaseSource source{workload.seed, {}};
  source.generator.size = workload.size;
  source.aimAt(device, {});
  return source;
}

/// Checks the campaign's cases in this process, and calls `launch` in place of the device's.
llvm::Error checkCases(const Workload &workload, decltype(check::Hooks::launch) launch,
                       llvm::function_ref<llvm::Error(const std::string &)> afterPass) {
  llvm::Expected<drivers::DeviceAddress> address =
      process::findDevice(workload.executable, workload.device);
  if (!address)
    return address.takeError();
  if (address->isReference())
    return llvm::createStringError("this needs a Vulkan device");
  auto device = drivers::openForChecks(*address);
  if (!device)
    return device.takeError();
  // For the commands of a baseline.
  setenv("VKSMITH_DEVICE", (*device)->info().name.c_str(), 1);
  campaign::CaseSource source = casesOf(workload, (*device)->info());
  Progress progress;
  check::Checker checker(device->get(), progress, {.launch = std::move(launch)});
  for (uint64_t index = 0; index < workload.cases; ++index)
    if (std::string text = source.generate(index);
        checker.check({"case.mlir", text}).verdict == Verdict::Pass)
      if (llvm::Error error = afterPass(text))
        return error;
  return llvm::Error::success();
}

double millisecondsEach(double seconds, uint64_t cases) {
  return 1000 * seconds / static_cast<double>(cases);
}

double residentMegabytes(pid_t process) {
  double pages = 0;
  std::ifstream(formatv("/proc/{0}/statm", process)) >> pages >> pages;
  return pages * getpagesize() / (1 << 20);
}

/// A kernel that squares its thread's number, in `blocks` blocks of 64.
std::string launchOf(uint64_t blocks) {
  return formatv(R"(func.func @main() {{
  %one = arith.constant 1 : index
  %block = arith.constant 64 : index
  %grid = arith.constant {0} : index
  %out = memref.alloc() : memref<{1}xindex>
  gpu.launch blocks(%x, %y, %z) in (%gx = %grid, %gy = %one, %gz = %one)
             threads(%i, %j, %k) in (%bx = %block, %by = %one, %bz = %one) {{
    %id = gpu.global_id x
    %square = arith.muli %id, %id : index
    memref.store %square, %out[%id] : memref<{1}xindex>
    gpu.terminator
  }
  return
})",
                 blocks, blocks * 64);
}

} // namespace

llvm::Expected<std::string> compareWithDriver(const Workload &workload) {
  llvm::Expected<Usage> campaign = runCampaign(workload);
  if (!campaign)
    return campaign.takeError();
  double driverSeconds = 0;
  auto timed = [&](runtime::Device &device, const runtime::Launch &launch) {
    double start = cpuSecondsSoFar();
    runtime::Result<runtime::LaunchReport> report = device.launch(launch);
    driverSeconds += cpuSecondsSoFar() - start;
    return report;
  };
  if (llvm::Error error =
          checkCases(workload, timed, [](const std::string &) { return llvm::Error::success(); }))
    return error;
  return formatv("CPU time a case: campaign {0:f1} ms, driver alone {1:f1} ms; ratio {2:f2}",
                 millisecondsEach(campaign->cpuSeconds, workload.cases),
                 millisecondsEach(driverSeconds, workload.cases),
                 campaign->cpuSeconds / driverSeconds);
}

llvm::Expected<std::string> compareWithProcesses(const Workload &workload) {
  llvm::Expected<Usage> campaign = runCampaign(workload);
  if (!campaign)
    return campaign.takeError();
  // The baseline is given its case and its SPIR-V for free, and compares nothing.
  std::string last;
  auto keepSpirv = [&](runtime::Device &device, const runtime::Launch &launch) {
    last.assign(reinterpret_cast<const char *>(launch.spirv.data()), launch.spirv.size_bytes());
    return device.launch(launch);
  };
  // By itself the reference has subgroups of 32, and may find a case for another size undefined.
  std::string steps =
      formatv("cd {0} && {1}/bin/mlir-opt case.mlir --load-pass-plugin={2} -o lowered.mlir "
              "--pass-pipeline=\"builtin.module(vksmith-pipeline{{device='$VKSMITH_DEVICE'})\" && "
              "spirv-val --target-env vulkan1.3 case.spv && "
              "{1}/bin/mlir-runner lowered.mlir --entry-point-result=void --shared-libs={3},"
              "{1}/lib/libmlir_runner_utils.so,{1}/lib/libmlir_c_runner_utils.so && "
              "({4} run --device=reference case.mlir || test $? = 2)",
              shellQuoted(workload.scratch), shellQuoted(VKSMITH_LLVM_DIR),
              besideUs(workload, "../lib/libvksmith_lowering.so"),
              besideUs(workload, "../lib/libvksmith_runtime.so"), besideUs(workload, "vksmith"));
  double seconds = 0;
  uint64_t cases = 0;
  auto runSteps = [&](const std::string &text) {
    if (llvm::Error error = llvm::joinErrors(writeFile(workload.scratch + "/case.mlir", text),
                                             writeFile(workload.scratch + "/case.spv", last)))
      return error;
    Usage usage;
    llvm::Error error = measure(steps).moveInto(usage);
    seconds += usage.cpuSeconds;
    ++cases;
    return error;
  };
  if (llvm::Error error = checkCases(workload, keepSpirv, runSteps))
    return error;
  double ours = millisecondsEach(campaign->cpuSeconds, workload.cases);
  double theirs = millisecondsEach(seconds, cases);
  return formatv("CPU time a case: campaign {0:f1} ms, a process a step {1:f1} ms; {2:f2} times "
                 "the cases",
                 ours, theirs, theirs / ours);
}

llvm::Expected<std::string> compareJobs(const Workload &workload) {
  // Each job gets as many cases, so that starting up weighs the same on both sides.
  Workload longer = workload;
  longer.cases *= workload.jobs;
  Usage one, many;
  if (llvm::Error error = runCampaign(workload).moveInto(one))
    return error;
  if (llvm::Error error = runCampaign(longer, workload.jobs).moveInto(many))
    return error;
  double oneRate = static_cast<double>(workload.cases) / one.wallSeconds;
  double manyRate = static_cast<double>(longer.cases) / many.wallSeconds;
  return formatv("cases a second: {0:f2} with 1 job, {1:f2} with {2}; ratio {3:f2}. CPU time a "
                 "case: {4:f1} ms and {5:f1} ms",
                 oneRate, manyRate, workload.jobs, manyRate / oneRate,
                 millisecondsEach(one.cpuSeconds, workload.cases),
                 millisecondsEach(many.cpuSeconds, longer.cases));
}

llvm::Expected<std::string> followMemory(const Workload &workload) {
  llvm::Expected<drivers::DeviceAddress> address =
      process::findDevice(workload.executable, workload.device);
  if (!address)
    return address.takeError();
  process::Worker worker(workload.executable, *address);
  llvm::Expected<runtime::DeviceInfo> device = worker.start();
  if (!device)
    return device.takeError();
  campaign::CaseSource source = casesOf(workload, *device);
  std::string lines;
  std::set<pid_t> processes;
  for (uint64_t done = 1, nextLook = 1000; done <= workload.cases; ++done) {
    if (llvm::Error error = worker.check({"case.mlir", source.generate(done - 1)}).takeError())
      return error;
    if (llvm::Error error = worker.start().takeError())
      return error;
    processes.insert(worker.processId());
    if (done == nextLook || done == workload.cases)
      lines += formatv("after {0} cases: {1:f0} MB\n", done, residentMegabytes(worker.processId()));
    nextLook *= done == nextLook ? 10 : 1;
  }
  return lines + formatv("{0} restart(s) after a crash", processes.size() - 1).str();
}

llvm::Expected<std::string> compareOpRates(const Workload &workload) {
  llvm::Expected<drivers::DeviceAddress> address =
      process::findDevice(workload.executable, workload.device);
  if (!address)
    return address.takeError();
  auto device = drivers::openForChecks(*address);
  if (!device)
    return device.takeError();
  struct Row {
    const char *name;
    campaign::CaseSource source;
    double ops = 0, seconds = 0;
  };
  campaign::CaseSource mix =
      casesOf(workload, *device ? (*device)->info() : drivers::referenceDeviceInfo());
  Row rows[] = {{"baseline", mix}, {"default mix", mix}, {"dense", mix}};
  Row &baseline = rows[0];
  baseline.source.generator.profile.mix.formPercent = 0;
  baseline.source.generator.profile.mix.densePercent = 0;
  baseline.source.generator.profile.mix.mlPercent = 0;
  rows[2].source.generator.families = {"dense"};

  Progress progress;
  check::Checker checker(device->get(), progress);
  // The rows take turns, so that noise weighs on all alike.
  for (uint64_t index = 0; index < workload.cases; ++index) {
    for (Row &row : rows) {
      double start = cpuSecondsSoFar();
      std::string text = row.source.generate(index);
      if (&row == &baseline && !workload.baseline.empty()) {
        std::string path = formatv("{0}/{1}.mlir", workload.baseline, index);
        auto file = llvm::MemoryBuffer::getFile(path);
        if (!file)
          return llvm::createFileError(path, file.getError());
        text = (*file)->getBuffer();
      }
      Verdict verdict = checker.check({"case.mlir", text}).verdict;
      row.seconds += cpuSecondsSoFar() - start;
      if (verdict != Verdict::Pass && verdict != Verdict::Mismatch)
        continue;
      for (const auto &[shape, count] :
           checker
               .check(
                   {"case.mlir", text, {}, check::Route::ReferenceOnly, check::Extra::ExecutedOps})
               .executed)
        if (!shape.starts_with('#') && !shape.starts_with("arith.constant"))
          row.ops += static_cast<double>(count);
    }
  }
  std::string lines;
  for (const Row &row : rows)
    lines +=
        formatv("{0}{1}: {2:f0} ops and {3:f0} ms a case; {4:f0} ops a CPU-second; ratio {5:f1}",
                lines.empty() ? "" : "\n", row.name, row.ops / static_cast<double>(workload.cases),
                millisecondsEach(row.seconds, workload.cases), row.ops / row.seconds,
                row.ops / row.seconds * baseline.seconds / baseline.ops);
  return lines;
}

llvm::Expected<std::string> countPassRuns(const Workload &workload) {
  toolchain::Options options;
  options.transform = workload.transform;
  options.timeoutSeconds = campaign::kPassSeconds;
  process::Worker worker(workload.executable, {"", "reference"});
  worker.isQuiet = true;
  campaign::CaseSource source{workload.seed, {}};
  source.generator.size = workload.size;
  source.aimAt(drivers::referenceDeviceInfo(), options);
  triage::Buckets buckets({});
  uint64_t runs = 0, judged = 0;
  double peakMegabytes = 0, start = cpuSecondsSoFar();
  for (uint64_t index = 0; index < workload.cases; ++index) {
    source.generator.avoided = buckets.costlyPasses(index);
    llvm::Expected<CheckResult> result =
        worker.check({"case.mlir", source.generate(index), options, check::Route::ReferenceOnly,
                      check::Extra::ExecutedOps});
    if (!result)
      return result.takeError();
    if (result->verdict == Verdict::BadInput)
      return llvm::createStringError(result->message());
    if (isFailure(result->verdict))
      buckets.attribute(*result);
    runs += result->passRuns;
    judged += result->judgedPassRuns;
    if (worker.processId() != 0)
      peakMegabytes = std::max(peakMegabytes, residentMegabytes(worker.processId()));
  }
  worker.stop();
  double seconds = cpuSecondsSoFar() - start;
  return formatv(
      "in a CPU-second: {0:f0} cases, {1:f0} pass runs, {2:f0} of which changed the program; "
      "worker at most {3:f0} MB",
      static_cast<double>(workload.cases) / seconds, static_cast<double>(runs) / seconds,
      static_cast<double>(judged) / seconds, peakMegabytes);
}

llvm::Expected<std::string> scaleTenfold(const Workload &workload) {
  constexpr uint64_t kBlocks = 2000;
  using Run = std::function<llvm::Expected<Usage>(unsigned factor)>;
  const std::pair<const char *, Run> kinds[] = {
      {"kernel size",
       [larger = workload](unsigned factor) mutable {
         larger.size *= factor;
         return runCampaign(larger);
       }},
      {"launch size",
       [&](unsigned factor) -> llvm::Expected<Usage> {
         std::string path = workload.scratch + "/launch.mlir";
         if (llvm::Error error = writeFile(path, launchOf(kBlocks * factor)))
           return error;
         return measure(vksmith(workload, "check " + shellQuoted(path)));
       }},
      {"campaign length", [longer = workload](unsigned factor) mutable {
         longer.cases *= factor;
         return runCampaign(longer);
       }}};
  std::string lines;
  for (const auto &[name, run] : kinds) {
    Usage usual, tenfold;
    if (llvm::Error error = run(1).moveInto(usual))
      return error;
    if (llvm::Error error = run(10).moveInto(tenfold))
      return error;
    lines +=
        formatv("{0}{1}: CPU time {2:f2} s to {3:f2} s ({4:f1} times); peak memory {5:f0} MB "
                "to {6:f0} MB",
                lines.empty() ? "" : "\n", name, usual.cpuSeconds, tenfold.cpuSeconds,
                tenfold.cpuSeconds / usual.cpuSeconds, usual.peakMegabytes, tenfold.peakMegabytes);
  }
  return lines;
}

} // namespace vksmith::benchmarks
