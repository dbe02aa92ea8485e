package main

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"text/tabwriter"
	"time"

	"clocksbot/internal/draw"
	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
	"clocksbot/internal/testing/storetest"
)

// BenchmarkEverything prints the median wall time of every slash command, the main buttons and every
// job of the command line, for a server of a usual size and for one ten times as large.
// It fails if the bot has a command that it does not time. With -short it times each case once.
func BenchmarkEverything(b *testing.B) {
	rounds := 5
	if testing.Short() {
		rounds = 1
	}
	for _, players := range []int{5000, 50_000} {
		b.Run(fmt.Sprint(players, " players"), func(b *testing.B) {
			for b.Loop() {
				location, interactions, jobs := storetest.Location(b), &timings{}, &timings{}
				veterans := seed(b, location, players, 2*rounds)
				timeInteractions(bottest.NewOn(b, location), interactions, veterans)
				interactions.print(b, fmt.Sprint(players, " players"), overGateway, inTheFake, overHTTP)
				timeJobs(jobRunner{b, discordtest.New(b, time.Now), jobs, b.TempDir(), location, rounds}, players)
				jobs.print(b, fmt.Sprint(players, " players"), asProcess)
			}
		})
	}
}

// The columns of the tables.
const (
	overGateway = "gateway"
	inTheFake   = "of that in the fake"
	overHTTP    = "HTTP"
	asProcess   = "process"
)

// timings hold the samples of a table.
type timings struct {
	cases   []string
	samples map[[2]string][]time.Duration // by case and column
}

func (t *timings) add(name, column string, took time.Duration) {
	if t.samples == nil {
		t.samples = map[[2]string][]time.Duration{}
	}
	if !slices.Contains(t.cases, name) {
		t.cases = append(t.cases, name)
	}
	t.samples[[2]string{name, column}] = append(t.samples[[2]string{name, column}], took)
}

// require fails unless a command has a case, with or without options.
func (t *timings) require(b testing.TB, command string) {
	if !slices.ContainsFunc(t.cases, func(name string) bool { return strings.HasPrefix(name+" ", command+" ") }) {
		b.Errorf("%q has no case", command)
	}
}

// print writes to standard output, because the log of a benchmark is cut after ten lines.
func (t *timings) print(b *testing.B, title string, columns ...string) {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "\n%s, median ms\t%s\tsamples\n", title, strings.Join(columns, "\t"))
	for _, name := range t.cases {
		fmt.Fprint(table, name)
		var samples []time.Duration
		for _, column := range columns {
			samples = slices.Sorted(slices.Values(t.samples[[2]string{name, column}]))
			fmt.Fprintf(table, "\t%.1f", samples[len(samples)/2].Seconds()*1000)
		}
		fmt.Fprintf(table, "\t%d\n", len(samples))
	}
	check(b, table.Flush())
}

// A visit is one player's way through all of the commands.
type visit struct {
	*bottest.World
	times  *timings
	column string
	inFake *atomic.Int64 // the nanoseconds in which the fake has been reading and checking the bot's requests
	user   discordtest.User
}

// timeInteractions has half of the veterans visit over the gateway, and the others over HTTP.
func timeInteractions(w *bottest.World, times *timings, veterans []discordtest.User) {
	w.SetTime(benchNow.Format(time.RFC3339))
	w.Restart()
	w.UploadEmojis()
	w.Discord.SetServers(bottest.Guild)
	w.Discord.SetRole(discordtest.Role{ID: 41, Position: 1})
	w.Discord.SetRole(discordtest.Role{ID: 42, Position: 2, Permissions: discordtest.ManageRoles}, discordtest.Bot(bottest.Guild))
	v := visit{World: w, times: times, column: overGateway, inFake: new(atomic.Int64)}
	w.Discord.Intercept(func(rw http.ResponseWriter, r *http.Request, fake http.Handler) {
		began := time.Now()
		fake.ServeHTTP(rw, r)
		v.inFake.Add(int64(time.Since(began)))
	})
	for i, u := range veterans {
		if i == len(veterans)/2 {
			w.UseEndpoint()
			v.column = overHTTP
		}
		v.user = u
		v.play()
		v.playTogether()
		v.look()
		v.administer()
		v.leave()
	}
	for _, command := range w.Bot.Definitions().List {
		times.require(w.T, command.Name)
	}
}

