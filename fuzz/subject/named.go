package subject

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/robotsaudit/robotsaudit/fuzz/adapters"
	"github.com/robotsaudit/robotsaudit/fuzz/model"
)

// Options say how references in other processes are run.
type Options struct {
	// Peers is the folder that `make peers` fills. It is searched before the system.
	Peers   string
	Timeout time.Duration
}

func inProcess() []*Subject {
	subjects := []*Subject{Temoto, Model}
	for _, dialect := range model.Dialects {
		subjects = append(subjects, EngineIn(dialect))
	}
	return subjects
}

// Names lists the references that Open knows.
func Names() []string {
	var names []string
	for _, adapter := range adapters.All {
		names = append(names, adapter.Name)
	}
	for _, subject := range inProcess() {
		names = append(names, subject.Name)
	}
	return names
}

// Open returns the reference of that name, ready to answer.
func Open(name string, options Options) (*Subject, error) {
	for _, subject := range inProcess() {
		if subject.Name == name {
			return subject, nil
		}
	}
	for _, adapter := range adapters.All {
		if adapter.Name == name {
			return startAdapter(adapter, options)
		}
	}
	return nil, fmt.Errorf("unknown reference %q: use one of %s, or --ref-cmd", name, strings.Join(Names(), ", "))
}

func startAdapter(adapter adapters.Adapter, options Options) (*Subject, error) {
	peers, err := filepath.Abs(options.Peers)
	if err != nil {
		return nil, err
	}
	env := []string{
		adapters.SourceVariable + "=" + adapter.Source,
		searchFirst("PATH", filepath.Join(peers, "bin")),
		searchFirst("NODE_PATH", filepath.Join(peers, "node_modules")),
	}
	var complaint tail
	askVersion := Program{Command: adapter.Command + " version", Env: env}.command()
	askVersion.Stderr = &complaint
	version, err := askVersion.Output()
	if err != nil {
		return nil, fmt.Errorf("reference %s does not start (%w: %s); run `make peers`, or name its folder with --peers",
			adapter.Name, err, oneLine(string(complaint)))
	}
	subject, err := Program{Command: adapter.Command, Env: env, Timeout: options.Timeout}.Start(adapter.Name)
	if err != nil {
		return nil, err
	}
	subject.Version = oneLine(string(version))
	subject.Flags = []string{"--ref", adapter.Name}
	return subject, nil
}

func searchFirst(variable, folder string) string {
	return variable + "=" + folder + string(os.PathListSeparator) + os.Getenv(variable)
}
