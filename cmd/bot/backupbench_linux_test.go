package main

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
	"clocksbot/internal/testing/storetest"
)

// BenchmarkPressesDuringABackup starts the built bot on a data file of 500 MiB. Twenty players press five times a second
// each, until 3 s after its daily backup ends, so that the writes which were waiting in the log are merged too.
func BenchmarkPressesDuringABackup(b *testing.B) {
	const rows, players = 22_100_000, 20
	path, err := binary()
	check(b, err)
	for b.Loop() {
		dataFile := storetest.File(b)
		check(b, storetest.Open(b, dataFile).Close())
		storetest.Exec(b, storetest.Connect(b, dataFile), fmt.Sprintf(`PRAGMA journal_mode = OFF;
			WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < %d)
			INSERT INTO results (user_id, puzzle, par, score, solved) SELECT 700000000000000000 + i / 500, i %% 500, 9, 10, 1 FROM n;
			PRAGMA journal_mode = WAL`, rows))
		fake := discordtest.New(b, time.Now)
		bot := &running{cmd: exec.CommandContext(b.Context(), path)}
		bot.cmd.Dir, bot.cmd.Stderr = b.TempDir(), bot
		bot.cmd.Env = []string{"DISCORD_API_URL=" + fake.URL, "DISCORD_TOKEN=" + discordtest.Token, "CLOCKS_STORE=" + dataFile}
		check(b, bot.cmd.Start())
		began := time.Now()
		await := func(text string) {
			for !strings.Contains(bot.printed(), text) {
				if time.Sleep(10 * time.Millisecond); time.Since(began) > 5*time.Minute {
					b.Fatal(bot.printed())
				}
			}
		}
		await("connected to Discord")
		await("commands registered")

		var pressing sync.WaitGroup
		stop, waits := make(chan struct{}), make([][]time.Duration, players)
		for i := range waits {
			pressing.Go(func() { waits[i] = timePresses(b, fake, bottest.User(100+i, "Tapper"), stop) })
		}
		await("took the daily backup")
		b.ReportMetric(time.Since(began).Seconds(), "backup-s")
		time.Sleep(3 * time.Second)
		close(stop)
		pressing.Wait()

		all := slices.Sorted(slices.Values(slices.Concat(waits...)))
		b.ReportMetric(float64(len(all)), "presses")
		b.ReportMetric(all[len(all)/2].Seconds()*1000, "median-ms")
		b.ReportMetric(all[len(all)-1].Seconds()*1000, "slowest-ms")
		status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", bot.cmd.Process.Pid))
		check(b, err)
		peak, err := strconv.ParseFloat(captures(`VmHWM:\s*(\d+)`, string(status))[0], 64)
		check(b, err)
		b.ReportMetric(peak/1024, "peak-MiB")
		info, err := os.Stat(dataFile)
		check(b, err)
		b.ReportMetric(float64(info.Size()>>20), "file-MiB")
		check(b, bot.cmd.Process.Signal(os.Interrupt))
		check(b, bot.cmd.Wait())
	}
}

// timePresses plays until stop is closed, and returns how long each answer took. That includes the commands which begin the games.
func timePresses(b *testing.B, fake *discordtest.Server, u discordtest.User, stop <-chan struct{}) (waits []time.Duration) {
	const pressesPerGame = 40
	var game discordtest.Message
	for tick := time.Tick(200 * time.Millisecond); ; {
		select {
		case <-stop:
			return waits
		case <-tick:
		}
		sent := time.Now()
		if len(waits)%pressesPerGame == 0 {
			game = fake.Command(u, "clocks play", "difficulty:expert").Send().Await(1).Messages[0]
		} else if reply := fake.Press(u, game, "1").Send().Await(0); reply.Update != nil {
			game = *reply.Update
		} else {
			b.Errorf("a press was refused: %+v", reply)
			return waits
		}
		waits = append(waits, time.Since(sent))
	}
}
