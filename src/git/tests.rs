use std::fs;

use git2::{IndexAddOption, Repository, Signature, Time};
use tempfile::TempDir;

use super::*;

struct History {
    folder: TempDir,
    repository: Repository,
}

impl History {
    fn new(files: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().unwrap();
        let history = Self { repository: Repository::init(folder.path()).unwrap(), folder };
        files.iter().for_each(|(path, text)| history.write(path, text));
        history.commit();
        history
    }

    fn write(&self, path: &str, text: &str) {
        let path = self.folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn commit(&self) {
        let mut index = self.repository.index().unwrap();
        index.add_all(["*"], IndexAddOption::FORCE, None).unwrap();
        index.write().unwrap();
        let tree = self.repository.find_tree(index.write_tree().unwrap()).unwrap();
        let author = Signature::new("ci", "ci@example.com", &Time::new(1_700_000_000, 0)).unwrap();
        let parent = self.repository.head().and_then(|head| head.peel_to_commit()).ok();
        self.repository.commit(Some("HEAD"), &author, &author, "m", &tree, &Vec::from_iter(&parent)).unwrap();
    }

    fn tag(&self, name: &str) {
        self.repository.tag_lightweight(name, &self.repository.revparse_single("HEAD").unwrap(), false).unwrap();
    }

    fn version(&self) -> String {
        let options = VersionRules { is_for_project: true, omit_commit_hash: true, ..VersionRules::default() };
        Git::require(self.folder.path())
            .unwrap()
            .describe("HEAD", &options, &base::Console::new(crate::terminal::Terminal::new(true)))
            .unwrap()
            .to_string()
    }
}

#[test]
fn a_tagged_commit_gets_its_highest_tag_and_later_ones_the_next_alpha() {
    let history = History::new(&[("a", "")]);
    assert_eq!(history.version(), "0.0.1-alpha.1700000000");
    ["v1.9.0", "sdk/v1.10.0", "nightly"].iter().for_each(|name| history.tag(name));
    assert_eq!(history.version(), "1.10.0");
    history.commit();
    assert_eq!(history.version(), "1.11.0-alpha.1700000000");
    history.tag("v2.0.0-rc.1");
    assert_eq!(history.version(), "2.0.0-rc.1");
    history.commit();
    assert_eq!(history.version(), "1.11.0-alpha.1700000000");
}

#[test]
fn only_hand_written_files_make_a_project_dirty() {
    let generated =
        ["sdk/go/a.go", "provider/cmd/p/schema.json", "bridgegen.lock", "docs/a.md", "docs/.bridgegen-files"];
    let paths = generated.map(|path| format!("my provider/{path}"));
    let mut files: Vec<_> = paths.iter().map(|path| (path.as_str(), "docs/a.md\ndocs/gone.md\n")).collect();
    files.extend([("my provider/docs/gone.md", ""), ("my provider/docs/guide.md", ""), ("sdk/other.go", "")]);
    let history = History::new(&files);
    history.tag("v1.0.0");
    paths.iter().for_each(|path| history.write(path, "regenerated"));
    fs::remove_file(history.folder.path().join("my provider/docs/gone.md")).unwrap();
    assert_eq!(history.version(), "1.0.0");
    for path in ["my provider/docs/guide.md", "sdk/other.go"] {
        history.write(path, "edited");
        assert_eq!(history.version(), "1.0.0+dirty", "{path}");
        history.write(path, "");
    }
}

#[test]
fn a_worktree_without_its_repository_is_an_error() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join(".git"), "gitdir: ../missing/.git/worktrees/x\n").unwrap();
    assert!(Git::open(folder.path()).is_err());
}
