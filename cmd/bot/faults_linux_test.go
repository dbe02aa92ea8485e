package main

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/sys/unix"

	"clocksbot/internal/game"
	"clocksbot/internal/news"
	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
	"clocksbot/internal/testing/storetest"
)

var scorePattern = regexp.MustCompile(`Score (\d+)`)

func scoreOf(t *testing.T, m discordtest.Message) int {
	t.Helper()
	match := scorePattern.FindStringSubmatch(m.Text())
	if match == nil {
		t.Fatalf("no score in:\n%s", m.Text())
	}
	score, err := strconv.Atoi(match[1])
	check(t, err)
	return score
}

// A tapper presses one key of a game that it cannot solve.
type tapper struct {
	user   discordtest.User
	game   discordtest.Message
	answer discordtest.Message // the last message that a press brought
	sent   int
}

// tapUntilKilled has players press as fast as they are answered, and kills a
// process in the middle of that, after so many answers.
func (s *site) tapUntilKilled(victim *running, answers int) []*tapper {
	tappers := make([]*tapper, 8)
	for i := range tappers {
		u := bottest.User(100+i, "Tapper")
		game := s.run(u, "clocks play", "difficulty:expert")
		tappers[i] = &tapper{user: u, game: game, answer: game}
	}
	var mu sync.Mutex
	var tapping sync.WaitGroup
	for _, p := range tappers {
		tapping.Go(func() {
			for {
				mu.Lock()
				if answers--; answers == 0 {
					victim.kill()
					s.ForgiveUnanswered()
				}
				if answers <= 0 {
					mu.Unlock()
					return
				}
				press := s.Press(p.user, p.game, "1").Send()
				mu.Unlock()
				p.sent++
				if update := press.Await(0).Update; update != nil {
					p.answer = *update
				}
			}
		})
	}
	tapping.Wait()
	return tappers
}

func (s *site) expectEveryShownPressKept(tappers []*tapper) {
	s.t.Helper()
	for _, p := range tappers {
		// A late edit may have covered the last answer, and the kill have prevented its repair.
		shown := max(scoreOf(s.t, p.answer), scoreOf(s.t, s.Current(p.game)))
		if kept := scoreOf(s.t, s.run(p.user, "clocks resume")); kept < shown || kept > p.sent || shown < p.sent-1 {
			s.t.Errorf("%d presses were sent, %d shown and %d kept", p.sent, shown, kept)
		}
	}
}

func TestTwentyKillsUnderLoadLoseNoPressThatWasShown(t *testing.T) {
	s := newSite(t)
	bot := s.start()
	for round := range 20 {
		tappers := s.tapUntilKilled(bot, 20+3*round)
		bot = s.start()
		s.expectEveryShownPressKept(tappers)
	}
}

func TestTwoReplicasShareGamesPostsAndCardsAndOneMayDie(t *testing.T) {
	s := newSite(t)
	replicas := []*running{s.launch(nil, "CLOCKS_INTERACTIONS_ADDR=127.0.0.1:0"), s.launch(nil, "CLOCKS_INTERACTIONS_ADDR=127.0.0.1:0")}
	first, second := replicas[0].url("CLOCKS_INTERACTIONS_ADDR")+"/interactions", replicas[1].url("CLOCKS_INTERACTIONS_ADDR")+"/interactions"
	s.SetEndpoints(first, second)

	const servers = 20
	for n := range int64(servers) {
		admin := bottest.Admin()
		admin.Guild += n
		s.ForgetRequests() // The bot asks Discord about each server, as fast as the test sends the command.
		s.run(admin, "clocks-admin schedule", fmt.Sprint("channel:", n+1), "time:00:00")
	}
	shared := storetest.Open(t, s.store)
	for n := range int64(servers) {
		_, err := shared.UpdateServer(t.Context(), game.GuildID(bottest.Guild+n), func(server news.Server) news.Server {
			server.Post.NextAt = time.Now()
			return server
		}, news.SendPost)
		check(t, err)
	}
	card := s.run(alice, "clocks race")
	own := s.Press(bob, card, "Join").Send().Await(1).Messages[0]
	daily := s.run(alice, "clocks daily")
	needed := bottest.Needed(t, daily)
	twice := s.Press(alice, daily, needed[0]).Send().Send() // Each replica receives the interaction.
	twice.Await(0)
	for n := range int64(servers) {
		s.Channel(n+1, 1)
	}

	tappers := s.tapUntilKilled(replicas[0], 100)
	s.SetEndpoints(second)
	s.expectEveryShownPressKept(tappers)
	bottest.Says(t, s.press(alice, daily, needed[1:]...), "Solved at par")
	s.press(bob, own, bottest.Needed(t, own)...)
	s.AwaitMessage(card, func(m discordtest.Message) bool { return m.Embeds[0].Footer.Text == "0 playing · 1 finished" })
	replicas[1].terminate().expect(t, exitOK)
	if requests := s.PostRequests(); requests != servers {
		t.Errorf("%d daily posts were sent for %d servers", requests, servers)
	}
}

