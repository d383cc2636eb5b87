// What the code that nvcc generates calls before main, as declared in the toolkit's crt/host_runtime.h.
#include "runtime/api/call.h"

using namespace warpsim::runtime;

namespace {

Image* image_of(void** handle) { return reinterpret_cast<Image*>(handle); }

/// Registration is no API call: it must not load the program, nor fail.
template <typename Action>
auto with_modules(Action action) {
    Runtime& runtime = Runtime::instance();
    const std::lock_guard lock(runtime.mutex);
    return action(runtime.modules);
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier)

WARPSIM_EXPORT void** __cudaRegisterFatBinary(void* /*binary*/) {
    return with_modules([](Modules& modules) { return reinterpret_cast<void**>(modules.add_image()); });
}

WARPSIM_EXPORT void __cudaRegisterFatBinaryEnd(void** /*handle*/) {
    Runtime& runtime = Runtime::instance();
    const std::lock_guard lock(runtime.mutex);
    runtime.stand_ins.watch();
}

// Everything stays usable, for the static destructors that are still to run.
WARPSIM_EXPORT void __cudaUnregisterFatBinary(void** /*handle*/) {}

WARPSIM_EXPORT void __cudaRegisterFunction(void** handle, const char* host_stub, char* /*unused*/, const char* name) {
    with_modules([&](Modules& modules) { modules.add_function(image_of(handle), host_stub, name); });
}

WARPSIM_EXPORT void __cudaRegisterVar(void** handle, char* host_symbol, char* /*unused*/, const char* name,
                                      int /*is_extern*/, size_t size, int is_constant) {
    with_modules([&](Modules& modules) {
        modules.add_variable(image_of(handle), host_symbol, name, false);
        Runtime& runtime = Runtime::instance();
        if (runtime.device.session.settings.checks)
            runtime.stand_ins.add({address_of(host_symbol), size, name, is_constant != 0});
    });
}

WARPSIM_EXPORT void __cudaRegisterManagedVar(void** handle, void** pointer, char* /*unused*/, const char* name) {
    with_modules(
        [&](Modules& modules) { modules.add_variable(image_of(handle), static_cast<void*>(pointer), name, true); });
}

/// Called before the host first uses a __managed__ variable.
WARPSIM_EXPORT char __cudaInitModule(void** /*handle*/) {
    const auto publish = [](Call& call) {
        call.runtime.modules.publish_managed_variables(call.runtime.device.machine.program());
    };
    return api_without_context(publish) == cudaSuccess ? 1 : 0;
}

// NOLINTEND(bugprone-reserved-identifier)
