set(page_parts page/index.html page/page.css page/page.js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page_parts})
file(READ page/page.css PAGE_STYLE)
file(READ page/page.js PAGE_SCRIPT)
file(READ page/index.html page)
file(CONFIGURE OUTPUT Page.inc CONTENT "R\"page(${page})page\"" @ONLY)

vksmith_library(vksmith_report USES vksmith_results SOURCES JUnit.cpp Page.cpp)
target_include_directories(vksmith_report PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

vksmith_test(report_test USES vksmith_report SOURCES test/ViewsTest.cpp)