// expectOutage checks that a fault of the store is told to players, harms nothing, and passes by itself.
func (s *site) expectOutage(location string, begin, end func()) {
	s.t.Helper()
	game := s.press(alice, s.run(alice, "clocks play", sample), "4")
	before := storetest.Dump(s.t, location)
	begin()
	for _, m := range []discordtest.Message{s.press(alice, game, "5"), s.run(bob, "clocks daily"), s.press(alice, game, "5")} {
		bottest.Privately(s.t, m, "can't use my storage", "try again")
	}
	end()
	after := storetest.Dump(s.t, location)
	after["leases"], after["servers"] = before["leases"], before["servers"] // Timed work goes on.
	if diff := cmp.Diff(before, after); diff != "" {
		s.t.Errorf("the outage changed the store:\n%s", diff)
	}
	bottest.Says(s.t, s.press(alice, game, "5", "8", "9"), "Solved at par")
}

// limitFiles makes the process's writes fail past that size, as on a full disk.
func (r *running) limitFiles(size uint64) {
	r.t.Helper()
	check(r.t, unix.Prlimit(r.cmd.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: size, Max: unix.RLIM_INFINITY}, nil))
}

func TestAFullDiskPassesByItself(t *testing.T) {
	s := newSite(t)
	s.store = storetest.File(t)
	bot := s.start("CLOCKS_METRICS_ADDR=127.0.0.1:0")
	s.expectOutage(s.store, func() { bot.limitFiles(0) }, func() { bot.limitFiles(unix.RLIM_INFINITY) })
	get(t, bot.url("CLOCKS_METRICS_ADDR")+"/metrics").expect(t, http.StatusOK, "!clocks_store_errors_total 0", `outcome="error"} 2`)
}

// newUnprivilegedSite is for tests of file permissions, which do not apply to root.
func newUnprivilegedSite(t *testing.T) *site {
	t.Helper()
	s := newSite(t)
	if os.Getuid() == 0 {
		const nobody = 65534
		s.attributes.Credential = &syscall.Credential{Uid: nobody, Gid: nobody}
		check(t, os.Chmod(filepath.Dir(s.folder), 0o755))
		check(t, os.Chown(s.folder, nobody, nobody))
	}
	s.store = filepath.Join(s.folder, defaultStore)
	return s
}

func TestABackupIsRestoredFromAReadOnlyFolder(t *testing.T) {
	s := newUnprivilegedSite(t)
	bot := s.start()
	game := s.press(alice, s.run(alice, "clocks play", sample), "4")
	s.launch([]string{"backup", "data/backup.db"}).wait().expect(t, exitOK)
	bot.terminate()

	shelf := filepath.Dir(s.store)
	check(t, os.Chmod(shelf, 0o500))
	s.launch([]string{"copy", "--to", "restored.db"}, "CLOCKS_STORE=data/backup.db").wait().expect(t, exitOK)
	check(t, os.Chmod(shelf, 0o700))
	s.start("CLOCKS_STORE=data/backup.db") // The bot can also run on the file as it is.
	bottest.Says(t, s.press(alice, game, "5", "8", "9"), "Solved at par")
}

func TestAFileOfFormatOneIsRestoredFromAReadOnlyFolder(t *testing.T) {
	s := newUnprivilegedSite(t)
	data, err := os.ReadFile("../../store/testdata/format1.db")
	check(t, err)
	shelf := filepath.Join(s.folder, "shelf")
	check(t, os.Mkdir(shelf, 0o755))
	check(t, os.WriteFile(filepath.Join(shelf, "old.db"), data, 0o444))
	check(t, os.Chmod(shelf, 0o555))
	defer func() { check(t, os.Chmod(shelf, 0o755)) }()

	s.launch([]string{"backup", "backup.db"}, "CLOCKS_STORE=shelf/old.db").wait().expect(t, exitOK, "Copied and verified")
	s.launch([]string{"copy", "--to", s.store}, "CLOCKS_STORE=shelf/old.db").wait().expect(t, exitOK, "Copied and verified")
	s.start()
	bottest.Says(t, s.run(alice, "clocks stats"), "79 points")
}

