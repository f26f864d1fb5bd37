"""Publishing the Java SDK with the real Maven: to nginx, from which a program runs, and to two mocks."""

import io
import json
import os
import shutil
import tempfile
import zipfile
from pathlib import Path

import pytest
from harness import ROOT, provider_binary, pulumi_env, run, tool
from release import maven_mocks, mocks
from release.projects import Acme, Repository, archive, watch
from release.servers import PASSWORD, USER
from sdk.java_toolchain import maven_env
from upstream_registry import HOST

LOGIN = {"MAVEN_USERNAME": USER, "MAVEN_PASSWORD": PASSWORD}
PASSPHRASE = "a long passphrase"
POM = """<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>myproject</groupId><artifactId>infra</artifactId><version>1</version>
  <properties><maven.compiler.release>11</maven.compiler.release><mainClass>myproject.App</mainClass><mainArgs/></properties>
  <repositories><repository><id>acme</id><url>URL</url><releases><checksumPolicy>fail</checksumPolicy></releases></repository></repositories>
  <dependencies>
    <dependency><groupId>com.pulumi</groupId><artifactId>pulumi</artifactId><version>1.36.1</version></dependency>
  </dependencies>
  <build><plugins>
    <plugin><artifactId>maven-resources-plugin</artifactId><version>3.3.1</version></plugin>
    <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.14.1</version></plugin>
    <plugin><artifactId>maven-dependency-plugin</artifactId><version>3.11.0</version></plugin>
    <plugin>
      <groupId>org.codehaus.mojo</groupId><artifactId>exec-maven-plugin</artifactId><version>3.5.1</version>
      <configuration><mainClass>${mainClass}</mainClass><commandlineArgs>${mainArgs}</commandlineArgs></configuration>
    </plugin>
  </plugins></build>
</project>
"""


def project(tmp_path, files, registry):
    settings = f'platforms = ["linux-amd64"]\n[publish.java]\n{registry}\n[java]\nbase_package = "io.acme"'
    acme = Acme(tmp_path, files.url, settings, languages="java")
    acme.env |= {"SSL_CERT_FILE": files.authority, "BRIDGEGEN_PUBLISH_TOKEN": mocks.TOKEN, **maven_env(acme.home)}
    return acme


def maven_project(tmp_path, repository):
    program = tmp_path / "program"
    (program / "src/main/java/myproject").mkdir(parents=True)
    shutil.copy(ROOT / "e2e/sdk/java_programs/App.java", program / "src/main/java/myproject")
    (program / "pom.xml").write_text(POM.replace("URL", repository))
    (program / "Pulumi.yaml").write_text("name: infra\nruntime: java\n")
    return program


def test_plain_pulumi_up_runs_a_maven_project_on_what_publish_uploaded(tmp_path, nginx):
    url, _ = nginx
    maintainer = Repository(tmp_path)
    maintainer.env |= (
        LOGIN | maven_env(maintainer.home) | {"BRIDGEGEN_RUNTIMES": archive(tmp_path / "ours") / "runtimes"}
    )
    maintainer.env |= {"BRIDGEGEN_PUBLISH_USERNAME": USER, "BRIDGEGEN_PUBLISH_PASSWORD": PASSWORD}
    (maintainer.root / ".gitignore").write_text("/dist/\n")
    (maintainer.root / "bridgegen.toml").write_text(
        f'plugin_download_url = "{url}/plugins"\n[upstream]\nbinary = "{provider_binary("tls")}"\n'
        f'[java]\nbase_package = "io.acme"\n[publish]\nplatforms = ["{HOST.replace("_", "-")}"]\n'
        f'[publish.java]\nregistry = "{url}/maven"\n'
    )
    maintainer.git("init", "--quiet")
    maintainer.run("tfgen")
    maintainer.run("build-sdks", "--language", "java")
    maintainer.commit()
    for command in [["tag", "v1.2.0"], ["publish"], ["verify"]]:
        maintainer.run(*command)

    program = maven_project(tmp_path, f"{url}/maven")
    env = pulumi_env(tmp_path / "user") | maven_env(tmp_path / "user")
    env["PATH"] = f"{tool('pulumi-java') / 'bin'}{os.pathsep}{env['PATH']}"
    env["PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION"] = "false"
    [page] = [line for line in (maintainer.root / "docs/installation-configuration.md").open() if "`mvn " in line]
    run("sh", "-c", page.split("`")[1], cwd=program, env=env)

    def pulumi(*arguments):
        return run("pulumi", "--non-interactive", *arguments, cwd=program, env=env).stdout

    pulumi("stack", "init", "dev")
    assert "4 to create" in pulumi("up", "--yes")
    assert (tmp_path / "user/plugins/resource-tls-v1.2.0").is_dir()
    outputs = json.loads(pulumi("stack", "output", "--json", "--show-secrets"))
    key = outputs.pop("privateKey").splitlines()[1]
    assert outputs == {"commonName": "ED25519.test", "hasDnsNames": False, "algorithm": "ED25519", "hasProxy": True}
    assert key not in pulumi("stack", "export") and "proxy-password" not in pulumi("stack", "export")
    pulumi("preview", "--expect-no-changes")
    pulumi("destroy", "--yes", "--skip-preview")
    assert json.loads(pulumi("stack", "export"))["deployment"].get("resources", []) == []


