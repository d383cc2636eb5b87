#include "report/session.h"

#include <fcntl.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <nlohmann/json.hpp>
#include <system_error>

#include "report/channel.h"

namespace warpsim::report {
namespace {

using nlohmann::json;

int open_or_throw(const std::string& path, int flags) {
    const int file = open(path.c_str(), flags | O_CLOEXEC);
    if (file < 0) throw std::system_error(errno, std::generic_category(), path);
    return file;
}

/// The command puts the runtime first in LD_PRELOAD; what follows the colon is the user's own.
void leave_environment() {
    unsetenv(kSessionVariable);
    const char* preload = std::getenv("LD_PRELOAD");
    const std::string list = preload != nullptr ? preload : "";
    if (const auto colon = list.find(':'); colon != std::string::npos) {
        setenv("LD_PRELOAD", list.c_str() + colon + 1, 1);
    } else {
        unsetenv("LD_PRELOAD");
    }
}

bool is_for_want_of_memory(const std::exception_ptr& thrown) {
    try {
        if (thrown) std::rethrow_exception(thrown);
    } catch (const std::bad_alloc&) {
        return true;
    } catch (const std::system_error& error) {  // the second is a thread's, whose stack finds no room
        return error.code() == std::errc::not_enough_memory ||
               error.code() == std::errc::resource_unavailable_try_again;
    } catch (...) {
        return false;
    }
    return false;
}

/// The simulator has a C++ library of its own, so this hears of its exceptions and not of the program's.
void give_up_without_memory(Tallies& tallies) {
    static Tallies* shared = nullptr;
    shared = &tallies;
    static const std::terminate_handler earlier = std::set_terminate([] {
        if (!is_for_want_of_memory(std::current_exception())) earlier();
        shared->out_of_memory = true;
        std::_Exit(2);
    });
}

Session* join_from_environment() {
    try {
        const char* directory = std::getenv(kSessionVariable);
        if (directory == nullptr) throw std::runtime_error("start it as `warpsim --ptx FILE.ptx PROGRAM`");
        auto* session = new Session(directory);
        leave_environment();
        return session;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "warpsim: this program cannot reach the simulator: %s\n", error.what());
        std::_Exit(2);
    }
}

std::string identity_of(const Finding& finding) {
    std::string key(name_of(finding.kind));
    key += finding.severity == Severity::error ? 'E' : 'W';
    for (const Location& location : finding.locations) {
        key += location.file;
        key += '\0';
        key.append(reinterpret_cast<const char*>(&location.line), sizeof location.line);
        key.append(reinterpret_cast<const char*>(location.host_stack.data()),
                   location.host_stack.size() * sizeof(std::uintptr_t));
    }
    return key + (finding.locations.empty() ? finding.message.en : cause_of_failure(finding.kind, finding.message.en));
}

bool is_kept_without_checks(Kind kind) {
    return kind == Kind::unsupported || kind == Kind::timeout || kind == Kind::deadlock || kind == Kind::stack_overflow;
}

json pair_of(const Text& text) { return json::array({text.en, text.zh}); }

json record_of(const Finding& finding, std::uint64_t slot) {
    json locations = json::array(), notes = json::array();
    for (const Location& location : finding.locations) {
        locations.push_back({{"file", location.file},
                             {"line", location.line},
                             {"stack", portable_stack(location.host_stack)},
                             {"label", pair_of(location.label)}});
    }
    for (const Text& note : finding.notes) notes.push_back(pair_of(note));
    return {{"record", "finding"},
            {"slot", slot},
            {"kind", finding.kind},
            {"error", finding.severity == Severity::error},
            {"message", pair_of(finding.message)},
            {"context", pair_of(finding.context)},
            {"locations", locations},
            {"notes", notes},
            {"help", pair_of(finding.help)},
            {"counts_threads", finding.counts_threads},
            {"gives_way_to", finding.gives_way_to}};
}

}  // namespace

Session& Session::current() {
    static Session* const session = join_from_environment();
    return *session;
}