// time measures from the delivery of an interaction until the bot has done all its work for it. It returns the first message.
func (v visit) time(name string, i *discordtest.Interaction) discordtest.Message {
	v.Advance(time.Second)
	v.inFake.Store(0)
	began := time.Now()
	outcome := v.Outcome(i.Send())
	v.times.add(name, v.column, time.Since(began))
	if v.column == overGateway {
		v.times.add(name, inTheFake, time.Duration(v.inFake.Load()))
	}
	reply := i.Reply()
	if outcome != interaction.OK {
		v.T.Fatalf("%s: %+v", name, reply)
	}
	if len(reply.Messages) == 0 {
		return *reply.Update
	}
	return reply.Messages[0]
}

func (v visit) command(name string, options ...string) discordtest.Message {
	return v.time(strings.Join(append([]string{name}, options...), " "), v.Discord.Command(v.user, name, options...))
}

func (v visit) button(name string, on discordtest.Message, label string) discordtest.Message {
	return v.time("button: "+name, v.Discord.Press(v.user, on, label))
}

func (v visit) play() {
	daily := v.command("clocks daily")
	keys := bottest.Needed(v.T, daily)
	daily = v.Press(v.user, daily, keys[:len(keys)-1]...)
	bottest.Says(v.T, v.button("the solving key of a daily", daily, keys[len(keys)-1]), "Solved at par")
	v.command("clocks daily", "variant:wild")
	v.command("clocks learn")
	v.command("clocks ladder")
	v.command("clocks sprint")
	v.command("clocks play", "difficulty:expert", "variant:tangle")

	board := v.command("clocks play", "difficulty:hard")
	board = v.button("a key", board, bottest.Wasted(v.T, board))
	board = v.button("Undo", board, "Undo")
	v.button("Hint", board, "Hint")
	v.command("clocks hint")
	v.command("clocks resume")
}

func (v visit) playTogether() {
	board := v.Run(v.user, "clocks play", "variant:wild")
	board = v.Solve(v.user, v.Press(v.user, board, bottest.Wasted(v.T, board), "Undo"))
	v.button("Why?", board, "Why?")
	v.button("Challenge", board, "Challenge")
	v.command("clocks challenge")
	v.button("Join", v.command("clocks race"), "Join")
	v.button("Next board", v.Solve(v.user, v.command("clocks coop")), "Next board")
}

func (v visit) look() {
	v.button("Explain", v.command("clocks solve", sample), "Explain")
	v.command("clocks solve", sample, "steps:true")
	v.command("clocks check", sample, "moves:4 5 8")
	v.time("Solve clocks", v.Discord.Menu(v.user, "Solve clocks", `{"content":"How do I solve 3 3 0 2 2 2 2 1 2?"}`))
	v.command("clocks help")
	v.command("clocks stats")
	v.command("clocks settings", "timezone:Lisbon")
	for _, view := range game.Views() {
		options := []string{"view:" + string(view)}
		if view == game.ViewWeek || view == game.ViewSprint { // This week has only begun.
			options = append(options, "previous:true")
		}
		page := v.command("clocks leaderboard", options...)
		if _, hasMore := page.Button("Next"); !hasMore {
			v.T.Fatalf("the leaderboard has only one page:\n%s", page.Text())
		}
		if view == game.ViewAll {
			v.button("a leaderboard's next page", page, "Next")
		}
	}
}

func (v visit) administer() {
	self := fmt.Sprint("user:", v.user.ID, "=Veteran")
	v.Discord.SetOwner(v.user)
	v.command("clocks-admin timezone", "timezone:UTC")
	v.time("clocks-admin schedule", v.Discord.Command(v.user, "clocks-admin schedule", fmt.Sprint("channel:", v.user.Channel), "time:09:00"))
	v.command("clocks-admin champion", "role:41")
	v.command("clocks-admin preview")
	v.time("clocks-admin hide", v.Discord.Command(v.user, "clocks-admin hide", self))
	v.command("clocks-admin status")
	v.time("clocks-admin show", v.Discord.Command(v.user, "clocks-admin show", self))
	v.command("clocks-admin off")
}

