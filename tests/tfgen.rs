//! `tfgen` and `diff` as a maintainer runs them, on examples/offline.

use std::fs;
use std::path::Path;

use assert_cmd::assert::Assert;
use serde_json::Value;
use tempfile::TempDir;

const EXPORT: &str = include_str!("../examples/offline/export.json");
const CONFIG: &str = include_str!("../examples/offline/bridgegen.toml");
const SCHEMA: &str = "provider/cmd/pulumi-resource-yandex/schema.json";

struct Project(TempDir);

impl Project {
    fn new() -> Self {
        let project = Self(TempDir::with_prefix("мой проект ").unwrap());
        project.write("export.json", EXPORT);
        project.write("bridgegen.toml", CONFIG);
        project
    }

    fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(path), content).unwrap();
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.0.path().join(path)).unwrap()
    }

    fn run(&self, arguments: &str) -> Assert {
        let mut command = assert_cmd::cargo::cargo_bin_cmd!("bridgegen");
        command.env_remove("PROVIDER_VERSION").arg("-C").arg(self.0.path()).args(arguments.split(' ')).assert()
    }

    fn json(&self, arguments: &str) -> Value {
        serde_json::from_slice(&self.run(&format!("--json {arguments}")).get_output().stdout).unwrap()
    }

    fn commit(&self, tag: Option<&str>) {
        let repository = git2::Repository::init(self.0.path()).unwrap();
        let mut index = repository.index().unwrap();
        index.add_all(["*"], git2::IndexAddOption::DEFAULT, None).unwrap();
        index.write().unwrap();
        let tree = repository.find_tree(index.write_tree().unwrap()).unwrap();
        let author = git2::Signature::now("Test", "test@example.com").unwrap();
        let parent = repository.head().and_then(|head| head.peel_to_commit()).ok();
        let commit =
            repository.commit(Some("HEAD"), &author, &author, "Commit", &tree, &Vec::from_iter(&parent)).unwrap();
        tag.iter().for_each(|tag| _ = repository.reference(&format!("refs/tags/{tag}"), commit, false, "").unwrap());
    }
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn files_as_powershell_saves_them_change_nothing() {
    let project = Project::new();
    project.run("tfgen").success();
    let reordered = serde_json::from_str::<Value>(EXPORT).unwrap().to_string();
    for export in [utf16(EXPORT), reordered.into_bytes()] {
        project.write("export.json", export);
        project.write("bridgegen.toml", utf16(CONFIG));
        assert_eq!(project.json("tfgen")["files"]["written"], serde_json::json!([]));
    }
}

#[test]
fn a_bad_export_is_named_and_earlier_output_stays() {
    let project = Project::new();
    project.run("tfgen").success();
    let schema = project.read(SCHEMA);
    project.write("export.json", &EXPORT[..900]);
    project.run("tfgen").code(1);
    let document = project.json("tfgen");
    assert_eq!((&document["ok"], &document["error"]["place"]), (&false.into(), &"export.json".into()));
    assert_eq!(project.read(SCHEMA), schema);
}

#[test]
fn check_fails_with_a_diff_and_writes_nothing() {
    let project = Project::new();
    project.run("tfgen").success();
    project.run("tfgen --check").success();
    project.write("export.json", EXPORT.replace("A virtual machine.", "A server."));
    let stdout = project.run("tfgen --check").code(1).get_output().stdout.clone();
    assert!(String::from_utf8(stdout).unwrap().contains("+      \"description\": \"A server.\""));
    assert!(project.read(SCHEMA).contains("A virtual machine."));
}

#[test]
fn a_name_from_the_flag_is_kept_and_replaces_the_old_folder() {
    let project = Project::new();
    project.write("bridgegen.toml", "");
    project.run("tfgen --schema export.json").success();
    project.run("tfgen --schema export.json --name yc").success();
    assert_eq!(project.json("tfgen --schema export.json")["name"], "yc");
    assert!(!project.0.path().join(Path::new(SCHEMA).parent().unwrap()).exists());
}

#[test]
fn tags_decide_whether_a_moved_token_leaves_an_alias_and_which_version_it_needs() {
    let project = Project::new();
    let rename = |name: &str| {
        project.write("bridgegen.toml", format!("{CONFIG}\n[resources.yandex_vpc_network]\nname = \"{name}\"\n"));
        project.run("tfgen").success();
    };
    rename("Draft");
    project.commit(None);
    rename("Released");
    project.commit(Some("v1.0.0"));
    rename("Final");
    project.commit(None);
    let schema: Value = serde_json::from_str(&project.read(SCHEMA)).unwrap();
    assert_eq!(
        schema["resources"]["yandex:index/final:Final"]["aliases"],
        serde_json::json!([{"type": "yandex:index/released:Released"}])
    );

    assert_eq!(project.json("diff v1.0.0")["nextVersion"], "2.0.0");
    project.run("diff v1.0.0 HEAD").success();
    project.run("diff v1.0.0 --check").code(1);
    project.run("diff HEAD~1 --check --set-version 1.1.0").code(1);
    project.run("diff v1.0.0 --check --set-version 2.0.0").success();
    project.run("diff v9").code(1);
}

#[test]
fn the_published_json_schema_is_current() {
    let printed = Project::new().json("config-schema");
    assert_eq!(
        printed["schema"],
        serde_json::from_str::<Value>(include_str!("../docs/bridgegen.schema.json")).unwrap(),
        "run `make format`"
    );
}

#[test]
fn an_error_has_a_kind() {
    let project = Project::new();
    assert_eq!(project.json("build-sdks")["error"]["kind"], "stale");
    project.write("export.json", "{");
    assert_eq!(project.json("tfgen")["error"]["kind"], "input");
}

#[test]
fn example_projects_come_from_what_tfgen_kept_and_need_no_docs() {
    let project = Project::new();
    let hcl =
        "variable \"title\" {\n  type = string\n}\nresource \"yandex_vpc_network\" \"main\" {\n  name = var.title\n}";
    fs::create_dir_all(project.0.path().join("upstream/resources")).unwrap();
    project
        .write("upstream/resources/vpc_network.md", format!("# Network\n\n## Example Usage\n\n```hcl\n{hcl}\n```\n"));
    project.run("tfgen --docs upstream").success();
    fs::remove_dir_all(project.0.path().join("upstream")).unwrap();
    let written = || project.json("examples yandex_vpc_network --language yaml")["projects"][0].clone();
    assert_eq!((&written()["source"], &written()["config"]), (&"upstream".into(), &serde_json::json!(["title"])));

    project.write(&SCHEMA.replace("schema.json", "examples.json"), r#"{"format": 9}"#);
    assert!(project.json("examples")["error"]["remedy"].as_str().unwrap().contains("bridgegen tfgen"));
    project.run("tfgen").success();
    assert_eq!(written()["source"], "requiredInputs");
}
