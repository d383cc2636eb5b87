"""A small book in a temporary folder, with the results that its tests would have left."""

import json
import re
import subprocess
import sys
from html import unescape

from book.sources.files import ROOT

SOURCE = """\
#include "check.cuh"

// region: kernel
__global__ void add(int* sum) {
    // region: body
    *sum = 1 + 2;
    // endregion: body
}
// endregion: kernel

int main() { CUDA_CHECK(cudaDeviceSynchronize()); }
"""
FIGURE = 'def draw(f):\n    f.box(0, 0, 200, 40, ("one thread", "一个线程"), "device")\n'
# The project's own CMake code, told to compile nothing.
PROJECT = f"""\
cmake_minimum_required(VERSION 3.25)
project(SmallBook LANGUAGES NONE)
set(HELLO_DESCRIBE_ONLY ON)
include("{ROOT}/cmake/AddSnippet.cmake")
include("{ROOT}/cmake/Chapters.cmake")
"""


def block(head, *lines):
    return "\n".join([f"```{head}", *lines, "```", ""])


BODY = "\n".join(
    [
        block("{listing} add.cu", ":region: kernel", ":emphasize: 1 + 2"),
        block("{output} add"),
        block("{drawing} thread", ":alt: A box", "", "Caption"),
    ]
)
ENGLISH = f"# Adding\n\nSome words.\n\n## The kernel\n\n{BODY}"
CHINESE = f"# 加法\n\n几句话。\n\n## 核函数\n\n{BODY}"


def text_of(html):
    return unescape(re.sub(r"<[^>]*>", "", html))


class SmallBook:
    def __init__(self, folder):
        self.root = folder / "a book 书"
        self.errors = ""
        self.write("CMakeLists.txt", PROJECT)
        for name in ("build", "snippets"):
            (self.root / name).mkdir()
        # Not in build/ itself, where CMake would remove the results of tests that it has not added.
        self.cmake = ["cmake", "-S", self.root, "-B", self.root / "build/cmake", "-G", "Ninja"]
        (self.root / "build/manifest.json").symlink_to("cmake/manifest.json")
        for language in ("en", "zh"):
            self.write(f"book/front/{language}.md", "# Front\n\n" + block("{book-contents}"))

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def chapter(self, name, files=None):
        """A chapter that passes, but for `files`, which replace its own or, as None, remove them."""
        own = {
            "en.md": ENGLISH,
            "zh.md": CHINESE,
            "CMakeLists.txt": "add_snippet(add)\n",
            "add.cu": SOURCE,
            "add.out": "1 + 2 = 3\n<b>done</b>\n",
            "figures/thread.py": FIGURE,
        }
        for file, content in (own | (files or {})).items():
            if content is not None:
                self.write(f"chapters/{name}/{file}", content)
        self.result(name, "add")

    def result(self, chapter, snippet, files=None, status="passed", runner="simulator"):
        result = {"result.json": json.dumps({"status": status, "runner": runner})}
        for file, content in (result | (files or {})).items():
            self.write(f"build/checked/{chapter}/{snippet}/{file}", content)

    def configure(self):
        result = subprocess.run(self.cmake, capture_output=True, text=True, check=False, timeout=300)
        assert result.returncode == 0, result.stderr

    def run(self, module, *arguments):
        self.configure()
        command = [sys.executable, "-m", module, "--root", self.root, *arguments]
        return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False, timeout=300)

    def build(self, *arguments):
        result = self.run("book.build", *arguments)
        self.errors = result.stderr
        assert "Traceback" not in self.errors
        return result.returncode == 0

    def path(self, language, chapter):
        return self.root / f"build/html/{language}/chapters/{chapter}/index.html"

    def html(self, language, chapter):
        return re.search(r"<article.*</article>", self.path(language, chapter).read_text("utf-8"), re.S)[0]

    def text(self, language, chapter):
        return text_of(self.html(language, chapter))
