"""The archive works wherever it is unpacked, with nothing from the checkout."""

import json
import os
import re
import shutil
import sys
import tarfile
from pathlib import Path

import pytest
from scratch import BUILD, HERE, ROOT, check_course, run, succeed, write_course

VERSION = (ROOT / "VERSION").read_text().strip()
SYSTEM_LIBRARIES = re.compile(r"(ld-linux.*|lib(c|m|dl|rt|pthread))\.so")


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    folder = tmp_path_factory.mktemp("package")
    succeed("cpack", "-B", folder, cwd=BUILD)
    (archive,) = folder.glob(f"hello-cuda-{VERSION}-linux-*.tar.gz")
    with tarfile.open(archive) as contents:
        contents.extractall(folder, filter="data")
    return (folder / archive.name.removesuffix(".tar.gz")).rename(folder / "moved 到这里")


def test_it_needs_no_library_from_the_toolchain(package):
    shipped = {path.name for path in package.rglob("*.so*")}
    for binary in (*package.glob("bin/*"), *package.glob("libexec/*"), *package.rglob("*.so*")):
        dynamic = succeed(os.environ.get("READELF", "readelf"), "-d", binary).stdout
        for search_path in re.findall(r"PATH\).*\[(.*)\]", dynamic):
            assert all(folder.startswith("$ORIGIN") for folder in search_path.split(":")), f"{binary}: {search_path}"
        for library in re.findall(r"\(NEEDED\).*\[(.*)\]", dynamic):
            if not SYSTEM_LIBRARIES.match(library):
                assert library in shipped, f"{binary} needs {library}"
                assert "$ORIGIN" in dynamic, f"{binary} would not find {library}"
    for script in package.glob("lib/cmake/HelloCuda/*"):
        assert str(ROOT) not in script.read_text()


def test_every_library_in_it_has_its_licence_and_source(package):
    folder = package / "share/hello-cuda/licenses"
    index = (folder / "README.md").read_text()
    shared = {path.name.partition(".so")[0] for path in package.rglob("*.so*")}
    assert [name for name in shared if f"`{name}.so`" not in index] == []
    lists = [
        *ROOT.glob("simulator/*/CMakeLists.txt"),
        ROOT / "simulator/CMakeLists.txt",
        *ROOT.glob("tools/*/CMakeLists.txt"),
    ]
    found = {name for file in lists for name in re.findall(r"find_package\((\w+)", file.read_text())}
    not_shipped = {"CUDAToolkit", "Threads", "GTest", "Python3"}
    assert [name for name in found - not_shipped if f"| {name} |" not in index] == []
    assert set(re.findall(r"\]\((.+?)\)", index)) == {path.name for path in folder.glob("*.txt")}
    # Their licences ask for the source of the very version that is shipped.
    for name, address in (("libstdcxx", "/gcc-{}/"), ("libdwarf", "/v{}>")):
        (record,) = Path(sys.prefix, "conda-meta").glob(f"{name}-[0-9]*.json")
        assert address.format(record.name.split("-")[1]) in index


def test_warpsim_runs_a_file(package, tmp_path):
    warpsim = package / "bin/warpsim"
    assert VERSION in succeed(warpsim, "--version").stdout
    assert "--report" in succeed(warpsim, "--help").stdout
    assert succeed(warpsim, HERE / "demo/sum.cu", cwd=tmp_path).stdout == Path(HERE, "demo/sum.out").read_text()


def test_warpsim_has_the_packages_own_headers_and_leads_to_its_book(package, tmp_path):
    (package / "include/hello-cuda/only_here.h").write_text('#include "device_buffer.cuh"\n')
    (package / "share/hello-cuda/html/en").mkdir(parents=True, exist_ok=True)
    (tmp_path / "a.cu").write_text(
        '#include "only_here.h"\n'
        "__global__ void fill(int* data) { data[1] = 1; }\n"
        "int main() { hello::DeviceBuffer<int> one(1); fill<<<1, 1>>>(one.data()); }\n"
    )
    result = run(package / "bin/warpsim", "a.cu", cwd=tmp_path, env=os.environ | {"LC_ALL": "C", "HELLO_BOOK_URL": ""})
    assert f"{package.as_uri()}/share/hello-cuda/html/en/chapters/10-debugging/index.html#out-of-b" in result.stderr
    assert "device_buffer.cuh" not in result.stderr
    assert str(ROOT) not in (package / "share/warpsim/guide.json").read_text()


def test_warpsim_names_another_major_version(package, tmp_path):
    nvcc = tmp_path / "nvcc"
    nvcc.write_text("#!/bin/sh\necho 'Cuda compilation tools, release 12.4, V12.4.131'\n")
    nvcc.chmod(0o755)
    result = run(package / "bin/warpsim", HERE / "demo/sum.cu", env={"PATH": f"{tmp_path}:/usr/bin:/bin"})
    assert result.status == 2
    assert "12" in result.stderr
    assert "CUDA 13" in result.stderr


@pytest.mark.parametrize("host_compiler", ["the toolchain's", "/usr/bin/g++"])
def test_hello_grade_grades_a_class(package, tmp_path, host_compiler):
    env = dict(os.environ)
    if host_compiler.startswith("/"):
        if not Path(host_compiler).exists():
            pytest.skip("the system has no compiler of its own")
        env["NVCC_PREPEND_FLAGS"] = f"-ccbin={host_compiler}"
    exercise = shutil.copytree(ROOT / "tests/exercises/twice", tmp_path / "twice")
    (tmp_path / "ann.cu").write_text('#include "check.cuh"\n' + (exercise / "solution.cu").read_text())
    files = ["ann.cu", "twice/wrong/no_guard.cu"]
    result = run(package / "bin/hello-grade", "twice", *files, "--json", "marks.json", cwd=tmp_path, env=env)
    assert result.status == 1, result.text
    marks = json.loads((tmp_path / "marks.json").read_text())["results"]
    assert [(mark["score"], mark["cases"][-1]["reason"]) for mark in marks] == [(1, None), (0, "out-of-bounds")]
    assert str(ROOT) not in (package / "lib/hello-grade/headers.txt").read_text()


def test_a_course_finds_the_package(package, tmp_path):
    write_course(tmp_path / "course", "find_package(HelloCuda REQUIRED)")
    check_course(tmp_path / "course", f"-DCMAKE_PREFIX_PATH={package}", env=dict(os.environ))
