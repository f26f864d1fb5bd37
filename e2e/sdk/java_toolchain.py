"""Builds Java code against generated SDKs and Pulumi's real runtime."""

import os

from harness import run, tool

# The quick compiler alone starts these short runs sooner.
JVM = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
SETTINGS = """<settings>
  <mirrors><mirror><id>tools</id><mirrorOf>central</mirrorOf><url>{}</url></mirror></mirrors>
</settings>
"""


def classpath(*folders, runtime="newest"):
    return os.pathsep.join(map(str, [*folders, *sorted((tool("java") / runtime).glob("*.jar"))]))


def javac(out, sources, *projects, release=17, runtime="newest", lint="all"):
    """Compiles `sources`, and what they use of these projects' SDKs, with warnings as errors."""
    out.mkdir(parents=True, exist_ok=True)
    (out / "sources").write_text("".join(f'"{path}"\n' for path in sources))
    path = os.pathsep.join(str(project / "sdk/java/src/main/java") for project in projects)
    options = ["--release", release, "-encoding", "UTF-8", "-proc:none", f"-Xlint:{lint}", "-Werror", "-d", out]
    paths = ["-classpath", classpath(runtime=runtime), "-sourcepath", path]
    run("javac", *(f"-J{it}" for it in JVM), *options, *paths, f"@{out / 'sources'}")
    return out


def compile_sdk(project, out, runtime="newest"):
    return javac(out, project.glob("sdk/java/src/**/*.java"), release=11, runtime=runtime)


def java(folders, main, *arguments, runtime="newest", **options):
    return run("java", *JVM, "-classpath", classpath(*folders, runtime=runtime), main, *arguments, **options)


def maven_env(home):
    """A Maven with a local repository of its own, whose Central is the folder that the recipe filled."""
    (home / ".m2").mkdir(parents=True, exist_ok=True)
    (home / ".m2/settings.xml").write_text(SETTINGS.format((tool("java") / "repository").as_uri()))
    return {"MAVEN_OPTS": " ".join([f"-Duser.home={home}", *JVM])}
