// Campaign shares a time budget among all fuzz targets of the module, under
// go-fuzz and under `go test -fuzz`. It runs from the repository's root.
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"time"
)

func main() {
	total := flag.Duration("time", 2*time.Minute, "time to fuzz in all, without building")
	only := flag.String("run", "", "fuzz only the targets that match this `regexp`, such as go-fuzz:FuzzModel")
	flag.Parse()
	log.SetFlags(0)
	if err := run(*total, *only); err != nil {
		log.Fatal(err)
	}
}

func run(total time.Duration, only string) error {
	chosen, err := regexp.Compile(only)
	if err != nil {
		return err
	}
	all, err := findTargets()
	if err != nil {
		return err
	}
	targets := slices.DeleteFunc(slices.Clone(all), func(t target) bool { return !chosen.MatchString(t.String()) })
	if len(targets) == 0 {
		return fmt.Errorf("%q matches none of %v", only, all)
	}
	scratch, err := os.MkdirTemp("", "campaign")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)

	share := max(time.Second, total/time.Duration(len(targets))).Round(time.Millisecond)
	goFuzz := &goFuzz{scratch: scratch, archives: map[string]string{}}
	var failures []error
	for _, t := range targets {
		log.Printf("%s for %s", t, share)
		fuzz := goFuzz.fuzz
		if t.isNative {
			fuzz = fuzzNatively
		}
		if err := fuzz(t, share); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", t, err))
		}
	}
	return errors.Join(failures...)
}

type target struct {
	pkg, name string
	isNative  bool
}

func (t target) String() string {
	if t.isNative {
		return "native:" + t.name
	}
	return "go-fuzz:" + t.name
}

var signature = regexp.MustCompile(`(?m)^func (Fuzz\w*)\(\w+ (\*testing\.F\)|\[\]byte\) int)`)

// findTargets reads the source, since `go test -list` would link every package's tests.
func findTargets() ([]target, error) {
	listing, err := goOutput("list", "-json=Dir,ImportPath,GoFiles,TestGoFiles,XTestGoFiles", "./...")
	if err != nil {
		return nil, err
	}
	var targets []target
	for packages := json.NewDecoder(bytes.NewReader(listing)); ; {
		var pkg struct {
			Dir, ImportPath                    string
			GoFiles, TestGoFiles, XTestGoFiles []string
		}
		if err := packages.Decode(&pkg); errors.Is(err, io.EOF) {
			return targets, nil
		} else if err != nil {
			return nil, err
		}
		for _, file := range slices.Concat(pkg.GoFiles, pkg.TestGoFiles, pkg.XTestGoFiles) {
			source, err := os.ReadFile(filepath.Join(pkg.Dir, file))
			if err != nil {
				return nil, err
			}
			for _, match := range signature.FindAllSubmatch(source, -1) {
				targets = append(targets, target{pkg.ImportPath, string(match[1]), match[2][0] == '*'})
			}
		}
	}
}

var executions = regexp.MustCompile(`execs: \d+`)

// fuzzNatively leaves a crasher in the package's testdata, where `go test` replays it.
func fuzzNatively(t target, duration time.Duration) error {
	// Without a limit, minimising each interesting input takes most of a short run.
	out, err := goOutput("test", "-run=^$", "-fuzz=^"+t.name+"$", "-fuzztime="+duration.String(), "-fuzzminimizetime=100x", t.pkg)
	if counts := executions.FindAll(out, -1); err == nil && len(counts) > 0 {
		log.Printf("  %s", counts[len(counts)-1])
	}
	return err
}

// goOutput runs the go command. An error holds all that it printed.
func goOutput(args ...string) ([]byte, error) {
	cmd := exec.Command("go", args...)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s: %w\n%s%s", args[0], err, out, &stderr)
	}
	return out, nil
}
