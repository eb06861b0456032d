"""Each way of getting wgslc into another project works outside the checkout."""

import os
import re
import shutil
from pathlib import Path

import pytest

CC, CXX = os.environ.get("CC", "cc"), os.environ.get("CXX", "c++")
HOST = Path(__file__).with_name("host.cpp")
HOST_OUTPUT = "07230203\naccepted\nrejected\nrejected\nout of memory\n"
SHADER = "override n = 1; @compute @workgroup_size(n) fn main() {}"
# What only the command and the tests may need.
HIDDEN = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in ("SPIRV-Tools-opt", "CLI11", "nlohmann_json", "GTest")]


@pytest.fixture
def project(run):
    """Configures a project with this CMakeLists.txt in `source`, and builds it in `out`."""

    def project(languages, text, *options, status=0):
        Path("source").mkdir(exist_ok=True)
        Path("source/CMakeLists.txt").write_text(f"cmake_minimum_required(VERSION 4.4)\nproject(a {languages})\n{text}")
        done = run("cmake", "-S", "source", "-B", "out", "-G", "Ninja", *options, status=status)
        return run("cmake", "--build", "out", "-j2") if status == 0 else done

    return project


@pytest.fixture
def build_with_pkg_config(run, root):
    def build(prefix, *options):
        (found,) = prefix.glob("**/wgslc.pc")
        flags = run("pkg-config", "--cflags", "--libs", "wgslc", env={**os.environ, "PKG_CONFIG_PATH": found.parent})
        warnings = ["-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror"]
        run(CC, *warnings, root / "examples/describe.c", *flags.out.split(), *options, "-o", "describe")
        return {**os.environ, "LD_LIBRARY_PATH": found.parent.parent}

    return build


@pytest.fixture
def release_archive(prefix):
    archives = list(prefix.glob("**/libwgslc.a"))
    if not archives or os.environ.get("WGSLC_CONFIG", "Release") != "Release":
        pytest.skip("this is about the static release build")
    return archives[0]


def test_pkg_config(prefix, build_with_pkg_config, describes):
    describes("./describe", env=build_with_pkg_config(prefix))


def test_find_package_from_a_c_project(project, root, prefix, describes):
    text = f"""find_package(wgslc REQUIRED)
        add_executable(describe "{root}/examples/describe.c")
        target_link_libraries(describe wgslc::wgslc)"""
    project("C", text, f"-DCMAKE_PREFIX_PATH={prefix}")
    describes("out/describe")


@pytest.mark.skipif("OLD_CMAKE" not in os.environ, reason="the `engines` step of .ci/run installs CMake 3.22")
def test_an_installed_copy_serves_an_older_cmake(run, root, prefix, describes):
    Path("CMakeLists.txt").write_text(f"""cmake_minimum_required(VERSION 3.22)
        project(a C)
        find_package(wgslc REQUIRED)
        add_executable(describe "{root}/examples/describe.c")
        target_link_libraries(describe wgslc::wgslc)
        wgslc_add_shaders(describe SOURCES "{root}/examples/reduce.wgsl")""")
    run(os.environ["OLD_CMAKE"], "-S", ".", "-B", "out", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}")
    run(os.environ["OLD_CMAKE"], "--build", "out")
    describes("out/describe")
    assert Path("out/reduce.spv").read_bytes().startswith(b"\x03\x02\x23\x07")


def test_the_library_adds_under_two_megabytes(run, prefix, release_archive):
    whole = ["-Wl,--whole-archive", release_archive, "-Wl,--no-whole-archive"]
    run(
        CXX,
        "-std=c++17",
        "-O2",
        "-s",
        "-fno-exceptions",
        "-fno-rtti",
        f"-I{prefix}/include",
        HOST,
        *whole,
        "-o",
        "host",
    )
    assert run("./host").out == HOST_OUTPUT
    assert os.path.getsize("host") < 2_000_000


