package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"strconv"
	"strings"
	"sync/atomic"
	"time"
)

const patience = 2 * time.Minute

// The process's own stderr. Once serving, os.Stderr is a pipe to the plugin's stdio stream.
var realStderr = os.Stderr

var arrivals atomic.Int64

type outcome struct {
	changed bool
	warning string
	err     error
}

func faultOf(operation, key string) string {
	data, _ := os.ReadFile(cloudPath("faults", operation+"."+key))
	return string(data)
}

// attempt makes a change under the fault that the file faults/OPERATION.KEY names:
//
//	error       fail without the change
//	partial     make the change, then fail
//	panic       panic without the change
//	kill        die of SIGKILL without the change
//	kill-after  make the change, then die of SIGKILL
//	wait        make the change, record Waiting, and fail once stopped
//	flood       write megabytes to every output stream first
//	warn        succeed with a warning
//	meet N      wait until N calls are here at once
func attempt(ctx context.Context, operation, key string, change func() error) outcome {
	log.Printf("[DEBUG] testbed is about to %s %s", operation, key)
	fault, argument, _ := strings.Cut(faultOf(operation, key), " ")
	switch fault {
	case "error":
		return outcome{err: errors.New("the cloud refused to " + operation)}
	case "panic":
		panic("testbed lost its marbles")
	case "kill":
		die()
	case "flood":
		flood()
	case "meet":
		if err := meet(must(strconv.ParseInt(argument, 10, 64))); err != nil {
			return outcome{err: err}
		}
	}
	if err := change(); err != nil {
		return outcome{err: err}
	}
	result := outcome{changed: true}
	switch fault {
	case "partial":
		result.err = errors.New("the object never became ready")
	case "kill-after":
		die()
	case "warn":
		result.warning = "the quota is nearly used up"
	case "wait":
		record("Waiting", entry{"key": key})
		select {
		case <-ctx.Done():
			result.err = errors.New("stopped while waiting for the object")
		case <-time.After(patience):
			result.err = errors.New("nobody interrupted")
		}
	}
	return result
}

func die() {
	_ = must(os.FindProcess(os.Getpid())).Kill()
	time.Sleep(patience)
}

func flood() {
	lines := strings.Repeat(strings.Repeat("flood ", 170)+"\n", 4096)
	for _, stream := range []*os.File{realStderr, os.Stderr, os.Stdout} {
		fmt.Fprint(stream, lines)
	}
	fmt.Fprintln(realStderr, strings.Repeat("one long line \xff", 100_000))
}

func meet(count int64) error {
	arrivals.Add(1)
	for deadline := time.Now().Add(patience); arrivals.Load() < count; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			return fmt.Errorf("only %d of %d calls ran at once", arrivals.Load(), count)
		}
	}
	return nil
}
