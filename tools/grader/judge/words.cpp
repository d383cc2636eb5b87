#include "judge/words.h"

namespace judge {
namespace {

struct Counter {
    std::string_view name;
    Phrase meaning;
};

constexpr Phrase kMeaningAndName{"{0} ({1})", "{0}（{1}）"};

constexpr Counter kCounters[] = {
    {"launches", {"Kernel launches", "启动核函数的次数"}},
    {"blocks", {"Blocks launched", "启动的线程块数"}},
    {"threads", {"Threads launched", "启动的线程数"}},
    {"threads_per_block", {"Threads in the largest block", "最大的线程块的线程数"}},
    {"idle_lanes", {"Lanes with no thread in them", "没有线程的通道数"}},
    {"device_prints", {"Calls to printf on the device", "设备上调用 printf 的次数"}},
    {"bytes_to_device", {"Bytes copied to the device", "拷贝到设备的字节数"}},
    {"bytes_to_host", {"Bytes copied to the host", "拷贝到主机的字节数"}},
    {"global_load_requests", {"Reads of global memory, by whole warps", "线程束读全局内存的次数"}},
    {"global_store_requests", {"Writes to global memory, by whole warps", "线程束写全局内存的次数"}},
    {"global_load_sectors", {"Sectors of global memory read", "读全局内存的扇区数"}},
    {"global_store_sectors", {"Sectors of global memory written", "写全局内存的扇区数"}},
    {"shared_load_conflicts", {"Bank conflicts in reading", "读共享内存的 bank 冲突数"}},
    {"shared_store_conflicts", {"Bank conflicts in writing", "写共享内存的 bank 冲突数"}},
    {"global_atomics", {"Atomic operations on global memory", "全局内存上的原子操作数"}},
    {"shared_load_requests", {"Reads of shared memory, by whole warps", "线程束读共享内存的次数"}},
    {"shared_store_requests", {"Writes to shared memory, by whole warps", "线程束写共享内存的次数"}},
    {"shared_atomics", {"Atomic operations on shared memory", "共享内存上的原子操作数"}},
    {"loading_threads", {"Threads that read global memory", "读过全局内存的线程数"}},
    {"storing_threads", {"Threads that write global memory", "写过全局内存的线程数"}},
    {"copies", {"Copies queued", "排入队列的复制次数"}},
    {"longest_chain", {"Operations in the longest chain of waiting", "最长等待链上的操作数"}},
    {"divergent_branches", {"Branches that split a warp", "发散的分支数"}},
    {"barriers", {"Barriers passed, over all blocks", "各线程块经过屏障的总次数"}},
};

}  // namespace

std::string say(Language language, const Phrase& phrase, std::initializer_list<Value> values) {
    std::string text;
    for (const char* at = language == Language::chinese ? phrase.chinese : phrase.english; *at != '\0'; ++at) {
        if (*at != '{') {
            text += *at;
            continue;
        }
        const std::size_t index = at[1] - '0';
        if (index >= values.size()) throw std::logic_error(std::string("too few values for: ") + phrase.english);
        text += values.begin()[index].text;
        at += 2;
    }
    return text;
}

std::string describe_counter(Language language, std::string_view counter) {
    for (const auto& [name, meaning] : kCounters) {
        if (name == counter) return say(language, kMeaningAndName, {say(language, meaning), name});
    }
    return std::string(counter);
}

}  // namespace judge
