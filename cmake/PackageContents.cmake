# CPack reads this for each generator. An archive holds the portable component.
list(GET CPACK_INSTALL_CMAKE_PROJECTS 0 build)
if(CPACK_GENERATOR STREQUAL DEB)
  set(CPACK_INSTALL_CMAKE_PROJECTS ${build} vksmith vksmith /)
else()
  set(CPACK_INSTALL_CMAKE_PROJECTS ${build} vksmith vksmith-portable /)
endif()
