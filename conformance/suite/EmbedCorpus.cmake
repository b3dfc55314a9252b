# Writes PROGRAMS, which are relative to CORPUS, to OUTPUT as C++ initializers of a name and a text.
set(rows "")
foreach(program IN LISTS PROGRAMS)
  file(READ "${CORPUS}/${program}" text)
  cmake_path(REMOVE_EXTENSION program LAST_ONLY)
  string(REPLACE "/" "." name "corpus/${program}")
  string(APPEND rows "{\"${name}\", R\"corpus(${text})corpus\"},\n")
endforeach()
file(WRITE "${OUTPUT}" "${rows}")