def test_the_library_has_no_global_state_and_never_prints_or_exits(run, release_archive):
    sections = re.findall(r"^(\.(?:t?bss|t?data|init_array)\S*) +[1-9]", run("size", "-A", release_archive).out, re.M)
    # fast_float keeps a constant in a volatile variable, which it never writes.
    constant = r"\.data\.rel\.(ro|local\.DW\.ref)|\.data\._ZZN10fast_float6detail17rounds_to_nearest"
    assert [name for name in sections if not re.match(constant, name)] == []
    called = set(run("nm", "--undefined-only", "--just-symbols", release_archive).out.split())
    assert not called & {
        "abort",
        "getenv",
        "exit",
        "_exit",
        "__assert_fail",
        "printf",
        "fprintf",
        "puts",
        "fputs",
        "fwrite",
        "write",
    }


def test_add_subdirectory_in_a_host_with_flags_of_its_own(run, project, root):
    text = f"""add_compile_options(-fno-exceptions -fno-rtti -ffast-math)
        add_link_options(-ffast-math)
        add_subdirectory("{root}" wgslc)
        add_executable(host "{HOST}")
        target_link_libraries(host wgslc::wgslc)"""
    project("CXX", text, *HIDDEN)
    assert run("out/host").out == HOST_OUTPUT
    run("cmake", "--install", "out", "--prefix", "installed")
    assert not os.path.exists("installed")


def test_fetch_content_of_a_shared_library(run, project, root, tmp_path, describes, build_with_pkg_config):
    for name in ("docs", "examples", "include", "src", "third_party", "tools"):
        shutil.copytree(root / name, f"upstream/{name}")
    shutil.copy(root / "CMakeLists.txt", "upstream")
    for words in ("init -b main", "add .", "-c user.name=test -c user.email= -c commit.gpgsign=false commit -m wgslc"):
        run("git", "-C", "upstream", *words.split())
    text = f"""include(FetchContent)
        FetchContent_Declare(wgslc GIT_REPOSITORY "file://{tmp_path}/upstream" GIT_TAG main)
        FetchContent_MakeAvailable(wgslc)
        add_executable(describe "{root}/examples/describe.c")
        target_link_libraries(describe wgslc::wgslc)"""
    project("C", text, "-DBUILD_SHARED_LIBS=ON", "-DWGSLC_INSTALL=ON", *HIDDEN)
    describes("out/describe")

    run("cmake", "--install", "out", "--prefix", "installed")
    shutil.rmtree("out")
    describes("./describe", env=build_with_pkg_config(tmp_path / "installed"))
    (library,) = Path("installed").glob("**/libwgslc.so")
    exported = re.findall(r" T (\S+)", run("nm", "--dynamic", "--demangle", library).out)
    assert "wgslc_compile" in exported
    public = r"wgslc_|wgslc::(Module::|Project::|version|is_feature|code_info|render|spell_out)"
    assert [name for name in exported if not re.match(public, name)] == []


@pytest.mark.parametrize(("generator", "suffix"), [("TGZ", "tar.gz"), ("DEB", "deb")])
def test_cpack(run, build, root, tmp_path, describes, build_with_pkg_config, generator, suffix):
    run("cpack", "--config", build / "CPackConfig.cmake", "-G", generator, "-B", tmp_path)
    (package,) = tmp_path.glob(f"wgslc*.{suffix}")
    os.mkdir("unpacked")
    run(*(["dpkg-deb", "-x", package] if generator == "DEB" else ["tar", "xf", package, "-C"]), "unpacked")
    (prefix,) = (tmp_path / "unpacked").iterdir()
    run(prefix / "bin/wgslc", root / "examples/matmul.wgsl", "--validate", "-o", "a.spv")
    describes("./describe", env=build_with_pkg_config(prefix))


