# Builds and installs main.c with each target of the CMake package.
cmake_minimum_required(VERSION 3.21)
project(caniwin_package_test C)

find_package(caniwin 99 QUIET)
if(caniwin_FOUND)
  message(FATAL_ERROR "version ${caniwin_VERSION} was accepted for a request of version 99")
endif()
find_package(caniwin 0.2...<99 REQUIRED)
# The second call finds the targets already defined.
find_package(caniwin 0.2 REQUIRED)

add_executable(app_shared main.c)
target_link_libraries(app_shared PRIVATE caniwin::caniwin)
set_target_properties(app_shared PROPERTIES INSTALL_RPATH "$ORIGIN/../lib")
install(IMPORTED_RUNTIME_ARTIFACTS caniwin::caniwin LIBRARY DESTINATION lib)

add_executable(app_static main.c)
target_link_libraries(app_static PRIVATE caniwin::caniwin_static)

install(TARGETS app_shared app_static)
