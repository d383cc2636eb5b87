#include "platform/floating_point.h"

#include <cfenv>

namespace warpsim::platform {
namespace {

class DefaultModes {
public:
    DefaultModes() {
        std::fegetenv(&saved_);
        std::fesetenv(FE_DFL_ENV);
    }
    ~DefaultModes() { std::fesetenv(&saved_); }
    DefaultModes(const DefaultModes&) = delete;
    DefaultModes& operator=(const DefaultModes&) = delete;

private:
    std::fenv_t saved_{};
};

}  // namespace

void with_default_floating_point(const std::function<void()>& work) {
    const DefaultModes modes;
    work();
}

}  // namespace warpsim::platform
