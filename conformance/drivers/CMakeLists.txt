set(recorded ${PROJECT_SOURCE_DIR}/corpus/known-faults.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${recorded})
file(READ ${recorded} faults)
file(CONFIGURE OUTPUT KnownFaults.inc CONTENT "R\"json(@faults@)json\"" @ONLY)

vksmith_library(vksmith_drivers USES vksmith_forms vksmith_runtime_static vksmith_verdict
  SOURCES Complaints.cpp DeviceAddress.cpp Hiding.cpp KnownFaults.cpp)
target_include_directories(vksmith_drivers PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

vksmith_test(drivers_test USES vksmith_drivers vksmith_spirv SOURCES test/DriversTest.cpp)
