package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
	"clocksbot/internal/testing/storetest"
)

const sample = "board:9 9 12 6 6 6 6 3 6"

var alice, bob = bottest.User(1, "Alice"), bottest.User(2, "Bob")

func TestTheBotSolvesTheSampleAndPlaysADailyAcrossAKill(t *testing.T) {
	s := newSite(t)
	check(t, os.WriteFile(filepath.Join(s.folder, ".env"), []byte(`DISCORD_TOKEN="Bot `+discordtest.Token+`"`), 0o600))
	bot := s.start("DISCORD_TOKEN=")
	bottest.Publicly(t, s.run(alice, "clocks solve", sample), "Par 4", "4 5 8 9")
	daily := s.run(alice, "clocks daily")
	needed := bottest.Needed(t, daily)
	s.press(alice, daily, needed[:2]...)
	bot.kill()

	bot = s.start()
	bottest.Says(t, s.press(alice, daily, needed[2:]...), "Solved at par", "Streak 1")
	bot.terminate().expect(t, exitOK, "oauth2/authorize?client_id="+discordtest.ApplicationID, "Data: ")
}

func TestSIGTERMFinishesTheWorkInFlight(t *testing.T) {
	s := newSite(t)
	bot := s.start()
	game := s.run(alice, "clocks play", sample)
	release := storetest.Stall(t, s.store)
	press := s.Press(alice, game, "4").Send()
	press.AwaitAcknowledgement()
	check(t, bot.cmd.Process.Signal(syscall.SIGTERM))
	bot.await("stopping")
	release()
	bot.wait().expect(t, exitOK)
	bottest.Says(t, s.Current(game), "3 to go")
}

func TestCommandsAreNeverRegisteredTwiceInAServer(t *testing.T) {
	s := newSite(t)
	const guild, other = bottest.Guild, bottest.Guild + 1
	for _, development := range []int64{guild, 0, guild, other, 0} {
		var env []string
		if development != 0 {
			env = []string{fmt.Sprint("DISCORD_GUILD_ID=", development)}
		}
		bot := s.start(env...)
		for _, server := range []int64{guild, other} {
			var want []string
			if development == 0 || development == server {
				want = []string{"clocks", "Solve clocks", "clocks-admin"}
			}
			if got := s.CommandsIn(server); !slices.Equal(got, want) {
				t.Errorf("with DISCORD_GUILD_ID=%d, %d has %q", development, server, got)
			}
		}
		bot.kill()
	}
}

func TestAStartThatCannotWorkIsExplained(t *testing.T) {
	s := newSite(t)
	s.launch(nil, "DISCORD_TOKEN=hunter2").wait().expect(t, exitSetup, "DISCORD_TOKEN was rejected", "Reset Token")
	s.launch(nil, "CLOCKS_METRICS_ADDR="+strings.TrimPrefix(s.URL, "http://")).wait().expect(t, exitFailure, "CLOCKS_METRICS_ADDR", "in use")

	s.FailHandshakes(4011, 4011)
	s.launch(nil).wait().expect(t, exitSetup, "4011", "CLOCKS_INTERACTIONS_ADDR")
	s.SetEndpoints(s.URL + "/left-over")
	s.launch(nil).wait().expect(t, exitSetup, "online but deaf", "Interactions Endpoint URL")
}

func get(t *testing.T, url string) outcome {
	t.Helper()
	resp, err := http.Get(url)
	check(t, err)
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	check(t, err)
	return outcome{code: resp.StatusCode, stdout: string(body)}
}

// awaitReady asks until the bot is ready, because it rightly says no while a busy machine holds up its store.
func awaitReady(t *testing.T, url string) {
	t.Helper()
	got := get(t, url)
	for began := time.Now(); got.code != http.StatusOK && time.Since(began) < discordtest.Patience; got = get(t, url) {
		time.Sleep(100 * time.Millisecond)
	}
	got.expect(t, http.StatusOK)
}

// lateAnswers counts the answers in a JSON log that missed Discord's deadline. Only a very busy machine has any.
func (r *running) lateAnswers() (late int) {
	for line := range strings.Lines(r.printed()) {
		var logged struct{ Latency time.Duration }
		if json.Unmarshal([]byte(line), &logged) == nil && logged.Latency > 3*time.Second {
			late++
		}
	}
	return late
}