@pytest.mark.slow
def test_a_repository_that_keeps_its_releases_takes_an_interrupted_one(tmp_path, files, certificates):
    with maven_mocks.Repository(certificates) as nexus:
        acme = project(tmp_path, files, f'registry = "{nexus.url}/releases"').tagged("1.0.0")
        assert "MAVEN_USERNAME is not set" in acme.refusal("publish") and files.writes() == []
        acme.env |= LOGIN
        nexus.interfere = lambda request: (403, b"") if request.matches("PUT", ".*-javadoc.jar") else None
        assert "403" in acme.refusal("publish")
        assert "does not have version 1.0.0" in acme.refusal("verify")
        nexus.interfere = lambda request: None
        assert [step["action"] for _ in range(2) for step in acme.json("publish")["sdks"]] == ["upload", "skip"]
        acme.tagged("1.1.0-rc.1").run("publish")
        listing = nexus.stored["/releases/io/acme/acme/maven-metadata.xml"].decode()
        assert "<release>1.0.0</release>" in listing and "<version>1.0.0</version>\n<version>1.1.0-rc.1<" in listing


@pytest.mark.slow
def test_the_commands_that_install_prints_give_a_program_the_sdk(tmp_path):
    env = pulumi_env(tmp_path / "user") | maven_env(tmp_path / "user") | {"PROVIDER_VERSION": "1.2.0-alpha.1+dev"}
    project, binary = Repository(tmp_path), ["--provider-binary", provider_binary("tls")]
    (project.root / "bridgegen.toml").write_text('[java]\nbase_package = "io.acme"\n')
    project.run("tfgen", *binary, env=env)
    project.run("build-sdks", "--language", "java", env=env)
    program = maven_project(tmp_path, "file:///nowhere")
    for command in [*project.json("install", *binary, env=env)["usage"]["java"], "mvn compile"]:
        run("sh", "-c", command, cwd=program, env=env)
    assert (program / "target/classes/myproject/App.class").is_file()


@pytest.fixture
def gnupg():
    """A key whose primary part cannot sign, as GnuPG's guides advise. The home is short, for its sockets."""
    tool("signing")
    with tempfile.TemporaryDirectory() as home:

        def gpg(*arguments):
            quietly = ["--batch", "--pinentry-mode", "loopback", "--passphrase", PASSPHRASE]
            return run("gpg", "--homedir", home, *quietly, *arguments).stdout

        (Path(home) / "gpg-agent.conf").write_text("s2k-count 65536\n")
        try:
            gpg("--quick-generate-key", "Releases <releases@example.test>", "ed25519", "cert")
            fingerprint = gpg("--list-keys", "--with-colons").split("fpr:::::::::")[1][:40]
            gpg("--quick-add-key", fingerprint, "rsa2048", "sign")
            yield home, gpg("--armor", "--export-secret-keys")
        finally:
            run("gpgconf", "--homedir", home, "--kill", "gpg-agent")


def test_the_portal_gets_a_signed_and_complete_bundle(tmp_path, files, certificates, gnupg):
    keys, secret_key = gnupg
    with maven_mocks.Portal(certificates, "io.acme", keys) as portal:
        acme = project(tmp_path, files, f'registry = "{portal.url}"\nportal = true\nindex = "{portal.url}/maven2"')
        assert "wants the package's license and publisher" in acme.refusal("tag", "v1.0.0")
        acme.edit("bridgegen.toml", "repository =", 'license = "MIT"\npublisher = "Acme"\nrepository =')
        acme.edit("bridgegen.toml", "io.acme", "com.pulumi")
        acme.regenerate()
        assert "cannot be yours" in acme.refusal("tag", "v1.0.0")
        acme.edit("bridgegen.toml", "com.pulumi", "io.acme")
        acme.regenerate()

        acme.tagged("1.0.0")
        acme.env |= LOGIN
        assert "MAVEN_GPG_KEY is not set" in acme.refusal("publish")
        acme.env |= {"MAVEN_GPG_KEY": secret_key, "MAVEN_GPG_PASSPHRASE": "wrong"}
        assert "check MAVEN_GPG_PASSPHRASE" in acme.refusal("publish") and files.writes() == []
        acme.env["MAVEN_GPG_PASSPHRASE"] = PASSPHRASE
        watch(tmp_path / "watched", acme.env, "mvn")
        portal.namespace = "io.other"
        assert "Namespace 'io.acme' is not allowed" in acme.refusal("publish") and portal.stored == {}
        portal.namespace = "io.acme"
        acme.run("publish")
        acme.run("verify")

        [seen_by_maven] = [path.read_text() for path in tmp_path.glob("watched/*.env")]
        assert not any(secret in seen_by_maven for secret in [PASSWORD, PASSPHRASE, "PGP"])
        for kind, file in [("sources", "Widget.java"), ("javadoc", "Widget.html")]:
            jar = zipfile.ZipFile(io.BytesIO(portal.stored[f"io/acme/acme/1.0.0/acme-1.0.0-{kind}.jar"]))
            assert f"io/acme/acme/{file}" in jar.namelist()