Session::Session(const std::string& directory) {
    std::ifstream file(directory + "/" + kSettingsFile);
    if (!file) throw std::runtime_error("there is no session in " + directory);
    const json given = json::parse(file);
    given.at("ptx").get_to(settings_.ptx_paths);
    given.at("resources").get_to(settings_.resource_paths);
    given.at("default_flags").get_to(settings_.assumes_default_flags);
    given.at("threads").get_to(settings_.threads);
    given.at("seed").get_to(settings_.seed);
    given.at("timeout").get_to(settings_.timeout_seconds);
    given.at("overtime").get_to(settings_.overtime_seconds);
    given.at("terminal").get_to(settings_.terminal);
    given.at("chinese").get_to(settings_.chinese);
    given.at("checks").get_to(settings_.checks);
    given.at("counters").get_to(settings_.counters);
    given.at("html").get_to(settings_.html);

    const int tallies = open_or_throw(directory + "/" + kTalliesFile, O_RDWR);
    void* mapping = mmap(nullptr, sizeof(Tallies), PROT_READ | PROT_WRITE, MAP_SHARED, tallies, 0);
    close(tallies);
    if (mapping == MAP_FAILED) throw std::system_error(errno, std::generic_category(), kTalliesFile);
    tallies_ = static_cast<Tallies*>(mapping);
    give_up_without_memory(*tallies_);
    journal_ = open_or_throw(directory + "/" + kJournalFile, O_WRONLY | O_APPEND);
    append({{"record", "joined"}});
}

Session::~Session() {
    munmap(tallies_, sizeof(Tallies));
    close(journal_);
}

void Session::add(Finding finding) {
    if (!settings_.checks && !is_kept_without_checks(finding.kind)) return;
    std::string key = identity_of(finding);
    const std::lock_guard lock(mutex_);
    // The tallies are atomic because a program that forks shares them with its child.
    if (const auto known = slots_.find(key); known != slots_.end()) {
        std::atomic_ref(tallies_->counts[known->second]) += finding.count;
        tallies_->last_launches[known->second] = std::atomic_ref(tallies_->launches);
        return;
    }
    const std::atomic_ref used(tallies_->used);
    const std::uint64_t limit = finding.severity == Severity::error ? Tallies::kSlots : Tallies::kSlots / 2;
    const std::uint64_t slot = used < limit ? used++ : limit;
    if (slot >= limit) {
        ++std::atomic_ref(tallies_->dropped);
        return;
    }
    tallies_->counts[slot] = std::max<std::uint64_t>(finding.count, 1);
    slots_.emplace(std::move(key), slot);
    append(record_of(finding, slot));
}

void Session::retract(const Finding& finding) {
    const std::lock_guard lock(mutex_);
    const auto known = slots_.find(identity_of(finding));
    if (known == slots_.end()) return;
    const std::atomic_ref count(tallies_->counts[known->second]);
    count -= std::min<std::uint64_t>(count, finding.count);
}

void Session::count_launch() { ++std::atomic_ref(tallies_->launches); }

void Session::note_progress(const Share& share) { tallies_->running = share; }

void Session::note_crash() {
    auto& stack = tallies_->crash_stack;
    stack = {};
    // The first object that the loader lists is the executable.
    const std::uintptr_t base = _r_debug.r_map->l_addr;
    for (std::uintptr_t& address : std::span(stack).first(capture_host_stack(stack))) address -= base + 1;
}

void Session::append(const json& record) const {
    const std::string line = record.dump(-1, ' ', false, json::error_handler_t::replace) + '\n';
    // One write to a file opened for appending: records of several threads never interleave.
    const ssize_t written = write(journal_, line.data(), line.size());
    if (written == static_cast<ssize_t>(line.size())) return;
    tallies_->journal_error = written < 0 ? errno : ENOSPC;
    std::fflush(stdout);
    std::_Exit(2);
}

json portable_stack(std::span<const std::uintptr_t> stack) {
    json frames = json::array();
    for (const std::uintptr_t address : stack) {
        // A return address may already belong to the next line; the byte before it is part of the call.
        if (const auto place = place_in_object(address - 1))
            frames.push_back(json::array({place->path, place->offset}));
    }
    return frames;
}

}  // namespace warpsim::report