func TestAReadOnlyFileIsRefusedAtTheStartAndPassesByItselfLater(t *testing.T) {
	s := newUnprivilegedSite(t)
	setMode := func(pattern string, mode os.FileMode) {
		paths, err := filepath.Glob(pattern)
		check(t, err)
		for _, path := range paths {
			check(t, os.Chmod(path, mode))
		}
	}

	setMode(s.folder, 0o500)
	s.launch(nil, "CLOCKS_STORE=").wait().expect(t, exitFailure, "CLOCKS_STORE", s.store, "writable by this user")
	setMode(s.folder, 0o700)
	s.start("CLOCKS_STORE=").terminate()
	setMode(s.store, 0o400)
	s.launch(nil).wait().expect(t, exitFailure, "writable by this user")
	setMode(s.store, 0o600)

	s.start()
	s.expectOutage(s.store, func() {
		// Permissions do not affect a file that is already open, so the test aborts one transaction to make the bot open it again.
		db := storetest.Connect(t, s.store)
		storetest.Exec(t, db, "CREATE TRIGGER fault BEFORE INSERT ON games BEGIN SELECT RAISE(ROLLBACK, 'fault'); END")
		s.run(bob, "clocks play")
		storetest.Exec(t, db, "DROP TRIGGER fault")
		setMode(s.store+"*", 0o400)
	}, func() { setMode(s.store+"*", 0o600) })
}

// A relay stands between the bot and a server that other tests are using too.
type relay struct {
	mu   sync.Mutex
	down bool
	open []net.Conn
}

func (r *relay) serve(listener net.Listener, server string) {
	for {
		client, err := listener.Accept()
		if err != nil {
			return
		}
		r.mu.Lock()
		if upstream, err := net.Dial("tcp", server); err == nil {
			r.open = append(r.open, client, upstream)
			pipe := func(to, from net.Conn) {
				_, _ = io.Copy(to, from) // The copying ends when either connection is closed.
				_ = to.Close()
			}
			go pipe(upstream, client)
			go pipe(client, upstream)
		}
		r.cutIfDown()
		r.mu.Unlock()
	}
}

func (r *relay) cutIfDown() {
	for ; r.down && len(r.open) > 0; r.open = r.open[1:] {
		_ = r.open[0].Close()
	}
}

func (r *relay) setDown(down bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.down = down
	r.cutIfDown()
}

func TestAPostgreSQLOutagePassesByItself(t *testing.T) {
	if storetest.PostgresURL() == "" {
		t.Skip("CLOCKS_TEST_POSTGRES is not set")
	}
	s := newSite(t)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	t.Cleanup(func() { check(t, listener.Close()) })
	through, err := url.Parse(s.store)
	check(t, err)
	var link relay
	go link.serve(listener, through.Host)
	through.Host = listener.Addr().String()
	if _, has := through.User.Password(); !has { // The site checks that this secret is never printed.
		through.User = url.UserPassword(through.User.Username(), "hunter2")
	}

	bot := s.start("CLOCKS_STORE="+through.String(), "CLOCKS_METRICS_ADDR=127.0.0.1:0")
	ready := bot.url("CLOCKS_METRICS_ADDR") + "/readyz"
	s.expectOutage(s.store, func() { link.setDown(true) }, func() {
		get(t, ready).expect(t, http.StatusServiceUnavailable, "store")
		link.setDown(false)
	})
	awaitReady(t, ready)
}

func TestAMatchKeepsItsTotalsAcrossAKillBetweenRounds(t *testing.T) {
	s := newSite(t)
	bot := s.start()
	card := s.run(alice, "clocks race", "rounds:3")
	for round, racer := range []discordtest.User{alice, bob, bob} {
		if round > 0 {
			bot.kill()
			bot = s.start()
			card = s.Press(alice, card, "Next round").Send().Await(1).Messages[0]
		}
		own := s.Press(racer, card, "Join").Send().Await(1).Messages[0]
		s.press(racer, own, bottest.Needed(t, own)...)
		card = s.press(alice, card, "End joining")
	}
	bottest.Says(t, card, "Champion: **Bob**", "Bob **20**", "Alice **10**")
}
