"""Puts many programs through one run of each language's compiler."""

import re

from examples.pulumi_yaml import check_program
from harness import run
from sdk.dotnet_toolchain import csharp_program
from sdk.go_toolchain import go, go_module, module_path
from sdk.java_toolchain import javac
from sdk.script_toolchains import install_nodejs, mypy, tsc


def write(folder, programs, path):
    for name, code in programs.items():
        file = folder / path.format(name)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(code, encoding="utf-8")
    return [path.format(name) for name in programs]


def typescript(folder, converted, programs):
    files = write(folder, programs, "{}.ts")
    install_nodejs(folder, converted.project / "sdk/nodejs")
    tsc(folder, "--noEmit", "--skipLibCheck", *files)


def python(folder, converted, programs):
    files = [folder / file for file in write(folder, programs, "{}.py")]
    mypy(folder.parent.parent / "mypy-cache", [converted.project / "sdk/python"], "--follow-imports=silent", *files)


def golang(folder, converted, programs):
    """All programs go into one package, where each has its own names, since a package costs far more than a file."""
    write(folder / "as_written", programs, "_{}/main.go")
    assert run("gofmt", "-e", "-l", *folder.glob("as_written/*/main.go")).stderr == ""
    write(folder, {name: with_own_go_names(name, code) for name, code in programs.items()}, "{}_example.go")
    (folder / "main.go").write_text("package main\n\nfunc main() {}\n")
    # Vet has the SDK compiled, which takes minutes with the optimiser.
    unoptimised = f"-gcflags={module_path(converted.project)}/...=-N -l"
    go(go_module(folder, converted.project), "vet", unoptimised, ".")


def with_own_go_names(suffix, code):
    for name in re.findall(r"^(?:func|type) (\w+)", code, re.MULTILINE):
        after = r"[\[(]" if f"\nfunc {name}" in code else r"\W"
        code = re.sub(rf"(?<![\w.]){name}(?={after})", f"{name}_{suffix}", code)
    return code


def csharp(folder, converted, programs):
    """Only one file of a project may have top-level statements, so each program's become a method."""
    write(folder, {name: as_csharp_class(name, code) for name, code in programs.items()}, "{}.cs")
    (folder / "Main.cs").write_text("return 0;\n")
    csharp_program(folder, converted.project)


def as_csharp_class(name, code):
    usings, statement, records = re.fullmatch(r"(.*?)^(return await .*^}\);)(.*)", code, re.M | re.S).groups()
    method = "static async global::System.Threading.Tasks.Task<int> Run()"
    # Upstream's examples use deprecated fields.
    allowance = "#pragma warning disable CS0618"
    return f"{allowance}\n{usings}static class Example_{name} {{ {method} {{ {statement} }} {records} }}\n"


def java(folder, converted, programs):
    own = {name: code.replace("package myproject;", f"package example_{name};", 1) for name, code in programs.items()}
    files = [folder / file for file in write(folder, own, "example_{}/App.java")]
    # Upstream's examples use deprecated fields.
    javac(folder / "classes", files, converted.project, lint="all,-deprecation,-cast")


def yaml(_folder, converted, programs):
    problems = [f"{name}: {it}" for name, code in programs.items() for it in check_program(converted.schema, code)]
    assert not problems, "\n".join(problems)


CHECKS = {"typescript": typescript, "python": python, "go": golang, "csharp": csharp, "java": java, "yaml": yaml}
