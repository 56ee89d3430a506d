"""Run the Windows build of Python under Wine, in a folder with a Japanese name: uv run scripts/wine.py [FOLDER]

It needs uv, micromamba, and Debian's wine, wine64 and binutils-mingw-w64-x86-64. What it installs is kept in FOLDER.
"""

import io
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from subprocess import PIPE, STDOUT
from threading import Thread
from typing import Any

import httpx2
import pillow_heif
from PIL import Image
from websockets.sync.client import connect

ROOT = Path(__file__).resolve().parent.parent
WORK = Path(sys.argv[1] if sys.argv[1:] else ROOT / ".wine").resolve()
PYTHON, OLD_PYTHON, PACKAGES = WORK / "python", WORK / "old-python", WORK / "packages"
HOME = WORK / "円卓 の写し"
KEY = "the-host-key"
ENEMIES = "name,rank,hp\r\n沼の主,3,40\r\n".encode("shift_jis")


def windows(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def environment(*path: Path, **more: str) -> dict[str, str]:
    own = {name: value for name, value in os.environ.items() if not name.startswith(("ENTAKU_", "PYTHON"))}
    wine = {"WINEPREFIX": str(WORK / "prefix"), "WINEDEBUG": "-all", "WINEPATH": ";".join(map(windows, path))}
    # With no Mono, Gecko or browser, nothing asks to be downloaded and no window opens.
    wine["WINEDLLOVERRIDES"] = "mscoree,mshtml,winebrowser.exe="
    return own | wine | {"LC_ALL": "C.UTF-8", "ENTAKU_HOST_KEY": KEY, "ENTAKU_CHARACTER_HOST": ""} | more


def run(*command: object, **options: Any) -> None:
    subprocess.run([str(part) for part in command], check=True, **options)


def install() -> None:
    WORK.mkdir(parents=True, exist_ok=True)
    if not (WORK / "prefix").exists():
        run("wine", "winecfg", "-v", "win10", env=environment())
        # Wine 8 lacks this library, from which everything written in Rust takes its random numbers.
        (WORK / "random.def").write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
        library = WORK / "prefix/drive_c/windows/system32/bcryptprimitives.dll"
        if not library.exists():
            run("x86_64-w64-mingw32-ld", "--shared", "--entry=0", "-o", library, WORK / "random.def")
    # Later versions call functions that Wine 8 lacks.
    for folder, version in ((PYTHON, "3.11"), (OLD_PYTHON, "3.10")):
        if not folder.exists():
            run(
                "micromamba",
                "create",
                "-qy",
                "-p",
                folder,
                "-c",
                "conda-forge",
                "--platform=win-64",
                f"python={version}",
            )
    shutil.rmtree(HOME, ignore_errors=True)
    # What is staged or committed, with the line ends of a download.
    run("git", "checkout-index", "--all", f"--prefix={HOME}/", cwd=ROOT)
    platform = "--python-platform=x86_64-pc-windows-msvc", "--python-version=3.11"
    # As on a PC with no compiler, a package that has no wheel for Windows is built as plain Python.
    no_compiler = os.environ | {"CC": "false", "UV_CACHE_DIR": str(WORK / "cache")}
    run("uv", "pip", "install", "--quiet", *platform, "--target", PACKAGES, ".", cwd=HOME, env=no_compiler)


ENTAKU = ("wine", str(PYTHON / "python.exe"), "-m", "app")
WITH_PACKAGES = environment(PYTHON / "Library" / "bin", HOME / "tunnel", PYTHONPATH=windows(PACKAGES))


def entaku(*arguments: str, fails: bool = False) -> str:
    ran = subprocess.run([*ENTAKU, *arguments], cwd=HOME, env=WITH_PACKAGES, input=b"", capture_output=True)
    output = (ran.stdout + ran.stderr).decode(errors="replace")
    assert bool(ran.returncode) == fails and "Traceback" not in output, output
    return output


def until(found: Callable[[], Any], seconds: float = 240) -> Any:
    deadline = time.monotonic() + seconds
    while not (value := found()):
        assert time.monotonic() < deadline, "It took too long."
        time.sleep(0.5)
    return value


@contextmanager
def serving(*command: str, env: dict[str, str] = WITH_PACKAGES) -> Iterator[httpx2.Client]:
    """It ends by being killed, as from the Task Manager."""
    # Pipes, since Python under Wine cannot start with a file of Linux's as a standard stream.
    process = subprocess.Popen(command, cwd=HOME, env=env, stdin=PIPE, stdout=PIPE, stderr=STDOUT)
    lines: list[bytes] = []
    Thread(target=lines.extend, args=(process.stdout,), daemon=True).start()

    def said() -> str:
        return b"".join(lines).decode(errors="replace")

    try:
        until(lambda: re.search(r"/host\?key=|has stopped|found none", said()) or process.poll() is not None, 600)
        address = re.search(r"(http://\S+)/host\?key=", said())
        assert address, said()
        with httpx2.Client(base_url=address[1], timeout=120, trust_env=False, headers=bearer(KEY)) as http:
            yield http
    finally:
        process.kill()
        process.wait()
    assert "Traceback" not in said(), said()


def bearer(secret: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {secret}"}


def listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def check_commands() -> None:
    example = re.findall(r"```toml\n(.*?)```", (HOME / "docs" / "interface.md").read_text("utf-8"), re.DOTALL)[0]
    (HOME / "地下室.toml").write_text(example, "utf-8")
    assert "units" in json.loads(entaku("play", "地下室.toml"))
    print("play: ok")
    demo = r"engine\rulesets\log_horizon\content\demo.toml"
    one, several = (entaku("simulate", demo, "--fights=12", "--seed=1", f"--jobs={jobs}") for jobs in (1, 3))
    assert one == several and json.loads(one)["fights"] == 12, (one, several)
    print("simulate, the same with 1 and 3 jobs: ok")
    (HOME / "敵.csv").write_bytes(ENEMIES)
    assert "沼の主" in entaku("convert", "敵.csv")
    print("convert: ok")


def play(http: httpx2.Client) -> tuple[str, dict[str, str]]:
    """Returns the table's path, and its GM's headers."""
    made = http.post("/tables", data={"demo": "yes", "name": "夜の卓"})
    table, gm = made.headers["location"], bearer(made.cookies["entaku_seat"])
    assert "招待" in http.get(table, headers=gm | {"Accept-Language": "ja"}).text
    page = http.get(table, headers=gm).text
    script = http.get(re.findall(r'src="([^"]+main\.js)"', page)[0])
    # Windows takes a file's type from its registry, and a browser runs no module of the wrong one.
    assert "javascript" in script.headers["content-type"]
    socket_address = f"ws://127.0.0.1:{http.base_url.port}{table}/live"
    with connect(socket_address, additional_headers=gm, proxy=None, max_size=None, open_timeout=60) as live:
        for command in ({"do": "start"}, {"do": "say", "text": "こんばんは"}):
            http.post(f"{table}/commands", json=command, headers=gm).raise_for_status()
        until(lambda: "こんばんは" in live.recv(60))
    assert "沼の主" in http.post(f"{table}/import?name=敵.csv", content=ENEMIES, headers=gm).raise_for_status().text
    for kind in ("PNG", "JPEG", "WEBP", "GIF", "AVIF", "HEIF"):
        Image.new("RGB", (64, 64), "teal").save(picture := io.BytesIO(), kind)
        http.post(f"{table}/uploads?kind=token", content=picture.getvalue(), headers=gm).raise_for_status()
    exported = http.get(f"{table}/export", headers=gm).raise_for_status().content
    assert http.post("/tables/from-file", content=exported).status_code == 303
    assert http.post("/tables", data={"scenario": "first_evening"}).status_code == 303
    print("serve, play, import, upload, export and open: ok")
    return table, gm


def check_server() -> None:
    tunnel = HOME / "tunnel"
    tunnel.mkdir()
    (tunnel / "cloudflared.bat").write_text(f'@"{windows(PYTHON)}\\python.exe" tests\\kit\\cloudflared.py tunnel %*\n')
    with serving(*ENTAKU, "--port=0", "--data-dir=データ", "--share") as http:
        table, gm = play(http)
        http.post(f"{table}/trial/start", json={"fights": 10}, headers=gm).raise_for_status()
        until(lambda: "10 fights each" in http.post(f"{table}/dialog", json={"open": "trial"}, headers=gm).text)
        print("try a fight, in the server's workers: ok")
        until(lambda: "trycloudflare" in http.post(f"{table}/dialog", json={"open": "invite"}, headers=gm).text)
        edge = json.loads((tunnel / "running.json").read_text())["port"]
        http.get(f"http://127.0.0.1:{edge}{table}", headers=gm).raise_for_status()
        assert "already running" in entaku(f"--port={http.base_url.port}", "--data-dir=ほか", fails=True)
        entaku("--port=0", "--data-dir=データ", fails=True)
        entaku("backup", "控え.sqlite3", "--data-dir=データ")
        entaku("restore", "控え.sqlite3", "--data-dir=データ", "--force", fails=True)
        print("back up while serving; a second server and a restore are refused meanwhile: ok")
    until(lambda: not listens(edge), 30)
    print("share through a stand-in, which ends with a killed server: ok")
    entaku("restore", "控え.sqlite3", "--data-dir=データ", "--force")
    entaku("restore", "控え.sqlite3", "--data-dir=復元")
    with serving(*ENTAKU, "--port=0", "--data-dir=復元") as http:
        assert "こんばんは" in http.get(f"{table}/log.txt", headers=gm).text
    print("restore: ok")


def check_batch_file() -> None:
    start = ("wine", "cmd", "/c", "Start Entaku.bat")
    store = HOME / "store"
    store.mkdir()
    (store / "python.bat").write_text("@echo Python was not found; see the Microsoft Store.\n@exit /b 9009\n")
    for case, path in (
        ("no Python", ()),
        ("a stand-in for the Store's stub", (store,)),
        ("Python 3.10", (OLD_PYTHON,)),
    ):
        ran = subprocess.run(start, cwd=HOME, env=environment(*path), input=b"\n", capture_output=True)
        assert b"python.org/downloads" in ran.stdout and b"any key" in ran.stdout, ran
        print(f"Start Entaku.bat with {case}: ok")
    with serving(
        *start, "--port", "0", "--data-dir", "data", env=environment(PYTHON, PYTHON / "Library" / "bin")
    ) as http:
        play(http)
    print("Start Entaku.bat from nothing but Python: ok")


def main() -> None:
    pillow_heif.register_heif_opener()
    install()
    try:
        check_commands()
        check_server()
        check_batch_file()
    finally:
        # Ends what is left in this folder's own Wine.
        subprocess.run(["wineserver", "--kill"], env=environment())


if __name__ == "__main__":
    main()
