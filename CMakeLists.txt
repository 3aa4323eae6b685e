cmake_minimum_required(VERSION 3.18)
project(sudokit LANGUAGES NONE)

# Without a C++ compiler the install still succeeds, and the pure Python engine runs.
include(CheckLanguage)
check_language(CXX)
if(NOT CMAKE_CXX_COMPILER)
  message(WARNING "No C++ compiler: sudokit will use its pure Python engine")
  return()
endif()
enable_language(CXX)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(_native NB_STATIC NOMINSIZE
  cpp/module.cpp
  cpp/batch.cpp
  cpp/houses.cpp
  cpp/weighted.cpp
)
install(TARGETS _native LIBRARY DESTINATION sudokit)
