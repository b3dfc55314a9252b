# `cpack -G DEB` makes the Debian package, and `cpack -G TGZ` the portable archive.
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/PackageContents.cmake)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME vksmith-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "vksmith maintainers")
set(CPACK_PACKAGE_DESCRIPTION
"vksmith writes random, well-defined kernels, lowers them to SPIR-V, runs them
on a Vulkan driver, and compares the results with a CPU reference. The package
also has its conformance suite, its runtime library and its MLIR passes.")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE
    GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# dpkg-shlibdeps cannot see the loader, which is opened at run time, and finds LLVM only on some runs.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libvulkan1, libllvm${LLVM_VERSION_MAJOR}")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "mesa-vulkan-drivers | vulkan-icd, mlir-22-tools, spirv-tools")
# For the commands in reports, and for compiling against vksmith::lowering.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "llvm-22-tools, libmlir-22-dev, llvm-22-dev, libzstd-dev")

include(CPack)
