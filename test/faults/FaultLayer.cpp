// A Vulkan layer that makes a driver fail on purpose. test/Inputs/with-faults describes its use.
#include <vulkan/vk_layer.h>

#include <csignal>
#include <cstdlib>
#include <fcntl.h>
#include <fstream>
#include <sstream>
#include <string>
#include <unistd.h>
#include <vector>

namespace {

// A worker has one instance and one device.
PFN_vkGetInstanceProcAddr nextOfInstance;
PFN_vkGetDeviceProcAddr nextOfDevice;
PFN_vkQueueSubmit nextSubmit;
PFN_vkCreateComputePipelines nextCreatePipelines;
PFN_vkCreateShaderModule nextCreateModule;
std::string lastKernel;

/// What the workers of one command share.
std::string stateFile(const std::string &name) { return std::getenv("FAULT_STATE") + ("/" + name); }

/// How often this has been called with `name`, by any worker.
std::string count(const std::string &name) {
  int file = open(stateFile(name).c_str(), O_WRONLY | O_CREAT | O_APPEND, 0600);
  off_t calls = write(file, ".", 1) == 1 ? lseek(file, 0, SEEK_CUR) : 0;
  close(file);
  return std::to_string(calls);
}

bool isSpared() {
  const char *only = std::getenv("FAULTY_DRIVER"), *loaded = std::getenv("VK_DRIVER_FILES");
  return only && !(loaded && std::string(loaded).find(only) != std::string::npos);
}

std::string faultAt(const std::vector<std::string> &moments) {
  if (isSpared())
    return "";
  std::istringstream rules(std::getenv("FAULTS"));
  for (std::string rule; rules >> rule;)
    for (const std::string &moment : moments)
      if (rule.starts_with(moment + "="))
        return rule.substr(moment.size() + 1);
  return "";
}

std::string chooseFault() {
  if (isSpared())
    return "";
  if (access(stateFile("dead").c_str(), F_OK) == 0)
    return "lose";
  return faultAt({count("all"), lastKernel, lastKernel + "@" + count("kernel-" + lastKernel)});
}

/// What the supervisor sees when a kernel's stray write brings down the worker's next step.
void crashAsReference() {
  constexpr int kProgressFile = 4;
  constexpr char kReferenceStage = 4;
  if (pwrite(kProgressFile, &kReferenceStage, 1, 0) == 1)
    std::abort();
}

VkResult submit(VkQueue queue, uint32_t submitCount, const VkSubmitInfo *submits, VkFence fence) {
  std::string fault = chooseFault();
  if (fault == "crash")
    raise(SIGSEGV);
  if (fault == "scribble")
    crashAsReference();
  if (fault == "die")
    count("dead");
  if (fault == "die" || fault == "lose")
    return VK_ERROR_DEVICE_LOST;
  if (fault == "interrupt")
    kill(getppid(), SIGINT);
  if (fault == "kill") {
    std::ofstream("worker.pid") << getpid();
    kill(getppid(), SIGKILL);
  }
  while (fault == "hang" || fault == "kill")
    pause();
  if (fault != "wrong")
    return nextSubmit(queue, submitCount, submits, fence);
  VkSubmitInfo idle = submits[submitCount - 1];
  idle.commandBufferCount = 0;
  return nextSubmit(queue, 1, &idle, fence);
}

VkResult createPipelines(VkDevice device, VkPipelineCache cache, uint32_t infoCount,
                         const VkComputePipelineCreateInfo *infos,
                         const VkAllocationCallbacks *allocator, VkPipeline *pipelines) {
  lastKernel = infos->stage.pName;
  return nextCreatePipelines(device, cache, infoCount, infos, allocator, pipelines);
}

VkResult createModule(VkDevice device, const VkShaderModuleCreateInfo *info,
                      const VkAllocationCallbacks *allocator, VkShaderModule *module) {
  constexpr size_t kHeaderWords = 5;
  size_t wordCount = info->codeSize / sizeof(uint32_t);
  std::vector<uint32_t> words(info->pCode, info->pCode + wordCount);
  for (size_t at = kHeaderWords; at < words.size(); at += words[at] >> 16) {
    std::string fault = faultAt({"op" + std::to_string(words[at] & 0xffff)});
    if (fault == "crash")
      raise(SIGSEGV);
    if (fault.starts_with("op"))
      words[at] = (words[at] & 0xffff0000) | std::stoul(fault.substr(2));
  }
  VkShaderModuleCreateInfo edited = *info;
  edited.pCode = words.data();
  return nextCreateModule(device, &edited, allocator, module);
}

/// Takes this layer's link off the loader's chain.
template <typename Info>
auto takeLink(const void *chain, VkStructureType type) -> decltype(Info().u.pLayerInfo) {
  auto *info = static_cast<Info *>(const_cast<void *>(chain));
  if (info->sType != type || info->function != VK_LAYER_LINK_INFO)
    return takeLink<Info>(info->pNext, type);
  auto *link = info->u.pLayerInfo;
  info->u.pLayerInfo = link->pNext;
  return link;
}

VkInstance theInstance;

VkResult createInstance(const VkInstanceCreateInfo *info, const VkAllocationCallbacks *allocator,
                        VkInstance *instance) {
  nextOfInstance = takeLink<VkLayerInstanceCreateInfo>(
                       info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO)
                       ->pfnNextGetInstanceProcAddr;
  VkResult result = reinterpret_cast<PFN_vkCreateInstance>(
      nextOfInstance(nullptr, "vkCreateInstance"))(info, allocator, instance);
  theInstance = *instance;
  return result;
}

VkResult createDevice(VkPhysicalDevice physical, const VkDeviceCreateInfo *info,
                      const VkAllocationCallbacks *allocator, VkDevice *device) {
  nextOfDevice =
      takeLink<VkLayerDeviceCreateInfo>(info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO)
          ->pfnNextGetDeviceProcAddr;
  VkResult result = reinterpret_cast<PFN_vkCreateDevice>(
      nextOfInstance(theInstance, "vkCreateDevice"))(physical, info, allocator, device);
  if (result != VK_SUCCESS)
    return result;
  nextSubmit = reinterpret_cast<PFN_vkQueueSubmit>(nextOfDevice(*device, "vkQueueSubmit"));
  nextCreateModule =
      reinterpret_cast<PFN_vkCreateShaderModule>(nextOfDevice(*device, "vkCreateShaderModule"));
  nextCreatePipelines = reinterpret_cast<PFN_vkCreateComputePipelines>(
      nextOfDevice(*device, "vkCreateComputePipelines"));
  return result;
}

template <typename Function>
PFN_vkVoidFunction erased(Function *function) {
  return reinterpret_cast<PFN_vkVoidFunction>(function);
}

PFN_vkVoidFunction functionOfDevice(VkDevice device, const char *wanted) {
  std::string_view name = wanted;
  return name == "vkGetDeviceProcAddr"        ? erased(functionOfDevice)
         : name == "vkCreateShaderModule"     ? erased(createModule)
         : name == "vkQueueSubmit"            ? erased(submit)
         : name == "vkCreateComputePipelines" ? erased(createPipelines)
                                              : nextOfDevice(device, wanted);
}

PFN_vkVoidFunction functionOfInstance(VkInstance instance, const char *wanted) {
  std::string_view name = wanted;
  return name == "vkGetInstanceProcAddr" ? erased(functionOfInstance)
         : name == "vkCreateInstance"    ? erased(createInstance)
         : name == "vkCreateDevice"      ? erased(createDevice)
         : nextOfInstance                ? nextOfInstance(instance, wanted)
                                         : nullptr;
}

} // namespace

extern "C" [[gnu::visibility("default")]] VkResult
vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface *interface) {
  interface->loaderLayerInterfaceVersion = 2;
  interface->pfnGetInstanceProcAddr = functionOfInstance;
  interface->pfnGetDeviceProcAddr = functionOfDevice;
  interface->pfnGetPhysicalDeviceProcAddr = nullptr;
  return VK_SUCCESS;
}
