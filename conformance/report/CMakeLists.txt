set(page_scripts dom.js model.js view.js maps.js findings.js tables.js plots.js main.js)
list(TRANSFORM page_scripts PREPEND page/)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page/index.html page/page.css
                                                               ${page_scripts})
file(READ page/page.css PAGE_STYLE)
foreach(script ${page_scripts})
  file(READ ${script} text)
  string(APPEND PAGE_SCRIPT "${text}")
endforeach()
file(READ page/index.html page)
file(CONFIGURE OUTPUT Page.inc CONTENT "R\"page(${page})page\"" @ONLY)

vksmith_library(vksmith_report USES vksmith_results SOURCES JUnit.cpp Page.cpp)
target_include_directories(vksmith_report PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

vksmith_test(report_test USES vksmith_report SOURCES test/ViewsTest.cpp)