func (v visit) leave() {
	page := v.command("clocks privacy")
	v.button("Export", page, "Export")
	v.button("Delete my data", v.Press(v.user, page, "Delete"), "Delete my data")
}

// A jobRunner runs the built program on a seeded store.
type jobRunner struct {
	b             *testing.B
	fake          *discordtest.Server
	times         *timings
	folder, store string
	rounds        int
}

func (j jobRunner) command(args ...string) *exec.Cmd {
	path, err := binary()
	check(j.b, err)
	cmd := exec.CommandContext(j.b.Context(), path, args...)
	cmd.Dir = j.folder
	cmd.Env = []string{"DISCORD_API_URL=" + j.fake.URL, "DISCORD_TOKEN=" + discordtest.Token, "CLOCKS_STORE=" + j.store, "CLOCKS_BACKUPS=0"}
	return cmd
}

// time runs a job, which must succeed, in each round. It returns the last output.
func (j jobRunner) time(name, input string, args ...string) string {
	var output, complaints bytes.Buffer
	for range j.rounds {
		output.Reset()
		j.fake.ForgetRequests() // A process cannot know what an earlier one has sent.
		cmd := j.command(args...)
		cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), &output, &complaints
		began := time.Now()
		if err := cmd.Run(); err != nil {
			j.b.Fatalf("%s: %v\n%s%s", name, err, &output, &complaints)
		}
		j.times.add(name, asProcess, time.Since(began))
	}
	return output.String()
}

// timeJobs gives the jobs that read boards one for each player, and the judge one for every 250.
func timeJobs(j jobRunner, players int) {
	j.rounds = min(j.rounds, 3)
	j.time("version", "", "version")
	j.time("help", "", "help")
	j.time("completion", "", "completion", "bash")
	j.time("solve", "330 222 212", "solve")
	boards := j.time(fmt.Sprint("gen --count ", players), "", "gen", "--seed", "1", "--count", strconv.Itoa(players))
	lines := strings.NewReplacer("\n\n", "\n", "\n", " ").Replace(boards)
	for _, file := range [][2]string{{"--all", boards}, {"--lines", lines}} {
		if answers := j.time("solve "+file[0], file[1], "solve", file[0], "--notation", "turns"); strings.Count(answers, "\n") != players {
			j.b.Errorf("solve %s did not answer every board", file[0])
		}
	}
	j.time("try", "/clocks daily\n", "try", "--data", "try.db")
	j.time("setup", discordtest.Token, "setup")
	j.timeHealth()

	j.rounds = 1 // These take seconds.
	tests := strconv.Itoa(players / 250)
	j.time("judge --count "+tests, "", "judge", "--count", tests, "--timeout", "1m", "--", j.command().Path, "solve", "--notation", "turns")
	j.time("backup", "", "backup", "backup.db")
	j.time("copy", "", "copy", "--to", storetest.Location(j.b))
	j.store = filepath.Join(j.folder, "restored.db") // Only a data file can be restored.
	j.time("restore", "", "restore", "backup.db")

	names, err := j.command("--generate-shell-completion").Output()
	check(j.b, err)
	for line := range strings.Lines(string(names)) {
		name, _, _ := strings.Cut(strings.TrimSpace(line), ":")
		j.times.require(j.b, name)
	}
}

// timeHealth starts the bot, and examines it while it runs.
func (j jobRunner) timeHealth() {
	for _, name := range draw.EmojiNames() {
		j.fake.AddEmojis(map[string][]byte{name: draw.PNG(draw.Emoji(name))})
	}
	j.fake.ForgetRequests()
	bot := j.command()
	began := time.Now()
	check(j.b, bot.Start())
	for j.command("health").Run() != nil {
		if time.Since(began) > discordtest.Patience {
			j.b.Fatal("the bot did not become ready")
		}
	}
	j.times.add("starting the bot, until it is ready", asProcess, time.Since(began))
	j.time("health", "", "health")
	j.time("doctor", "", "doctor")
	check(j.b, bot.Process.Signal(os.Interrupt))
	check(j.b, bot.Wait())
}
