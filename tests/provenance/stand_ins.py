"""Files for a scratch project, and scripts that take the place of a GPU machine's programs."""

import hashlib

# One line for each pattern that a chapter's script greps for.
CHATTER = r"""printf '%s\n' 'Context 1 l1tex__x dram__x smsp__x sm__x' '/*0000*/ ATOMS ;' '#$ gcc'"""
PROGRAM = f"#!/bin/sh\n{CHATTER}\n"
NVCC = rf"""#!/bin/sh
out=a.out
for word; do
    case $word in *.cu) test -f "$word" || exit 1 ;; --dryrun) {CHATTER} >&2 ;; esac
    test "$last" = -o && out=$word
    last=$word
done
cp "$(dirname "$0")/program" "$out"
"""
CMAKE = '#!/bin/sh\nmkdir -p build && cp "$(dirname "$0")/program" build/collatz\n'
TOOLS = dict.fromkeys(("program", "nvidia-smi", "ncu", "compute-sanitizer", "cuda-gdb", "cuobjdump"), PROGRAM) | {
    "nvcc": NVCC,
    "cmake": CMAKE,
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
