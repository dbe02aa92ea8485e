package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"clocksbot/internal/app/config"
	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
)

// A terminal is a pseudo-terminal at which `bot setup` is waiting for the token.
type terminal struct {
	t                *testing.T
	keyboard, device *os.File
	setup            *exec.Cmd
}

func (s *site) setupAtTerminal() terminal {
	s.t.Helper()
	keyboard, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	check(s.t, err)
	check(s.t, unix.IoctlSetPointerInt(int(keyboard.Fd()), unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetInt(int(keyboard.Fd()), unix.TIOCGPTN)
	check(s.t, err)
	device, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	check(s.t, err)
	path, err := binary()
	check(s.t, err)
	at := terminal{s.t, keyboard, device, exec.CommandContext(s.t.Context(), path, "setup")}
	s.t.Cleanup(func() { _, _ = keyboard.Close(), device.Close() }) // The test may have closed one.
	at.setup.Dir, at.setup.Env = s.folder, []string{"DISCORD_API_URL=" + s.URL}
	at.setup.Stdin, at.setup.Stdout, at.setup.Stderr = device, device, device
	check(s.t, at.setup.Start())
	for began := time.Now(); at.echoes(); time.Sleep(5 * time.Millisecond) {
		if time.Since(began) > 30*time.Second {
			s.t.Fatal("the terminal still shows what is typed")
		}
	}
	return at
}

func (at terminal) echoes() bool {
	state, err := unix.IoctlGetTermios(int(at.device.Fd()), unix.TCGETS)
	check(at.t, err)
	return state.Lflag&unix.ECHO != 0
}

// wait returns all that the terminal showed.
func (at terminal) wait() outcome {
	_ = at.setup.Wait() // The caller checks the exit code instead.
	if !at.echoes() {
		at.t.Error("the terminal no longer shows what is typed")
	}
	check(at.t, at.device.Close())
	shown, _ := io.ReadAll(at.keyboard) // A closed terminal ends with an error.
	return outcome{code: at.setup.ProcessState.ExitCode(), stdout: string(shown)}
}

func TestSetupAndAStartAreAllThatIsNeeded(t *testing.T) {
	s := newSite(t)
	s.SetProfile(discordtest.NewProfile())
	s.launch(nil, "DISCORD_TOKEN=").wait().expect(t, exitSetup, "bot setup")
	check(t, os.WriteFile(filepath.Join(s.folder, "linked.env"), []byte("A=1\n"), 0o644))
	check(t, os.Symlink("linked.env", filepath.Join(s.folder, config.DotenvPath)))

	at := s.setupAtTerminal()
	check(t, at.setup.Process.Signal(os.Interrupt))
	at.wait().expect(t, exitFailure, "nothing was changed")

	at = s.setupAtTerminal()
	fmt.Fprintln(at.keyboard, discordtest.Token)
	at.wait().expect(t, exitOK, "Paste the token", inviteLink, "!"+discordtest.Token)
	if linked, err := os.ReadFile(filepath.Join(s.folder, "linked.env")); !strings.Contains(string(linked), tokenLine) {
		t.Errorf("the file that .env links to holds %q: %v", linked, err)
	}

	s.addEmojis()
	bot := s.start("DISCORD_TOKEN=")
	bot.await("all emojis present")
	bottest.Says(t, s.run(alice, "clocks play"), "<:A_")
	bot.await("first reply delivered")
}
