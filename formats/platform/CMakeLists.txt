# The headers name nothing of any one system. Each system's folder has a source for each of them.
set(sources file file_status folder_lock heap launch module paths signals temporary_calls terminal)
list(TRANSFORM sources APPEND .cpp)
if(WIN32)
  list(APPEND sources calls.cpp)
  list(TRANSFORM sources PREPEND windows/)
else()
  list(TRANSFORM sources PREPEND posix/)
endif()

add_library(sunbake_platform STATIC temporary_file.cpp ${sources})
sunbake_configure_target(sunbake_platform)
target_include_directories(sunbake_platform PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_link_libraries(sunbake_platform PRIVATE sunbake::image ${CMAKE_DL_LIBS})
