package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
)

// The cloud keeps each object in objects/KEY.json, which a test may edit to cause drift. Keys are
// unique, like the paths and addresses of a real cloud.

func cloudPath(folder, name string) string {
	folder = filepath.Join(os.Getenv("TESTBED_CLOUD"), folder)
	_ = os.MkdirAll(folder, 0o700)
	return filepath.Join(folder, name)
}

func objectPath(key string) string { return cloudPath("objects", key+".json") }

// load gives nil for an object that does not exist.
func load(key string) []byte {
	data, _ := os.ReadFile(objectPath(key))
	return data
}

func save(operation, key string, object any) error {
	switch exists := load(key) != nil; {
	case operation == "create" && exists:
		return fmt.Errorf("object %s already exists", key)
	case operation == "update" && !exists:
		return fmt.Errorf("object %s does not exist", key)
	}
	return os.WriteFile(objectPath(key), must(json.Marshal(object)), 0o600)
}

func remove(key string) error {
	if err := os.Remove(objectPath(key)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// nextRevision counts the writes to a key, across deletions. Computed values come from it, so two
// clouds hold the same values only if they had the same history.
func nextRevision(key string) int {
	path := cloudPath("revisions", key)
	data, _ := os.ReadFile(path)
	revision, _ := strconv.Atoi(string(data))
	revision++
	_ = os.WriteFile(path, []byte(strconv.Itoa(revision)), 0o600)
	return revision
}

// An ID is id-KEY, perhaps followed by @ALIAS. Import also takes by-key/KEY.
func keyOfID(id string) string {
	key, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(id, "by-key/"), "id-"), "@")
	return key
}

// lockCloud keeps other processes of the provider out until the function that it returns is called.
func lockCloud() func() {
	file := must(os.Create(cloudPath("", "lock")))
	_ = syscall.Flock(int(file.Fd()), syscall.LOCK_EX)
	return func() { _ = file.Close() }
}
