"""Files for a scratch project, and scripts that take the place of a GPU machine's programs."""

import hashlib

PROGRAM = "#!/bin/sh\necho printed\n"
NVCC = """#!/bin/sh
out=a.out
for word; do
    case $word in *.cu) test -f "$word" || exit 1 ;; esac
    test "$last" = -o && out=$word
    last=$word
done
cp "$(dirname "$0")/program" "$out"
"""
TOOLS = {
    **dict.fromkeys(("program", "nvidia-smi", "ncu", "nsys", "compute-sanitizer", "cuda-gdb", "cuobjdump"), PROGRAM),
    "nvcc": NVCC,
    "cmake": '#!/bin/sh\nmkdir -p build && cp "$(dirname "$0")/program" build/collatz\n',
    # The others print nothing that a script looks for.
    "grep": "#!/bin/sh\ncat >/dev/null\necho found\n",
}


def write(folder, files):
    for name, text in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        if text.startswith("#!"):
            path.chmod(0o755)


def sha(text):
    return hashlib.sha256(text.encode()).hexdigest()