func TestHealthMetricsAndJSONLogs(t *testing.T) {
	s := newSite(t)
	bot := s.start("CLOCKS_METRICS_ADDR=127.0.0.1:0", "LOG_FORMAT=json")
	url := bot.url("CLOCKS_METRICS_ADDR")
	s.press(alice, s.run(alice, "clocks play", sample), "4", "5")
	s.run(alice, "clocks solve", "board:7")
	bot.await(`(?s)("msg":"interaction".*){4}`)
	awaitReady(t, url+"/readyz")
	get(t, url+"/metrics").expect(t, http.StatusOK,
		`clocks_interactions_total{command="button move",outcome="ok"} 2`, `clocks_interactions_total{command="clocks solve",outcome="refused"} 1`,
		"clocks_response_seconds_count 4", fmt.Sprint("clocks_late_answers_total ", bot.lateAnswers()), "clocks_gateway_connected 1", "clocks_store_errors_total 0")

	s.FailHandshakes(discordtest.Silence)
	s.DropGateway()
	bot.await("not connected")
	get(t, url+"/healthz").expect(t, http.StatusOK)
	get(t, url+"/readyz").expect(t, http.StatusServiceUnavailable, "gateway")
	get(t, url+"/metrics").expect(t, http.StatusOK, "clocks_gateway_connected 0")

	stopped := bot.terminate()
	stopped.expect(t, exitOK)
	for line := range strings.SplitSeq(strings.TrimSpace(stopped.stdout), "\n") {
		if !json.Valid([]byte(line)) && !strings.HasPrefix(line, "Invite the bot: ") && !strings.HasPrefix(line, "Data: ") {
			t.Errorf("this is not JSON: %s", line)
		}
	}
}

func TestABackupAndAMoveToAnotherStoreKeepEveryGame(t *testing.T) {
	s := newSite(t)
	bot := s.start()
	game := s.press(alice, s.run(alice, "clocks play", sample), "4")
	s.launch([]string{"backup", "backup.db"}).wait().expect(t, exitOK, "Copied and verified")
	s.launch([]string{"backup", "backup.db"}).wait().expect(t, exitFailure, "never overwrites")
	s.press(alice, game, "5")
	bot.terminate()

	s.launch([]string{"copy", "--to", s.store}, "CLOCKS_STORE=backup.db").wait().expect(t, exitFailure, "already holds data")
	s.store = storetest.Location(t)
	s.launch([]string{"copy", "--to", s.store}, "CLOCKS_STORE=backup.db").wait().expect(t, exitOK, "Copied and verified")
	s.start()
	bottest.Says(t, s.press(alice, game, "5", "8", "9"), "Solved at par")
}

// The root folder holds only the binary, as it does in the Docker image.
func TestZonesLoadAndDataLastsInAnEmptyRoot(t *testing.T) {
	t.Parallel()
	path, err := binary()
	check(t, err)
	root := t.TempDir()
	program, err := os.ReadFile(path)
	check(t, err)
	check(t, os.WriteFile(filepath.Join(root, "bot"), program, 0o700))
	for _, line := range []string{"/clocks settings timezone:Europe/Berlin", "/clocks settings"} {
		var output strings.Builder
		cmd := &exec.Cmd{Path: "/bot", Args: []string{"bot", "try"}, Dir: "/", Env: []string{}, Stdin: strings.NewReader(line), Stdout: &output, Stderr: &output}
		cmd.SysProcAttr = &syscall.SysProcAttr{Chroot: root}
		if os.Getuid() != 0 {
			cmd.SysProcAttr.Cloneflags = syscall.CLONE_NEWUSER
			cmd.SysProcAttr.UidMappings = []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}}
		}
		if err := cmd.Start(); err != nil {
			t.Skipf("this user cannot make an empty root: %v", err)
		}
		_ = cmd.Wait() // The caller checks the exit code instead.
		outcome{code: cmd.ProcessState.ExitCode(), stdout: output.String()}.expect(t, exitOK, "/data/try.db", "Europe/Berlin, where it is")
	}
}
