# What is installed. The component `vksmith` is the default, and `vksmith-portable` is the archive's.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME vksmith)
set(data ${CMAKE_INSTALL_DATADIR}/vksmith)
set(manual ${CMAKE_INSTALL_DATAROOTDIR}/doc/vksmith)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/vksmith)
set(staging ${PROJECT_BINARY_DIR}/staging)
file(RELATIVE_PATH data_from_bin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/vksmith)
file(RELATIVE_PATH data_from_manual ${CMAKE_INSTALL_FULL_DATAROOTDIR}/doc/vksmith
     ${CMAKE_INSTALL_FULL_DATADIR}/vksmith)

# vksmith_install_script(script flags install-argument...): scripts/SCRIPT as bin/vksmith-SCRIPT.
function(vksmith_install_script script flags)
  string(MD5 variant "${flags}")
  configure_file(cmake/launcher.sh.in ${staging}/${variant}/vksmith-${script} @ONLY)
  install(PROGRAMS ${staging}/${variant}/vksmith-${script} TYPE BIN ${ARGN})
  install(PROGRAMS scripts/${script} DESTINATION ${data}/scripts ${ARGN})
endfunction()

# vksmith_install_data(install-argument...): what both components have.
function(vksmith_install_data)
  install(DIRECTORY corpus DESTINATION ${data} ${ARGN})
  install(FILES scripts/common.sh scripts/devices.sh DESTINATION ${data}/scripts ${ARGN})
  install(FILES README.md CONTRIBUTING.md LICENSE ${staging}/corpus DESTINATION ${manual} ${ARGN})
  install(FILES LICENSE DESTINATION ${manual} RENAME copyright ${ARGN})
  install(DIRECTORY docs examples DESTINATION ${manual} USE_SOURCE_PERMISSIONS ${ARGN})
  # The notices of the code that is linked in, where Debian keeps them.
  foreach(name libclang-rt-22-dev libcli11-dev libllvm22 libvulkan-dev libzstd-dev spirv-tools zlib1g-dev)
    file(REAL_PATH /usr/share/doc/${name}/copyright notice)
    install(FILES ${notice} DESTINATION ${manual}/third-party RENAME ${name} OPTIONAL ${ARGN})
  endforeach()
endfunction()

# For the manual's links to ../corpus.
file(MAKE_DIRECTORY ${staging})
file(CREATE_LINK ${data_from_manual}/corpus ${staging}/corpus SYMBOLIC)

set(state [[--state "${XDG_STATE_HOME:-$HOME/.local/state}/vksmith/nightly"]])
set(state_and_no_libfuzzer "${state} --stages suite,campaign")

set(programs vksmith vksmith-opt)
if(TARGET vksmith-fuzz-parsers)
  list(APPEND programs vksmith-fuzz-lowering vksmith-fuzz-differential vksmith-fuzz-transform
       vksmith-fuzz-parsers)
  vksmith_install_script(libfuzzer "")
  vksmith_install_script(nightly "${state}")
else()
  vksmith_install_script(nightly "${state_and_no_libfuzzer}")
endif()
install(TARGETS ${programs})
vksmith_install_data()

install(TARGETS vksmith_runtime EXPORT vksmithRuntime FILE_SET HEADERS)
install(EXPORT vksmithRuntime NAMESPACE vksmith:: DESTINATION ${package})
# In a folder of its own, so that it never replaces upstream's.
install(TARGETS mlir_vulkan_runtime DESTINATION ${CMAKE_INSTALL_LIBDIR}/vksmith)
set(uses_mlir ${programs})
if(TARGET vksmith::lowering)
  list(APPEND uses_mlir vksmith_lowering_shared)
  install(TARGETS vksmith_lowering_shared EXPORT vksmithLowering FILE_SET HEADERS)
  install(EXPORT vksmithLowering NAMESPACE vksmith:: DESTINATION ${package})
endif()
configure_package_config_file(cmake/vksmithConfig.cmake.in ${staging}/vksmithConfig.cmake
                              INSTALL_DESTINATION ${package} NO_SET_AND_CHECK_MACRO)
write_basic_package_version_file(${staging}/vksmithConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
file(APPEND ${staging}/vksmithConfigVersion.cmake [[
# The promise to serve earlier versions begins with the first release.
if(PACKAGE_FIND_VERSION_COUNT GREATER 0 AND PACKAGE_FIND_VERSION VERSION_LESS 0.1)
  set(PACKAGE_VERSION_COMPATIBLE FALSE)
endif()
]])
install(FILES ${staging}/vksmithConfig.cmake ${staging}/vksmithConfigVersion.cmake
        DESTINATION ${package})

# None of these loads another, so the path to MLIR is all that they need, here or installed. Leaving
# CMake to rewrite it would pad the build's with an empty entry, which means the current folder.
set_property(TARGET ${uses_mlir} APPEND PROPERTY INSTALL_RPATH ${LLVM_LIBRARY_DIR})
set_target_properties(${uses_mlir} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON
                                              BUILD_WITH_INSTALL_RPATH ON)

# Everything that `cmake --install` needs, without the tests.
add_custom_target(vksmith-products)
add_dependencies(vksmith-products vksmith_runtime mlir_vulkan_runtime ${uses_mlir})

set(portable COMPONENT vksmith-portable EXCLUDE_FROM_ALL)
install(TARGETS vksmith-portable ${portable})
vksmith_install_script(nightly "${state_and_no_libfuzzer}" ${portable})
vksmith_install_data(${portable})
