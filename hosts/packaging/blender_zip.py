"""Packs the Blender add-on, the Python binding and the engine into OUTPUT/lucida and OUTPUT/lucida-blender.zip."""

import argparse
import os
import re
import shutil
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from licences import licences_of

ROOT = Path(__file__).resolve().parents[2]
ENVIRONMENT = Path(sys.prefix).resolve()
PRODUCTS = ("bin/lucida-worker", "lib/liblucida.so", "lib/liblucida_isolated.so")
# What other libraries open by name as they run, so that ldd does not see it.
OPENED_LATER = ("libOpenImageDenoise_device_cpu.so.*", "libtbbmalloc.so.?")


def run(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, env={"PATH": os.defpath}).stdout


def needed_libraries(engine: Path) -> dict[str, Path]:
    """The files to ship, by the names that the loader asks for, since a zip keeps no links. glibc is the system's."""
    opened = {file.name: file for pattern in OPENED_LATER for file in (ENVIRONMENT / "lib").glob(pattern)}
    linked = re.findall(r"^\t(\S+) => (.+) \(0x", run("ldd", engine, *opened.values()), re.MULTILINE)
    found = {name: Path(file).resolve() for name, file in [*linked, *opened.items()]}
    return {name: file for name, file in found.items() if file.is_relative_to(ENVIRONMENT)}


def files_in(folder: Path) -> list[Path]:
    return sorted(file for file in folder.rglob("*") if file.is_file())


def sources_in(folder: Path, destination: Path) -> dict[Path, Path]:
    sources = [file.relative_to(folder) for file in files_in(folder)]
    return {destination / file: folder / file for file in sources if "__pycache__" not in file.parts}


def install_binary(source: Path, target: Path) -> None:
    """A target has its source's time once it is whole, and is then left alone."""
    if target.exists() and target.stat().st_mtime_ns == source.stat().st_mtime_ns:
        return
    # A running Blender may have the old file mapped.
    target.unlink(missing_ok=True)
    run(ENVIRONMENT / "bin/x86_64-conda-linux-gnu-strip", "--strip-unneeded", "-o", target, source)
    # The environment's own libraries look beside themselves already.
    if not source.is_relative_to(ENVIRONMENT):
        run(ENVIRONMENT / "bin/patchelf", "--force-rpath", "--set-rpath", "$ORIGIN", target)
    shutil.copystat(source, target)


def lay_out(build: Path, folder: Path) -> None:
    engine = folder / "engine"
    libraries = needed_libraries(build / "lib/liblucida.so")
    licences = licences_of(list(libraries.values()), ENVIRONMENT)
    binaries = {engine / name: build / name for name in PRODUCTS}
    binaries |= {engine / "lib" / name: file for name, file in libraries.items()}
    copies = {
        folder / "LICENSE": ROOT / "LICENSE",
        **sources_in(ROOT / "hosts/blender/lucida", folder),
        **sources_in(ROOT / "hosts/python/lucida", folder / "binding"),
        **{engine / "licences" / name: file for name, file in licences.texts.items()},
    }

    for stale in set(files_in(folder)) - set(binaries):
        stale.unlink()
    for target in [*binaries, *copies]:
        target.parent.mkdir(parents=True, exist_ok=True)
    for target, source in copies.items():
        shutil.copyfile(source, target)
    (engine / "licences/README.txt").write_text(licences.index, encoding="utf-8")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(install_binary, binaries.values(), binaries))


def write_zip(folder: Path, path: Path, compression: int) -> None:
    partial = path.with_suffix(".part")
    with zipfile.ZipFile(partial, "w", compression, strict_timestamps=False) as archive:
        for file in files_in(folder):
            archive.write(file, file.relative_to(folder.parent))
    partial.replace(path)


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev package", description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the build folder (default: build)")
    parser.add_argument("--output", type=Path, help="the folder to write to (default: BUILD/dist)")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--store", action="store_true", help="do not compress the zip")
    form.add_argument("--folder", action="store_true", help="write no zip")
    options = parser.parse_args()

    for name in PRODUCTS:
        if not (options.build / name).is_file():
            parser.error(f"there is no {options.build / name}; run ./dev build")
    output = options.output or options.build / "dist"
    result = folder = output / "lucida"
    if files_in(folder) and not (folder / "engine").is_dir():
        parser.error(f"{folder} would be replaced, and is not an earlier package")
    lay_out(options.build, folder)
    if not options.folder:
        result = output / "lucida-blender.zip"
        write_zip(folder, result, zipfile.ZIP_STORED if options.store else zipfile.ZIP_DEFLATED)
    print(f"The add-on is {result}")


if __name__ == "__main__":
    main()
