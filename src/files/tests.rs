use super::*;

fn write(root: &Path, check: bool, files: &[(&str, &str)]) -> Result<Outcome> {
    let mut update = Update::new(root, check);
    update.add("out", files.iter().map(|(path, text)| (path.to_string(), text.as_bytes().to_vec())).collect())?;
    update.finish()
}

fn read(root: &Path, path: &str) -> String {
    fs::read_to_string(root.join(path)).unwrap()
}

#[test]
fn stale_files_go_and_hand_written_ones_stay() {
    let root = tempfile::tempdir().unwrap();
    write(root.path(), false, &[("out/a", "1"), ("out/deep/b", "2")]).unwrap();
    fs::write(root.path().join("out/mine"), "mine").unwrap();
    let outcome = write(root.path(), false, &[("out/a", "1")]).unwrap();
    assert_eq!((outcome.written.len(), outcome.removed, outcome.unchanged), (0, vec!["out/deep/b".to_owned()], 1));
    assert!(!root.path().join("out/deep").exists());
    assert_eq!(read(root.path(), "out/mine"), "mine");
    assert_eq!(root.path().read_dir().unwrap().count(), 1);
}

#[test]
fn new_folders_join_those_that_are_there() {
    let root = tempfile::tempdir().unwrap();
    write(root.path(), false, &[("out/old/a", "1")]).unwrap();
    fs::write(root.path().join("out/old/mine"), "mine").unwrap();
    write(root.path(), false, &[("out/old/a", "2"), ("out/old/new/b", "3"), ("out/new/deep/c", "4")]).unwrap();
    let contents = ["out/old/a", "out/old/mine", "out/old/new/b", "out/new/deep/c"].map(|path| read(root.path(), path));
    assert_eq!(contents, ["2", "mine", "3", "4"]);
}

#[test]
fn a_file_of_someone_else_stops_the_whole_write() {
    let root = tempfile::tempdir().unwrap();
    write(root.path(), false, &[("out/a", "1")]).unwrap();
    fs::write(root.path().join("out/mine"), "mine").unwrap();
    let error = write(root.path(), false, &[("out/a", "2"), ("out/mine", "generated")]).unwrap_err();
    assert_eq!(error.place.as_deref(), Some("out/mine"));
    assert_eq!((read(root.path(), "out/a"), read(root.path(), "out/mine")), ("1".into(), "mine".into()));
}

#[test]
fn a_check_shows_the_diff_and_writes_nothing() {
    let root = tempfile::tempdir().unwrap();
    write(root.path(), false, &[("out/a", "old\n")]).unwrap();
    let outcome = write(root.path(), true, &[("out/a", "new\n")]).unwrap();
    assert!(outcome.diff.ends_with("-old\n+new\n"), "{}", outcome.diff);
    assert_eq!(read(root.path(), "out/a"), "old\n");
}

#[test]
fn no_path_leaves_the_root() {
    let root = tempfile::tempdir().unwrap();
    for path in ["../a", "/a", "out/../../a", "out\\..\\a", "c:a", ".git/config"] {
        assert!(write(root.path(), false, &[(path, "")]).is_err(), "{path}");
    }
    fs::create_dir(root.path().join("out")).unwrap();
    fs::write(root.path().join("out").join(MANIFEST_NAME), "../victim\n").unwrap();
    assert!(write(root.path(), false, &[]).unwrap_err().message.contains("../victim"));
}

#[test]
fn the_leftovers_of_a_killed_run_are_swept() {
    let root = tempfile::tempdir().unwrap();
    let leftover = root.path().join(".bridgegen-staging-old");
    fs::create_dir(&leftover).unwrap();
    fs::write(leftover.join(".gitignore"), "*\n").unwrap();
    write(root.path(), false, &[("out/a", "1")]).unwrap();
    assert!(!leftover.exists());
}

#[test]
fn a_line_that_someone_added_gives_no_leave_to_remove_a_file() {
    let root = tempfile::tempdir().unwrap();
    write(root.path(), false, &[("out/a", "1")]).unwrap();
    fs::write(root.path().join("out/NOTES.md"), "mine").unwrap();
    let list = read(root.path(), "out/.bridgegen-files");
    fs::write(root.path().join("out").join(MANIFEST_NAME), list + "out/NOTES.md\n").unwrap();
    assert!(write(root.path(), false, &[("out/a", "2")]).unwrap_err().place.unwrap().ends_with(":3"));
    assert_eq!(read(root.path(), "out/NOTES.md"), "mine");
}

#[test]
fn the_first_releases_list_is_taken_over_within_its_own_folder() {
    let root = tempfile::tempdir().unwrap();
    write(root.path(), false, &[("out/a", "1"), ("out/b", "1")]).unwrap();
    let (list, old) = (root.path().join("out").join(MANIFEST_NAME), "# Commit this list. Format 1.\nout/a\nout/b\n");
    fs::write(&list, format!("{old}NOTES.md\n")).unwrap();
    assert!(write(root.path(), false, &[]).is_err());
    fs::write(&list, old).unwrap();
    assert_eq!(write(root.path(), false, &[("out/a", "2")]).unwrap().removed, ["out/b"]);
    assert!(read(root.path(), "out/.bridgegen-files").contains("Format 2"));
}
