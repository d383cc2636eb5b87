# The headers here are all that the portable libraries may ask of a system. See docs/architecture.md.
file(GLOB sources CONFIGURE_DEPENDS plain/*.cpp)
add_library(warpsim_platform_plain STATIC ${sources})
target_link_libraries(warpsim_platform_plain PRIVATE warpsim_base)

# A program gets the native platform, unless its target has the property WARPSIM_PLAIN_PLATFORM.
set_target_properties(warpsim_platform_plain PROPERTIES WARPSIM_PLAIN_PLATFORM ON)
target_link_libraries(warpsim_base INTERFACE
    $<IF:$<BOOL:$<TARGET_PROPERTY:WARPSIM_PLAIN_PLATFORM>>,warpsim_platform_plain,warpsim_platform_native>)
