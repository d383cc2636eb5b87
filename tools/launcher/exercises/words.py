"""What the launcher says of exercises, in English and in Chinese. Verdicts are in tools/grader/judge/words.h."""

import os

WORDS: dict[str, tuple[str, str]] = {
    # Mistaken calls.
    "unknown": (
        "there is no exercise '{}'; ./hello exercise lists them",
        "没有名为“{}”的练习；./hello exercise 可列出全部",
    ),
    "did-you-mean": ("there is no exercise '{}'; did you mean {}?", "没有名为“{}”的练习，是不是 {}？"),
    "no-file": ("{}: no such file", "{}：没有这个文件"),
    # Progress.
    "none": ("There are no exercises yet.", "还没有练习。"),
    "started": (" (started)", "（进行中）"),
    "edited": (" (edited since it passed)", "（通过之后又改过）"),
    "progress": ("{} of {} passed.", "已通过 {} 题，共 {} 题。"),
    "next": ("Next: ./hello exercise {}", "下一题：./hello exercise {}"),
    "all-done": ("That is all of them. Well done!", "全部完成，了不起！"),
    "copied": (
        "Your copy is {}. Edit it, and run this command again; with --watch, it is graded at every save.",
        "你的副本是 {}。改好后再运行一次这条命令；加上 --watch，每次保存都会自动评测。",
    ),
    "watching": ("Watching {}. Ctrl-C stops.", "正在监视 {}，按 Ctrl-C 退出。"),
}


def language() -> str:
    """By the same rule as warpsim's."""
    locale = os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or os.environ.get("LANG") or ""
    return "zh" if locale.startswith("zh") else "en"


def word(key: str, *values: object) -> str:
    return WORDS[key][language() == "zh"].format(*values)