def test_add_shaders(run, project, prefix, wgslc):
    Path("source/sub folder").mkdir(parents=True)
    for name in ("plain.wgsl", "sub folder/my-blur.v2.wgsl"):
        Path("source", name).write_text(SHADER)
    Path("source/app.c").write_text(
        '#include <stdio.h>\n#include "my-blur.v2.spv.h"\n'
        "int main(void) { fwrite(my_blur_v2_spv, sizeof my_blur_v2_spv, 1, stdout); }"
    )
    text = """find_package(wgslc REQUIRED)
        add_executable(app app.c)
        wgslc_add_shaders(app EMBED SOURCES "sub folder/my-blur.v2.wgsl" OPTIONS --override n=4 --strip)
        wgslc_add_shaders(app SOURCES plain.wgsl)
        wgslc_add_shaders(assets SOURCES plain.wgsl OUTPUT_DIRECTORY assets/debug OPTIONS -g)"""
    project("C", text, f"-DCMAKE_PREFIX_PATH={prefix}")

    def assert_current(source):
        assert run("out/app").stdout == wgslc("-", "--override", "n=4", "--strip", input=source.encode()).stdout
        assert Path("out/plain.spv").read_bytes() == wgslc("-", input=source.encode()).stdout
        assert source.encode() in Path("out/assets/debug/plain.spv").read_bytes()

    assert_current(SHADER)
    assert "no work to do" in run("cmake", "--build", "out").out
    changed = SHADER.replace("(n)", "(n, 2)")
    for path in Path("source").rglob("*.wgsl"):
        path.write_text(changed)
    run("cmake", "--build", "out")
    assert_current(changed)
    Path("source/plain.wgsl").write_text("fn")
    assert "plain.wgsl:1:" in run("cmake", "--build", "out", status=1).out


def test_add_shaders_refuses_two_of_one_name(project, prefix):
    text = "find_package(wgslc REQUIRED)\nwgslc_add_shaders(assets SOURCES a/x.wgsl b/x.wgsl)"
    assert "two shaders" in project("NONE", text, f"-DCMAKE_PREFIX_PATH={prefix}", status=1).err


@pytest.mark.parametrize("generator", ["Ninja", "Unix Makefiles"])
def test_add_shaders_splits_and_writes_structures(run, project, prefix, wgslc, generator):
    Path("source").mkdir()
    Path("source/types.wgsl").write_text("struct Data { a: u32 }")
    Path("source/two.wgsl").write_text("""#include "types.wgsl"
        @group(0) @binding(3) var<storage, read_write> data: Data;
        @compute @workgroup_size(1) fn a() { data.a = 1; }
        @compute @workgroup_size(2) fn b() {}""")
    Path("source/app.c").write_text("""#include <stdio.h>
        #include "two.b.spv.h"
        #include "two.wgsl.h"
        int main(void) { printf("%d %d %x", (int)sizeof(Data), DATA_BINDING, two_b_spv[0]); }""")
    text = """find_package(wgslc REQUIRED)
        add_executable(app app.c)
        wgslc_add_shaders(app SOURCES two.wgsl EMBED SPLIT STRUCTURES OPTIONS --preprocess)
        wgslc_add_shaders(assets SOURCES two.wgsl SPLIT OUTPUT_DIRECTORY assets OPTIONS --preprocess)"""
    project("C", text, f"-DCMAKE_PREFIX_PATH={prefix}", "-G", generator)
    assert run("out/app").out == "4 3 7230203"
    assert sorted(os.listdir("out/assets")) == ["two.a.spv", "two.b.spv"]
    assert "Compiling" not in run("cmake", "--build", "out").out

    Path("source/types.wgsl").write_text("struct Data { b: vec2u, a: u32 }")
    run("cmake", "--build", "out")
    assert run("out/app").out == "16 3 7230203"
    expected = wgslc("source/two.wgsl", "--preprocess", "--entry", "a", "-o", "-").stdout
    assert Path("out/assets/two.a.spv").read_bytes() == expected


def test_add_shaders_keeps_configurations_apart(run, project, prefix):
    Path("source").mkdir()
    Path("source/a.wgsl").write_text(SHADER)
    text = "find_package(wgslc REQUIRED)\nwgslc_add_shaders(assets SOURCES a.wgsl OPTIONS $<$<CONFIG:Debug>:-g>)"
    project("NONE", text, f"-DCMAKE_PREFIX_PATH={prefix}", "-G", "Ninja Multi-Config")
    run("cmake", "--build", "out", "--config", "Release")
    assert SHADER.encode() in Path("out/Debug/a.spv").read_bytes()
    assert SHADER.encode() not in Path("out/Release/a.spv").read_bytes()
