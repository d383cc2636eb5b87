#include "native/elf/elf_file.h"

#include <elf.h>

#include <cstring>
#include <fstream>

namespace warpsim::native {
namespace {

class ElfFile {
public:
    explicit ElfFile(const std::string& path) : file_(path, std::ios::binary | std::ios::ate) {
        if (file_) size_ = file_.tellg();
        const auto header = read<Elf64_Ehdr>(0, sizeof(Elf64_Ehdr));
        if (header.empty() || std::memcmp(header[0].e_ident, ELFMAG, SELFMAG) != 0) return;
        if (header[0].e_ident[EI_CLASS] != ELFCLASS64) return;
        sections_ = read<Elf64_Shdr>(header[0].e_shoff, header[0].e_shnum * sizeof(Elf64_Shdr));
        section_names_ = header[0].e_shstrndx;
    }

    std::vector<char> section(std::string_view name) {
        if (section_names_ >= sections_.size()) return {};
        const std::vector<char> names = strings_of(sections_[section_names_]);
        for (const Elf64_Shdr& each : sections_) {
            if (each.sh_name >= names.size() || name != &names[each.sh_name]) continue;
            if ((each.sh_flags & SHF_COMPRESSED) == 0) return read<char>(each.sh_offset, each.sh_size);
        }
        return {};
    }

    /// Calls visit(entry, name_at) for each entry of the tables of a type. name_at gives the table's strings.
    template <typename Entry, typename Visit>
    void for_each(std::uint32_t type, Visit visit) {
        for (const Elf64_Shdr& table : sections_) {
            if (table.sh_type != type || table.sh_link >= sections_.size()) continue;
            const std::vector<char> strings = strings_of(sections_[table.sh_link]);
            const auto name_at = [&](std::uint64_t offset) { return offset < strings.size() ? &strings[offset] : ""; };
            for (const Entry& entry : read<Entry>(table.sh_offset, table.sh_size)) visit(entry, name_at);
        }
    }

private:
    std::vector<char> strings_of(const Elf64_Shdr& table) {
        auto strings = read<char>(table.sh_offset, table.sh_size);
        strings.push_back('\0');
        return strings;
    }

    template <typename T>
    std::vector<T> read(std::uint64_t offset, std::uint64_t bytes) {
        if (offset > size_ || bytes > size_ - offset) return {};
        std::vector<T> items(bytes / sizeof(T));
        file_.seekg(static_cast<std::streamoff>(offset));
        file_.read(reinterpret_cast<char*>(items.data()), static_cast<std::streamsize>(items.size() * sizeof(T)));
        return items;
    }

    std::ifstream file_;
    std::uint64_t size_ = 0;
    std::vector<Elf64_Shdr> sections_;
    std::size_t section_names_ = 0;
};

}  // namespace

std::vector<ElfSymbol> read_symbols(const std::string& path) {
    ElfFile file(path);
    std::vector<ElfSymbol> symbols;
    file.for_each<Elf64_Sym>(SHT_DYNSYM, [&](const Elf64_Sym& symbol, const auto& name_at) {
        if (symbol.st_shndx == SHN_UNDEF) symbols.push_back({ElfSymbol::Kind::imported, name_at(symbol.st_name)});
    });
    file.for_each<Elf64_Sym>(SHT_SYMTAB, [&](const Elf64_Sym& symbol, const auto& name_at) {
        const int type = ELF64_ST_TYPE(symbol.st_info);
        if (symbol.st_shndx == SHN_UNDEF || (type != STT_FUNC && type != STT_OBJECT)) return;
        symbols.push_back({type == STT_FUNC ? ElfSymbol::Kind::function : ElfSymbol::Kind::variable,
                           name_at(symbol.st_name), symbol.st_value, symbol.st_size});
    });
    return symbols;
}

std::vector<std::string> read_needed_libraries(const std::string& path) {
    std::vector<std::string> names;
    ElfFile(path).for_each<Elf64_Dyn>(SHT_DYNAMIC, [&](const Elf64_Dyn& entry, const auto& name_at) {
        if (entry.d_tag == DT_NEEDED) names.emplace_back(name_at(entry.d_un.d_val));
    });
    return names;
}

std::vector<char> read_section(const std::string& path, std::string_view name) { return ElfFile(path).section(name); }

}  // namespace warpsim::native
