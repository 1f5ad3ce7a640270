cmake_minimum_required(VERSION 3.18)
project(dunnock VERSION 0.1.0 LANGUAGES C)

option(DUNNOCK_HIGH_FLASH "For an AVR program, such as a bootloader, that is linked high" OFF)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c)
# The assembly is for the GNU assembler. Any other toolchain gets the C alone.
if(CMAKE_C_COMPILER_ID MATCHES "^(GNU|Clang)$")
  enable_language(ASM)
  file(GLOB_RECURSE assembly CONFIGURE_DEPENDS src/*.S)
  set(section_flags -ffunction-sections -fdata-sections)
endif()

add_library(dunnock STATIC ${sources} ${assembly})
add_library(dunnock::dunnock ALIAS dunnock)
target_include_directories(dunnock PUBLIC src)
target_compile_options(dunnock PRIVATE ${section_flags})
set_target_properties(dunnock PROPERTIES C_STANDARD 99)
if(section_flags AND NOT APPLE)
  target_link_options(dunnock INTERFACE LINKER:--gc-sections)
endif()
if(DUNNOCK_HIGH_FLASH)
  target_compile_definitions(dunnock PUBLIC DNK_HIGH_FLASH)
endif()
