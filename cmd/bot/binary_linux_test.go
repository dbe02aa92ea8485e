package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
	"clocksbot/internal/testing/storetest"
)

var binaryFolder string

func TestMain(m *testing.M) {
	var err error
	if binaryFolder, err = os.MkdirTemp("", "clocksbot"); err != nil {
		panic(err)
	}
	m.Run()
	if err := os.RemoveAll(binaryFolder); err != nil {
		panic(err)
	}
}

// binary builds the program as it is shipped: without cgo.
var binary = sync.OnceValues(func() (string, error) {
	path := filepath.Join(binaryFolder, "bot")
	build := exec.Command("go", "build", "-o", path, ".")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w: %s", err, output)
	}
	return path, os.Chmod(binaryFolder, 0o755)
})

// A site is a folder to run the built binary in, with a store and a fake Discord.
type site struct {
	*discordtest.Server
	t          *testing.T
	folder     string
	store      string
	attributes syscall.SysProcAttr
}

func newSite(t *testing.T) *site {
	t.Helper()
	t.Parallel()
	return &site{Server: discordtest.New(t, time.Now), t: t, folder: t.TempDir(), store: storetest.Location(t)}
}

// A running value is one process of the built binary.
type running struct {
	t      *testing.T
	cmd    *exec.Cmd
	exited chan struct{}

	mu     sync.Mutex
	output strings.Builder
	wrote  chan struct{}
}

func (r *running) Write(data []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	select {
	case r.wrote <- struct{}{}:
	default:
	}
	return r.output.Write(data)
}

func (r *running) printed() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.output.String()
}

// launch starts the binary with these settings, beside those that tie it to the site.
func (s *site) launch(args []string, env ...string) *running {
	s.t.Helper()
	path, err := binary()
	check(s.t, err)
	r := &running{t: s.t, cmd: exec.Command(path, args...), exited: make(chan struct{}), wrote: make(chan struct{}, 1)}
	r.cmd.Dir, r.cmd.Stdout, r.cmd.Stderr, r.cmd.SysProcAttr = s.folder, r, r, &s.attributes
	r.cmd.Env = append([]string{"DISCORD_API_URL=" + s.URL, "DISCORD_TOKEN=" + discordtest.Token, "CLOCKS_STORE=" + s.store, "LOG_LEVEL=debug"}, env...)
	s.ForgetRequests() // A process cannot know what an earlier one has sent.
	check(s.t, r.cmd.Start())
	go func() {
		defer close(r.exited)
		_ = r.cmd.Wait() // The caller checks the exit code instead.
	}()
	s.t.Cleanup(func() {
		r.kill()
		if s.t.Failed() {
			s.t.Logf("the bot printed:\n%s", r.printed())
		}
		for _, secret := range []string{discordtest.Token, "secret-interaction-token", "hunter2"} {
			if strings.Contains(r.printed(), secret) {
				s.t.Errorf("%s was printed:\n%s", secret, r.printed())
			}
		}
	})
	return r
}

// start launches the bot, and waits until it is on the gateway.
func (s *site) start(env ...string) *running {
	s.t.Helper()
	r := s.launch(nil, env...)
	r.await("connected to Discord")
	r.await("commands registered")
	return r
}

// await waits for output that matches a pattern, and returns its last group.
func (r *running) await(pattern string) string {
	r.t.Helper()
	matcher, timeout := regexp.MustCompile(pattern), time.After(discordtest.Patience)
	for last := false; ; {
		if match := matcher.FindStringSubmatch(r.printed()); match != nil {
			return match[len(match)-1]
		}
		if last {
			r.t.Fatalf("%q was never printed:\n%s", pattern, r.printed())
		}
		select {
		case <-r.wrote:
		case <-r.exited:
			last = true
		case <-timeout:
			last = true
		}
	}
}

// url returns where the listener of a setting is.
func (r *running) url(setting string) string {
	r.t.Helper()
	r.await("commands registered")
	return "http://" + r.await(setting+`\W+address\W+([\d.:]+)`)
}

func (r *running) wait() outcome {
	r.t.Helper()
	select {
	case <-r.exited:
	case <-time.After(discordtest.Patience):
		r.t.Fatalf("it did not exit:\n%s", r.printed())
	}
	return outcome{code: r.cmd.ProcessState.ExitCode(), stdout: r.printed()}
}

func (r *running) kill() {
	_ = r.cmd.Process.Kill() // It may have exited.
	<-r.exited
}

func (r *running) terminate() outcome {
	r.t.Helper()
	check(r.t, r.cmd.Process.Signal(syscall.SIGTERM))
	return r.wait()
}

func (s *site) run(u discordtest.User, command string, options ...string) discordtest.Message {
	s.t.Helper()
	sent := s.Command(u, command, options...).Send()
	if reply := sent.Await(1); !bottest.IsReceipt(reply) {
		return reply.Messages[0]
	}
	return sent.Await(2).Messages[1]
}

// press presses buttons in turn, and returns the last picture, or else the message that came instead.
func (s *site) press(u discordtest.User, on discordtest.Message, labels ...string) discordtest.Message {
	s.t.Helper()
	for _, label := range labels {
		reply := s.Press(u, on, label).Send().Await(0)
		if reply.Update == nil {
			return reply.Messages[0]
		}
		on = *reply.Update
	}
	return on
}
